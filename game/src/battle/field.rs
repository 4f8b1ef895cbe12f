//! The grid of cells, and what stands on each.

use crate::maps::{COLUMNS, MAPS, Map, ROWS, centre};
use crate::world::World;
use cartwright_script::prelude::*;

// What a cell holds. Towers go on those below `ROAD`, and foes walk on those below `TOWER`.
pub const GROUND: u8 = 0;
/// Ground that shows an arrow of the way through a maze.
pub const TRAIL: u8 = 1;
pub const ROAD: u8 = 2;
pub const TOWER: u8 = 3;
/// A tower in a maze, until the surveyor has found that it leaves a way open.
pub const UNPROVEN: u8 = 4;
pub const SCENERY: u8 = 5;

pub struct Field {
    pub grid: Grid,
    keep_x: Table,
    keep_y: Table,
}

impl Field {
    pub fn declare(game: &mut GameBuilder) -> Field {
        Field {
            grid: game.grid("field", COLUMNS, ROWS),
            keep_x: game.table("keep_x", MAPS.iter().map(|map| centre(map.keep()).0)),
            keep_y: game.table("keep_y", MAPS.iter().map(|map| centre(map.keep()).1)),
        }
    }

    /// The pixel in the middle of the keep's door.
    pub fn keep(&self, world: &World) -> (Value, Value) {
        (self.keep_x.at(world.map), self.keep_y.at(world.map))
    }

    /// The cell under the running object.
    pub fn here(&self) -> Place {
        self.grid.cell(cell_at((X, Y)))
    }

    /// The way to the keep from under the running object, in a maze.
    pub fn onward(&self) -> Value {
        self.grid.direction(cell_at((X, Y)))
    }

    /// Draws the ground under the running object.
    pub fn draw_ground(&self, world: &World) -> Action {
        let frame = choose(self.here().eq(TRAIL), self.onward(), 0);
        draw(world.art.ground, frame, (X / 8, Y / 8))
    }
}

/// The column and row of a pixel.
pub fn cell_at((x, y): (impl Into<Value>, impl Into<Value>)) -> (Value, Value) {
    (x.into() / 16, y.into() / 16 - centre((0, 0)).1 / 16)
}

/// A map's grid before anything is built.
pub fn cells(map: &Map) -> impl Iterator<Item = Vec<u8>> {
    let value = |cell| match cell {
        '.' => GROUND,
        '=' | 'S' | 'K' => ROAD,
        _ => SCENERY,
    };
    map.cells
        .iter()
        .map(move |row| row.chars().map(value).collect())
}
