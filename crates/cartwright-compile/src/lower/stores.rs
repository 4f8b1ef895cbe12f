//! Code that changes places.

use super::{
    ir::{Expr, Home, Node, Place},
    values::low_byte,
    writer::Writer,
};
use crate::bytecode::{Column, Op};
use cartwright_script::model::{Bounds, Operator};

/// Adding more than this saturates any place just the same.
const ADDEND: Bounds = Bounds::new(-65_535, 65_535);

impl Writer<'_, '_> {
    pub(super) fn set(&mut self, place: &Place, value: Expr) {
        let (place, value) = self.settle(place, value.clamp(place.format.bounds));
        self.store(&place, &value);
    }

    pub(super) fn add(&mut self, place: &Place, value: Expr) {
        if let (Some(by @ -255..256), Bounds::BYTE) = (value.constant(), place.format.bounds) {
            let step = match &place.home {
                Home::Own(column) => Some(([Op::LowerOwn, Op::RaiseOwn], (*column).into())),
                Home::ZeroPage(symbol) => Some(([Op::LowerGlobal, Op::RaiseGlobal], symbol.into())),
                _ => None,
            };
            if let Some((ops, subject)) = step {
                return self.emit(ops[usize::from(by > 0)], [subject, by.abs().into()]);
            }
        }
        let (place, value) = self.settle(place, value.clamp(ADDEND));
        if place.format.bounds == Bounds::WORD && self.step_word(&place.home, &value) {
            return;
        }
        let sum = match value.constant() {
            Some(_) => place.load().with(Operator::Add, value),
            None => value.with(Operator::Add, place.load()),
        };
        self.store(&place, &sum.clamp(place.format.bounds));
    }

    /// Changes a word by a byte. Emits nothing and returns false if no instruction does that.
    fn step_word(&mut self, home: &Home, value: &Expr) -> bool {
        let lower =
            |object: &str, column: Column| (Op::LowerFieldWord, vec![object.into(), column.into()]);
        let (step, (op, operands)) = match (home, value.taken_byte()) {
            (Home::Own(column), Some(step)) => (step, lower("self", *column)),
            (Home::Of(target, column), Some(step)) => (step, lower(holder(target), *column)),
            (Home::ZeroPage(symbol), _) if value.is_byte() => {
                (value.clone(), (Op::RaiseGlobalWord, vec![symbol.into()]))
            }
            _ => return false,
        };
        self.byte(&step);
        self.emit(op, operands);
        true
    }

    /// Works out which object or item a place means, ahead of its value where no one can tell.
    fn settle(&mut self, place: &Place, value: Expr) -> (Place, Expr) {
        let mut place = place.clone();
        let value = self.ahead_of(value, place.home.has_effect());
        match &mut place.home {
            Home::Of(target, _) if target.in_zero_page().is_some() => {}
            Home::Of(inner, _) | Home::Item(_, inner) | Home::Cell(_, inner) => {
                let index = Place::byte("index");
                self.store(&index, inner);
                **inner = index.load();
            }
            _ => {}
        }
        (place, value)
    }

    /// Keeps `value` in its order with effects whose code comes first. It must then be the first thing worked out.
    pub(super) fn ahead_of(&mut self, value: Expr, other_effects: bool) -> Expr {
        if !(value.has_effect && other_effects) {
            return value;
        }
        self.wide(&value);
        self.emit(Op::PushWide, []);
        Expr::new(Node::Pushed, value.bounds, true)
    }

    /// The place is settled, and the value fits it.
    pub(super) fn store(&mut self, place: &Place, value: &Expr) {
        if place.format.bytes == 2 {
            return self.store_word(&place.home, value);
        }
        match (&place.home, value.constant()) {
            (Home::ZeroPage(symbol), Some(number)) => {
                self.emit(Op::SetGlobalConst, [symbol.into(), low_byte(number)])
            }
            (Home::Own(column), Some(number)) => {
                self.emit(Op::SetOwnConst, [(*column).into(), low_byte(number)])
            }
            (home, _) => {
                self.byte(value);
                self.store_acc(home);
            }
        }
    }

    fn store_word(&mut self, home: &Home, value: &Expr) {
        self.wide(value);
        match home {
            Home::ZeroPage(symbol) => self.emit(Op::SetGlobalWord, [symbol.into()]),
            Home::Own(column) => self.emit(Op::SetFieldWord, ["self".into(), (*column).into()]),
            Home::Of(target, column) => {
                self.emit(Op::SetFieldWord, [holder(target).into(), (*column).into()])
            }
            _ => {
                self.store_acc(home);
                self.emit(Op::Global, ["acc + 1".into()]);
                self.store_acc(&home.high_byte());
            }
        }
    }

    pub(super) fn store_acc(&mut self, home: &Home) {
        match home {
            Home::ZeroPage(symbol) => self.emit(Op::SetGlobal, [symbol.into()]),
            Home::Memory([low, _]) => self.emit(Op::Poke, [low.into()]),
            Home::Own(column) => self.emit(Op::SetOwn, [(*column).into()]),
            Home::Local(offset) => self.emit(Op::SetLocal, [(*offset).into()]),
            Home::Of(target, column) => {
                self.emit(Op::SetField, [holder(target).into(), (*column).into()])
            }
            Home::Item([low, _], _) => self.emit(Op::SetItem, [low.into()]),
            Home::Cell(grid, _) => self.emit(Op::SetCell, [grid.into()]),
        }
    }
}

fn holder(target: &Expr) -> &str {
    target.in_zero_page().expect("the place is settled")
}
