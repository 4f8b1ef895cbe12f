//! Finds the loops that a thread is in from its object's first frame to its last. Its turn can then
//! run the loop without looking at the thread's state.

use super::routine::Routine;
use crate::{
    address::RoutineId,
    ir::{Ending, Program, Statement, Task},
};

/// The routine that `thread` enters before it does anything else.
fn first_routine(program: &Program, block: &[Statement], thread: usize) -> Option<RoutineId> {
    match &block.first()?.task {
        Task::Native(routine) if thread == 0 => Some(*routine),
        // A call that is never run leaves no record of where its locals are.
        Task::Call {
            unit,
            frame: Some(_),
        } if thread > 0 || !program[*unit].has_own_locals => {
            first_routine(program, &program[*unit].body, thread)
        }
        // A race could end the thread.
        Task::Fork {
            branches,
            ending: Ending::All,
            ..
        } if thread > 0 => {
            let branch = branches.iter().find(|branch| branch.thread == thread)?;
            first_routine(program, &branch.body, 0)
        }
        _ => None,
    }
}

pub(super) fn mark(program: &Program, routines: &mut [Routine]) {
    let mut by_kind = std::collections::BTreeMap::<usize, Vec<_>>::new();
    for unit in &program.units {
        if let Some(kind) = unit.kind() {
            by_kind.entry(kind).or_default().push(unit);
        }
    }
    for queues in by_kind.values() {
        for thread in 0..queues[0].threads {
            let mut firsts = queues
                .iter()
                .map(|queue| first_routine(program, &queue.body, thread));
            if let Some(Some(first)) = firsts.next()
                && firsts.all(|other| other == Some(first))
            {
                routines[first.0].is_perpetual = routines[first.0].never_leaves;
            }
        }
    }
}
