//! Logic, collisions and the pads.

use super::{choose, shallow_cond};
use crate::Buttons;
use crate::model::{Cond, Press, Value};
use std::ops::{BitAnd, BitOr, Not};

impl From<&Cond> for Cond {
    fn from(cond: &Cond) -> Cond {
        cond.clone()
    }
}

impl From<bool> for Cond {
    fn from(holds: bool) -> Cond {
        if holds { all([]) } else { any([]) }
    }
}

impl Cond {
    /// Holds when both do, as `&` does. `other` is tested only if this holds.
    pub fn and(&self, other: impl Into<Cond>) -> Cond {
        self.clone() & other
    }

    /// Holds when either does, as `|` does. `other` is tested only if this fails.
    pub fn or(&self, other: impl Into<Cond>) -> Cond {
        self.clone() | other
    }

    /// 1 if it holds, else 0.
    pub fn to_value(&self) -> Value {
        choose(self, 1, 0)
    }
}

impl<T: Into<Cond>> BitAnd<T> for Cond {
    type Output = Cond;

    fn bitand(self, other: T) -> Cond {
        match self {
            Cond::All(conds) => all(conds.into_iter().chain([other.into()])),
            first => all([first, other.into()]),
        }
    }
}

impl<T: Into<Cond>> BitOr<T> for Cond {
    type Output = Cond;

    fn bitor(self, other: T) -> Cond {
        match self {
            Cond::Any(conds) => any(conds.into_iter().chain([other.into()])),
            first => any([first, other.into()]),
        }
    }
}

impl<T: Into<Cond>> BitAnd<T> for &Cond {
    type Output = Cond;

    fn bitand(self, other: T) -> Cond {
        self.and(other)
    }
}

impl<T: Into<Cond>> BitOr<T> for &Cond {
    type Output = Cond;

    fn bitor(self, other: T) -> Cond {
        self.or(other)
    }
}

impl Not for Cond {
    type Output = Cond;

    fn not(self) -> Cond {
        shallow_cond(Cond::Not(Box::new(self)))
    }
}

impl Not for &Cond {
    type Output = Cond;

    fn not(self) -> Cond {
        !self.clone()
    }
}

/// Holds when every one does. Stops at the first that fails.
pub fn all(conds: impl IntoIterator<Item = Cond>) -> Cond {
    shallow_cond(Cond::All(conds.into_iter().collect()))
}

/// Holds when at least one does. Stops at the first that holds.
pub fn any(conds: impl IntoIterator<Item = Cond>) -> Cond {
    shallow_cond(Cond::Any(conds.into_iter().collect()))
}

/// Holds if a [reporting rule](crate::GameBuilder::report_collisions) found this object in the previous frame.
pub fn collided() -> Cond {
    Cond::Collided
}

/// One of the console's two controllers.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let rise = every_frame(when(Pad::Two.held(Buttons::UP) & Y.gt(16), Y.sub(2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pad {
    /// The first player's.
    One = 1,
    /// The second player's.
    Two = 2,
}

impl Pad {
    fn input(self, how: Press, buttons: Buttons) -> Cond {
        Cond::Input {
            how,
            pad: self as u8,
            buttons,
        }
    }

    /// Holds while any of the buttons is down.
    pub fn held(self, buttons: Buttons) -> Cond {
        self.input(Press::Held, buttons)
    }

    /// Holds in the frame in which any of the buttons goes down.
    pub fn pressed(self, buttons: Buttons) -> Cond {
        self.input(Press::Pressed, buttons)
    }

    /// As [`Pad::pressed`], then again after 16 frames of holding and every 4 from there.
    pub fn repeated(self, buttons: Buttons) -> Cond {
        self.input(Press::Repeated, buttons)
    }
}

/// [`Pad::held`] on the first pad.
pub fn held(buttons: Buttons) -> Cond {
    Pad::One.held(buttons)
}

/// [`Pad::pressed`] on the first pad.
pub fn pressed(buttons: Buttons) -> Cond {
    Pad::One.pressed(buttons)
}

/// [`Pad::repeated`] on the first pad.
pub fn repeated(buttons: Buttons) -> Cond {
    Pad::One.repeated(buttons)
}
