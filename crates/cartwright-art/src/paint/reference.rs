//! The RGB palette that a picture was drawn from.

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::emulators::EMULATOR_PALETTES;
use crate::colour::{BLACK, Rgb, WHITE, canonical};
use crate::error::Problem;
use crate::nes_palette::NES_PALETTE;
use crate::paths::display_path;

/// Copies of one palette differ by this much in a channel, from being stored with fewer bits.
const SAME_WITHIN: u8 = 3;
const PAL_BYTES: usize = 64 * 3;
/// A `.pal` file may go on to list the colours under each of the seven emphasis settings.
const PAL_BYTES_WITH_EMPHASIS: usize = PAL_BYTES * 8;

#[derive(Clone)]
pub(crate) struct Reference([Rgb; 64]);

impl Default for Reference {
    fn default() -> Self {
        Self(NES_PALETTE.map(Rgb))
    }
}

impl Reference {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| {
                file.take(PAL_BYTES_WITH_EMPHASIS as u64 + 1)
                    .read_to_end(&mut bytes)
            })
            .map_err(|error| {
                Problem::new(format!("cannot read the reference palette: {error}"))
                    .place(display_path(path))
            })?;
        if ![PAL_BYTES, PAL_BYTES_WITH_EMPHASIS].contains(&bytes.len()) {
            return Err(Problem::new(format!(
                "a reference palette must be {PAL_BYTES} or {PAL_BYTES_WITH_EMPHASIS} bytes long"
            ))
            .place(display_path(path))
            .help("use an emulator's .pal file: a red, a green and a blue byte for each colour"));
        }
        let colours = bytes.as_chunks::<3>().0;
        Ok(Self(std::array::from_fn(|code| Rgb(colours[code]))))
    }

    /// The known palette that most of a picture's colours come from, or else ours.
    pub fn recognise(histogram: &[(Rgb, usize)]) -> Self {
        let ours = Self::default();
        // Black and white are in every palette, so they say nothing.
        let telling: Vec<Rgb> = histogram
            .iter()
            .map(|&(colour, _)| colour)
            .filter(|colour| {
                !colour.is_near(ours.colour(BLACK)) && !colour.is_near(ours.colour(WHITE))
            })
            .take(64)
            .collect();
        let emulators = EMULATOR_PALETTES.iter().map(|table| {
            Self(table.map(|packed| Rgb([16, 8, 0].map(|shift| (packed >> shift) as u8))))
        });
        std::iter::once(ours)
            .chain(emulators)
            .filter_map(|reference| {
                let gaps: Vec<usize> = telling
                    .iter()
                    .filter_map(|&colour| reference.find(colour))
                    .map(|(_, gap)| usize::from(gap))
                    .collect();
                let error: usize = gaps.iter().sum();
                // One or two near misses may be chance.
                let convincing =
                    gaps.len() * 2 >= telling.len() && (gaps.len() > 2 || error <= gaps.len());
                convincing.then_some(((Reverse(gaps.len()), error), reference))
            })
            .min_by_key(|&(rank, _)| rank)
            .map(|(_, reference)| reference)
            .unwrap_or_default()
    }

    pub fn colour(&self, code: u8) -> Rgb {
        self.0[usize::from(code)]
    }

    /// The code of the entry that `colour` is a copy of, and how far off it is.
    pub fn find(&self, colour: Rgb) -> Option<(u8, u8)> {
        std::iter::once(BLACK)
            .chain(0..64)
            .map(|code| (canonical(code), self.colour(code).gap(colour)))
            .min_by_key(|&(_, gap)| gap)
            .filter(|&(_, gap)| gap <= SAME_WITHIN)
    }

    /// Whether these are exactly two different entries, however alike they look.
    pub fn tells_apart(&self, a: Rgb, b: Rgb) -> bool {
        matches!((self.find(a), self.find(b)), (Some((a, 0)), Some((b, 0))) if a != b)
    }
}
