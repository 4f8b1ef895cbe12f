//! Finds the statements that nothing can follow, so that what is written after them is left out.
//!
//! An action that is never reached is still lowered, and only its statements are dropped. So its
//! mistakes are reported, and its art and spawns keep their room: sprites flicker by their places in
//! the ring, which must not depend on how much the compiler can prove.

use crate::{
    address::UnitId,
    bytecode::Flow,
    ir::{Ending, Statement, Task},
};
use std::collections::BTreeSet;

/// The shared scripts that never return.
#[derive(Default)]
pub(super) struct DeadEnds(BTreeSet<UnitId>);

impl DeadEnds {
    /// A script must be added before any that calls it is lowered further.
    pub fn add_script(&mut self, unit: UnitId, body: &[Statement]) {
        if self.closes(body) {
            self.0.insert(unit);
        }
    }

    /// Whether the end of a block is never reached. Only its last statement can be the cause.
    pub fn closes(&self, block: &[Statement]) -> bool {
        block.last().is_some_and(|last| self.is_dead_end(last))
    }

    fn is_dead_end(&self, statement: &Statement) -> bool {
        let closed = || statement.blocks().into_iter().map(|it| self.closes(it));
        match &statement.task {
            Task::Loop(_) => true,
            Task::Request(request) => request.op.flow() == Flow::Ends,
            Task::Call { unit, .. } => self.0.contains(unit),
            Task::Repeat { times, body, .. } => times.bounds.min > 0 && self.closes(body),
            Task::Fork {
                ending: Ending::All,
                ..
            } => closed().any(|is_closed| is_closed),
            Task::Fork { .. } | Task::If { .. } | Task::Match { .. } => {
                closed().all(|is_closed| is_closed)
            }
            // Saying no is always safe: selection drops what it finds that it cannot reach.
            _ => false,
        }
    }
}
