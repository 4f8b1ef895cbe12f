//! The Rust API for worlds. The crate's `world` module exports it.

mod bodies;
mod camera;
mod cells;
mod maps;

pub use crate::model::Appears;
pub use bodies::*;
pub use camera::*;
pub use cells::*;
pub use maps::*;
