//! Songs and effects, and the reading of their notation. `sound` is their public face.

#[macro_use]
mod builder;
#[macro_use]
mod import;
mod effect;
mod instrument;
mod notation;
mod problem;
mod reader;
#[doc(hidden)]
pub mod score;
mod song;
#[cfg(test)]
mod tests;

pub use effect::Sound;
#[doc(hidden)]
pub use import::Import;
pub use instrument::{Duty, Instrument};
pub use problem::Problem;
pub use song::Song;
