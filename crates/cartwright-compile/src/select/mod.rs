//! Chooses the bytecode for each statement.

mod code;
mod conditions;
mod control;
mod native;
mod searches;
mod selector;
mod statements;
mod stores;
mod tidy;
mod values;

pub(crate) use code::{Activities, Code, Schedule};

use crate::{
    bytecode::{Line, Op},
    ir::{Activity, Program, Role},
    native::Routine,
};
use cartwright_script::Error;
use selector::Selection;
use std::collections::BTreeSet;

/// `spilled` has the globals that zero page has no room for.
pub(crate) fn select(
    program: &Program,
    routines: &[Routine],
    spilled: BTreeSet<usize>,
) -> Result<Code, Error> {
    select_with(program, routines, spilled.clone(), false)
        .or_else(|_| select_with(program, routines, spilled, true))
}

fn select_with(
    program: &Program,
    routines: &[Routine],
    spilled: BTreeSet<usize>,
    is_frugal: bool,
) -> Result<Code, Error> {
    let reserved = (!is_frugal).then_some(Activity::Move);
    let mut selection = Selection {
        program,
        routines,
        code: Code {
            scripts: program.ids().map(|_| Default::default()).collect(),
            activities: reserved.into_iter().collect(),
            spilled,
            ..Code::default()
        },
        is_frugal,
        errors: Vec::new(),
    };
    // A shared script is selected at its first call.
    for unit in program.ids() {
        if let Role::Setup | Role::Queue(_) = program[unit].role {
            selection.unit(unit);
        }
    }
    // The only calls of a script may have been found never to run.
    program.ids().for_each(|unit| selection.select(unit, &[]));
    Error::gather(selection.errors)?;
    let mut code = selection.code;
    let lines = code.scripts.iter().flat_map(|script| &script.lines);
    let ops = lines.filter_map(Line::instr).map(|instr| instr.op);
    code.ops.extend(ops.chain([Op::Jump, Op::NextPage]));
    code.needs
        .extend(code.ops.iter().flat_map(|op| op.effects()));
    Ok(code)
}
