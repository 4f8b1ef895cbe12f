//! What each outcome of a test tells about the variables in it.

use super::tracker::{Known, Tracker};
use crate::{
    ir::{Expr, Node, Test, mirrored, never_holds, opposite},
    options::Fault,
};
use cartwright_script::model::{Bounds, Comparison, Operator};

impl Tracker<'_> {
    /// The narrowed test, and what is known if it holds and if it fails.
    pub(super) fn test(&mut self, test: &Test) -> (Test, [Known; 2]) {
        let before = self.known.clone();
        let result = match test {
            _ if before.is_none() => (test.clone(), [None, None]),
            Test::Not(inner) => {
                let (inner, [holds, fails]) = self.test(inner);
                (inner.negated(), [fails, holds])
            }
            Test::All(tests) => {
                let (mut narrowed, mut failures) = (Vec::new(), Vec::new());
                for test in tests {
                    let (test, [holds, fails]) = self.test(test);
                    narrowed.push(test);
                    failures.push(fails);
                    self.known = holds;
                }
                let holds = self.known.take();
                failures.into_iter().for_each(|fails| self.merge(fails));
                (Test::All(narrowed), [holds, self.known.take()])
            }
            Test::Near(sides) => {
                let sides = [self.value(&sides[0]), self.value(&sides[1])];
                (Test::Near(sides), [before.clone(), before.clone()])
            }
            Test::Compare(comparison, sides) => {
                let sides = [self.value(&sides[0]), self.value(&sides[1])];
                let outcomes = [*comparison, opposite(*comparison)].map(|outcome| {
                    let is_possible = !never_holds(outcome, sides[0].bounds, sides[1].bounds);
                    self.known = before.clone().filter(|_| is_possible);
                    self.learn(&sides[0], outcome, sides[1].bounds);
                    self.learn(&sides[1], mirrored(outcome), sides[0].bounds);
                    self.known.take()
                });
                (Test::Compare(*comparison, sides), outcomes)
            }
        };
        self.known = before;
        result
    }

    /// Takes it that `value` compares so with some number within `other`.
    pub(super) fn learn(&mut self, value: &Expr, comparison: Comparison, other: Bounds) {
        if let Node::Binary(Operator::Add, sides) = &value.node
            && let Some(offset) = sides[1].constant()
        {
            let shifted = Bounds::new(other.min - offset, other.max - offset);
            return self.learn(&sides[0], comparison, shifted);
        }
        let Node::Load(place) = &value.node else {
            return;
        };
        let Some(variable) = Tracker::single(place) else {
            return;
        };
        let (fact, limits) = (self.read(place), place.format.bounds);
        let is_constant = other.min == other.max;
        if is_constant {
            self.rest
                .add_landmarks(variable, other.min - 1..=other.min + 1);
        }
        let strictly = 1 + i64::from(self.fault == Some(Fault::ConditionsSayTooMuch));
        let left = match comparison {
            Comparison::Lt => fact.within(Bounds::new(limits.min, other.max - strictly)),
            Comparison::Le => fact.within(Bounds::new(limits.min, other.max)),
            Comparison::Gt => fact.within(Bounds::new(other.min + strictly, limits.max)),
            Comparison::Ge => fact.within(Bounds::new(other.min, limits.max)),
            Comparison::Eq => fact.within(other),
            Comparison::Ne if is_constant => fact.except(other.min),
            Comparison::Ne => Some(fact),
        };
        match left {
            Some(fact) => self.assume(variable, fact, limits),
            None => self.known = None,
        }
    }
}
