//! Games, actions and the Rust API that builds them.

mod author;
mod buttons;
mod check;
mod error;
mod json;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod model;
mod snapshot;
pub mod sound;
mod walk;

pub use author::*;
pub use buttons::Buttons;
pub use error::Error;
pub use json::export;
pub use model::{Action, Cond, Game, Source, Value};
pub use snapshot::{ObjectSnapshot, Reading, Snapshot, Status};

/// Everything that a game's source needs: `use cartwright_script::prelude::*;`.
pub mod prelude {
    pub use crate::author::*;
    pub use crate::sound::{Duty, Instrument, Song, Sound};
    pub use crate::{Action, Buttons, Cond, Game, Value, actions};
}

#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
