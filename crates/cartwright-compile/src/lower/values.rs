//! Code for expressions. Byte arithmetic is used wherever the bounds allow it.

use super::{
    Format,
    ir::{Expr, Home, Node, Place},
    writer::Writer,
};
use crate::bytecode::{Line, Op, Operand};
use cartwright_script::model::{Bounds, Operator, Type};

/// They move `acc` to `arg` before they load it.
const LOADS: [Op; 6] = [
    Op::Const,
    Op::Own,
    Op::Global,
    Op::Peek,
    Op::Field,
    Op::Local,
];
const KEEP_ARG: [Op; 9] = [
    Op::Of,
    Op::Item,
    Op::AddConst,
    Op::AndConst,
    Op::MinConst,
    Op::ShlConst,
    Op::ShrConst,
    Op::Random,
    Op::AngleTo,
];
const SET_LEFT: [Op; 3] = [Op::Hold, Op::HoldConst, Op::PopLeft];

pub(super) fn low_byte(number: i64) -> Operand {
    (number & 0xFF).into()
}

impl Writer<'_, '_> {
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
            Node::CellIndex(sides) => {
                self.byte_pair(sides);
                self.emit(Op::CellIndex, []);
            }
            Node::Choose(test, sides) => self.either(
                test,
                |this| this.byte(&sides[0]),
                |this| this.byte(&sides[1]),
            ),
            Node::Count(scan) => {
                let count = self.temp(Format::BYTE);
                self.set(&count, 0.into());
                self.search(scan, |this| this.add(&count, 1.into()));
                self.byte(&count.load());
                self.temps_top -= 1;
            }
            Node::Best {
                scan,
                rank,
                highest,
            } => self.find_best(scan, rank, *highest),
            Node::Pushed | Node::Clamp(_) | Node::Abs(_) | Node::Distance => self.wide_node(expr),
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
            Node::Pushed => self.emit(Op::PopWide, []),
            Node::Distance => self.emit(Op::Distance, []),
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
            Home::ZeroPage(symbol) => self.emit(Op::Global, [symbol.into()]),
            Home::Memory([low, _]) => self.emit(Op::Peek, [low.into()]),
            Home::Own(column) => self.emit(Op::Own, [(*column).into()]),
            Home::Local(offset) => self.emit(Op::Local, [(*offset).into()]),
            Home::Of(target, column) => match target.in_zero_page() {
                Some(symbol) => self.emit(Op::Field, [symbol.into(), (*column).into()]),
                None => {
                    self.byte(target);
                    self.emit(Op::Of, [(*column).into()]);
                }
            },
            Home::Item([low, _], index) | Home::Cell(low, index) => {
                self.byte(index);
                self.emit(Op::Item, [low.into()]);
            }
        }
    }

    fn load_word(&mut self, place: &Place) {
        match &place.home {
            Home::ZeroPage(symbol) => self.emit(Op::GlobalWord, [symbol.into()]),
            Home::Own(column) => self.emit(Op::FieldWord, ["self".into(), (*column).into()]),
            Home::Of(target, column) => {
                let holder = target.in_zero_page().unwrap_or_else(|| {
                    self.byte(target);
                    "acc"
                });
                self.emit(Op::FieldWord, [holder.into(), (*column).into()]);
            }
            Home::Item([low, high], index) => {
                self.byte(index);
                self.emit(Op::ItemWord, [high.into(), low.into()]);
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
        let push = self.lines.len();
        self.emit(Op::Push, []);
        self.byte(right);
        let is_among =
            |line: &Line, ops: &[Op]| line.instr().is_some_and(|instr| ops.contains(&instr.op));
        let (first, rest) = (&self.lines[push + 1], &self.lines[push + 2..]);
        if is_among(first, &LOADS) && rest.iter().all(|line| is_among(line, &KEEP_ARG)) {
            self.lines.remove(push);
        } else {
            self.emit(Op::PopArg, []);
        }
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
        let hold = self.lines.len();
        self.emit(Op::Hold, []);
        right(self);
        let mut between = self.lines[hold + 1..].iter().filter_map(Line::instr);
        if between.any(|instr| SET_LEFT.contains(&instr.op)) {
            if let Line::Instr(instr) = &mut self.lines[hold] {
                instr.op = Op::PushWide;
            }
            self.emit(Op::PopLeft, []);
        }
    }
}
