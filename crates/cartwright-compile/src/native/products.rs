//! Shifts, products and quotients.

use super::{
    builder::{Builder, Byte, Bytes, constant, width},
    instr::{Area, Condition, Index, Mnemonic, Mnemonic::*, NIBBLES, Operand},
};
use crate::ir::{Expr, Node};
use cartwright_script::model::{Bounds, Comparison, Operator};

impl Builder<'_> {
    /// Shifts bytes by one bit. The top one is in A, and the others may be changed.
    fn shift_once(&mut self, first: Mnemonic, lower: &[Byte]) {
        let mut bytes: Bytes = lower
            .iter()
            .copied()
            .chain([Operand::Implied.into()])
            .collect();
        let rest = if first == Asl { Rol } else { Ror };
        if first != Asl {
            bytes.reverse();
        }
        for (index, byte) in bytes.into_iter().enumerate() {
            self.op(if index == 0 { first } else { rest }, byte);
        }
    }

    /// A copy of `bytes` that `step` has been run on `times` times.
    fn shifted(
        &mut self,
        bytes: &[Byte],
        times: &Expr,
        step: impl Fn(&mut Self, &[Byte]),
    ) -> Bytes {
        if times.constant() == Some(0) {
            return bytes.to_vec();
        }
        let count = self.byte(times);
        let (&top, lower) = bytes.split_last().expect("a value has a byte");
        let mut result = self.spare(lower);
        if let Some(times) = times.constant() {
            self.op(Lda, top);
            (0..times).for_each(|_| step(self, &result));
        } else {
            let count = self.spare(&[count])[0];
            self.op(Lda, top);
            self.op(Ldy, count);
            self.when(Condition::NotZero, |this| {
                let again = this.here();
                step(this, &result);
                this.implied(Dey);
                this.branch(Condition::NotZero, again);
            });
        }
        result.push(self.keep());
        result
    }

    /// The whole bytes of a constant shift, and the rest of the shift.
    fn split_shift(by: &Expr) -> (usize, Expr) {
        match by.constant() {
            Some(bits) => (bits as usize / 8, (bits % 8).into()),
            None => (0, by.clone()),
        }
    }

    pub fn shift_left(&mut self, value: &Expr, by: &Expr, len: usize) -> Bytes {
        let (whole, by) = Self::split_shift(by);
        let mut result = constant(0, whole.min(len));
        if whole >= len {
            self.discard(value);
        } else {
            let bytes = self.value(value, len - whole);
            result.extend(self.shifted(&bytes, &by, |this, lower| this.shift_once(Asl, lower)));
        }
        result
    }

    pub fn shift_right(&mut self, value: &Expr, by: &Expr, len: usize) -> Bytes {
        if let Some(nibble) = self.look_up_nibble(value, by) {
            return vec![nibble];
        }
        let (whole, rest) = Self::split_shift(by);
        if let (0, Some(bits), Node::Binary(Operator::Add, sides)) =
            (whole, rest.constant(), &value.node)
            && sides.iter().all(Expr::is_byte)
            && !value.is_byte()
        {
            // The ninth bit of the sum is the carry.
            let bytes = sides.each_ref().map(|side| self.value(side, 1));
            self.chain(Operator::Add, &bytes, &[], None);
            self.implied(Ror);
            (1..bits).for_each(|_| self.implied(Lsr));
            return vec![self.keep()];
        }
        let reach = len + (by.bounds.max as usize).div_ceil(8);
        let used = reach.min(width(value.bounds)).max(whole + 1);
        let bytes = self.value(value, used).split_off(whole);
        let is_signed = value.bounds.min < 0;
        let result = self.shifted(&bytes, &rest, |this, lower| {
            if is_signed {
                this.number(Cmp, 0x80);
            }
            this.shift_once(if is_signed { Ror } else { Lsr }, lower);
        });
        self.extend(result, value.bounds, len)
    }

    /// Which 16-pixel cell a position is in is asked so often that a table pays.
    fn look_up_nibble(&mut self, value: &Expr, by: &Expr) -> Option<Byte> {
        let (byte, offset) = match &value.node {
            Node::Binary(Operator::Add, sides) => {
                (&sides[0], usize::try_from(sides[1].constant()?).ok()?)
            }
            _ => (value, 0),
        };
        let fits = by.constant() == Some(4) && byte.is_byte() && offset <= NIBBLES - 256;
        (self.may_look_up && fits).then(|| Byte {
            operand: Operand::Memory(Area::Nibbles(offset), Index::Y),
            index: Some(self.index(byte)),
        })
    }

    pub fn multiply(&mut self, left: &Expr, right: &Expr, len: usize, wanted: &[Byte]) -> Bytes {
        if let Some(factor) = right.constant() {
            let bytes = self.value(left, len.min(width(left.bounds)));
            let left = self.hold(bytes, left.bounds);
            return self.value_toward(&by_shifts(&left, factor), len, wanted);
        }
        // The loop runs once for each bit of the counted side, so that is the smaller.
        let span = |side: &Expr| {
            if side.bounds.min < 0 {
                len
            } else {
                width(side.bounds).min(len)
            }
        };
        let counts_left = (span(left), left.bounds.max) < (span(right), right.bounds.max);
        let [left, right] =
            [(left, counts_left), (right, !counts_left)].map(|(side, is_counted)| {
                let bytes = self.value(side, if is_counted { span(side) } else { len });
                self.spare(&bytes)
            });
        let (counted, doubled) = if counts_left {
            (left, right)
        } else {
            (right, left)
        };
        let product = self.spare(&constant(0, len));
        let again = self.here();
        self.rotate([Lsr, Ror], counted.iter().rev());
        self.when(Condition::Carry, |this| {
            this.chain(
                Operator::Add,
                &[product.clone(), doubled.clone()],
                &product,
                None,
            );
        });
        self.rotate([Asl, Rol], doubled.iter());
        self.any_bit(&counted);
        self.branch(Condition::NotZero, again);
        product
    }

    fn rotate<'b>(&mut self, [first, rest]: [Mnemonic; 2], bytes: impl Iterator<Item = &'b Byte>) {
        for (index, &byte) in bytes.enumerate() {
            self.op(if index == 0 { first } else { rest }, byte);
        }
    }

    /// Sets Z if the bytes are all 0.
    pub fn any_bit(&mut self, bytes: &[Byte]) {
        for (index, &byte) in bytes.iter().rev().enumerate() {
            self.op(if index == 0 { Lda } else { Ora }, byte);
        }
    }

    pub fn divide(&mut self, operator: Operator, left: &Expr, right: &Expr, len: usize) -> Bytes {
        let (left, right) = (self.once(left), self.once(right));
        let is_negative = |side: &Expr| side.clone().is(Comparison::Lt, 0);
        if let (Operator::Div, Some(divisor @ 2..)) = (operator, right.constant())
            && divisor.count_ones() == 1
        {
            // A shift rounds down, so a negative number is first raised to round toward zero.
            let raised = left.clone().with(Operator::Add, divisor - 1);
            let mut rounded = Expr::choose(is_negative(&left), raised, left.clone());
            rounded.bounds.max = left.bounds.max.max(divisor - 2);
            return self.value(
                &rounded.with(Operator::Shr, i64::from(divisor.trailing_zeros())),
                len,
            );
        }
        let sizes = [&left, &right].map(|side| self.once(&side.clone().abs()));
        let [quotient, remainder] = self.long_division(&sizes[0], &sizes[1]);
        let (size, sign) = match operator {
            Operator::Div => (quotient, left.with(Operator::BitXor, right)),
            _ => (remainder, left),
        };
        let negated = Expr::from(0).with(Operator::Sub, size.clone());
        self.choose(&is_negative(&sign), [&negated, &size], len, &[])
    }

    /// The quotient and remainder of numbers that are not negative; both are 0 for a divisor of 0.
    fn long_division(&mut self, dividend: &Expr, divisor: &Expr) -> [Expr; 2] {
        // The remainder is doubled before it is compared, and never passes the dividend.
        let doubled = (2 * divisor.bounds.max - 1).min(dividend.bounds.max);
        let len = width(Bounds::new(0, doubled.max(divisor.bounds.max)));
        let by = self.value(divisor, len);
        let by: Bytes = by
            .into_iter()
            .map(|byte| byte.index.map_or(byte, |_| self.spare(&[byte])[0]))
            .collect();
        let quotient = self.whole(dividend);
        let (quotient, remainder) = (self.spare(&quotient), self.spare(&constant(0, len)));
        let (by_zero, done) = (self.label(), self.label());
        if divisor.bounds.min == 0 {
            self.any_bit(&by);
            self.branch(Condition::Zero, by_zero);
        }
        self.number(Ldy, 8 * quotient.len() as i64);
        self.op(Lda, remainder[len - 1]);
        let again = self.here();
        self.rotate([Asl, Rol], quotient.iter().chain(&remainder[..len - 1]));
        self.implied(Rol);
        if len == 1 {
            self.op(Cmp, by[0]);
            self.when(Condition::Carry, |this| {
                this.op(Sbc, by[0]);
                this.op(Inc, quotient[0]);
            });
        } else {
            self.op(Sta, remainder[len - 1]);
            self.subtract_for_flags(&remainder, &by);
            self.when(Condition::Carry, |this| {
                this.chain(
                    Operator::Sub,
                    &[remainder.clone(), by.clone()],
                    &remainder,
                    None,
                );
                this.op(Inc, quotient[0]);
            });
            self.op(Lda, remainder[len - 1]);
        }
        self.implied(Dey);
        self.branch(Condition::NotZero, again);
        self.op(Sta, remainder[len - 1]);
        self.aside(by_zero, done, |this| {
            this.copy(&constant(0, quotient.len()), &quotient)
        });
        self.mark(done);
        let most = [
            dividend.bounds.max,
            (divisor.bounds.max - 1).clamp(0, dividend.bounds.max),
        ];
        [(quotient, most[0]), (remainder, most[1])]
            .map(|(bytes, most)| self.hold(bytes, Bounds::new(0, most)))
    }
}

/// A product by a constant, as shifts and sums. A run of ones costs one difference.
fn by_shifts(value: &Expr, factor: i64) -> Expr {
    let zeros = i64::from(factor.trailing_zeros());
    match factor {
        0 => 0.into(),
        1 => value.clone(),
        ..0 => Expr::from(0).with(Operator::Sub, by_shifts(value, -factor)),
        _ if zeros > 0 => by_shifts(value, factor >> zeros).with(Operator::Shl, zeros),
        _ if factor & 7 == 7 => by_shifts(value, factor + 1).with(Operator::Sub, value.clone()),
        _ => by_shifts(value, factor - 1).with(Operator::Add, value.clone()),
    }
}
