//! The grid of cells, and the ways across it.

use crate::maps::{MAPS, Map};
use crate::world::World;
use cartwright_script::prelude::*;

// What a cell holds. Enemies can walk on those below `TOWER`.
pub const FREE: u8 = 0;
pub const ROAD: u8 = 1;
pub const TOWER: u8 = 2;
pub const SCENERY: u8 = 3;

/// The map with no road.
pub const MAZE: usize = 4;

pub struct Field {
    /// It has a row of scenery under the HUD, so a pixel position over 16 is a cell.
    pub grid: Grid,
    pub roads: [Path; MAZE],
    entrance_x: Table,
}

impl Field {
    pub fn declare(game: &mut GameBuilder) -> Field {
        Field {
            grid: game.grid("field", 16, 13),
            roads: std::array::from_fn(|map| {
                game.path(
                    &format!("road{}", map + 1),
                    MAPS[map].corners.iter().copied().map(centre),
                )
            }),
            entrance_x: game.table("entrance_x", MAPS.iter().map(|map| landmark(map, 'S').0)),
        }
    }

    /// Where enemies appear, which is always on the top row.
    pub fn entrance(&self, world: &World) -> (Value, u8) {
        (self.entrance_x.at(world.map), centre((0, 0)).1)
    }

    /// The cell under the running object.
    pub fn here(&self) -> Place {
        self.grid.cell(cell_at((X, Y)))
    }

    /// In the maze, points every open cell along the shortest way to the keep.
    pub fn reroute(&self, world: &World) -> Action {
        let (x, y) = landmark(&MAPS[MAZE], 'K');
        when(world.map.eq(MAZE), self.grid.flood((x / 16, y / 16), TOWER))
    }
}

/// The pixel in the middle of a map's cell.
pub const fn centre((column, row): (u8, u8)) -> (u8, u8) {
    (column * 16 + 8, row * 16 + 24)
}

/// The grid's column and row for a pixel position.
pub fn cell_at((x, y): (Attr, Attr)) -> (Value, Value) {
    (x / 16, y / 16)
}

/// The centre of the cell that a map marks with a letter.
pub fn landmark(map: &Map, letter: char) -> (u8, u8) {
    let mut rows = map.cells.iter().zip(0..);
    let cell = rows.find_map(|(cells, row)| Some((cells.find(letter)? as u8, row)));
    centre(cell.expect("the map has the landmark"))
}

/// A map's grid before anything is built.
pub fn cells(map: &Map) -> impl Iterator<Item = Vec<u8>> {
    let value = |cell| match cell {
        '.' => FREE,
        '#' => SCENERY,
        _ => ROAD,
    };
    let rows = map
        .cells
        .iter()
        .map(move |row| row.chars().map(value).collect());
    [vec![SCENERY; 16]].into_iter().chain(rows)
}
