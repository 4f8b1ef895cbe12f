//! What `move_body` costs an object.

use crate::games;
use crate::worlds::{FRAMES, TILES, summary};
use anyhow::{Result, ensure};
use cartwright::compile;
use cartwright::emu::{Console, Recording};
use cartwright::script::{cartridge::Board, prelude::*, world::*};

const BANK_BYTES: usize = 16 * 1024;

/// What the bodies do.
#[derive(Clone, Copy)]
pub enum Play {
    /// Eight run along a floor, and jump from it, at these pixels a frame.
    Run(i32, i32),
    /// Sixteen bounce diagonally at full speed among scattered blocks.
    Ricochet,
    /// They also break each block that they hit from below.
    Dig,
    /// They also put a block under each that they hit from below.
    Build,
}

const PLAYS: [(&str, Play); 7] = [
    ("Standing", Play::Run(0, 0)),
    ("Running", Play::Run(2, 0)),
    ("Leaping", Play::Run(2, 4)),
    ("Leaping at full speed", Play::Run(8, 8)),
    ("Ricocheting", Play::Ricochet),
    ("Digging", Play::Dig),
    ("Building", Play::Build),
];

pub fn costs() -> Result<()> {
    for cell in [16, 8] {
        println!(
            "`move_body` among {cell}-pixel cells: cycles an object on average, in the worst frame and in the worst call"
        );
        println!("| The bodies are | NROM | MMC3 | UNROM |\n|---|---|---|---|");
        for (name, play) in PLAYS {
            print!("| {name} |");
            for board in [Board::Nrom, Board::Mmc3, Board::Unrom] {
                print!(" {} |", Cost::of_play(play, cell, board)?);
            }
            println!();
        }
    }
    println!("In Pipkin's running win: {}", Cost::of_pipkin()?);
    Ok(())
}

/// The cycles of an object.
pub struct Cost {
    mean: u32,
    worst_frame: u32,
    worst_call: u32,
}

impl Cost {
    pub fn of_play(play: Play, cell: u16, board: Board) -> Result<Cost> {
        let pads = [[Buttons::NONE; 2]; 4 * FRAMES];
        Cost::measure(&build(play, cell, board)?, pads.into_iter())
    }

    fn of_pipkin() -> Result<Cost> {
        let mut game = pipkin::game();
        game.base = games::top("examples/pipkin");
        let win = Recording::load(game.base.join("emu-tests/win-running.rec"))?;
        Cost::measure(&compile::build(&game, &Default::default())?, win.pads())
    }

    fn measure(rom: &compile::Rom, pads: impl Iterator<Item = [Buttons; 2]>) -> Result<Cost> {
        let frames = calls_by_frame(rom, pads)?;
        ensure!(!frames.is_empty(), "no body moved");
        let (mean, worst_call) = summary(&frames.concat());
        let by_frame: Vec<u32> = frames.iter().map(|calls| summary(calls).0).collect();
        Ok(Cost {
            mean,
            worst_frame: summary(&by_frame).1,
            worst_call,
        })
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{} / {} / {}",
            self.mean, self.worst_frame, self.worst_call
        )
    }
}

fn build(play: Play, cell: u16, board: Board) -> Result<compile::Rom> {
    let mut game = GameBuilder::new();
    game.board(board);
    let tiles = game.tileset("tiles", TILES, (cell, cell));
    let ground = game.solid_cell("ground");
    let count = if matches!(play, Play::Run(..)) { 8 } else { 16 };
    let kind = game.kind("body").hitbox(16, 16).max(count as u8).declare();
    let body = game.body(kind, 8 * PIXEL);
    let either_way = || choose(random(2).eq(0), -8 * PIXEL, 8 * PIXEL);
    let bounce = [body.vx, body.vy].map(|speed| when(speed.eq(0), speed.set(either_way())));
    let on_ceiling = |change| {
        actions![
            bounce.clone(),
            move_body(0),
            when(body.touches(Side::Top), change)
        ]
    };
    let round = match play {
        Play::Run(run, jump) => actions![
            body.vx.set(run * PIXEL),
            when(body.on_ground(), body.vy.set(-jump * PIXEL)),
            move_body(PIXEL / 4),
        ],
        Play::Ricochet => actions![bounce, move_body(0)],
        Play::Dig => on_ceiling(clear_cell((X, Y - 1))),
        Play::Build => on_ceiling(set_cell((X, Y), ground)),
    };

    let cells = |pixels: usize| pixels / usize::from(cell);
    let size = match play {
        Play::Run(..) => [cells(1536), cells(256)],
        _ => [cells(1024); 2],
    };
    // Blocks are as far apart with either size of cell.
    let spacing = if cell == 16 { 11 } else { 43 };
    let is_block = |x: usize, y: usize| match play {
        Play::Run(..) => y >= cells(240),
        _ => y == size[1] - 1 || (x * x + 3 * y + x * y).is_multiple_of(spacing),
    };
    let row = |y| String::from_iter((0..size[0]).map(|x| if is_block(x, y) { '#' } else { ' ' }));
    let place = |number: u16| match play {
        Play::Run(..) => (5 + 23 * number, 224),
        _ => (245 + 256 * (number % 3) + number, 250 + 256 * (number / 6)),
    };

    // Reading walls from a bank costs more in a game whose NMI maps sounds too.
    let beep = game.sound("beep", Sound::new().pulse2("c4"));
    let scene = game.scene("world");
    let mut scene = game.define_scene(scene);
    scene.map(
        &Legend::new(tiles).cell('#', 0, ground),
        (0..size[1]).map(row),
    );
    for number in 0..count {
        scene.place_in_world(
            kind,
            place(number),
            [play_sound(beep), every_frame(round.clone())],
        );
    }
    let mut options = compile::Options::default();
    options.bank_bytes = (board != Board::Nrom).then_some(BANK_BYTES);
    Ok(compile::build(&game.build(), &options)?)
}

/// The cycles of each call, without interrupts, for each frame that has any.
fn calls_by_frame(
    rom: &compile::Rom,
    pads: impl Iterator<Item = [Buttons; 2]>,
) -> Result<Vec<Vec<u32>>> {
    const JSR: u8 = 0x20;
    const RTI: u8 = 0x40;
    const RTS: u8 = 0x60;
    const INTERRUPT_CYCLES: u32 = 7;
    let debug = rom.debug();
    let bodies = debug.symbols.symbols().iter().filter(|symbol| {
        let kind = symbol.name.strip_prefix("move_body_");
        kind.is_some_and(|kind| kind.parse::<usize>().is_ok())
    });
    let starts: Vec<u32> = bodies.filter_map(|body| debug.offset_of(body)).collect();
    let (mut console, mut frames) = (Console::boot(rom)?, Vec::new());
    let mut in_interrupt = false;
    for pads in pads {
        let (mut costs, mut depth) = (Vec::new(), 0);
        console.step_with(pads, |instruction| {
            let (opcode, interrupted) = (instruction.opcode, instruction.interrupted);
            if in_interrupt {
                in_interrupt = opcode != RTI || interrupted;
                return;
            }
            in_interrupt = interrupted;
            if instruction
                .rom_offset
                .is_some_and(|at| starts.contains(&at))
            {
                costs.push(0);
                depth = 1;
            }
            if let Some(cost) = costs.last_mut().filter(|_| depth > 0) {
                *cost += instruction.cycles - INTERRUPT_CYCLES * u32::from(interrupted);
                depth += i32::from(opcode == JSR) - i32::from(opcode == RTS);
            }
        })?;
        frames.extend((!costs.is_empty()).then_some(costs));
    }
    Ok(frames)
}
