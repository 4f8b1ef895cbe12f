//! A game's bytecode, and what it asks of the layout and the runtime.

use crate::{
    address::{Address, Base, RoutineId, UnitId},
    bytecode::{Effect, Instr, Label, Line, Op, Operand},
    ir::{Activity, Timing},
    native::Exit,
};
use indexmap::IndexSet;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Index, Range},
};

#[derive(Default)]
pub(crate) struct Code {
    /// By unit.
    pub scripts: Vec<Script>,
    pub activities: IndexSet<Activity>,
    /// The native routines that it enters.
    pub routines: BTreeSet<RoutineId>,
    pub ops: BTreeSet<Op>,
    pub needs: BTreeSet<Effect>,
    /// The globals that are not in zero page.
    pub spilled: BTreeSet<usize>,
}

/// One unit's bytecode.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub lines: Vec<Line>,
    pub doorways: Vec<Doorway>,
    pub schedule: Schedule,
    /// Its bytes of `temps`, which lie past those of every script that it calls.
    pub temps: Range<usize>,
    /// The most that it and its calls push.
    pub stack: usize,
}

/// Where an exit of a native routine leads.
#[derive(Debug)]
pub(crate) struct Doorway {
    pub routine: RoutineId,
    pub exit: Exit,
    pub label: Label,
}

/// The activities of one thread, by number.
pub(crate) type Activities = BTreeMap<usize, Timing>;

/// What a script's threads do between their turns in the interpreter, its calls included.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// Its own thread first.
    pub threads: Vec<Activities>,
    /// Each thread that can be in a native loop, and that loop.
    pub polls: BTreeSet<(usize, RoutineId)>,
    /// Its own thread can spend a frame in no activity.
    pub sleeps: bool,
    /// It plays a cycle on its object's own clock.
    pub plays: bool,
}

impl Index<UnitId> for Code {
    type Output = Script;

    fn index(&self, unit: UnitId) -> &Script {
        &self.scripts[unit.0]
    }
}

impl Code {
    pub fn needs(&self, part: Effect) -> bool {
        self.needs.contains(&part)
    }

    /// The length of all the scripts, before any is broken across pages.
    pub fn bytes(&self) -> usize {
        let lines = self.scripts.iter().flat_map(|script| &script.lines);
        lines.filter_map(Line::instr).map(Instr::len).sum()
    }

    /// Whether an address is sure to be in zero page. The layout may put others there too.
    pub fn is_zero_page(&self, address: Address) -> bool {
        match address.base {
            Base::Register(_) | Base::Temps(_) => true,
            Base::Global(global) | Base::Pending(global) => !self.spilled.contains(&global),
            _ => false,
        }
    }

    /// Makes the reads of tables switch to their banks, so that no table need be stored twice.
    pub fn read_tables_from_afar(&mut self) {
        self.ops.retain(|op| !matches!(op, Op::Item | Op::ItemWord));
        for line in self.scripts.iter_mut().flat_map(|script| &mut script.lines) {
            let Line::Instr(instr) = line else { continue };
            if let Some(&Operand::Address(low)) = instr.operands.last()
                && let Base::Table { len, .. } = low.base
            {
                match instr.op {
                    Op::Item => instr.op = Op::Entry,
                    Op::ItemWord => {
                        (instr.op, instr.operands) = (Op::EntryWord, vec![low.into(), len.into()]);
                    }
                    _ => {}
                }
            }
            self.ops.insert(instr.op);
        }
    }

    /// The unit for which `measure` is greatest.
    pub fn greatest(&self, measure: impl Fn(&Script) -> usize) -> UnitId {
        let units = (0..self.scripts.len()).map(UnitId);
        units
            .max_by_key(|&unit| measure(&self[unit]))
            .expect("a game has a scene")
    }
}

impl Schedule {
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
        known.moves = [0, 1].map(|axis| known.moves[axis] || timing.moves[axis]);
        known.slants |= timing.slants;
    }

    /// Takes in the schedule of a script that runs on `thread`.
    pub fn absorb(&mut self, other: &Schedule, thread: usize) {
        for (offset, activities) in other.threads.iter().enumerate() {
            self.thread(thread + offset);
            for (&activity, &timing) in activities {
                self.add_activity(thread + offset, activity, timing);
            }
        }
        self.polls.extend(
            other
                .polls
                .iter()
                .map(|&(offset, poll)| (thread + offset, poll)),
        );
        self.sleeps |= other.sleeps && thread == 0;
        self.plays |= other.plays;
    }
}
