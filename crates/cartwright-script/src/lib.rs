//! Games, actions and the Rust API that builds them.

mod buttons;
#[doc(hidden)]
pub mod model;
mod snapshot;

pub use buttons::Buttons;
pub use model::{Action, Cond, Game, Source, Value};
pub use snapshot::{ObjectSnapshot, Reading, Snapshot, Status};

pub mod sound;
