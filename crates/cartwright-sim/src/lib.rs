//! The reference simulator: runs a [`Game`](cartwright_script::Game) with no ROM.
//!
//! It walks the action tree and shares no logic with the compiler, so that the two agreeing means
//! something. [`Simulator`] runs forward; [`Timeline`] also runs backward.

mod battery;
mod edit;
mod error;
mod event;
mod object;
mod program;
mod query;
mod remaining;
mod run;
mod simulator;
mod terrain;
mod timeline;
mod world;

pub use error::Error;
pub use event::{Event, PaletteLayer};
pub use object::Object;
pub use query::Tile;
pub use remaining::RemainingAction;
#[doc(hidden)]
pub use run::journal::{Cause, Causes, Changed};
pub use simulator::Simulator;
pub use timeline::Timeline;
pub use world::Direction;
