//! Code for expressions. Byte arithmetic is used wherever the bounds allow it.

use super::selector::Selector;
use crate::{
    address::Register,
    bytecode::{Effect, Line, Op, Operand, low_byte},
    ir::{Expr, Format, Home, Node, Place},
};
use cartwright_script::model::{Bounds, Operator, Type};

/// The operand that tells an instruction whether a word is signed.
pub(super) fn sign_bit(format: Format) -> Operand {
    if format.bounds.min < 0 { 0x80 } else { 0 }.into()
}

impl Selector<'_, '_> {
    /// Works out `expr` only for what that does.
    pub(super) fn effect(&mut self, expr: &Expr) {
        if expr.has_effect {
            self.byte(expr);
        }
    }

    /// Leaves the low byte of `expr` in `acc`.
    pub(super) fn byte(&mut self, expr: &Expr) {
        match &expr.node {
            Node::Const => self.emit(Op::Const, [low_byte(expr.bounds.min)]),
            Node::Load(place) => self.load_byte(&place.home),
            Node::Clamp(inner) if expr.is_byte() => self.clamp_to_byte(inner, expr.bounds),
            Node::Binary(operator, sides) => {
                if !self.byte_binary(*operator, sides) {
                    self.wide_binary(*operator, sides);
                }
            }
            Node::Random(below) => {
                self.byte(below);
                self.emit(Op::Random, []);
            }
            Node::AngleTo(target) => {
                self.byte(target);
                self.emit(Op::AngleTo, []);
            }
            Node::AimAt(target) => {
                self.byte(target);
                self.emit(Op::AimAt, []);
            }
            Node::AngleOf(sides) => {
                self.wide_pair(sides);
                self.emit(Op::AngleOf, []);
            }
            Node::CellAt(sides) => {
                self.push_wide(&sides[0]);
                self.wide(&sides[1]);
                self.emit(Op::CellAt, []);
            }
            Node::CellIndex(sides) => {
                self.byte_pair(sides);
                self.emit(Op::CellIndex, []);
            }
            Node::Choose(test, sides) => self.either(
                test,
                |this| this.byte(&sides[0]),
                |this| this.byte(&sides[1]),
            ),
            Node::Count(scan) => self.with_temp(|this, count| {
                this.set(count, 0.into());
                this.search(scan, |this| this.add(count, 1.into()));
                this.byte(&count.load());
            }),
            Node::Best {
                scan,
                rank,
                highest,
            } => self.find_best(scan, rank, *highest),
            Node::Held(_)
            | Node::Clamp(_)
            | Node::Abs(_)
            | Node::Distance
            | Node::Sole(_)
            | Node::LongEntry(..) => self.wide_node(expr),
        }
    }

    /// Leaves all three bytes of `expr` in `acc`.
    pub(super) fn wide(&mut self, expr: &Expr) {
        if let Some(number) = expr.constant() {
            self.emit(Op::ConstWide, [number.into()]);
        } else if expr.is_byte() {
            self.byte(expr);
            self.emit(Op::Widen, []);
        } else if expr.bounds.within(Type::I8.bounds()) && !matches!(expr.node, Node::Clamp(_)) {
            self.byte(expr);
            self.emit(Op::SignExtend, [1.into()]);
        } else {
            self.wide_node(expr);
        }
    }

    fn wide_node(&mut self, expr: &Expr) {
        match &expr.node {
            Node::Load(place) => self.load_word(place),
            Node::Held(_) => self.emit(Op::PopWide, []),
            Node::LongEntry(pages, format, index) => {
                self.wide(index);
                self.emit(Op::LongEntry, [(*pages).into(), format.bytes.into()]);
                if expr.bounds.min < 0 {
                    self.emit(Op::SignExtend, [format.bytes.into()]);
                }
            }
            Node::Distance => self.emit(Op::Distance, []),
            Node::Sole(_) => unreachable!("only native code has these"),
            Node::Clamp(inner) => self.clamp_wide(inner, expr.bounds),
            Node::Binary(operator, sides) => self.wide_binary(*operator, sides),
            Node::Abs(inner) => {
                self.wide(inner);
                self.emit(Op::Abs, []);
            }
            Node::Choose(test, sides) => self.either(
                test,
                |this| this.wide(&sides[0]),
                |this| this.wide(&sides[1]),
            ),
            _ => unreachable!("the other nodes are constants or bytes"),
        }
    }

