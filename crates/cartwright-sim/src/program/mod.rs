//! A game with every name resolved to an index, so that running it looks nothing up.

mod declarations;
mod describe;
mod frames;
mod images;
mod resolve_action;
mod resolve_leaf;
mod resolve_text;
mod resolve_value;
mod saves;
mod tree;
pub(crate) mod worlds;

pub(crate) use tree::*;

use crate::Error;
use cartwright_script::model::{Animation, Effect, Lines};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

/// A reference is its object's id plus one. Ids are never reused, so a reference to an object that
/// has left needs no clearing: it just fails to be found.
pub(crate) const NOBODY: i64 = 0;

/// The least and the greatest value of a type or an argument.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub min: i64,
    pub max: i64,
}

impl Range {
    pub const BYTE: Range = Range::new(0, 255);
    pub const WORD: Range = Range::new(0, 65_535);
    pub const SIGNED_BYTE: Range = Range::new(-128, 127);
    pub const SIGNED_WORD: Range = Range::new(-32_768, 32_767);
    pub const CELL: Range = Range::new(0, 15);

    pub const fn new(min: i64, max: i64) -> Range {
        Range { min, max }
    }

    /// The valid indices of something `len` long.
    pub fn indices(len: usize) -> Range {
        Range::new(0, len as i64 - 1)
    }

    pub fn clamp(self, value: i64) -> i64 {
        value.min(self.max).max(self.min)
    }

    /// Only for a type's range, which is a power of two long.
    pub fn wrap(self, value: i64) -> i64 {
        ((value - self.min) & (self.max - self.min)) + self.min
    }

    pub fn require(self, what: &'static str, value: i64) -> Result<i64, Error> {
        let Range { min, max } = self;
        if (min..=max).contains(&value) {
            return Ok(value);
        }
        Err(Error::OutOfRange {
            what,
            value,
            min,
            max,
        })
    }
}

/// A word of storage: where it is among its neighbours, and what it may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub index: usize,
    pub range: Range,
    /// The kind it refers to, if it holds a reference.
    pub refers_to: Option<usize>,
}

impl Slot {
    pub const X: Slot = Slot::coordinate(0);
    pub const Y: Slot = Slot::coordinate(1);

    const fn coordinate(index: usize) -> Slot {
        Slot {
            index,
            range: Range::BYTE,
            refers_to: None,
        }
    }
}

pub(crate) type Table<T> = IndexMap<Arc<str>, T>;

/// Finds a declaration and its index.
pub(crate) fn find<'a, T>(
    table: &'a Table<T>,
    what: &'static str,
    name: &str,
) -> Result<(usize, &'a T), Error> {
    let found = table.get_full(name).map(|(index, _, item)| (index, item));
    found.ok_or_else(|| Error::unknown(what, name))
}

pub(crate) fn name_at<T>(table: &Table<T>, index: usize) -> &Arc<str> {
    let (name, _) = table.get_index(index).expect("indices come from the table");
    name
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    /// State, then variables, then arrays, then the save, at power-on.
    pub globals: Vec<i64>,
    pub saves: saves::Saves,
    pub state: Table<Slot>,
    pub vars: Table<Slot>,
    pub arrays: Table<Array>,
    pub tables: Table<Arc<[i32]>>,
    pub paths: Table<Arc<[[u16; 2]]>>,
    pub grids: Table<GridSize>,
    /// How many frames, or cycles, each sheet has.
    pub sheets: Table<usize>,
    /// By sheet.
    pub animations: Vec<Option<Animation>>,
    pub strings: Table<Strings>,
    pub tilesets: Table<Tileset>,
    pub kinds: Table<Kind>,
    pub collisions: Vec<Collision>,
    pub scenes: Table<Scene>,
    pub world_rules: worlds::Rules,
    pub on_won: Option<usize>,
    pub on_lost: Option<usize>,
    /// Shared scripts first, then the queues of placed and spawned objects.
    pub routines: Vec<Routine>,
    /// The music that some action plays.
    pub music: IndexSet<Arc<str>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Array {
    pub first: Slot,
    pub len: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GridSize {
    pub width: usize,
    pub height: usize,
}

#[derive(Debug)]
pub(crate) struct Tileset {
    pub frames: usize,
    /// Of a frame, in tiles.
    pub size: [usize; 2],
    pub chars: Vec<char>,
}

#[derive(Debug)]
pub(crate) struct Strings {
    pub font: usize,
    /// Characters and lines.
    pub size: [usize; 2],
    /// By string, its pages.
    pub texts: Vec<Vec<Lines>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Measure {
    Fixed(i32),
    Field(usize),
}

#[derive(Debug)]
pub(crate) struct Kind {
    pub max: usize,
    pub sheet: Option<usize>,
    /// Its left and top from the position, its width and its height.
    pub hitbox: [Measure; 4],
    /// For each kind whose hits are reported to it, the field that holds the last frame's.
    pub hits: Vec<(usize, Slot)>,
    /// The first of the two fields of its own clock, in a game that plays cycles.
    pub clock: Option<usize>,
    /// What its x and y can hold.
    pub positions: Range,
    pub attrs: Table<Slot>,
    /// A new object's x, y and attributes, then the fields of its hits and its clock.
    pub fields: Vec<i64>,
}

#[derive(Debug)]
pub(crate) struct Collision {
    pub between: [usize; 2],
    pub effect: Effect,
    /// For each side, the fields that are told who it hit.
    pub told: [Vec<Slot>; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub grids: Vec<(usize, Vec<Vec<u8>>)>,
    pub objects: Vec<Placed>,
    pub map: Option<Arc<cartwright_script::model::World>>,
    pub sleepers: Vec<worlds::Sleeper>,
}

#[derive(Debug)]
pub(crate) struct Placed {
    pub kind: usize,
    pub fields: Vec<i64>,
    pub into: Option<Slot>,
    pub routine: usize,
}

/// A list of actions that an object starts with, or calls.
#[derive(Debug, Default)]
pub(crate) struct Routine {
    pub body: Block,
    /// The words of memory that running it needs.
    pub words: usize,
}

pub(crate) fn require_integer(slot: &Slot, name: &str) -> Result<(), Error> {
    match slot.refers_to {
        None => Ok(()),
        Some(_) => Err(Error::WrongType {
            name: name.into(),
            is: "a reference, not an integer",
        }),
    }
}

pub(crate) fn require_reference(slot: &Slot, name: &str) -> Result<usize, Error> {
    slot.refers_to.ok_or_else(|| Error::WrongType {
        name: name.into(),
        is: "an integer, not a reference",
    })
}
