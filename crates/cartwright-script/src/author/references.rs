//! References to objects.

use super::*;
use crate::model::{self, Comparison, Field};

/// A reference to an object, or to nobody. It goes empty when the object despawns.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let bird = game.kind("bird").declare();
/// # let honey = game.attr::<u8>(bee, "honey", 0);
/// # let prey = game.ref_attr(bird, "prey", bee);
/// let steal = when(prey.is_within(8), [honey.of(prey).set(0), prey.set(nobody())]);
/// ```
#[derive(Clone, Debug)]
pub struct Ref(pub(super) Value);

/// An attribute that refers to an object. Whose it is follows the rule of [`Attr`].
#[derive(Clone, Copy, Debug)]
pub struct RefAttr(pub(super) Member);

/// A reference that can be read and changed: an attribute or a variable.
#[derive(Clone, Debug)]
pub struct RefPlace(pub(super) model::Place);

/// The running object.
pub fn me() -> Ref {
    Ref(Value::Me)
}

/// The empty reference.
pub fn nobody() -> Ref {
    Ref(Value::Nobody)
}

/// The object that a search or [`for_each`] is looking at.
pub fn candidate() -> Ref {
    Ref(Value::Candidate)
}

/// [`choose`] for references.
pub fn choose_ref(cond: impl Into<Cond>, then: impl Into<Ref>, otherwise: impl Into<Ref>) -> Ref {
    Ref(choose(cond, then.into().0, otherwise.into().0))
}

/// The direction of an object in 16 steps of 16, from 0 (right) clockwise through 64 (down). 0 for nobody.
pub fn angle_to(target: impl Into<Ref>) -> Value {
    shallow_value(Value::AngleTo(Box::new(target.into().0)))
}

/// Sets `angle` to [`angle_to`] the target, and leaves it alone if there is none. Instant.
#[track_caller]
pub fn face(angle: Attr, target: impl Into<Ref>) -> Action {
    let target = target.into();
    when(target.exists(), angle.set(angle_to(target)))
}

impl AsRef<str> for RefAttr {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl RefAttr {
    /// The name it was declared with, which traces and recordings use.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// This attribute of another object. Through an empty reference it is empty, and a change does nothing.
    pub fn of(&self, object: impl Into<Ref>) -> RefPlace {
        RefPlace(Attr(self.0).of(object).0)
    }
}

impl From<RefAttr> for RefPlace {
    fn from(attr: RefAttr) -> RefPlace {
        RefPlace(model::Place::Own(Field::Attr(attr.0.qualified())))
    }
}

impl From<RefVar> for RefPlace {
    fn from(var: RefVar) -> RefPlace {
        RefPlace(model::Place::Var(var.0.into()))
    }
}

impl From<RefArg> for Ref {
    fn from(arg: RefArg) -> Ref {
        Ref(Value::Arg(arg.0.qualified()))
    }
}

macro_rules! reference_changes {
    ($($place:ty),*) => {$(
        impl From<$place> for Ref {
            fn from(place: $place) -> Ref {
                Ref(shallow_value(Value::Read(RefPlace::from(place).0)))
            }
        }

        impl From<&$place> for RefPlace {
            fn from(place: &$place) -> RefPlace {
                Clone::clone(place).into()
            }
        }

        impl $place {
            /// Makes it refer to an object, or to [`nobody`], at once.
            #[track_caller]
            pub fn set(&self, object: impl Into<Ref>) -> Action {
                action(Step::Set { place: RefPlace::from(self).0, value: object.into().0 })
            }

            /// Waits until `object`, usually a search, is somebody, and keeps it. Instant if it is already.
            #[track_caller]
            pub fn acquire(&self, object: impl Into<Ref>) -> Action {
                self.acquire_every(1, object)
            }

            /// As [`acquire`](Self::acquire), but tries only once in so many frames, which spares the console.
            #[track_caller]
            pub fn acquire_every(&self, frames: impl Into<Value>, object: impl Into<Ref>) -> Action {
                let object = object.into();
                sequence([
                    self.set(&object),
                    repeat_while(!self.exists(), [wait_frames(frames), self.set(object)]),
                ])
            }
        }
    )*};
}

reference_changes!(RefAttr, RefVar, RefPlace);

macro_rules! reference_methods {
    ($($reference:ty),*) => {$(
        impl From<&$reference> for Ref {
            fn from(reference: &$reference) -> Ref {
                Clone::clone(reference).into()
            }
        }

        impl Argument for $reference {}
        impl sealed::Argument for $reference {
            fn into_value(self) -> Value {
                Ref::from(self).0
            }
        }

        impl $reference {
            /// Holds unless it is empty.
            pub fn exists(&self) -> Cond {
                shallow_cond(Cond::Exists(Ref::from(self).0))
            }

            /// Holds when both refer to the same object, or both are empty.
            pub fn is(&self, other: impl Into<Ref>) -> Cond {
                shallow_cond(Cond::Compare(Comparison::Eq, Ref::from(self).0, other.into().0))
            }

            /// The opposite of [`is`](Self::is).
            pub fn is_not(&self, other: impl Into<Ref>) -> Cond {
                shallow_cond(Cond::Compare(Comparison::Ne, Ref::from(self).0, other.into().0))
            }

            /// Holds if the object exists and is within `radius` pixels of the running one.
            pub fn is_within(&self, radius: impl Into<Value>) -> Cond {
                shallow_cond(Cond::Near { target: Ref::from(self).0, radius: radius.into() })
            }

            /// The object's pixel column.
            pub fn x(&self) -> Place {
                X.of(self)
            }

            /// The object's pixel row.
            pub fn y(&self) -> Place {
                Y.of(self)
            }
        }
    )*};
}

reference_methods!(Ref, RefAttr, RefVar, RefArg, RefPlace);
