//! A game's scripts as typed statements: what `lower/` makes, and the back ends read.
//!
//! Names are resolved, every value has its bounds, every clamp and yield is written out, and
//! each branch of a fork has its thread. Nothing has an address yet.

mod activity;
mod comparison;
mod expr;
mod facts;
mod parts;
mod statement;

pub(crate) use activity::{Activity, Check, Goal, Speed, TextBox, Timing, Travel, Watch, Watched};
pub(crate) use comparison::{mirrored, never_holds, opposite};
pub(crate) use expr::{
    Expr, Format, Home, Node, Place, SHORT_TABLE, Scan, Test, grid_bytes, grid_stride,
};
pub(crate) use facts::{Facts, Hit, Local, Uses};
pub(crate) use statement::{Block, Branch, Case, Ending, Input, Request, Statement, Task};

use crate::address::UnitId;
use cartwright_script::Source;
use std::{collections::BTreeSet, ops::Index};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// Opens a scene's pools and places its objects.
    #[default]
    Setup,
    /// What an object of this kind runs.
    Queue(usize),
    /// A shared script that never yields.
    Instant,
    /// A shared script that may yield.
    Threaded,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    pub name: String,
    pub source: Source,
    pub role: Role,
    pub body: Block,
    pub facts: Facts,
    /// How many threads it can run at once, the scripts that it calls included.
    pub threads: usize,
    /// For a script that may yield, the columns that it needs of its caller.
    pub locals: Vec<Local>,
    /// Some of those hold more than where to return to.
    pub has_own_locals: bool,
    /// The most temporary bytes that its arguments and counters take.
    pub temps: usize,
}

impl Unit {
    /// For a queue, the kind that runs it.
    pub fn kind(&self) -> Option<usize> {
        match self.role {
            Role::Queue(kind) => Some(kind),
            Role::Setup | Role::Instant | Role::Threaded => None,
        }
    }
}

/// Statements that are to be native code. A `Task::Native` stands where they were.
#[derive(Clone)]
pub(crate) struct Region {
    pub unit: UnitId,
    pub source: Source,
    pub body: Block,
    /// It runs often enough for its statements to be copied, where that makes them faster.
    pub may_copy: bool,
}

#[derive(Clone)]
pub(crate) struct Program {
    /// By routine.
    pub regions: Vec<Region>,
    pub units: Vec<Unit>,
    /// By scene.
    pub setups: Vec<UnitId>,
    /// By kind.
    pub locals: Vec<Vec<Local>>,
    pub uses: Uses,
}

impl Index<UnitId> for Program {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.0]
    }
}

impl Program {
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len()).map(UnitId)
    }

    /// The queues that can run in a scene.
    pub fn queues_in(&self, scene: usize) -> BTreeSet<UnitId> {
        let mut found = BTreeSet::new();
        let mut open = vec![self.setups[scene]];
        while let Some(unit) = open.pop() {
            let spawns = self[unit].facts.spawns.iter();
            open.extend(spawns.filter(|&&queue| found.insert(queue)));
        }
        found
    }
}
