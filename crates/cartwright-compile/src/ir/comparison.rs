//! What follows from a comparison.

use cartwright_script::model::{Bounds, Comparison};

pub(crate) fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Lt => Comparison::Ge,
        Comparison::Le => Comparison::Gt,
        Comparison::Gt => Comparison::Le,
        Comparison::Ge => Comparison::Lt,
        Comparison::Eq => Comparison::Ne,
        Comparison::Ne => Comparison::Eq,
    }
}

/// What holds with the sides swapped.
pub(crate) fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Lt => Comparison::Gt,
        Comparison::Le => Comparison::Ge,
        Comparison::Gt => Comparison::Lt,
        Comparison::Ge => Comparison::Le,
        Comparison::Eq | Comparison::Ne => comparison,
    }
}

pub(crate) fn never_holds(comparison: Comparison, left: Bounds, right: Bounds) -> bool {
    match comparison {
        Comparison::Lt => left.min >= right.max,
        Comparison::Le => left.min > right.max,
        Comparison::Gt => left.max <= right.min,
        Comparison::Ge => left.max < right.min,
        Comparison::Eq => left.max < right.min || left.min > right.max,
        Comparison::Ne => left.min == left.max && left == right,
    }
}
