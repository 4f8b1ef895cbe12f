//! Decides which NES colour each colour of a picture means.

mod chart;
mod choice;
mod guess;
mod painted;
mod recognition;
mod reference;
mod shades;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use chart::{Painter, Rules};
pub use choice::ColourChoice;
pub(crate) use choice::warn_of_guesses;
pub(crate) use painted::Painted;
pub(crate) use reference::Reference;
pub(crate) use shades::merge;
