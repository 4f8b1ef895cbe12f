//! The board, and games saved to its battery. These are not in the prelude, so that they cannot
//! clash with a game's own names.
//!
//! ```
//! use cartwright_script::cartridge::{erase_save, has_save, save};
//! use cartwright_script::prelude::*;
//!
//! let mut game = GameBuilder::new();
//! let best = game.var::<u16>("best", 0);
//! game.saved(best);
//! let menu = game.kind("menu").declare();
//! let play = every_frame([
//!     when(pressed(Buttons::A), [best.add(1), save()]),
//!     when(pressed(Buttons::SELECT) & has_save(), erase_save()),
//! ]);
//! let title = game.scene("title");
//! game.define_scene(title).place(menu, (0, 0), play);
//! game.build().check()?;
//! # Ok::<(), cartwright_script::Error>(())
//! ```

use crate::author::{Array, GameBuilder, State, Var};
pub use crate::model::Board;
use crate::model::{Source, Step};
use crate::{Action, Cond, Error, Game};
use std::panic::Location;

/// What can be [saved](GameBuilder::saved): a [`State`], a [`Var`] or an [`Array`].
pub trait Savable: sealed::Savable {}

mod sealed {
    pub trait Savable: AsRef<str> {
        const WHAT: &str;

        fn flag<'a>(&self, game: &'a mut crate::Game) -> Option<&'a mut bool>;
    }
}

macro_rules! savable {
    ($($handle:ident, $field:ident, $what:literal;)*) => {$(
        impl Savable for $handle {}
        impl sealed::Savable for $handle {
            const WHAT: &str = $what;

            fn flag<'a>(&self, game: &'a mut Game) -> Option<&'a mut bool> {
                game.$field.get_mut(self.name()).map(|declared| &mut declared.saved)
            }
        }
    )*};
}

savable! {
    State, state, "state";
    Var, vars, "variable";
    Array, arrays, "array";
}

impl GameBuilder {
    /// Names the board. Otherwise it is the first of NROM, CNROM and MMC3 that can run the game.
    pub fn board(&mut self, board: Board) {
        self.game.settings.board = Some(board);
    }

    /// Makes [`save`] store a state, a variable or an array, and returns it. At power-on and reset it has the value
    /// last saved, or else its first value.
    #[track_caller]
    pub fn saved<T: Savable>(&mut self, value: T) -> T {
        match value.flag(&mut self.game) {
            Some(saved) => *saved = true,
            None => {
                let message = format!(
                    "the {} `{}` was declared in another game",
                    T::WHAT,
                    value.as_ref()
                );
                self.game
                    .mistakes
                    .push(Error::new(message).at(&Source::from(Location::caller())));
            }
        }
        value
    }

    /// Any text that sets this game's saves apart from those of games whose saved values have the same names.
    /// Changing it discards every player's save.
    pub fn save_id(&mut self, id: &str) {
        self.game.settings.save_id = Some(id.into());
    }
}

/// Stores all [saved](GameBuilder::saved) values as one, as they are at the end of this frame.
#[track_caller]
pub fn save() -> Action {
    Action {
        step: Step::Save,
        source: Location::caller().into(),
    }
}

/// Discards the save at the end of this frame. The values themselves do not change.
#[track_caller]
pub fn erase_save() -> Action {
    Action {
        step: Step::EraseSave,
        source: Location::caller().into(),
    }
}

/// The cartridge holds a save: one found at power-on, or made in an earlier frame.
pub fn has_save() -> Cond {
    Cond::HasSave
}
