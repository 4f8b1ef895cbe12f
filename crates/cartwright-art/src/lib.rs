//! Turns PNG and Aseprite art into NES palettes, tiles, screens and metasprites.
//!
//! A picture is decoded to RGB, its colours are matched to the console's, and the result
//! is packed into palettes and tiles. The stable ways in are `cartwright build` and
//! `cartwright chr`; the modules behind them may change in any release.

mod background;
#[doc(hidden)]
pub mod chr;
mod colour;
mod enlargement;
mod error;
mod explain;
mod frames;
#[doc(hidden)]
pub mod game;
mod gutters;
mod key;
mod load;
mod marked;
mod nes_palette;
mod paint;
mod palette;
mod paths;
mod picture;
mod random;
#[doc(hidden)]
pub mod sample;
mod screen;
mod tile;
mod timeline;

#[doc(hidden)]
pub use error::Error;
pub use nes_palette::{MESEN_PALETTE, NES_PALETTE};
