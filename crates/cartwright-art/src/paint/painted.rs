//! A picture in NES colours.

use std::rc::Rc;

use crate::colour::{CLEAR, Rgb};
use crate::palette::ColourSet;
use crate::picture::{Picture, Rect};

pub(crate) struct Painted {
    pub picture: Rc<Picture>,
    /// A canonical colour code or [`CLEAR`] for each pixel.
    pub codes: Vec<u8>,
    /// The artist's colour for each code that the picture uses.
    pub drawn_as: [Option<Rgb>; 64],
}

impl Painted {
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.codes[y * self.picture.width + x]
    }

    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = &[u8]> {
        (rect.y..rect.y + rect.height)
            .map(move |y| &self.codes[y * self.picture.width + rect.x..][..rect.width])
    }

    /// The colours in `rect`, with [`CLEAR`] if any of it is transparent.
    pub fn colours(&self, rect: Rect) -> ColourSet {
        self.rows(rect).flatten().copied().collect()
    }

    /// The pixels of an 8x8 `rect`.
    pub fn cell(&self, rect: Rect) -> [u8; 64] {
        let mut cell = [CLEAR; 64];
        for (line, row) in cell.chunks_exact_mut(8).zip(self.rows(rect)) {
            line.copy_from_slice(row);
        }
        cell
    }
}
