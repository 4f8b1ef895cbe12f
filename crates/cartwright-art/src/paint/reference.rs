//! An RGB palette that art may have been drawn from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use super::tables::{ONLY_RECOGNISED, TABLES};
use crate::colour::{BLACK, Lab, Rgb, canonical};
use crate::error::Problem;
use crate::nes_palette::{MESEN_PALETTE, NES_PALETTE};
use crate::paths::display_path;

const PAL_BYTES: usize = 64 * 3;
/// Paint programs and YY-CHR pad a palette to 256 colours.
const PAL_BYTES_PADDED: usize = 256 * 3;
/// A `.pal` file may go on to list the colours under each of the seven emphasis settings.
const PAL_BYTES_WITH_EMPHASIS: usize = PAL_BYTES * 8;

/// How the palettes of Aseprite, GIMP and Windows begin.
const OTHER_FORMATS: [&[u8]; 3] = [b"JASC-PAL", b"GIMP Palette", b"RIFF"];

/// The first two of [`KNOWN`] are cartwright's own.
pub(super) const OWN: usize = 2;

/// Where the plain greys are in [`KNOWN`]. Guesses use none of those after them.
pub(super) const GREYS: usize = OWN + TABLES.len();

pub(super) static KNOWN: LazyLock<Vec<Reference>> = LazyLock::new(|| {
    let unpack = |packed: u32| Rgb([16, 8, 0].map(|shift| (packed >> shift) as u8));
    let mut greys = [Rgb([0; 3]); 64];
    (greys[0x00], greys[0x10]) = (Rgb([0x55; 3]), Rgb([0xaa; 3]));
    [
        ("cartwright's NES_PALETTE", NES_PALETTE.map(Rgb)),
        ("Mesen and Nestopia", MESEN_PALETTE.map(Rgb)),
    ]
    .into_iter()
    .chain(TABLES.map(|(name, table)| (name, table.map(unpack))))
    .chain([("four even greys", greys)])
    .chain(ONLY_RECOGNISED.map(|(name, table)| (name, table.map(unpack))))
    .map(|(name, colours)| Reference { name, colours })
    .collect()
});

/// What the whole palettes of other programs agree on, for each NES colour.
pub(super) static AGREED: LazyLock<[Lab; 64]> = LazyLock::new(|| {
    let others = &KNOWN[1..GREYS];
    std::array::from_fn(|code| {
        let shown = others.iter().map(|known| known.colours[code].into());
        Lab::median(&shown.collect::<Vec<_>>())
    })
});

#[derive(Clone)]
pub(crate) struct Reference {
    pub name: &'static str,
    colours: [Rgb; 64],
}

/// The entry of a palette that a colour is a copy of.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub code: u8,
    /// How far the copy has drifted, in the worst channel.
    pub gap: u8,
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
        // One of these could be of a right length by chance.
        if OTHER_FORMATS.iter().any(|start| bytes.starts_with(start)) {
            return Err(Problem::new("this is a paint program's palette, which does not say what NES colour each entry is")
            .place(display_path(path))
            .help("use an emulator's .pal file, or pin each colour under `colors`"));
        }
        if ![PAL_BYTES, PAL_BYTES_PADDED, PAL_BYTES_WITH_EMPHASIS].contains(&bytes.len()) {
            return Err(Problem::new(format!(
                "a reference palette must be {PAL_BYTES}, {PAL_BYTES_PADDED} or {PAL_BYTES_WITH_EMPHASIS} bytes long"
            ))
            .place(display_path(path))
            .help("use an emulator's .pal file: a red, a green and a blue byte for each colour"));
        }
        let colours = bytes.as_chunks::<3>().0;
        Ok(Self {
            name: "the reference palette",
            colours: std::array::from_fn(|code| Rgb(colours[code])),
        })
    }

    pub fn colour(&self, code: u8) -> Rgb {
        self.colours[usize::from(code)]
    }

    pub(super) fn find(&self, colour: Rgb) -> Option<Entry> {
        let code = std::iter::once(BLACK)
            .chain(0..64)
            .min_by_key(|&code| self.colour(code).gap(colour))?;
        self.colour(code).is_near(colour).then(|| Entry {
            code: canonical(code),
            gap: self.colour(code).gap(colour),
        })
    }
}
