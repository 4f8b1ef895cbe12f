//! A decoded image, and rectangles within it.

use std::collections::HashMap;
use std::fmt::{self, Display};

use crate::colour::Rgb;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    /// Cuts row by row into pieces of the given size; those at the far edges may be smaller.
    pub fn grid(self, width: usize, height: usize) -> impl Iterator<Item = Rect> {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        (self.y..bottom).step_by(height).flat_map(move |y| {
            (self.x..right).step_by(width).map(move |x| Rect {
                x,
                y,
                width: width.min(right - x),
                height: height.min(bottom - y),
            })
        })
    }

    pub fn points(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (right, bottom) = (self.x + self.width - 1, self.y + self.height - 1);
        write!(f, "x {}..{right}, y {}..{bottom}", self.x, self.y)
    }
}

/// The indices of an indexed PNG that uses none above 3.
#[derive(Clone)]
pub(crate) struct OwnIndices {
    pub pixels: Vec<u8>,
    /// The first four entries of the file's palette, if it has that many.
    pub colours: Vec<Rgb>,
}

#[derive(Clone)]
pub(crate) struct Picture {
    /// The path as messages show it.
    pub name: String,
    pub width: usize,
    pub height: usize,
    /// Row by row; `None` is transparent.
    pub pixels: Vec<Option<Rgb>>,
    pub own_indices: Option<OwnIndices>,
}

impl Picture {
    pub fn bounds(&self) -> Rect {
        Rect {
            x: 0,
            y: 0,
            width: self.width,
            height: self.height,
        }
    }

    pub fn at(&self, x: usize, y: usize) -> Option<Rgb> {
        self.pixels[y * self.width + x]
    }

    pub fn has_transparency(&self) -> bool {
        self.pixels.contains(&None)
    }

    /// The opaque colours in `rect` with their pixel counts, commonest first.
    pub fn histogram(&self, rect: Rect) -> Vec<(Rgb, usize)> {
        let mut counts: HashMap<Rgb, usize> = HashMap::new();
        for y in rect.y..rect.y + rect.height {
            let row = &self.pixels[y * self.width + rect.x..][..rect.width];
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(colour) = run[0] {
                    *counts.entry(colour).or_default() += run.len();
                }
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
        counts
    }
}
