//! What lowering finds out about a game, for the layout to act on.

use crate::address::{Base, Column, Service, UnitId};
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};

/// What running a script involves, the scripts that it calls included.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// It calls a script that may yield.
    pub calls: bool,
    pub despawns: bool,
    pub changes_look: bool,
    pub sheets: BTreeSet<usize>,
    /// By tileset, the frames that it can draw.
    pub tilesets: BTreeMap<usize, BTreeSet<usize>>,
    /// The queues that it gives to new objects.
    pub spawns: BTreeSet<UnitId>,
    pub floods: BTreeSet<usize>,
    /// What it can set cells to: 0 for empty, or one more than a type's index.
    pub stamps: BTreeSet<usize>,
    /// The vblank bytes of its largest action.
    pub largest_drawing: usize,
}

impl Facts {
    /// Takes in the facts of a script that it runs.
    pub fn absorb(&mut self, other: &Facts) {
        self.calls |= other.calls;
        self.despawns |= other.despawns;
        self.changes_look |= other.changes_look;
        self.sheets.extend(&other.sheets);
        for (&tileset, frames) in &other.tilesets {
            self.tilesets.entry(tileset).or_default().extend(frames);
        }
        self.spawns.extend(&other.spawns);
        self.floods.extend(&other.floods);
        self.stamps.extend(&other.stamps);
        self.largest_drawing = self.largest_drawing.max(other.largest_drawing);
    }
}

/// What the game as a whole uses. Numbers are indices of declarations.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uses {
    pub searched_kinds: BTreeSet<usize>,
    pub kinds_asking_collided: BTreeSet<usize>,
    /// In the order of their bits.
    pub paused_kinds: IndexSet<usize>,
    pub read_states: BTreeSet<usize>,
    /// By global, how often scripts name it.
    pub mentions: BTreeMap<usize, usize>,
    pub tables: BTreeSet<usize>,
    /// Groups of paths, each with up to 255 points, so that a byte can say which is being headed for.
    pub paths: Vec<Vec<usize>>,
    pub tilesets: IndexSet<usize>,
    /// The fonts that numbers are drawn in.
    pub number_fonts: BTreeSet<usize>,
    /// The tables of strings that are drawn, and those whose pages are counted.
    pub strings: BTreeSet<usize>,
    pub counted_strings: BTreeSet<usize>,
    pub tall_fonts: bool,
    pub sines: bool,
    pub hits: IndexSet<Hit>,
    pub services: BTreeSet<Service>,
    pub pads: usize,
    /// The greatest distance that is ever squared.
    pub greatest_square: Option<usize>,
    /// The fields and globals that something other than a statement can change, such as a tween.
    /// Nothing is assumed of their values. Positions and references need not be listed.
    pub runtime_fields: BTreeSet<Column>,
    pub runtime_globals: BTreeSet<Base>,
    pub game_over: bool,
    pub enter_scene: bool,
    pub saves: bool,
    pub fast_forward: bool,
}

/// A question that `kind` asks about the last frame's collisions with `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hit {
    pub kind: usize,
    pub other: usize,
    /// It asks who, and not only whether, so the answer is emptied if that object leaves.
    pub is_reference: bool,
}

impl Uses {
    /// A kind's questions, with their numbers.
    pub fn hits_of(&self, kind: usize) -> impl Iterator<Item = (usize, &Hit)> {
        let hits = self.hits.iter().enumerate();
        hits.filter(move |(_, hit)| hit.kind == kind)
    }
}

/// What a column of locals holds. References are kept apart, to be emptied when their object leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Local {
    Unused,
    Number,
    Ref(usize),
}
