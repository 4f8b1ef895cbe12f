//! What scrolling costs a frame.

use anyhow::Result;
use cartwright::compile;
use cartwright::emu::Console;
use cartwright::script::{prelude::*, world::*};

pub const TILES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../examples/pipkin/maps/meadow.png"
);
/// In cells. At full speed the camera stays inside it.
const SIDE: usize = 96;
pub const FRAMES: usize = 128;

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
    Ok(())
}

/// The mean and the most.
pub fn summary(costs: &[u32]) -> (u32, u32) {
    let mean = costs.iter().sum::<u32>() / costs.len() as u32;
    (mean, costs.iter().copied().max().unwrap_or(0))
}

/// A world with a floor on every eighth row, and one object that does `actions` in every frame.
fn world(actions: Vec<Action>) -> Result<compile::Rom> {
    let mut game = GameBuilder::new();
    let (tiles, ground) = (
        game.tileset("tiles", TILES, (16, 16)),
        game.solid_cell("ground"),
    );
    let runner = game.kind("runner").declare();
    let legend = Legend::new(tiles).cell('#', 0, ground);
    let row = |row| if row % 8 == 7 { "#" } else { " " }.repeat(SIDE);
    let scene = game.scene("world");
    let mut scene = game.define_scene(scene);
    scene.map(&legend, (0..SIDE).map(row));
    scene.place_in_world(runner, (5, 96), every_frame(actions));
    Ok(compile::build(&game.build(), &Default::default())?)
}

fn frame_costs([across, down]: [i32; 2]) -> Result<Vec<u32>> {
    let rom = world(vec![camera((camera_x() + across, camera_y() + down))])?;
    let mut console = Console::boot(&rom)?;
    let mut frame = || {
        console.step([Buttons::default(); 2])?;
        Ok(console.cost().busy_cycles)
    };
    frame()?;
    (0..FRAMES).map(|_| frame()).collect()
}
