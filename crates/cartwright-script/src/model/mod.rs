//! A game as plain data. `docs/actions.md` says what each piece means.
//!
//! The simulator and the compiler match these types exhaustively, so they grow with the language
//! and are not part of the stable API.

mod action;
mod bounds;
mod expression;
mod game;
pub mod save_format;
mod steps;
mod strings;
mod world;

pub use crate::source::Source;
pub use action::*;
pub use bounds::*;
pub use expression::*;
pub use game::*;
pub use strings::*;
pub use world::*;
