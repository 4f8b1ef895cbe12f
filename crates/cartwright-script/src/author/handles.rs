//! `Copy` handles to what a game declares.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

/// A name that lives for ever, which is what lets handles be `Copy`. Each is stored once.
pub(super) fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.get(name) {
        return known;
    }
    let name = name.to_owned().leak();
    names.insert(name);
    name
}

/// The name of an attribute or argument, with the kind or script that declares it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub owner: &'static str,
    pub name: &'static str,
}

impl Member {
    /// How it is spelt in an action until `resolve` has checked the owner.
    pub fn qualified(self) -> String {
        format!("{}\0{}", self.owner, self.name)
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $handle:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $handle(pub(super) &'static str);

        impl $handle {
            /// The name it was declared with, which traces and recordings use.
            pub fn name(&self) -> &'static str {
                self.0
            }
        }

        impl AsRef<str> for $handle {
            fn as_ref(&self) -> &str {
                self.0
            }
        }
    )*};
}

handles! {
    /// A kind of object. It is also a [`Search`](crate::Search) for all of them.
    ///
    /// A struct of your own that holds a kind and its attributes can stand in for the kind, by reference, if it
    /// implements `Deref<Target = Kind>`.
    Kind;
    /// A global integer that changes at the end of the frame, through
    /// [`trigger_state_change`](crate::trigger_state_change).
    State;
    /// A global integer that changes at once.
    Var;
    /// A global reference to an object.
    RefVar;
    /// A row of integers in RAM.
    Array;
    /// A row of constants in ROM.
    Table;
    /// Points to [`follow`](crate::follow).
    Path;
    /// Up to 256 cells, each holding 0 to 15, with a flow field over them.
    Grid;
    /// Frames to [`show`](crate::show) an object as.
    Sheet;
    /// Frames to [`draw`](crate::draw) on the background.
    Tileset;
    /// A tileset whose frames are characters.
    Font;
    /// Actions that are stored once and called from anywhere.
    Script;
    /// A screen and the objects that start on it.
    Scene;
    /// A song to [`play_music`](crate::play_music).
    Music;
    /// An effect to [`play_sound`](crate::play_sound).
    SoundEffect;
}

impl From<&Kind> for Kind {
    fn from(kind: &Kind) -> Kind {
        *kind
    }
}

impl<T: Deref<Target = Kind>> From<&T> for Kind {
    fn from(holder: &T) -> Kind {
        **holder
    }
}

impl From<Font> for Tileset {
    fn from(font: Font) -> Tileset {
        Tileset(font.0)
    }
}

/// An integer argument of a [`Script`].
#[derive(Clone, Copy, Debug)]
pub struct Arg(pub(super) Member);

/// An argument of a [`Script`] that refers to an object.
#[derive(Clone, Copy, Debug)]
pub struct RefArg(pub(super) Member);
