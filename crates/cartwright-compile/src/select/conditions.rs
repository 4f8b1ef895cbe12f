//! Code for conditions.

use super::selector::Selector;
use crate::{
    bytecode::{Label, Op, low_byte},
    ir::{Expr, Home, Node, Place, Test, mirrored, never_holds, opposite},
};
use cartwright_script::model::{Bounds, Comparison, Operator};

/// The first and the count of the values within `bounds` that compare so with `number`, wrapping at 256.
fn passing(comparison: Comparison, bounds: Bounds, number: i64) -> (i64, i64) {
    let top = if bounds.within(Bounds::BYTE) {
        255
    } else {
        bounds.max
    };
    match comparison {
        Comparison::Lt => (bounds.min, number - bounds.min),
        Comparison::Le => (bounds.min, number + 1 - bounds.min),
        Comparison::Gt => (number + 1, top - number),
        Comparison::Ge => (number, top + 1 - number),
        Comparison::Eq => (number, 1),
        Comparison::Ne => (number + 1, 255),
    }
}

impl Selector<'_, '_> {
    /// Goes to `to` if the test comes out as `when`.
    pub(super) fn branch(&mut self, test: &Test, when: bool, to: Label) {
        match test {
            Test::Not(test) => self.branch(test, !when, to),
            Test::All(tests) if !when => tests.iter().for_each(|test| self.branch(test, false, to)),
            Test::All(tests) => match tests.split_last() {
                None => self.emit(Op::Branch, [to.into()]),
                Some((last, [])) => self.branch(last, true, to),
                Some((last, others)) => {
                    let failed = self.label();
                    others
                        .iter()
                        .for_each(|test| self.branch(test, false, failed));
                    self.branch(last, true, to);
                    self.mark(failed);
                }
            },
            Test::Near(sides) => {
                self.byte_pair(sides);
                self.emit(Op::Near, []);
                self.emit(Op::IfIn, [u8::from(when).into(), 1.into(), to.into()]);
            }
            Test::Compare(comparison, sides) => {
                self.compare(
                    if when {
                        *comparison
                    } else {
                        opposite(*comparison)
                    },
                    sides,
                    to,
                );
            }
        }
    }

    pub(super) fn either(
        &mut self,
        test: &Test,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (other, end) = (self.label(), self.label());
        self.branch(test, false, other);
        then(self);
        self.emit(Op::Branch, [end.into()]);
        self.mark(other);
        otherwise(self);
        self.mark(end);
    }

    fn compare(&mut self, comparison: Comparison, sides: &[Expr; 2], to: Label) {
        let [left, right] = sides;
        let always = never_holds(opposite(comparison), left.bounds, right.bounds);
        if always || never_holds(comparison, left.bounds, right.bounds) {
            sides.iter().for_each(|side| self.effect(side));
            if always {
                self.emit(Op::Branch, [to.into()]);
            }
            return;
        }
        let both = left.bounds.union(right.bounds);
        let is_equality = matches!(comparison, Comparison::Eq | Comparison::Ne);
        match (left.constant(), right.constant()) {
            (_, Some(number)) if left.is_narrow() => {
                self.compare_with(comparison, left, number, to)
            }
            (Some(number), _) if right.is_narrow() => {
                self.compare_with(mirrored(comparison), right, number, to)
            }
            _ if both.within(Bounds::BYTE) || (is_equality && both.max - both.min < 256) => {
                self.byte_pair(sides);
                let op = match comparison {
                    Comparison::Lt => Op::IfLt,
                    Comparison::Le => Op::IfLe,
                    Comparison::Gt => Op::IfGt,
                    Comparison::Ge => Op::IfGe,
                    Comparison::Eq => Op::IfEq,
                    Comparison::Ne => Op::IfNe,
                };
                self.emit(op, [to.into()]);
            }
            (_, Some(0)) if left.bounds.within(Bounds::WORD) => {
                self.wide(left);
                self.emit(Op::FoldWord, []);
                let (first, count) = passing(comparison, Bounds::BYTE, 0);
                self.emit(Op::IfIn, [first.into(), count.into(), to.into()]);
            }
            _ => {
                self.wide_pair(sides);
                self.branch_on_order(comparison, to);
            }
        }
    }

    /// Compares `left` with the wide `acc`.
    pub(super) fn branch_on_order(&mut self, comparison: Comparison, to: Label) {
        self.emit(Op::CompareWide, []);
        let (first, count) = passing(comparison, Bounds::new(0, 2), 1);
        self.emit(Op::IfIn, [first.into(), count.into(), to.into()]);
    }

    fn compare_with(&mut self, comparison: Comparison, value: &Expr, number: i64, to: Label) {
        if let (Node::Binary(Operator::BitAnd, sides), 0) = (&value.node, number)
            && let (Some(global), Some(mask @ 0..256)) =
                (self.holder(&sides[0]), sides[1].constant())
        {
            let any = matches!(comparison, Comparison::Ne | Comparison::Gt);
            return self.emit(
                if any { Op::IfBits } else { Op::IfNoBits },
                [global.into(), mask.into(), to.into()],
            );
        }
        let (first, count) = passing(comparison, value.bounds, number);
        let (op, subject) = match (self.holder(value), &value.node) {
            (Some(global), _) => (Op::IfGlobalIn, Some(global.into())),
            (
                _,
                Node::Load(Place {
                    home: Home::Own(column),
                    ..
                }),
            ) => (Op::IfOwnIn, Some((*column).into())),
            _ => {
                self.byte(value);
                (Op::IfIn, None)
            }
        };
        self.emit(
            op,
            subject
                .into_iter()
                .chain([low_byte(first), count.into(), to.into()]),
        );
    }
}
