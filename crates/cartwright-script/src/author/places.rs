//! Integers that scripts change.

use super::{Kind, Member, Ref, State, Var, action};
use crate::model::{self, Action, Field, Step, Value};

/// An integer attribute of a kind of object, or its position.
///
/// On its own it is the running object's. Inside a search for its kind it is the candidate's; write
/// `attr.of(me())` for the searcher's, if that is of the same kind.
#[derive(Clone, Copy, Debug)]
pub struct Attr(pub(super) Member);

/// Stand for the position among the names of attributes.
pub(super) const X_NAME: &str = "\0x";
pub(super) const Y_NAME: &str = "\0y";

/// The running object's pixel column, whatever its kind.
pub const X: Attr = Attr(Member {
    owner: "",
    name: X_NAME,
});

/// The running object's pixel row, whatever its kind.
pub const Y: Attr = Attr(Member {
    owner: "",
    name: Y_NAME,
});

impl Kind {
    /// The pixel column, as an attribute of this kind: inside a search for it, the candidate's.
    pub fn x(&self) -> Attr {
        Attr(Member {
            owner: self.0,
            name: X_NAME,
        })
    }

    /// The pixel row, as an attribute of this kind: inside a search for it, the candidate's.
    pub fn y(&self) -> Attr {
        Attr(Member {
            owner: self.0,
            name: Y_NAME,
        })
    }
}

impl AsRef<str> for Attr {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl Attr {
    /// The name it was declared with, which traces and recordings use.
    pub fn name(&self) -> &'static str {
        self.0.name.trim_start_matches('\0')
    }

    /// This attribute of another object. Through an empty reference it reads as 0, and a change does nothing.
    pub fn of(&self, object: impl Into<Ref>) -> Place {
        Place(model::Place::Of(Box::new(object.into().0), self.field()))
    }

    pub(super) fn field(&self) -> Field {
        Field::Attr(self.0.qualified())
    }
}

/// An integer that can be read and changed: an attribute, a variable, an array's item or a grid's cell.
#[derive(Clone, Debug)]
pub struct Place(pub(super) model::Place);

impl From<Attr> for Place {
    fn from(attr: Attr) -> Place {
        Place(model::Place::Own(attr.field()))
    }
}

impl From<Var> for Place {
    fn from(var: Var) -> Place {
        Place(model::Place::Var(var.0.into()))
    }
}

fn negated(value: Value) -> Value {
    match value {
        Value::Int(number) => Value::Int(number.saturating_neg()),
        value => -value,
    }
}

macro_rules! changes {
    ($($place:ty),*) => {$(
        impl From<&$place> for Place {
            fn from(place: &$place) -> Place {
                Clone::clone(place).into()
            }
        }

        impl $place {
            /// Sets it at once, saturating at its type's bounds.
            #[track_caller]
            pub fn set(&self, value: impl Into<Value>) -> Action {
                action(Step::Set { place: Place::from(self).0, value: value.into() })
            }

            /// Adds to it at once, saturating at its type's bounds.
            #[track_caller]
            pub fn add(&self, value: impl Into<Value>) -> Action {
                action(Step::Add { place: Place::from(self).0, value: value.into() })
            }

            /// Subtracts from it at once, saturating at its type's bounds.
            #[track_caller]
            pub fn sub(&self, value: impl Into<Value>) -> Action {
                self.add(negated(value.into()))
            }
        }
    )*};
}

changes!(Attr, Var, Place);

/// A change to a [`State`], for [`trigger_state_change`].
#[derive(Clone, Debug)]
#[must_use = "a change does nothing until it is given to `trigger_state_change`"]
pub struct Change(model::Change);

impl State {
    /// Sets it, saturating at its type's bounds.
    pub fn set(&self, value: impl Into<Value>) -> Change {
        Change(model::Change::Set {
            state: self.0.into(),
            value: value.into(),
        })
    }

    /// Adds to it, saturating at its type's bounds.
    pub fn add(&self, value: impl Into<Value>) -> Change {
        Change(model::Change::Add {
            state: self.0.into(),
            value: value.into(),
        })
    }

    /// Subtracts from it, saturating at its type's bounds.
    pub fn sub(&self, value: impl Into<Value>) -> Change {
        self.add(negated(value.into()))
    }
}

/// Makes a change at the end of the frame. Until then every script reads the old value.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let score = game.state::<u16>("score", 0);
/// let reward = [
///     trigger_state_change(score.add(10)),
///     wait_frames(1), // Only now does `score` include the 10.
///     when(score.ge(100), win()),
/// ];
/// ```
#[track_caller]
pub fn trigger_state_change(change: Change) -> Action {
    action(Step::TriggerStateChange(change.0))
}
