//! A map's cells.

use crate::author::{GameBuilder, action, builder::declare, here, pair, shallow_value};
use crate::model::{self, Action, Blocks, Game, Step, Value, WorldStep, WorldValue};

/// A type of cell. In Tiled it is a tile's class; as a [`Value`] it is what [`cell_at`] gives for such a cell.
#[derive(Clone, Copy, Debug)]
pub struct CellType {
    pub(super) name: &'static str,
    value: u8,
}

impl CellType {
    /// The name it was declared with.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its number. Types count from 1 in the order declared, and an empty cell is 0.
    pub fn value(&self) -> u8 {
        self.value
    }
}

impl From<CellType> for Value {
    fn from(cell: CellType) -> Value {
        cell.value.into()
    }
}

impl GameBuilder {
    /// A type of cell that bodies pass through, such as a coin or a ladder.
    #[track_caller]
    pub fn cell(&mut self, name: &str) -> CellType {
        self.cell_type(name, Blocks::Nothing)
    }

    /// A type of cell that stops bodies from every side.
    #[track_caller]
    pub fn solid_cell(&mut self, name: &str) -> CellType {
        self.cell_type(name, Blocks::Everything)
    }

    /// A type of cell that bodies can land on, and pass through in every other way.
    #[track_caller]
    pub fn one_way_cell(&mut self, name: &str) -> CellType {
        self.cell_type(name, Blocks::Falls)
    }

    #[track_caller]
    fn cell_type(&mut self, name: &str, blocks: Blocks) -> CellType {
        let Game {
            cells, mistakes, ..
        } = &mut self.game;
        let value = u8::try_from(cells.len() + 1).unwrap_or(u8::MAX);
        let cell = model::CellType {
            value,
            blocks,
            source: here(),
        };
        let name = declare(cells, mistakes, "cell", name, cell);
        CellType { name, value }
    }

    /// How many cells of a scene scripts can change; 32 by default. Each takes 6 bytes of RAM.
    pub fn changed_cells(&mut self, most: u8) {
        self.game.settings.changed_cells = Some(most);
    }
}

/// The value of the cell that a pixel of the world is in.
///
/// ```
/// # use cartwright_script::{prelude::*, world::*};
/// # let mut game = GameBuilder::new();
/// # let coins = game.var::<u8>("coins", 0);
/// let coin = game.cell("coin");
/// let middle = || (X + 8, Y + 8);
/// let collect = when(cell_at(middle()).eq(coin), [clear_cell(middle()), coins.add(1)]);
/// ```
pub fn cell_at(pixel: (impl Into<Value>, impl Into<Value>)) -> Value {
    shallow_value(Value::World(WorldValue::CellAt(pair(pixel).into())))
}

/// Gives the cell that a pixel is in another type, and the picture of the map's first tile of that type.
#[track_caller]
pub fn set_cell(pixel: (impl Into<Value>, impl Into<Value>), to: CellType) -> Action {
    let (at, to) = (pair(pixel), Some(to.name.into()));
    action(Step::World(WorldStep::SetCell { at, to }))
}

/// Empties the cell that a pixel is in: it reads as 0, and shows the backdrop.
#[track_caller]
pub fn clear_cell(pixel: (impl Into<Value>, impl Into<Value>)) -> Action {
    let at = pair(pixel);
    action(Step::World(WorldStep::SetCell { at, to: None }))
}
