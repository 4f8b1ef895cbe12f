//! Code that changes places.

use super::{selector::Selector, values::sign_bit};
use crate::{
    address::{Address, Column, Register},
    bytecode::{Op, Operand, low_byte},
    ir::{Expr, Home, Place},
};
use cartwright_script::model::{Bounds, Operator};

impl Selector<'_, '_> {
    pub(super) fn set(&mut self, place: &Place, value: Expr) {
        let (place, value) = self.settle(place, value.clamp(place.format.bounds));
        self.store(&place, &value);
    }

    pub(super) fn add(&mut self, place: &Place, value: Expr) {
        if let (Some(by @ -255..256), Bounds::BYTE) = (value.constant(), place.format.bounds) {
            let step = match &place.home {
                Home::Own(column) => Some(([Op::LowerOwn, Op::RaiseOwn], (*column).into())),
                home => self
                    .zero_page(home)
                    .map(|global| ([Op::LowerGlobal, Op::RaiseGlobal], global.into())),
            };
            if let Some((ops, subject)) = step {
                return self.emit(ops[usize::from(by > 0)], [subject, by.abs().into()]);
            }
        }
        let (place, value) = self.settle(place, value.addend());
        if place.format.bounds == Bounds::WORD && self.step_word(&place.home, &value) {
            return;
        }
        if let (2, Some((op, word))) = (place.format.bytes, self.summed_word(&place.home)) {
            self.wide(&value);
            return self.emit(op, [sign_bit(place.format), word]);
        }
        let sum = match value.constant() {
            Some(_) => place.load().with(Operator::Add, value),
            None => value.with(Operator::Add, place.load()),
        };
        self.store(&place, &sum.clamp(place.format.bounds));
    }

    /// The instruction that adds to a word, and its operand, if there is one.
    fn summed_word(&self, home: &Home) -> Option<(Op, Operand)> {
        match home {
            Home::Own(column) => Some((Op::AddOwnWord, (*column).into())),
            _ => Some((Op::AddGlobalWord, self.zero_page(home)?.into())),
        }
    }

    /// Changes a word by a byte. Emits nothing and returns false if no instruction does that.
    fn step_word(&mut self, home: &Home, value: &Expr) -> bool {
        let lower = |object: Address, column: Column| {
            (Op::LowerFieldWord, vec![object.into(), column.into()])
        };
        let (step, (op, operands)) = match (home, value.taken_byte(), self.zero_page(home)) {
            (Home::Own(column), Some(step), _) => (step, lower(Register::Me.into(), *column)),
            (Home::Of(target, column), Some(step), _) => {
                (step, lower(self.settled(target), *column))
            }
            (_, _, Some(global)) if value.is_byte() => {
                (value.clone(), (Op::RaiseGlobalWord, vec![global.into()]))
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
        let value = if value.has_effect && place.home.has_effect() {
            self.push_wide(&value);
            value.held()
        } else {
            value
        };
        match &mut place.home {
            Home::Of(target, _) if self.holder(target).is_some() => {}
            Home::Of(inner, _) | Home::Item(_, inner) | Home::Cell(_, inner) => {
                let index = Place::byte(Register::Index);
                self.store(&index, inner);
                **inner = index.load();
            }
            _ => {}
        }
        (place, value)
    }

    /// The zero-page byte that holds the object of a settled place.
    fn settled(&self, target: &Expr) -> Address {
        self.holder(target).expect("the place is settled")
    }

    /// The place is settled, and the value fits it.
    pub(super) fn store(&mut self, place: &Place, value: &Expr) {
        if place.format.bytes == 2 {
            return self.store_word(&place.home, value);
        }
        match (&place.home, self.zero_page(&place.home), value.constant()) {
            (_, Some(global), Some(number)) => {
                self.emit(Op::SetGlobalConst, [global.into(), low_byte(number)])
            }
            (Home::Own(column), _, Some(number)) => {
                self.emit(Op::SetOwnConst, [(*column).into(), low_byte(number)])
            }
            (home, ..) => {
                self.byte(value);
                self.store_acc(home);
            }
        }
    }

    fn store_word(&mut self, home: &Home, value: &Expr) {
        self.wide(value);
        match home {
            Home::Fixed(global) if self.zero_page(home).is_some() => {
                self.emit(Op::SetGlobalWord, [(*global).into()])
            }
            Home::Own(column) => self.emit(Op::SetOwnWord, [(*column).into()]),
            Home::Of(target, column) => self.emit(
                Op::SetFieldWord,
                [self.settled(target).into(), (*column).into()],
            ),
            _ => {
                self.store_acc(home);
                self.emit(Op::Global, [Address::from(Register::Acc).high().into()]);
                self.store_acc(&home.high_byte());
            }
        }
    }

    pub(super) fn store_acc(&mut self, home: &Home) {
        match home {
            Home::Fixed(global) if self.zero_page(home).is_some() => {
                self.emit(Op::SetGlobal, [(*global).into()])
            }
            Home::Fixed(low) => self.emit(Op::Poke, [(*low).into()]),
            Home::Own(column) => self.emit(Op::SetOwn, [(*column).into()]),
            Home::Local(offset) => self.emit(Op::SetLocal, [(*offset).into()]),
            Home::Of(target, column) => self.emit(
                Op::SetField,
                [self.settled(target).into(), (*column).into()],
            ),
            Home::Item(items, _) => self.emit(Op::SetItem, [(*items).into()]),
            Home::Cell(grid, _) => self.emit(Op::SetCell, [(*grid).into()]),
        }
    }
}
