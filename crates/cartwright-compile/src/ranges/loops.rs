//! Loops. Each body is gone over once, from what must hold at the start of every round.

use super::{rest::Variable, tracker::Tracker};
use crate::{
    address::Column,
    ir::{Block, Expr, Node, Place, Scan, Statement, Task, Test},
    options::Fault,
};
use cartwright_script::model::{Bounds, Operator};
use std::collections::BTreeMap;

/// The most rounds, and the most code by `Statement::size`, that a loop is written out to.
const MOST_UNROLLED: i64 = 32;
const LARGEST_UNROLLED: usize = 1_200;

/// What one round of a loop can change.
#[derive(Default)]
struct Changes {
    /// For a counter, its place and how far a round can move it.
    variables: BTreeMap<Variable, Option<(Place, Bounds)>>,
    /// It asks the runtime for something.
    requests: bool,
    /// It yields or calls, so anything may change.
    anything: bool,
}

/// What a statement adds to its own place, if that is all it does.
fn step(task: &Task) -> Option<Bounds> {
    match task {
        Task::Add(_, by) => Some(by.bounds),
        Task::Set(
            place,
            Expr {
                node: Node::Binary(Operator::Add, sides),
                ..
            },
        ) => {
            let Node::Load(read) = &sides[0].node else {
                return None;
            };
            (Tracker::single(read) == Tracker::single(place)).then_some(sides[1].bounds)
        }
        _ => None,
    }
}

impl Tracker<'_> {
    /// `once` says that the block runs at most once a round.
    fn note_changes(&self, block: &[Statement], once: bool, changes: &mut Changes) {
        for statement in block {
            changes.anything |= statement.yields();
            match &statement.task {
                Task::Set(place, _) | Task::Add(place, _) | Task::Store(place, _) => {
                    let Some(variable) = Variable::at(&place.home) else {
                        continue;
                    };
                    let by =
                        step(&statement.task).filter(|_| once && Tracker::single(place).is_some());
                    let still = Bounds::new(0, 0);
                    let entry = changes
                        .variables
                        .entry(variable)
                        .or_insert(Some((place.clone(), still)));
                    *entry = entry.take().zip(by).map(|((place, moved), by)| {
                        (place, moved.apply(Operator::Add, by.union(still)))
                    });
                }
                Task::JumpTo(_) => {
                    changes
                        .variables
                        .extend([Column::X, Column::Y].map(|axis| (Variable::Field(axis), None)));
                }
                Task::Call { .. } => changes.anything = true,
                Task::Request(_) => changes.requests = true,
                Task::Native(routine) => {
                    self.note_changes(&self.program.regions[routine.0].body, once, changes)
                }
                task => {
                    let is_choice = matches!(
                        task,
                        Task::If { .. } | Task::Match { .. } | Task::Interpreted(_)
                    );
                    for inner in statement.blocks() {
                        self.note_changes(inner, once && is_choice, changes);
                    }
                }
            }
        }
    }

    fn changes(&self, body: &[Statement]) -> Changes {
        let mut changes = Changes::default();
        self.note_changes(body, true, &mut changes);
        changes
    }

    /// Forgets all that a round changes, except the counters of a loop of bounded length.
    fn leave_to_next_round(&mut self, changes: &Changes, is_bounded: bool) {
        self.forget(|variable, rest| {
            let is_lost = |counter: &Option<_>| !is_bounded || counter.is_none();
            changes.anything
                || (changes.requests && !rest.follows(variable))
                || changes.variables.get(&variable).is_some_and(is_lost)
        });
    }

    /// Goes to the start of any round, of `most` if that is known.
    fn enter_loop(&mut self, changes: &Changes, most: Option<i64>) {
        if let Some(most) = most {
            let earlier = most - 1 - i64::from(self.fault == Some(Fault::CountersStopShort));
            for (&variable, counter) in &changes.variables {
                let Some((place, by)) = counter else { continue };
                let moved = by.apply(Operator::Mul, Bounds::new(0, earlier.max(0)));
                let reach = self.read(place).bounds.apply(Operator::Add, moved);
                self.assume(
                    variable,
                    reach.clamped(place.format.bounds).into(),
                    place.format.bounds,
                );
            }
        }
        self.leave_to_next_round(changes, most.is_some());
    }

    pub(super) fn forever(&mut self, body: &[Statement]) -> Task {
        self.let_others_run();
        let body = self.block(body);
        self.let_others_run();
        self.known = None;
        Task::Loop(body)
    }

    pub(super) fn repeat_while(&mut self, test: &Test, body: &[Statement]) -> Task {
        let changes = self.changes(body);
        self.enter_loop(&changes, None);
        let (test, [holds, fails]) = self.test(test);
        self.known = holds;
        let body = self.block(body);
        self.leave_to_next_round(&changes, false);
        self.known = fails;
        Task::While { test, body }
    }

    pub(super) fn repeat(&mut self, times: Expr, counter: &Place, body: &[Statement]) -> Task {
        let changes = self.changes(body);
        let skipped = self.known.clone().filter(|_| times.bounds.min == 0);
        self.enter_loop(&changes, Some(times.bounds.max));
        let body = self.block(body);
        self.leave_to_next_round(&changes, true);
        self.merge(skipped);
        Task::Repeat {
            times,
            counter: counter.clone(),
            body,
        }
    }

    pub(super) fn for_each(&mut self, scan: &Scan, body: &[Statement]) -> Task {
        let radius = scan.radius.as_ref().map(|radius| self.value(radius));
        let changes = self.changes(body);
        self.enter_loop(&changes, Some(self.game.kinds[scan.kind].max.into()));
        let passed_over = self.known.clone();
        let filter = scan.filter.as_ref().map(|filter| {
            let (filter, [holds, _]) = self.test(filter);
            self.known = holds;
            filter
        });
        let body = self.block(body);
        self.leave_to_next_round(&changes, true);
        self.merge(passed_over);
        let scan = Scan {
            kind: scan.kind,
            radius,
            filter,
        };
        Task::ForEach { scan, body }
    }

    /// Writes a short loop out, if that makes a counter a constant in each round.
    pub(super) fn unrolled(&mut self, times: &Expr, body: &[Statement]) -> Option<Block> {
        let rounds = times
            .constant()
            .filter(|&rounds| self.may_copy && rounds <= MOST_UNROLLED)?;
        let size: usize = body.iter().map(Statement::size).sum();
        if size * rounds as usize > LARGEST_UNROLLED || !body.iter().all(Statement::is_plain) {
            return None;
        }
        let counters = self.changes(body).variables.into_values().flatten();
        let is_stepped = |place: &Place| {
            body.iter().any(|statement| match &statement.task {
                Task::Add(changed, _) | Task::Set(changed, _) => {
                    Tracker::single(changed) == Tracker::single(place)
                        && step(&statement.task).is_some_and(|by| by.min == by.max)
                }
                _ => false,
            })
        };
        let mut counters = counters.filter(|(place, _)| is_stepped(place));
        counters.find(|(place, _)| self.read(place).step == 0)?;
        self.may_copy = false;
        let copies = (0..rounds).flat_map(|_| self.block(body)).collect();
        self.may_copy = true;
        Some(copies)
    }
}
