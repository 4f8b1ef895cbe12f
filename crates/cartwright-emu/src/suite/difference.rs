//! Where two pictures differ.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use cartwright_art::MESEN_PALETTE;

use crate::Picture;
use crate::picture::encode_png;

/// No NES colour is near it.
const MARKER: [u8; 3] = [255, 0, 64];
/// The index after the 64 colours.
const CHANGED: u8 = 64;

pub(super) struct Difference {
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
    /// How many pixels went from one palette index to another.
    pub changes: BTreeMap<(u8, u8), usize>,
    /// The expected picture's indices, with [`CHANGED`] for each pixel that changed.
    marked: Vec<u8>,
}

/// Changed pixels that lie close together, and the box around them.
#[derive(Clone, Copy)]
pub(super) struct Cluster {
    pub left: usize,
    pub top: usize,
    right: usize,
    bottom: usize,
    pixels: usize,
}

impl Cluster {
    /// Boxes this near are one cluster, so that their rings do not cross.
    const REACH: usize = 12;

    pub fn width(&self) -> usize {
        self.right + 1 - self.left
    }

    pub fn height(&self) -> usize {
        self.bottom + 1 - self.top
    }

    fn is_near(&self, other: &Cluster) -> bool {
        self.left.max(other.left) <= self.right.min(other.right) + Self::REACH
            && self.top.max(other.top) <= self.bottom.min(other.bottom) + Self::REACH
    }

    fn joined(self, other: Cluster) -> Cluster {
        Cluster {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
            pixels: self.pixels + other.pixels,
        }
    }
}

impl fmt::Display for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cluster {
            left,
            top,
            right,
            bottom,
            pixels,
        } = self;
        match pixels {
            1 => write!(f, "1 pixel, at {left},{top}"),
            _ => write!(
                f,
                "{pixels} pixels, within x {left}..{right}, y {top}..{bottom}"
            ),
        }
    }
}

impl Difference {
    /// From the top of the picture down.
    pub fn clusters(&self) -> Vec<Cluster> {
        let mut clusters: Vec<Cluster> = Vec::new();
        for at in (0..self.marked.len()).filter(|&at| self.marked[at] == CHANGED) {
            let (x, y) = (at % Picture::WIDTH, at / Picture::WIDTH);
            let mut cluster = Cluster {
                left: x,
                top: y,
                right: x,
                bottom: y,
                pixels: 1,
            };
            while let Some(near) = clusters.iter().position(|other| other.is_near(&cluster)) {
                cluster = cluster.joined(clusters.swap_remove(near));
            }
            clusters.push(cluster);
        }
        clusters.sort_by_key(|cluster| (cluster.top, cluster.left));
        clusters
    }

    pub fn between(expected: &Picture, actual: &Picture) -> Option<Difference> {
        let mut marked = expected.indices().to_vec();
        let mut changes = BTreeMap::new();
        let mut places = Vec::new();
        for (at, (&old, &new)) in expected.indices().iter().zip(actual.indices()).enumerate() {
            if old != new {
                *changes.entry((old, new)).or_default() += 1;
                marked[at] = CHANGED;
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
        let palette: Vec<[u8; 3]> = MESEN_PALETTE.iter().map(pale).chain([MARKER]).collect();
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