    fn load_byte(&mut self, home: &Home) {
        match home {
            Home::Fixed(global) if self.zero_page(home).is_some() => {
                self.emit(Op::Global, [(*global).into()])
            }
            Home::Fixed(low) => self.emit(Op::Peek, [(*low).into()]),
            Home::Own(column) => self.emit(Op::Own, [(*column).into()]),
            Home::Local(offset) => self.emit(Op::Local, [(*offset).into()]),
            Home::Of(target, column) => match self.holder(target) {
                Some(global) => self.emit(Op::Field, [global.into(), (*column).into()]),
                None => {
                    self.byte(target);
                    self.emit(Op::Of, [(*column).into()]);
                }
            },
            Home::Item(items, index) | Home::Cell(items, index) => {
                self.byte(index);
                self.emit(Op::Item, [(*items).into()]);
            }
        }
    }

    fn load_word(&mut self, place: &Place) {
        match &place.home {
            Home::Fixed(global) if self.zero_page(&place.home).is_some() => {
                self.emit(Op::GlobalWord, [(*global).into()])
            }
            Home::Own(column) => {
                return self.emit(Op::OwnWord, [(*column).into(), sign_bit(place.format)]);
            }
            Home::Of(target, column) => {
                let holder = self.holder(target).unwrap_or_else(|| {
                    self.byte(target);
                    Register::Acc.into()
                });
                self.emit(Op::FieldWord, [holder.into(), (*column).into()]);
            }
            Home::Item(items, index) => {
                self.byte(index);
                self.emit(Op::ItemWord, [items.high().into(), (*items).into()]);
            }
            home => {
                self.load_byte(&home.high_byte());
                self.load_byte(home);
                self.emit(Op::Pair, []);
            }
        }
        if place.format.bounds.min < 0 {
            self.emit(Op::SignExtend, [2.into()]);
        }
    }

    fn clamp_to_byte(&mut self, inner: &Expr, to: Bounds) {
        match &inner.node {
            _ if inner.is_byte() => self.byte(inner),
            Node::Binary(Operator::Add, sides) if sides.iter().all(Expr::is_byte) => {
                self.byte_pair(sides);
                self.emit(Op::AddClamped, []);
            }
            Node::Binary(Operator::Sub, sides) if sides.iter().all(Expr::is_byte) => {
                self.byte_pair(sides);
                self.emit(Op::SubClamped, []);
            }
            Node::Binary(Operator::Add, sides)
                if sides[0].is_byte() && sides[1].taken_byte().is_some() =>
            {
                self.byte_pair(&[
                    sides[0].clone(),
                    sides[1].taken_byte().expect("just tested"),
                ]);
                self.emit(Op::SubClamped, []);
            }
            Node::Binary(Operator::Add, sides)
                if sides[1].is_byte() && sides[0].taken_byte().is_some() =>
            {
                self.byte_pair(&[
                    sides[0].taken_byte().expect("just tested"),
                    sides[1].clone(),
                ]);
                self.emit(Op::ReduceClamped, []);
            }
            _ => {
                self.wide(inner);
                self.emit(Op::ClampByte, []);
            }
        }
        let reached = inner.bounds.clamped(Bounds::BYTE);
        if reached.max > to.max {
            self.emit(Op::MinConst, [to.max.into()]);
        }
        if reached.min < to.min {
            self.emit(Op::Const, [to.min.into()]);
            self.emit(Op::Max, []);
        }
    }

    fn clamp_wide(&mut self, inner: &Expr, to: Bounds) {
        self.wide(inner);
        if inner.bounds.clamped(Bounds::WORD) == to {
            return self.emit(Op::ClampWord, []);
        }
        if inner.bounds.max > to.max {
            self.emit(Op::HoldConst, [to.max.into()]);
            self.emit(Op::MinWide, []);
        }
        if inner.bounds.min < to.min {
            self.emit(Op::HoldConst, [to.min.into()]);
            self.emit(Op::MaxWide, []);
        }
    }

