//! Moves a test of a velocity's sign ahead of the sum that uses the velocity.
//!
//! Adding a signed number to an unsigned one has to look at the sign, to saturate. Scripts often
//! ask for the same sign just after, so one test can serve both, with the statements copied.

use super::tracker::Tracker;
use crate::ir::{Expr, Node, Statement, Task, Test};
use cartwright_script::model::Comparison;

/// How many statements after the sum may hold the test, and how large those between may be.
const REACH: usize = 2;
const LARGEST_COPIED: usize = 24;

fn asks_sign(test: &Test, velocity: &Expr) -> bool {
    let variable = |expr: &Expr| match &expr.node {
        Node::Load(place) => Tracker::single(place),
        _ => None,
    };
    match test {
        Test::Compare(Comparison::Lt | Comparison::Ge, [left, right]) => {
            right.constant() == Some(0)
                && variable(left).is_some()
                && variable(left) == variable(velocity)
        }
        Test::Not(inner) => asks_sign(inner, velocity),
        _ => false,
    }
}

/// An `if` that stands for the first statements of `block`, and how many.
pub(super) fn split_by_sign(block: &[Statement]) -> Option<(Statement, usize)> {
    let Task::Add(place, velocity) = &block[0].task else {
        return None;
    };
    if place.format.bounds.min < 0 || velocity.bounds.min >= 0 {
        return None;
    }
    let is_small =
        |statement: &Statement| statement.size() <= LARGEST_COPIED && statement.is_plain();
    for (index, statement) in block.iter().enumerate().skip(1).take(REACH) {
        let mut chooses = false;
        statement.visit(&mut |expr| {
            chooses |= matches!(&expr.node, Node::Choose(test, _) if asks_sign(test, velocity));
        });
        // Each copy of an `if` keeps only one of its arms.
        let branches =
            matches!(&statement.task, Task::If { test, .. } if asks_sign(test, velocity));
        if (branches && statement.is_plain()) || (chooses && is_small(statement)) {
            let split = Task::If {
                test: velocity.clone().is(Comparison::Lt, 0),
                then: block[..=index].to_vec(),
                otherwise: block[..=index].to_vec(),
            };
            return Some((block[0].with(split), index + 1));
        }
        if !is_small(statement) {
            break;
        }
    }
    None
}
