//! What scrolling costs a frame, and what `move_body` costs an object.

use anyhow::{Context, Result};
use cartwright::compile;
use cartwright::emu::Console;
use cartwright::script::{prelude::*, world::*};

const TILES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../examples/pipkin/maps/meadow.png"
);
/// In cells. At full speed the camera stays inside it.
const SIDE: usize = 96;
const FRAMES: usize = 128;
const BODY_GOAL: u32 = 450;

pub fn costs() -> Result<()> {
    let still = summary(&frame_costs([0, 0])?).0;
    println!("Scrolling: cycles a frame, beyond the {still} of a still world");
    println!("{:16} {:>6} {:>6}", "pixels a frame", "mean", "worst");
    for speed in [[2, 0], [0, 2], [2, 2], [8, 0], [0, 8], [8, 8]] {
        let (mean, worst) = summary(&frame_costs(speed)?);
        println!(
            "{:16} {:6} {:6}",
            format!("{speed:?}"),
            mean - still,
            worst - still
        );
    }
    println!("\n`move_body` of a 16x16 hitbox: cycles a call");
    println!("{:16} {:>6} {:>6} {:>9}", "", "mean", "worst", "over 450");
    let row = |name: &str, costs: Vec<u32>| {
        let (mean, worst) = summary(&costs);
        let over = costs.iter().filter(|&&cost| cost > BODY_GOAL).count();
        let share = 100.0 * over as f64 / costs.len() as f64;
        println!("{name:16} {mean:6} {worst:6} {share:8.1}%");
    };
    for (name, run, jump) in [
        ("standing", 0, 0),
        ("running", 2, 0),
        ("leaping", 2, 4),
        ("at full speed", 8, 8),
    ] {
        row(name, body_costs(&runner(run, jump)?, FRAMES)?);
    }
    for (name, digs) in [("ricocheting", false), ("and digging", true)] {
        row(name, body_costs(&ricochet(digs)?, 4 * FRAMES)?);
    }
    Ok(())
}

fn summary(costs: &[u32]) -> (u32, u32) {
    let mean = costs.iter().sum::<u32>() / costs.len() as u32;
    (mean, costs.iter().copied().max().unwrap_or(0))
}

/// A world with a floor on every eighth row, and one object that does `actions` in every frame.
fn world(actions: impl FnOnce(Body) -> Vec<Action>) -> Result<compile::Rom> {
    let mut game = GameBuilder::new();
    let (tiles, ground) = (
        game.tileset("tiles", TILES, (16, 16)),
        game.solid_cell("ground"),
    );
    let runner = game.kind("runner").hitbox(16, 16).declare();
    let body = game.body(runner, 8 * PIXEL);
    let legend = Legend::new(tiles).cell('#', 0, ground);
    let row = |row| if row % 8 == 7 { "#" } else { " " }.repeat(SIDE);
    let scene = game.scene("world");
    let mut scene = game.define_scene(scene);
    scene.map(&legend, (0..SIDE).map(row));
    scene.place_in_world(runner, (5, 96), every_frame(actions(body)));
    Ok(compile::build(&game.build(), &Default::default())?)
}

fn frame_costs([across, down]: [i32; 2]) -> Result<Vec<u32>> {
    let rom = world(|_| vec![camera((camera_x() + across, camera_y() + down))])?;
    let mut console = Console::boot(&rom)?;
    let mut frame = || {
        console.step([Buttons::default(); 2])?;
        Ok(console.cost().busy_cycles)
    };
    frame()?;
    (0..FRAMES).map(|_| frame()).collect()
}

fn runner(run: i32, jump: i32) -> Result<compile::Rom> {
    world(|body| {
        vec![
            body.vx.set(run * PIXEL),
            when(body.on_ground(), body.vy.set(-jump * PIXEL)),
            move_body(PIXEL / 4),
        ]
    })
}

/// The hardest case: sixteen bodies that bounce diagonally at full speed among scattered blocks.
fn ricochet(digs: bool) -> Result<compile::Rom> {
    const BALLS: u16 = 16;
    let mut game = GameBuilder::new();
    let tiles = game.tileset("tiles", TILES, (16, 16));
    let legend = Legend::new(tiles).cell('#', 0, game.solid_cell("ground"));
    let ball = game.kind("ball").hitbox(16, 16).max(BALLS as u8).declare();
    let body = game.body(ball, 8 * PIXEL);
    let either_way = || choose(random(2).eq(0), -8 * PIXEL, 8 * PIXEL);
    let bounce = [body.vx, body.vy].map(|speed| when(speed.eq(0), speed.set(either_way())));
    let dig = digs.then(|| when(body.touches(Side::Top), clear_cell((X, Y - 1))));
    let round = every_frame(actions![bounce, move_body(0), Vec::from_iter(dig)]);
    let is_block = |x: usize, y: usize| y == 63 || (x * x + 3 * y + x * y).is_multiple_of(11);
    let row = |y| String::from_iter((0..64).map(|x| if is_block(x, y) { '#' } else { ' ' }));
    let scene = game.scene("world");
    let mut scene = game.define_scene(scene);
    scene.map(&legend, (0..64).map(row));
    for number in 0..BALLS {
        let at = (245 + 256 * (number % 3) + number, 250 + 256 * (number / 6));
        scene.place_in_world(ball, at, round.clone());
    }
    Ok(compile::build(&game.build(), &Default::default())?)
}

fn body_costs(rom: &compile::Rom, frames: usize) -> Result<Vec<u32>> {
    const JSR: u8 = 0x20;
    const RTS: u8 = 0x60;
    let start = rom.symbol("move_body_0").context("the ROM has no body")?;
    let mut console = Console::boot(rom)?;
    let (mut costs, mut depth) = (Vec::new(), 0);
    for _ in 0..frames {
        console.step_with([Buttons::default(); 2], |instruction| {
            if instruction.pc == start {
                costs.push(0);
                depth = 1;
            }
            if let Some(cost) = costs.last_mut().filter(|_| depth > 0) {
                *cost += instruction.cycles;
                depth +=
                    i32::from(instruction.opcode == JSR) - i32::from(instruction.opcode == RTS);
            }
        })?;
    }
    Ok(costs)
}
