//! What the compiler makes of a game's worlds, apart from their scripts and their assembly.

mod chunks;
mod reader;
mod request;
mod sleepers;
mod walls;

pub(crate) use chunks::{Chunks, Entry};
pub(crate) use reader::WorldMap;
pub(crate) use request::{check_drawing, request};
pub(crate) use sleepers::{MOST_VARIANTS, Sleepers};
pub(crate) use walls::{Walls, cells_in_line};

use cartwright_runtime::constants::{CELL_FLOOR, CELL_SOLID};
use cartwright_script::Game;
use cartwright_script::model::{Blocks, World};

/// The values of cells by the number of their stamp: 0 is an empty cell, and the declared types follow.
pub(crate) fn stamp_value(game: &Game, stamp: usize) -> u8 {
    stamp
        .checked_sub(1)
        .map_or(0, |cell| game.cells[cell].value)
}

/// By value, a cell as the runtime stores it.
pub(crate) fn cell_bytes(game: &Game) -> [u8; 256] {
    let mut bytes = std::array::from_fn(|value| value as u8);
    for cell in game.cells.values() {
        bytes[usize::from(cell.value)] |= match cell.blocks {
            Blocks::Nothing => 0,
            Blocks::Falls => CELL_FLOOR,
            Blocks::Everything => CELL_FLOOR | CELL_SOLID,
        };
    }
    bytes
}

/// A world's cells as the runtime stores them.
pub(crate) struct Cells<'a> {
    world: &'a World,
    side: usize,
    bytes: [u8; 256],
}

impl<'a> Cells<'a> {
    pub fn new(game: &Game, world: &'a World) -> Cells<'a> {
        Cells {
            world,
            side: game.worlds.cell,
            bytes: cell_bytes(game),
        }
    }

    /// How many lie along a side of a block.
    fn per_block(&self) -> usize {
        16 / self.side
    }

    /// The world has a wall to its right, and nothing below it.
    fn byte(&self, x: usize, y: usize) -> u8 {
        let World { cells, columns, .. } = self.world;
        match (x < *columns, y * columns < cells.len()) {
            (_, false) => 0,
            (false, _) => CELL_SOLID | CELL_FLOOR,
            _ => self.bytes[usize::from(cells[y * columns + x])],
        }
    }
}

/// How many lines of the nametables are left to the view. A status bar keeps half of itself below them in each.
pub(crate) fn ring_lines(world: &World) -> usize {
    let bar = world.bar.as_ref().map_or(0, |lines| lines.len());
    240 - bar.div_ceil(2).next_multiple_of(16)
}

pub(crate) fn has_status_bar(game: &Game) -> bool {
    (game.worlds.scenes.values()).any(|world| world.bar.is_some())
}
