//! A colour as an image file holds it.

use std::fmt::{self, Display};

/// Colours within this of each other in every channel were meant to be one colour.
const MERGE_WITHIN: u8 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The largest difference in any channel.
    pub fn gap(self, other: Rgb) -> u8 {
        let [r, g, b] = [0, 1, 2].map(|channel| self.0[channel].abs_diff(other.0[channel]));
        r.max(g).max(b)
    }

    pub fn is_near(self, other: Rgb) -> bool {
        self.gap(other) <= MERGE_WITHIN
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
