//! Everything that changes as a game runs.

use crate::program::{GridSize, NOBODY, Program, Slot};
use crate::terrain::Terrain;
use cartwright_script::{Buttons, Status};

pub(crate) const COLUMNS: usize = 32;
pub(crate) const ROWS: usize = 30;
pub(crate) const COLORS: usize = 64;

/// Where a grid's flow leads from a cell. The numbers are those that scripts read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right = 1,
    Down = 2,
    Left = 3,
    Up = 4,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub frame: u64,
    pub status: Status,
    pub stopped: bool,
    pub scene: usize,
    pub next_id: u64,
    pub dropped_spawns: u16,
    pub random: u16,
    pub pads: [Pad; 2],
    pub music: Option<usize>,
    pub music_paused: bool,
    pub globals: Vec<i64>,
    pub paused: Vec<bool>,
    pub grids: Vec<Grid>,
    /// Row by row; empty if the game has no tilesets.
    pub background: Vec<Option<Drawn>>,
    /// What each NES colour shows as, by layer.
    pub colors: [[u8; COLORS]; 2],
    pub terrain: Terrain,
    /// In creation order, which is the order of their ids.
    pub objects: Vec<Entity>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entity {
    pub id: u64,
    pub kind: usize,
    pub routine: usize,
    pub stage: Stage,
    pub collided: bool,
    /// Only within a frame.
    pub despawned: bool,
    /// A sheet and its frame.
    pub look: Option<(usize, u8)>,
    /// x, y, then the attributes.
    pub fields: Vec<i64>,
    /// Where its running actions have got to.
    pub memory: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    New,
    Running,
    Ended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pad {
    pub held: Buttons,
    pub pressed: Buttons,
    /// Frames since the buttons last changed.
    pub steady: u64,
}

/// A tile that a script put on the background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drawn {
    pub tileset: u16,
    pub frame: u8,
    /// Its column and row within the frame.
    pub part: [u8; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Row by row.
    pub cells: Vec<GridCell>,
    pub below: u8,
    pub steer: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GridCell {
    pub value: u8,
    pub direction: u8,
    pub reached: bool,
    pub ring: Ring,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ring {
    #[default]
    Neither,
    Current,
    Next,
}

impl World {
    /// The state at power-on, before the first scene is entered.
    pub fn new(program: &Program) -> World {
        let grid = |size: &GridSize| Grid {
            cells: vec![GridCell::default(); size.width * size.height],
            below: 0,
            steer: false,
        };
        let tiles = if program.tilesets.is_empty() {
            0
        } else {
            COLUMNS * ROWS
        };
        World {
            frame: 0,
            status: Status::Playing,
            stopped: false,
            scene: 0,
            next_id: 0,
            dropped_spawns: 0,
            random: 1,
            pads: Default::default(),
            music: None,
            music_paused: false,
            globals: program.globals.clone(),
            paused: vec![false; program.kinds.len()],
            grids: program.grids.values().map(grid).collect(),
            background: vec![None; tiles],
            colors: original_colors(),
            terrain: Terrain::default(),
            objects: Vec::new(),
        }
    }

    pub fn index_of(&self, id: u64) -> Option<usize> {
        self.objects
            .binary_search_by_key(&id, |object| object.id)
            .ok()
    }

    /// The index of the object that a reference leads to.
    pub fn follow(&self, reference: i64) -> Option<usize> {
        self.index_of(u64::try_from(reference - 1).ok()?)
    }

    /// What a script sees in a slot that holds `word`.
    pub fn seen(&self, slot: &Slot, word: i64) -> i64 {
        if slot.refers_to.is_some() && self.follow(word).is_none() {
            return NOBODY;
        }
        word
    }

    /// Adds an object with the next id.
    pub fn create(
        &mut self,
        program: &Program,
        kind: usize,
        routine: usize,
        fields: Vec<i64>,
    ) -> u64 {
        let id = self.next_id;
        self.next_id += 1;
        self.objects.push(Entity {
            id,
            kind,
            routine,
            look: program.kinds[kind].sheet.map(|sheet| (sheet, 0)),
            fields,
            memory: vec![0; program.routines[routine].words],
            ..Entity::default()
        });
        id
    }
}

pub(crate) fn original_colors() -> [[u8; COLORS]; 2] {
    [std::array::from_fn(|color| color as u8); 2]
}

pub(crate) fn reference_to(id: u64) -> i64 {
    id as i64 + 1
}

impl Entity {
    pub fn position(&self) -> [i64; 2] {
        [self.fields[Slot::X.index], self.fields[Slot::Y.index]]
    }

    /// Adds to a field, wrapping at its type's bounds.
    pub fn advance(&mut self, field: &Slot, by: i64) {
        let word = &mut self.fields[field.index];
        *word = field.range.wrap(*word + by);
    }
}

impl Pad {
    pub fn read(&mut self, held: Buttons) {
        self.pressed = Buttons::from_bits(held.bits() & !self.held.bits());
        self.steady = if held == self.held {
            self.steady + 1
        } else {
            0
        };
        self.held = held;
    }

    pub fn repeated(&self) -> Buttons {
        if self.steady >= 16 && self.steady.is_multiple_of(4) {
            self.held
        } else {
            self.pressed
        }
    }
}
