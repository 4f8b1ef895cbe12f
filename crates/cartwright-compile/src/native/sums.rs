//! Sums, differences and bits, and the clamps that make them saturate.

use super::{
    builder::{Builder, Byte, Bytes, capacity, constant, width},
    graph::BlockId,
    instr::{Condition, Mnemonic, Mnemonic::*},
};
use crate::{
    ir::{Expr, Node},
    options::Fault,
};
use cartwright_script::model::{Bounds, Comparison, Operator};

/// The bits that a value can have set.
fn ones(expr: &Expr) -> i64 {
    let below_top = (1 << (64 - expr.bounds.max.leading_zeros().max(2))) - 1;
    let by_bounds = if expr.bounds.min < 0 { -1 } else { below_top };
    by_bounds
        & match &expr.node {
            Node::Const => expr.bounds.min,
            Node::Binary(Operator::BitAnd, sides) => ones(&sides[0]) & ones(&sides[1]),
            Node::Binary(Operator::Shl, sides) => -1 << sides[1].bounds.min,
            _ => -1,
        }
}

/// The carry after `len` bytes of a sum or difference, if the bounds decide it.
fn last_carry(operator: Operator, [left, right]: [Bounds; 2], len: usize) -> Option<bool> {
    let room = capacity(len, false);
    // As the bytes have it, a negative number is a large one.
    let unsigned = |side: Bounds| match side.max {
        ..0 => side.apply(Operator::Add, Bounds::new(room.max + 1, room.max + 1)),
        _ => side,
    };
    let (left, right) = (unsigned(left), unsigned(right));
    let result = left.apply(operator, right);
    let wraps = match result {
        _ if !(left.within(room) && right.within(room)) => return None,
        _ if result.within(room) => false,
        _ if result.min > room.max || result.max < 0 => true,
        _ => return None,
    };
    Some(wraps == (operator == Operator::Add))
}

