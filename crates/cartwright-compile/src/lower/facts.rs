//! What lowering finds out about a game, for the layout to act on.

use crate::bytecode::{Column, Op, Operand};
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};

/// Something that a thread does each frame without the interpreter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Activity {
    Move,
    Tween {
        field: Column,
        bytes: usize,
    },
    LongWait,
    /// Waits until a branch instruction with these operands would be taken.
    Until(Op, Vec<Operand>),
    Travel(Travel),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Travel {
    pub goal: Goal,
    /// A number or a column.
    pub speed: Operand,
    /// A column and its bytes.
    pub progress: Option<(Column, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Path,
    Point,
    Object(Column),
}

/// The most that any use of an activity asks of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    /// Bytes of fraction in a step.
    pub precision: usize,
    /// It may last over 256 frames.
    pub long: bool,
    /// It may last no frames.
    pub instant: bool,
}

/// The activities of one thread, by number.
pub(crate) type Activities = BTreeMap<usize, Timing>;

/// What running a script involves, the scripts that it calls included.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// Its own thread first.
    pub threads: Vec<Activities>,
    /// It calls a script that may yield.
    pub calls: bool,
    /// Its own thread can spend a frame in no activity.
    pub sleeps: bool,
    pub despawns: bool,
    pub changes_look: bool,
    pub sheets: BTreeSet<usize>,
    /// By tileset, the frames that it can draw.
    pub tilesets: BTreeMap<usize, BTreeSet<usize>>,
    /// The queues that it gives to new objects.
    pub spawns: BTreeSet<usize>,
    pub floods: BTreeSet<usize>,
    /// The vblank bytes of its largest action.
    pub largest_drawing: usize,
}

impl Facts {
    pub fn thread(&mut self, thread: usize) -> &mut Activities {
        if self.threads.len() <= thread {
            self.threads.resize(thread + 1, Activities::new());
        }
        &mut self.threads[thread]
    }

    pub fn add_activity(&mut self, thread: usize, activity: usize, timing: Timing) {
        let known = self.thread(thread).entry(activity).or_default();
        known.precision = known.precision.max(timing.precision);
        known.long |= timing.long;
        known.instant |= timing.instant;
    }

    /// Takes in the facts of a script that runs on `thread`.
    pub fn absorb(&mut self, other: &Facts, thread: usize) {
        for (offset, activities) in other.threads.iter().enumerate() {
            self.thread(thread + offset);
            for (&activity, &timing) in activities {
                self.add_activity(thread + offset, activity, timing);
            }
        }
        self.calls |= other.calls;
        self.sleeps |= other.sleeps && thread == 0;
        self.despawns |= other.despawns;
        self.changes_look |= other.changes_look;
        self.sheets.extend(&other.sheets);
        for (&tileset, frames) in &other.tilesets {
            self.tilesets.entry(tileset).or_default().extend(frames);
        }
        self.spawns.extend(&other.spawns);
        self.floods.extend(&other.floods);
        self.largest_drawing = self.largest_drawing.max(other.largest_drawing);
    }
}

/// What the game as a whole uses. Numbers are indices of declarations.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub activities: IndexSet<Activity>,
    pub searched_kinds: BTreeSet<usize>,
    pub kinds_asking_collided: BTreeSet<usize>,
    /// The kinds whose position is changed through a reference.
    pub pushed_kinds: BTreeSet<usize>,
    /// In the order of their bits.
    pub paused_kinds: IndexSet<usize>,
    pub read_states: BTreeSet<usize>,
    /// By global, how often scripts name it.
    pub mentions: BTreeMap<usize, usize>,
    pub tables: BTreeSet<usize>,
    pub paths: IndexSet<usize>,
    pub tilesets: IndexSet<usize>,
    /// The fonts that numbers are drawn in.
    pub number_fonts: BTreeSet<usize>,
    pub pads: usize,
    /// The greatest distance that is ever squared.
    pub greatest_square: Option<usize>,
    pub game_over: bool,
    pub enter_scene: bool,
}

/// What a column of locals holds. References are kept apart, to be emptied when their object leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Local {
    Unused,
    Number,
    Ref(usize),
}