    /// Emits nothing and returns false if bytes will not do.
    fn byte_binary(&mut self, operator: Operator, sides: &[Expr; 2]) -> bool {
        let [left, right] = sides;
        match (operator, &left.node, right.constant()) {
            (Operator::Shr, Node::Load(word), Some(8)) if word.format.bytes == 2 => {
                self.load_byte(&word.home.high_byte());
                return true;
            }
            (Operator::Shr, Node::Binary(Operator::Add, terms), Some(bits))
                if !left.is_byte()
                    && terms.iter().all(Expr::is_byte)
                    && terms[1].constant().is_some() =>
            {
                self.byte(&terms[0]);
                self.emit(Op::AddShr, [terms[1].bounds.min.into(), bits.into()]);
                return true;
            }
            _ => {}
        }
        let with_constant = match operator {
            Operator::Add => Some(Op::AddConst),
            Operator::BitAnd => Some(Op::AndConst),
            Operator::Shl => Some(Op::ShlConst),
            Operator::Shr if left.is_byte() => Some(Op::ShrConst),
            _ => None,
        };
        if let (Some(op), Some(number)) = (with_constant, right.constant()) {
            self.byte(left);
            self.emit(op, [low_byte(number)]);
            return true;
        }
        let exact = left.is_byte() && right.is_byte();
        let op = match operator {
            Operator::Add => Op::Add,
            Operator::Sub => Op::Sub,
            Operator::Mul => Op::Mul,
            Operator::BitAnd => Op::And,
            Operator::BitOr => Op::Or,
            Operator::BitXor => Op::Xor,
            Operator::Shr if exact => Op::Shr,
            Operator::Div if exact => Op::Div,
            Operator::Rem if exact => Op::Rem,
            Operator::Min if exact => Op::Min,
            Operator::Max if exact => Op::Max,
            _ => return false,
        };
        self.byte_pair(sides);
        self.emit(op, []);
        true
    }

    fn wide_binary(&mut self, operator: Operator, sides: &[Expr; 2]) {
        match (operator, sides[1].constant()) {
            (Operator::Add, Some(number)) => {
                self.wide(&sides[0]);
                return self.emit(Op::AddWideConst, [number.into()]);
            }
            (Operator::Shl | Operator::Shr, Some(bits @ (8 | 16))) => {
                let op = if operator == Operator::Shl {
                    Op::ShlByte
                } else {
                    Op::ShrByte
                };
                self.wide(&sides[0]);
                return (0..bits / 8).for_each(|_| self.emit(op, []));
            }
            _ => {}
        }
        let op = match operator {
            Operator::Add => Op::AddWide,
            Operator::Sub => Op::SubWide,
            Operator::Mul => Op::MulWide,
            Operator::Div => Op::DivWide,
            Operator::Rem => Op::RemWide,
            Operator::Min => Op::MinWide,
            Operator::Max => Op::MaxWide,
            Operator::BitAnd => Op::AndWide,
            Operator::BitOr => Op::OrWide,
            Operator::BitXor => Op::XorWide,
            Operator::Shl => Op::ShlWide,
            Operator::Shr => Op::ShrWide,
        };
        match operator {
            Operator::Shl | Operator::Shr => {
                self.hold_during(&sides[0], |this| this.byte(&sides[1]))
            }
            _ => self.wide_pair(sides),
        }
        self.emit(op, []);
    }

    /// Leaves the low bytes of two expressions in `arg` and `acc`.
    pub(super) fn byte_pair(&mut self, [left, right]: &[Expr; 2]) {
        self.byte(left);
        let right = self.draft(|this| this.byte(right));
        let has = |line: &Line, effect| line.instr().is_some_and(|instr| instr.op.has(effect));
        if has(&right[0], Effect::Loads)
            && right[1..].iter().all(|line| has(line, Effect::KeepsArg))
        {
            return self.append(right);
        }
        self.emit(Op::Push, []);
        self.append(right);
        self.emit(Op::PopArg, []);
    }

    pub(super) fn push_wide(&mut self, value: &Expr) {
        self.wide(value);
        self.emit(Op::PushWide, []);
    }

    /// Leaves two expressions in `left` and `acc`.
    pub(super) fn wide_pair(&mut self, [left, right]: &[Expr; 2]) {
        match right.constant() {
            Some(number) => {
                self.wide(left);
                self.emit(Op::HoldConst, [number.into()]);
            }
            None => self.hold_during(left, |this| this.wide(right)),
        }
    }

    fn hold_during(&mut self, left: &Expr, right: impl FnOnce(&mut Self)) {
        self.wide(left);
        let right = self.draft(right);
        let mut between = right.iter().filter_map(Line::instr);
        let is_lost = between.any(|instr| instr.op.has(Effect::SetsLeft));
        self.emit(if is_lost { Op::PushWide } else { Op::Hold }, []);
        self.append(right);
        if is_lost {
            self.emit(Op::PopLeft, []);
        }
    }
}
