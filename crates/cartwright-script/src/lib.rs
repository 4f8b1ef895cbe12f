//! Games, actions and the Rust API that builds them.
//!
//! A game's Rust runs once, at build time. It declares things on a [`GameBuilder`], and gives each object a queue of
//! [`Action`]s for the console to run. Its `main` hands the result to the `cartwright` tool with [`export`].
//!
//! ```
//! use cartwright_script::prelude::*;
//!
//! let mut game = GameBuilder::new();
//! let shots = game.state::<u16>("shots", 0);
//! let ship = game.kind("ship").image("chr/ship.png").declare();
//! let shot = game.kind("shot").image("chr/shot.png").max(4).declare();
//!
//! let fire = [
//!     spawn(shot, [move_to((X, 0), 30), despawn()]),
//!     trigger_state_change(shots.add(1)),
//! ];
//! let fly = every_frame([
//!     when(held(Buttons::LEFT), X.sub(2)),
//!     when(held(Buttons::RIGHT), X.add(2)),
//!     when(pressed(Buttons::A), fire),
//! ]);
//!
//! let space = game.scene("space");
//! game.define_scene(space).place(ship, (120, 200), fly);
//! game.build().check()?;
//! # Ok::<(), cartwright_script::Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Time and motion | [`wait_frames`], [`wait_until`], [`move_to`], [`tween`], [`follow`], [`home_on`] |
//! | Shots and hits | [`aiming`], [`RefAttr::attach`], [`Kind::hit_me`], [`GameBuilder::changing_hitbox`] |
//! | Control | [`forever`], [`every_frame`], [`when`], [`switch`], [`parallel`], [`race`], [`Script`] |
//! | Data | [`Value`], [`Cond`], [`Attr`], [`Var`], [`State`], [`Array`], [`Table`], [`Grid`] |
//! | Other objects | [`Spawn`], [`Ref`], [`Search`], [`collided`] |
//! | The player | [`held`], [`pressed`], [`repeated`], [`Pad`] |
//! | Picture and sound | [`show`], [`draw`], [`text`], [`number`], [`play_music`], [`sound`] |
//! | Looks and text | [`GameBuilder::facing`], [`Sheet::play`], [`Tileset::draw_tiles`], [`GameBuilder::strings`] |
//! | Scrolling, maps and physics | [`world`] |
//! | The whole game | [`enter_scene`], [`pause`], [`win`], [`lose`] |
//!
//! An action is instant unless its description says that it takes frames.

#![warn(missing_docs)]

mod accents;
mod audio;
mod author;
mod buttons;
pub mod cartridge;
mod check;
mod error;
mod json;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod model;
mod snapshot;
pub mod sound;
mod source;
pub mod speed;
#[doc(hidden)]
pub mod walk;

pub use author::image_options::TilesetOptions;
pub use author::*;
pub use buttons::Buttons;
pub use error::Error;
pub use json::export;
pub use model::{Action, Cond, Game, Value};
pub use snapshot::{ChangedCell, ObjectSnapshot, Reading, Snapshot, Status, WorldSnapshot};
pub use source::Source;

/// Scenes that scroll or come from a map: the camera, cells, bodies and the status bar.
///
/// It is apart from the [`prelude`], so write `use cartwright_script::{prelude::*, world::*};`.
pub mod world {
    pub use crate::author::worlds::*;
}

/// Flight at an angle, exact aim, sines and hitboxes. These are not in the [`prelude`], so import them by name.
pub mod aiming {
    pub use crate::author::aiming::*;
}

/// The types that [`GameBuilder::strings`] leads to.
pub mod strings {
    pub use crate::author::strings::*;
}

/// Everything that a game's source needs: `use cartwright_script::prelude::*;`.
pub mod prelude {
    pub use crate::author::*;
    pub use crate::sound::{Duty, Instrument, Song, Sound};
    pub use crate::{Action, Buttons, Cond, Game, Value, actions};
}
