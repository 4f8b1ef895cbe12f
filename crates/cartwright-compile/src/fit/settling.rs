//! Picks the kinds whose queues stay in bank 0, so that their threads need no byte for a bank.

use crate::{
    address::Base,
    bytecode::{Instr, Line, Operand},
    native::{Form, Routine},
    staged::Build,
};
use std::collections::BTreeSet;

/// The kinds that save most RAM for the `room` that their queues take in bank 0. One that calls a
/// script that yields can sleep in that script's bank, and so cannot be among them.
pub(super) fn settled_kinds(build: &Build, mut room: usize) -> BTreeSet<usize> {
    let kinds = build.cast.kinds.iter().enumerate();
    let costs = kinds
        .filter(|(_, cast)| !cast.facts.calls)
        .map(|(kind, cast)| {
            let lines = cast
                .queues
                .iter()
                .flat_map(|&queue| &build.code[queue].lines);
            let instrs: Vec<&Instr> = lines.filter_map(Line::instr).collect();
            let bytes: usize = (instrs.iter().map(|instr| instr.len()))
                .chain(routines_beside(build, &instrs).map(likely_bytes))
                .sum();
            let threads = cast
                .queues
                .iter()
                .map(|&queue| build.program[queue].threads);
            let saved = usize::from(build.game.kinds[kind].max) * threads.max().unwrap_or(1);
            (bytes / saved, bytes, kind)
        });
    let mut settled = BTreeSet::new();
    for (_, bytes, kind) in BTreeSet::from_iter(costs) {
        if let Some(left) = room.checked_sub(bytes) {
            room = left;
            settled.insert(kind);
        }
    }
    settled
}

/// A guess, as sizes depend on the layout, which depends on what is settled. Most operands prove to be
/// in zero page, and most blocks to end in a short branch or none.
fn likely_bytes(routine: &Routine) -> usize {
    routine.most_bytes() * 3 / 5
}

/// The native code that must share a bank with some bytecode: what it enters, unless that is a part
/// of a kind's loop, and the scripts which that calls.
fn routines_beside<'b>(build: &'b Build, instrs: &[&Instr]) -> impl Iterator<Item = &'b Routine> {
    let entered = |operand: &Operand| match operand {
        Operand::Address(address) => match address.base {
            Base::Native { routine, .. } => Some(routine.0),
            _ => None,
        },
        _ => None,
    };
    let operands = instrs.iter().flat_map(|instr| &instr.operands);
    let mut open: Vec<usize> = operands.filter_map(entered).collect();
    let mut found = BTreeSet::new();
    while let Some(index) = open.pop() {
        let routine = &build.routines[index];
        if routine.form != Form::Inline && found.insert(index) {
            let is_called = |&other: &usize| routine.calls.contains(&build.routines[other].unit);
            open.extend((0..build.routines.len()).filter(is_called));
        }
    }
    found.into_iter().map(|index| &build.routines[index])
}
