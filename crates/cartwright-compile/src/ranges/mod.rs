//! Learns what values each variable, attribute and array can hold, and narrows the statements of
//! the native regions to suit, so that most clamps vanish and most sums fit a byte.
//!
//! A script sees another's changes only after that one yields. So each variable has one range
//! "at rest", which holds whatever any script can leave in it when it yields, and between yields a
//! script's own conditions and stores say more. Scripts are gone over until no range at rest grows.

mod conditions;
mod despawning;
mod expressions;
mod fact;
mod loops;
mod order;
mod rest;
mod signs;
mod soles;
mod statements;
mod tracker;

use crate::{
    address::UnitId,
    ir::{Block, Program, Role},
    options::Fault,
};
use cartwright_script::Game;
use rest::AtRest;
use soles::Soles;
use std::collections::BTreeSet;
use tracker::Tracker;

/// The body of each of the program's regions, narrowed.
pub(crate) fn narrow(game: &Game, program: &Program, fault: Option<Fault>) -> Vec<Block> {
    let mut rest = AtRest::new(game, program);
    let soles = Soles::new(game, program, fault);
    let mut regions = program.regions.iter().map(|_| None).collect();
    // A shared script waits for its first call, which gives its arguments their first ranges.
    let starts = |&unit: &UnitId| matches!(program[unit].role, Role::Setup | Role::Queue(_));
    let mut due: BTreeSet<UnitId> = program.ids().filter(starts).collect();
    let mut reached = due.clone();
    let mut last = None;
    while let Some(&unit) = (due.iter().find(|&&unit| Some(unit) > last)).or(due.first()) {
        due.remove(&unit);
        last = Some(unit);
        let mut tracker = Tracker::new(game, program, &soles, unit, &mut rest, &mut regions, fault);
        tracker.block(&program[unit].body);
        tracker.let_others_run();
        let calls = tracker.calls;
        due.extend(calls.into_iter().filter(|&callee| reached.insert(callee)));
        due.extend(rest.settle());
    }
    let bodies = regions.into_iter().zip(&program.regions);
    bodies
        .map(|(narrowed, region): (Option<Block>, _)| {
            narrowed.unwrap_or_else(|| region.body.clone())
        })
        .collect()
}
