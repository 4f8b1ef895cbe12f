//! Turns PNG art into NES palettes, tiles, screens and metasprites.

mod nes_palette;

pub use nes_palette::NES_PALETTE;
