//! Puts statements and tests next to the change of the variable that they read, where no one could
//! tell, so that its value is still in a register.

use super::{rest::Variable, tracker::Tracker};
use crate::ir::{Block, Expr, Node, Statement, Task, Test};

/// The single variables that some expressions read, unless they do anything else.
fn reads<'e>(visit: impl FnOnce(&mut dyn FnMut(&'e Expr))) -> Option<Vec<Variable>> {
    let mut read = Some(Vec::new());
    visit(&mut |expr| match &expr.node {
        Node::Const | Node::Clamp(_) | Node::Binary(..) | Node::Abs(_) => {}
        Node::Load(place) => match (&mut read, Tracker::single(place)) {
            (Some(read), Some(variable)) => read.push(variable),
            _ => read = None,
        },
        _ => read = None,
    });
    read
}

/// What a statement changes and what it reads, if it is no more than a sum over single variables.
fn assignment(statement: &Statement) -> Option<(Variable, Vec<Variable>)> {
    let (Task::Set(place, _) | Task::Add(place, _)) = &statement.task else {
        return None;
    };
    let changed = Tracker::single(place)?;
    let mut read = reads(|mut look| statement.visit(&mut look))?;
    read.extend(matches!(statement.task, Task::Add(..)).then_some(changed));
    Some((changed, read))
}

/// Where a statement that reads one variable can go, to follow the last change of it.
fn earlier_place(before: &[Statement], statement: &Statement) -> Option<usize> {
    let (changed, read) = assignment(statement)?;
    let [source] = read[..] else { return None };
    for (index, other) in before.iter().enumerate().rev() {
        let (theirs, they_read) = assignment(other)?;
        if theirs == source {
            return Some(index + 1);
        }
        if theirs == changed || they_read.contains(&changed) {
            break;
        }
    }
    None
}

fn ask_first_about(variable: Variable, test: &mut Test) {
    match test {
        Test::Not(test) => ask_first_about(variable, test),
        Test::All(tests) if !tests.iter().any(Test::has_effect) => {
            tests.sort_by_cached_key(|test| {
                reads(|mut look| test.visit(&mut look)) != Some(vec![variable])
            });
        }
        _ => {}
    }
}

pub(super) fn reorder(block: &[Statement]) -> Block {
    let mut ordered = Block::with_capacity(block.len());
    for statement in block {
        let mut statement = statement.clone();
        if let (Task::If { test, .. }, Some((changed, _))) =
            (&mut statement.task, ordered.last().and_then(assignment))
        {
            ask_first_about(changed, test);
        }
        let place = earlier_place(&ordered, &statement).unwrap_or(ordered.len());
        ordered.insert(place, statement);
    }
    ordered
}
