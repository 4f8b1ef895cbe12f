//! libretro cores: a second opinion on every frame.

mod frontend;
mod instance;
mod player;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cartwright_script::Buttons;

use crate::{Error, Picture, Recording, Region, Result};
use frontend::Screen;
use instance::Instance;
pub(crate) use player::CorePlayer;

/// Fills the screen with the colour whose index is in RAM at $00, counts its starts at $01, and
/// reads the first pad into $02.
#[rustfmt::skip]
const SWATCH_PROGRAM: [u8; 53] = [
    0xE6, 0x01,       //       inc $01
    0x2C, 0x02, 0x20, // wait: bit $2002
    0x10, 0xFB,       //       bpl wait
    0xA2, 0x3F,       //       ldx #$3F
    0xA0, 0x00,       //       ldy #$00
    0x8E, 0x06, 0x20, //       stx $2006
    0x8C, 0x06, 0x20, //       sty $2006
    0xA5, 0x00,       //       lda $00
    0x8D, 0x07, 0x20, //       sta $2007
    0x8C, 0x06, 0x20, //       sty $2006
    0x8C, 0x06, 0x20, //       sty $2006
    0xA9, 0x01,       //       lda #$01
    0x8D, 0x16, 0x40, //       sta $4016
    0x8C, 0x16, 0x40, //       sty $4016
    0x85, 0x03,       //       sta $03
    0xAD, 0x16, 0x40, // next: lda $4016
    0x4A,             //       lsr a
    0x26, 0x03,       //       rol $03
    0x90, 0xF8,       //       bcc next
    0xA5, 0x03,       //       lda $03
    0x85, 0x02,       //       sta $02
    0x4C, 0x02, 0xC0, //       jmp wait
];
const OPPOSITES: [[Buttons; 2]; 2] = [
    [Buttons::LEFT, Buttons::RIGHT],
    [Buttons::UP, Buttons::DOWN],
];
const WARM_UP_FRAMES: usize = 4;
/// Polling $2002 can miss a vblank, and a core can show a frame late.
const FRAMES_PER_SWATCH: usize = 3;

/// A libretro NES core, and the colours it draws.
#[derive(Clone, Debug)]
pub struct Core {
    path: PathBuf,
    /// The colour of each palette index.
    colours: [u32; 64],
    size: (usize, usize),
    /// Whether it runs one more frame before it acts on the reset button.
    resets_late: bool,
    /// Whether it hides Left held with Right, and Up with Down, as a real pad's rocker would.
    drops_opposites: bool,
}