impl Builder<'_> {
    pub fn binary(
        &mut self,
        operator: Operator,
        sides: &[Expr; 2],
        len: usize,
        wanted: &[Byte],
    ) -> Bytes {
        let [left, right] = sides;
        match operator {
            Operator::Add
                if len == 1
                    && ones(left) & ones(right) & 0xFF == 0
                    && right.constant().is_none() =>
            {
                self.bitwise(Ora, sides, len, wanted)
            }
            Operator::Add | Operator::Sub => {
                let bytes = [self.value(left, len), self.value(right, len)];
                if let Some(stepped) = self.step(operator, &bytes, wanted) {
                    return stepped;
                }
                let carry = last_carry(operator, [left.bounds, right.bounds], len);
                self.chain(operator, &bytes, wanted, carry)
            }
            Operator::BitAnd => self.bitwise(And, sides, len, wanted),
            Operator::BitOr => self.bitwise(Ora, sides, len, wanted),
            Operator::BitXor => self.bitwise(Eor, sides, len, wanted),
            Operator::Min | Operator::Max => {
                let (left, right) = (self.once(left), self.once(right));
                let wins = if operator == Operator::Min {
                    Comparison::Lt
                } else {
                    Comparison::Ge
                };
                self.choose(
                    &left.clone().is(wins, right.clone()),
                    [&left, &right],
                    len,
                    wanted,
                )
            }
            Operator::Shl => self.shift_left(left, right, len),
            Operator::Shr => self.shift_right(left, right, len),
            Operator::Mul => self.multiply(left, right, len, wanted),
            Operator::Div | Operator::Rem => self.divide(operator, left, right, len),
        }
    }

    fn bitwise(
        &mut self,
        mnemonic: Mnemonic,
        sides: &[Expr; 2],
        len: usize,
        wanted: &[Byte],
    ) -> Bytes {
        let (left, right) = (self.value(&sides[0], len), self.value(&sides[1], len));
        let mut result = self.target(wanted, len, &[&left, &right]);
        let neutral = if mnemonic == And { 0xFF } else { 0 };
        for ((&a, &b), result) in left.iter().zip(&right).zip(&mut result) {
            // What was worked out last may still be in A.
            let [a, b] = if b.is_temp() || a.is(neutral) {
                [b, a]
            } else {
                [a, b]
            };
            if mnemonic == And && (a.is(0) || b.is(0)) {
                *result = Byte::number(0);
            } else if b.is(neutral) && wanted.is_empty() {
                *result = a;
            } else {
                self.op(Lda, a);
                if !b.is(neutral) {
                    self.op(mnemonic, b);
                }
                self.op(Sta, *result);
            }
        }
        result
    }

    /// Changes a place by a small constant without touching more of it than it must.
    fn step(
        &mut self,
        operator: Operator,
        [left, right]: &[Bytes; 2],
        wanted: &[Byte],
    ) -> Option<Bytes> {
        let is_in_place = left == wanted && left.iter().all(|byte| byte.index.is_none());
        match (&left[..], &right[..]) {
            _ if !is_in_place || operator != Operator::Add => return None,
            (&[only], [by]) if by.is(1) => self.op(Inc, only),
            (&[only], [by]) if by.is(0xFF) => self.op(Dec, only),
            (&[low, high], [by, sign]) if by.is(1) && sign.is(0) => {
                self.op(Inc, low);
                self.when(Condition::Zero, |this| this.op(Inc, high));
            }
            (&[low, high], &[by, sign]) if sign.is(0) || sign.is(0xFF) => {
                self.op(Lda, low);
                self.implied(Clc);
                self.op(Adc, by);
                self.op(Sta, low);
                let (condition, change) = if sign.is(0) {
                    (Condition::Carry, Inc)
                } else {
                    (Condition::NoCarry, Dec)
                };
                self.when(condition, |this| this.op(change, high));
            }
            _ => return None,
        }
        Some(left.clone())
    }

    /// Adds or subtracts byte by byte, and leaves the flags of the last byte.
    pub fn chain(
        &mut self,
        operator: Operator,
        [left, right]: &[Bytes; 2],
        wanted: &[Byte],
        carry: Option<bool>,
    ) -> Bytes {
        let result = self.target(wanted, left.len(), &[left, right]);
        let (start, mnemonic) = if operator == Operator::Add {
            (Clc, Adc)
        } else {
            (Sec, Sbc)
        };
        let mut is_started = false;
        for (index, ((&a, &b), &to)) in left.iter().zip(right).zip(&result).enumerate() {
            let swaps = mnemonic == Adc && (b.is_temp() || a.is(0));
            let ([a, b], is_last) = (if swaps { [b, a] } else { [a, b] }, index + 1 == left.len());
            if !is_started && b.is(0) && !is_last {
                self.copy(&[a], &[to]);
                continue;
            }
            self.op(Lda, a);
            if !std::mem::replace(&mut is_started, true) {
                self.implied(start);
            }
            self.op(mnemonic, b);
            self.leaves_carry(carry.filter(|_| is_last));
            self.op(Sta, to);
        }
        result
    }

    /// Works the value out where it is wanted, and mends it there in the rare case.
    pub fn clamp(&mut self, inner: &Expr, to: Bounds, wanted: &[Byte]) -> Bytes {
        let (mends, done) = ([self.label(), self.label()], self.label());
        let (mut bytes, mut bounds) =
            self.saturated_sum(inner, to, wanted, mends)
                .unwrap_or_else(|| {
                    let len = width(inner.bounds).max(width(to));
                    let bytes = self.value_toward(inner, len, wanted);
                    (self.settle(bytes, width(to), wanted), inner.bounds)
                });
        if bounds.min < to.min {
            let rest = self.label();
            self.at_least(&bytes, bounds, to.min, [rest, mends[0]]);
            self.mark(rest);
            bounds.min = to.min;
        }
        if bounds.max > to.max {
            // Mending the limit itself does no harm, so the rounder number serves.
            let limit = [to.max, to.max + 1]
                .into_iter()
                .max_by_key(|limit| limit.trailing_zeros().min(24));
            self.at_least(
                &bytes,
                bounds,
                limit.expect("there are two"),
                [mends[1], done],
            );
        }
        self.goto(done);
        bytes.truncate(width(to));
        for (mend, limit) in mends.into_iter().zip([to.min, to.max]) {
            self.aside(mend, done, |this| {
                this.copy(&constant(limit, bytes.len()), &bytes)
            });
        }
        self.mark(done);
        bytes
    }

    /// The same value, with its first `len` bytes where they may be changed.
    fn settle(&mut self, mut bytes: Bytes, len: usize, wanted: &[Byte]) -> Bytes {
        let home = self.target(wanted, len, &[&bytes]);
        self.copy(&bytes, &home);
        bytes[..len].copy_from_slice(&home);
        bytes
    }

    /// A sum in no more bytes than its sides have. It goes to one of `mends` if it falls under or
    /// over what those hold, and the bounds are of what is left.
    fn saturated_sum(
        &mut self,
        sum: &Expr,
        to: Bounds,
        wanted: &[Byte],
        [under, over]: [BlockId; 2],
    ) -> Option<(Bytes, Bounds)> {
        let Node::Binary(operator @ (Operator::Add | Operator::Sub), sides) = &sum.node else {
            return None;
        };
        let [left, right] = sides.each_ref().map(|side| side.bounds);
        let len = width(left).max(width(right)).max(width(to));
        let room = capacity(len, to.min < 0);
        let has_either_sign = |side: Bounds| side.min < 0 && side.max >= 0;
        let is_plain = match to.min {
            ..0 => left.within(room) && right.within(room),
            _ => left.min >= 0 || (*operator == Operator::Add && right.min >= 0),
        };
        if sum.bounds.within(room) || !is_plain {
            return None;
        }
        let bytes = sides.each_ref().map(|side| self.value(side, len));
        let left_over = sum.bounds.clamped(room);
        if let (Operator::Add, [only], [by], true) =
            (operator, &bytes[0][..], &bytes[1][..], room.min == 0)
            && by.is(1)
            && wanted == [*only]
            && only.index.is_none()
            && left.min >= 0
        {
            self.op(Inc, *only);
            self.branch(Condition::Zero, over);
            return Some((vec![*only], left_over));
        }
        let (other, signs) = if left.min < 0 {
            (left, &bytes[0])
        } else {
            (right, &bytes[1])
        };
        let mut sign = signs[len - 1];
        if room.min == 0
            && has_either_sign(other)
            && (sign.index.is_some() || wanted.iter().any(|byte| byte.spoils(sign)))
        {
            sign = self.spare(&[sign])[0];
        }
        let result = self.chain(*operator, &bytes, wanted, None);
        let (fits, odd) = (self.label(), self.label());
        // Going down, a carry is what is expected; going up, none is.
        let check = |this: &mut Self, is_negative: bool| match is_negative
            == (*operator == Operator::Add)
        {
            true => this.decide(Condition::NoCarry, [under, fits]),
            false if this.fault == Some(Fault::SumsWrap) => this.goto(fits),
            false => this.decide(Condition::Carry, [over, fits]),
        };
        if room.min < 0 {
            self.decide(Condition::Overflow, [odd, fits]);
            self.aside(odd, under, |this| {
                this.op(Lda, result[len - 1]);
                this.branch(Condition::Negative, over);
            });
        } else if has_either_sign(other) {
            self.op(Ldy, sign);
            self.branch(Condition::Negative, odd);
            check(self, false);
            self.aside(odd, fits, |this| check(this, true));
        } else {
            check(self, other.min < 0);
        }
        self.mark(fits);
        Some((result, left_over))
    }
}
