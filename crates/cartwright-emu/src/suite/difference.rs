//! Where two pictures differ.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use cartwright_art::NES_PALETTE;

use crate::Picture;
use crate::picture::encode_png;

/// No NES colour is near it.
const MARKER: [u8; 3] = [255, 0, 64];

pub(super) struct Difference {
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
    /// How many pixels went from one palette index to another.
    pub changes: BTreeMap<(u8, u8), usize>,
    /// The expected picture's indices, with 64 for each pixel that changed.
    marked: Vec<u8>,
}

impl Difference {
    pub fn between(expected: &Picture, actual: &Picture) -> Option<Difference> {
        let mut marked = expected.indices().to_vec();
        let mut changes = BTreeMap::new();
        let mut places = Vec::new();
        for (at, (&old, &new)) in expected.indices().iter().zip(actual.indices()).enumerate() {
            if old != new {
                *changes.entry((old, new)).or_default() += 1;
                marked[at] = 64;
                places.push(at);
            }
        }
        let columns = places.iter().map(|at| at % Picture::WIDTH);
        Some(Difference {
            columns: columns.clone().min()?..=columns.max()?,
            rows: places.first()? / Picture::WIDTH..=places.last()? / Picture::WIDTH,
            changes,
            marked,
        })
    }

    /// The changed pixels in red, over the rest in pale grey.
    pub fn to_png(&self) -> Vec<u8> {
        let pale =
            |colour: &[u8; 3]| [165 + colour.iter().map(|channel| channel / 9).sum::<u8>(); 3];
        let palette: Vec<[u8; 3]> = NES_PALETTE.iter().map(pale).chain([MARKER]).collect();
        encode_png(&self.marked, palette.as_flattened())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (left, top) = (self.columns.start(), self.rows.start());
        match (
            self.changes.values().sum::<usize>(),
            self.changes.keys().next(),
        ) {
            (1, Some((old, new))) => {
                write!(f, "1 pixel, at {left},{top}: ${old:02X} became ${new:02X}")
            }
            (count, _) => {
                let (right, bottom) = (self.columns.end(), self.rows.end());
                write!(
                    f,
                    "{count} pixels, within x {left}..{right}, y {top}..{bottom}"
                )
            }
        }
    }
}