impl Core {
    /// Loads a core and has it draw each of the 64 colours, so that its frames can be read back as
    /// palette indices whatever its palette is. This runs the code in the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Core> {
        let path = path.as_ref();
        let mut instance = Instance::start(path, &swatch_rom(), Region::Ntsc)?;
        let mut core = Core {
            path: path.to_owned(),
            colours: [0; 64],
            size: (0, 0),
            resets_late: false,
            drops_opposites: false,
        };
        (0..WARM_UP_FRAMES).for_each(|_| instance.run_frame([Buttons::NONE; 2]));
        for index in 0..64 {
            instance.ram()[0] = index as u8;
            (0..FRAMES_PER_SWATCH).for_each(|_| instance.run_frame([Buttons::NONE; 2]));
            let screen = instance.screen();
            core.size = (screen.width, screen.height);
            if !(1..=Picture::WIDTH).contains(&screen.width)
                || !(1..=Picture::HEIGHT).contains(&screen.height)
            {
                let size = format!("{}x{}", screen.width, screen.height);
                return Err(
                    Error::Invalid(format!("the core draws {size} frames, not a NES's"))
                        .in_file(path),
                );
            }
            core.colours[index] = screen.colour(screen.width / 2, screen.height / 2);
        }
        if core.indices().len() < 48 {
            return Err(
                Error::Invalid("the core does not draw the NES's colours".into()).in_file(path),
            );
        }
        let all_ways = OPPOSITES[0][0] | OPPOSITES[0][1] | OPPOSITES[1][0] | OPPOSITES[1][1];
        (0..FRAMES_PER_SWATCH).for_each(|_| instance.run_frame([all_ways, Buttons::NONE]));
        core.drops_opposites = instance.ram()[2] != all_ways.bits();
        instance.ram()[1] = 0;
        instance.reset();
        instance.run_frame([Buttons::NONE; 2]);
        core.resets_late = instance.ram()[1] == 0;
        Ok(core)
    }

    /// The file's name without `_libretro` and its extension.
    pub fn name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        stem.trim_end_matches("_libretro").to_owned()
    }

    /// What to say if the recording presses something that this core will not pass on.
    pub(crate) fn lost_input(&self, recording: &Recording) -> Option<String> {
        let is_opposed = |pad: &Buttons| {
            OPPOSITES
                .iter()
                .any(|pair| pair.iter().all(|&way| pad.intersects(way)))
        };
        let first = recording
            .pads()
            .position(|pads| pads.iter().any(is_opposed));
        let tick = first.filter(|_| self.drops_opposites)? + 1;
        Some(format!(
            "opposite directions are held together, first in tick {tick}; {} drops them, so it may play differently",
            self.name()
        ))
    }

    /// Whether its frames are whole and tell all 64 indices apart, as a golden must.
    pub(crate) fn is_exact(&self) -> bool {
        self.size == (Picture::WIDTH, Picture::HEIGHT) && self.indices().len() == 64
    }

    /// `actual` with what this core cannot tell taken from `expected`: the edges it crops, and
    /// which of two indices with the same colour a pixel has.
    pub(crate) fn reconcile(&self, actual: &Picture, expected: &Picture) -> Picture {
        let (left, top) = self.margins();
        let pairs = actual.indices().iter().zip(expected.indices()).enumerate();
        let pixels = pairs.map(|(at, (&actual, &expected))| {
            let shown = (left..left + self.size.0).contains(&(at % Picture::WIDTH))
                && (top..top + self.size.1).contains(&(at / Picture::WIDTH));
            let differs = self.colours[usize::from(actual)] != self.colours[usize::from(expected)];
            if shown && differs { actual } else { expected }
        });
        Picture::new(pixels.collect())
    }

    fn margins(&self) -> (usize, usize) {
        (
            (Picture::WIDTH - self.size.0) / 2,
            (Picture::HEIGHT - self.size.1) / 2,
        )
    }

    fn indices(&self) -> HashMap<u32, u8> {
        self.colours.into_iter().zip(0..).collect()
    }

    fn picture(&self, screen: &Screen) -> Picture {
        let mut indices = self.indices();
        let mut pixels = Picture::black().indices().to_vec();
        let (left, top) = self.margins();
        for y in 0..screen.height.min(self.size.1) {
            for x in 0..screen.width.min(self.size.0) {
                let colour = screen.colour(x, y);
                let index = indices
                    .entry(colour)
                    .or_insert_with(|| self.nearest(colour));
                pixels[(top + y) * Picture::WIDTH + left + x] = *index;
            }
        }
        Picture::new(pixels)
    }

    /// Emphasis makes colours outside the 64. In the raw palettes it changes only the blue.
    fn nearest(&self, colour: u32) -> u8 {
        let distance = |index: &u8| -> u32 {
            let channels = self.colours[usize::from(*index)]
                .to_le_bytes()
                .into_iter()
                .zip(colour.to_le_bytes());
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..64).min_by_key(distance).unwrap_or_default()
    }
}

fn swatch_rom() -> Vec<u8> {
    const HEADER: usize = 16;
    const PROGRAM: usize = 0x4000;
    let mut rom = vec![0; HEADER + PROGRAM + 0x2000];
    rom[..6].copy_from_slice(b"NES\x1a\x01\x01");
    rom[HEADER..][..SWATCH_PROGRAM.len()].copy_from_slice(&SWATCH_PROGRAM);
    rom[HEADER + PROGRAM - 6..][..6].copy_from_slice([[0x00, 0xC0]; 3].as_flattened());
    rom
}
