//! Who can run each unit. Where there is one answer, its code can name that kind's columns and
//! that class's loop directly.

use crate::{
    address::UnitId,
    ir::{Program, Statement, Task},
};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The one kind that runs it.
    pub kind: Option<usize>,
    /// That kind, and the one column at which its locals start.
    pub frame: Option<(usize, usize)>,
    pub has_one_class: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Runner {
    kind: usize,
    thread: usize,
    frame: usize,
}

/// By unit.
pub(super) fn find(program: &Program) -> Vec<Context> {
    let mut runners = vec![BTreeSet::new(); program.units.len()];
    for unit in program.ids() {
        if let Some(kind) = program[unit].kind() {
            run(
                program,
                unit,
                Runner {
                    kind,
                    thread: 0,
                    frame: 0,
                },
                &mut runners,
            );
        }
    }
    let context = |runners: &BTreeSet<Runner>| Context {
        kind: only(runners.iter().map(|runner| runner.kind)),
        frame: only(runners.iter().map(|runner| (runner.kind, runner.frame))),
        has_one_class: only(runners.iter().map(|runner| (runner.kind, runner.thread))).is_some(),
    };
    runners.iter().map(context).collect()
}

fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items
        .next()
        .filter(|first| items.all(|other| other == *first))
}

fn run(program: &Program, unit: UnitId, runner: Runner, runners: &mut [BTreeSet<Runner>]) {
    if runners[unit.0].insert(runner) {
        follow(program, &program[unit].body, runner, runners);
    }
}

fn follow(
    program: &Program,
    block: &[Statement],
    runner: Runner,
    runners: &mut [BTreeSet<Runner>],
) {
    for statement in block {
        match &statement.task {
            Task::Call { unit, frame } => {
                let frame = runner.frame + frame.unwrap_or(0);
                run(program, *unit, Runner { frame, ..runner }, runners);
            }
            Task::Fork { branches, .. } => {
                for branch in branches {
                    let thread = runner.thread + branch.thread;
                    follow(program, &branch.body, Runner { thread, ..runner }, runners);
                }
            }
            _ => statement
                .blocks()
                .into_iter()
                .for_each(|inner| follow(program, inner, runner, runners)),
        }
    }
}
