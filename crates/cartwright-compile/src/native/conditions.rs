//! Code for tests. Each ends its block, by going to the first of two if it holds.

use super::{
    builder::{Builder, Byte, capacity, constant, width},
    graph::BlockId,
    instr::{Condition, Mnemonic::*},
};
use crate::{
    ir::{Expr, Node, Test, mirrored, never_holds, opposite},
    options::Fault,
};
use cartwright_script::model::{Bounds, Comparison, Operator};

/// Where to go if a test holds, and where if not.
type Ways = [BlockId; 2];

impl Builder<'_> {
    pub fn test(&mut self, test: &Test, [yes, no]: Ways) {
        match test {
            Test::Not(test) => self.test(test, [no, yes]),
            Test::All(tests) => {
                tests.iter().for_each(|test| self.unless(test, no));
                self.goto(yes);
            }
            Test::Near(sides) => self.near(sides, [yes, no]),
            Test::Compare(comparison, [left, right]) => {
                self.compare(*comparison, left, right, [yes, no])
            }
        }
    }

    /// Goes on only if the test holds.
    pub fn unless(&mut self, test: &Test, no: BlockId) {
        let next = self.label();
        self.test(test, [next, no]);
        self.mark(next);
    }

    /// `write` is given 0 for the side on which the test holds, and 1 for the other.
    pub fn either(&mut self, test: &Test, mut write: impl FnMut(&mut Self, usize)) {
        let (ways, done) = ([self.label(), self.label()], self.label());
        self.test(test, ways);
        for (side, way) in ways.into_iter().enumerate() {
            self.mark(way);
            write(self, side);
            self.goto(done);
        }
        self.mark(done);
    }

    fn compare(&mut self, comparison: Comparison, left: &Expr, right: &Expr, [yes, no]: Ways) {
        for (outcome, way) in [(comparison, no), (opposite(comparison), yes)] {
            if never_holds(outcome, left.bounds, right.bounds) {
                self.discard(left);
                self.discard(right);
                return self.goto(way);
            }
        }
        if left.constant().is_some() {
            return self.compare(mirrored(comparison), right, left, [yes, no]);
        }
        if let (Node::Binary(Operator::Add, sides), Some(number)) = (&left.node, right.constant())
            && let Some(offset) = sides[1].constant()
        {
            return self.compare(comparison, &sides[0], &(number - offset).into(), [yes, no]);
        }
        let (is_strict, ways) = match comparison {
            Comparison::Eq => return self.equal(left, right, [yes, no]),
            Comparison::Ne => return self.equal(left, right, [no, yes]),
            Comparison::Ge => (false, [yes, no]),
            Comparison::Gt => (true, [yes, no]),
            Comparison::Lt => (false, [no, yes]),
            Comparison::Le => (true, [no, yes]),
        };
        if let (Node::Abs(inner), Some(number)) = (&left.node, right.constant())
            && let Node::Binary(Operator::Sub, sides) = &inner.node
            && sides.iter().all(Expr::is_byte)
        {
            return self.apart_by(sides, number + i64::from(is_strict), ways);
        }
        if let Some(number) = right.constant() {
            let bytes = self.whole(left);
            return self.at_least(&bytes, left.bounds, number + i64::from(is_strict), ways);
        }
        let both = left.bounds.union(right.bounds);
        let (len, difference) = (width(both), left.bounds.apply(Operator::Sub, right.bounds));
        let (left, right) = (self.value(left, len), self.value(right, len));
        let (left, right, ways) = if is_strict {
            (right, left, [ways[1], ways[0]])
        } else {
            (left, right, ways)
        };
        if both.min >= 0 || both.max < 0 {
            self.subtract_for_flags(&left, &right);
            return self.decide(Condition::Carry, ways);
        }
        if len == 1 {
            // `cmp` leaves the overflow flag alone.
            self.chain(Operator::Sub, &[left, right], &[], None);
        } else {
            self.subtract_for_flags(&left, &right);
        }
        if difference.magnitude() > capacity(len, true).max
            && self.fault != Some(Fault::SignedTestsOverflow)
        {
            self.when(Condition::Overflow, |this| this.number(Eor, 0x80));
        }
        self.decide(Condition::NotNegative, ways);
    }

    /// Tests that two bytes are at least `gap` apart, which is 1 to 255, with no negation.
    fn apart_by(&mut self, sides: &[Expr; 2], gap: i64, [yes, no]: Ways) {
        let (a, b) = (self.byte(&sides[0]), self.byte(&sides[1]));
        let [a, b] = if b.is_temp() { [b, a] } else { [a, b] };
        let (above, below) = (self.label(), self.label());
        self.op(Lda, a);
        self.implied(Sec);
        self.op(Sbc, b);
        self.decide(Condition::Carry, [above, below]);
        self.mark(below);
        if gap == 1 {
            self.goto(yes);
        } else {
            self.number(Cmp, 257 - gap);
            self.decide(Condition::Carry, [no, yes]);
        }
        self.mark(above);
        self.number(Cmp, gap);
        self.decide(Condition::Carry, [yes, no]);
    }

    pub fn subtract_for_flags(&mut self, left: &[Byte], right: &[Byte]) {
        for (index, (&left, &right)) in left.iter().zip(right).enumerate() {
            self.op(Lda, left);
            self.op(if index == 0 { Cmp } else { Sbc }, right);
        }
    }

    fn equal(&mut self, left: &Expr, right: &Expr, [yes, no]: Ways) {
        let both = left.bounds.union(right.bounds);
        let len = width(Bounds::new(0, both.max - both.min));
        // Of two possible values, 0 is the one that a load tells apart by itself.
        if both == Bounds::new(0, 1) && right.constant() == Some(1) {
            return self.equal(left, &0.into(), [no, yes]);
        }
        let (left, right) = (self.value(left, len), self.value(right, len));
        if right == constant(0, len) {
            self.any_bit(&left);
            return self.decide(Condition::Zero, [yes, no]);
        }
        for (&a, &b) in left.iter().zip(&right) {
            let [a, b] = if b.is_temp() { [b, a] } else { [a, b] };
            self.op(Lda, a);
            if !b.is(0) {
                self.op(Cmp, b);
            }
            self.branch(Condition::NotZero, no);
        }
        self.goto(yes);
    }

    /// Tests a value within `bounds` against a constant, from its high byte down.
    pub fn at_least(&mut self, bytes: &[Byte], mut bounds: Bounds, number: i64, [yes, no]: Ways) {
        if bounds.min < 0 && bounds.max >= 0 && (bounds.min + 1..=bounds.max).contains(&number) {
            self.op(Lda, bytes[bytes.len() - 1]);
            if number >= 0 {
                self.branch(Condition::Negative, no);
                bounds.min = 0;
            } else {
                self.branch(Condition::NotNegative, yes);
                bounds.max = -1;
            }
        }
        if number <= bounds.min || number > bounds.max {
            return self.goto(if number <= bounds.min { yes } else { no });
        }
        // Both have one sign now, so their bytes compare as unsigned.
        let mut is_shared = true;
        for (index, &byte) in bytes.iter().enumerate().rev() {
            let (shift, digit) = (8 * index, (number >> (8 * index)) & 0xFF);
            is_shared &= bounds.min >> shift == bounds.max >> shift;
            if is_shared {
                continue;
            }
            self.op(Lda, byte);
            if number & ((1 << shift) - 1) == 0 {
                return match digit {
                    1 => self.decide(Condition::NotZero, [yes, no]),
                    0x80 => self.decide(Condition::Negative, [yes, no]),
                    _ => {
                        self.number(Cmp, digit);
                        self.decide(Condition::Carry, [yes, no]);
                    }
                };
            }
            if digit > 0 {
                self.number(Cmp, digit);
                self.branch(Condition::NoCarry, no);
            }
            self.branch(Condition::NotZero, yes);
        }
    }
}
