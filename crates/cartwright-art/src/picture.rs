//! A decoded image, and rectangles within it.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::Range;

use crate::colour::Rgb;
use crate::timeline::Timeline;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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

    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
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
    /// The palette stored in the file, used or not.
    pub swatches: Vec<Rgb>,
    /// Only an Aseprite file has one.
    pub timeline: Option<Timeline>,
    /// The rows that the file has; the rest were added.
    pub own_rows: Range<usize>,
}

impl Picture {
    pub fn new(name: &str, width: usize, pixels: Vec<Option<Rgb>>) -> Self {
        let height = pixels.len() / width;
        Self {
            name: name.to_owned(),
            width,
            height,
            pixels,
            own_indices: None,
            swatches: Vec::new(),
            timeline: None,
            own_rows: 0..height,
        }
    }

    /// With transparent rows added.
    pub fn padded(&self, above: usize, below: usize) -> Self {
        fn pad<T: Clone + Default>(rows: &[T], above: usize, below: usize) -> Vec<T> {
            [&vec![T::default(); above], rows, &vec![T::default(); below]].concat()
        }
        let (before, after) = (above * self.width, below * self.width);
        Self {
            height: above + self.height + below,
            pixels: pad(&self.pixels, before, after),
            own_indices: self.own_indices.as_ref().map(|own| OwnIndices {
                pixels: pad(&own.pixels, before, after),
                colours: own.colours.clone(),
            }),
            own_rows: above..above + self.height,
            ..self.clone()
        }
    }

    /// The size that the artist's editor gives.
    pub fn canvas_size(&self) -> (usize, usize) {
        let frames = self.timeline.as_ref().map_or(1, |it| it.milliseconds.len());
        (self.width / frames, self.height)
    }

    /// Each frame of an Aseprite file, or else the whole picture.
    pub fn canvases(&self) -> impl Iterator<Item = Rect> {
        let (width, height) = self.canvas_size();
        self.bounds().grid(width, height)
    }

    pub fn first_canvas(&self) -> Self {
        let width = self.canvas_size().0;
        let rows = self.pixels.chunks(self.width);
        Self {
            swatches: self.swatches.clone(),
            ..Self::new(
                &self.name,
                width,
                rows.flat_map(|row| &row[..width]).copied().collect(),
            )
        }
    }

    /// Where the artist's editor has a pixel.
    pub fn own_point(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (
            x % self.canvas_size().0,
            y.saturating_sub(self.own_rows.start),
        )
    }

    /// Where the artist's editor has `rect`. Aseprite numbers its frames from 1.
    pub fn own_place(&self, rect: Rect) -> String {
        let (x, y) = self.own_point((rect.x, rect.y));
        let bottom = (rect.y + rect.height).min(self.own_rows.end);
        let height = bottom.saturating_sub(y + self.own_rows.start).max(1);
        let own = Rect {
            x,
            y,
            height,
            ..rect
        };
        match self.canvas_size().0 {
            width if width < self.width => format!("frame {}, {own}", rect.x / width + 1),
            _ => own.to_string(),
        }
    }

    pub fn place(&self, rect: Rect) -> String {
        format!("{}, {}", self.name, self.own_place(rect))
    }

    /// Whether the artist left any of `rect` transparent.
    pub fn has_hole_in(&self, rect: Rect) -> bool {
        (rect.points()).any(|(x, y)| self.own_rows.contains(&y) && self.at(x, y).is_none())
    }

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
