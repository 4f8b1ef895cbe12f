//! The part of a frame that one hardware sprite shows.

use crate::explain::Region;
use crate::palette::ColourSet;

/// What one hardware sprite must show.
pub(super) struct Piece<'a> {
    pub region: Region<'a>,
    /// Colour codes, eight to a row.
    pub pixels: Vec<u8>,
    pub colours: ColourSet,
    /// The scenes that show it; at least one.
    pub scenes: &'a [usize],
}
