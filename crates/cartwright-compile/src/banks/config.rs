//! ld65's configuration for a cartridge.

use super::chunk::Segment;
use crate::board::{BANK_BYTES, Cartridge, FLAT_BYTES};
use cartwright_runtime::constants::START_BYTES;
use std::fmt::Write;

const VECTOR_BYTES: usize = 6;
/// The loop that times a frame lies just before the vectors, where it crosses no page.
const TIMED_BYTES: usize = 28;

pub(crate) struct Config {
    pub cartridge: Cartridge,
    pub has_sound: bool,
    pub sample_bytes: usize,
    pub chr_bytes: usize,
}

impl Config {
    /// The bytes at the end of PRG whose places are set.
    fn reserved(&self) -> usize {
        VECTOR_BYTES
            + TIMED_BYTES * usize::from(self.has_sound)
            + START_BYTES * usize::from(self.cartridge.is_mmc3())
    }

    /// Samples lie as high as they can, on a multiple of 64.
    fn sample_room(&self) -> usize {
        match self.sample_bytes {
            0 => 0,
            bytes => (bytes + self.reserved()).next_multiple_of(64) - self.reserved(),
        }
    }

    /// What the fixed bank spends outside the segments that the budget lists.
    pub fn overhead(&self) -> usize {
        self.reserved() + self.sample_room() - self.sample_bytes
    }

    /// The size of what is always mapped.
    pub fn fixed_bytes(&self) -> usize {
        match self.cartridge.is_banked() {
            true => BANK_BYTES,
            false => FLAT_BYTES,
        }
    }

    /// In 16 KB, given how many banks are switched. ROM chips come in powers of two.
    pub fn prg_banks(&self, switched: usize) -> usize {
        (switched + self.fixed_bytes() / BANK_BYTES).next_power_of_two()
    }

    pub fn text(&self, switched: usize) -> String {
        const FILLED: &str = "fill = yes, fillval = $FF";
        let (mut areas, mut segments) = (String::new(), String::new());
        for bank in 0..self.prg_banks(switched) - self.fixed_bytes() / BANK_BYTES {
            _ = writeln!(
                areas,
                "    BANK{bank}: start = $8000, size = ${BANK_BYTES:X}, {FILLED};"
            );
            if bank < switched {
                _ = writeln!(
                    segments,
                    "    BANK{bank}: load = BANK{bank}, type = ro, align = 256;"
                );
            }
        }
        let (start, reserved) = (0x1_0000 - self.fixed_bytes(), self.reserved());
        let samples = self.sample_room();
        let (size, last) = (self.fixed_bytes() - reserved - samples, 0x1_0000 - reserved);
        _ = writeln!(
            areas,
            "    PRG: start = ${start:X}, size = {size}, {FILLED};"
        );
        if samples > 0 {
            _ = writeln!(
                areas,
                "    TOP: start = ${:X}, size = {samples}, {FILLED};",
                start + size
            );
        }
        _ = writeln!(
            areas,
            "    LAST: start = ${last:X}, size = {reserved}, {FILLED};"
        );
        for (segment, name, _) in Segment::ALL {
            let area = if segment == Segment::Samples && samples > 0 {
                "TOP"
            } else {
                "PRG"
            };
            let align = if segment == Segment::Walls { 256 } else { 1 };
            _ = writeln!(
                segments,
                "    {name}: load = {area}, type = ro, optional = yes, align = {align};"
            );
        }
        for name in ["START", "TIMED"] {
            _ = writeln!(
                segments,
                "    {name}: load = LAST, type = ro, optional = yes;"
            );
        }
        if self.chr_bytes > 0 {
            _ = writeln!(areas, "    CHR: start = $0000, size = {};", self.chr_bytes);
            _ = writeln!(segments, "    CHR: load = CHR, type = ro;");
        }
        format!(
            "MEMORY {{
    ZP: start = $0000, size = $0100, file = \"\";
    RAM: start = $0100, size = $0700, file = \"\";
    HEADER: start = $0000, size = 16;
{areas}}}
SEGMENTS {{
    ZEROPAGE: load = ZP, type = zp;
    BSS: load = RAM, type = bss;
    HEADER: load = HEADER, type = ro;
{segments}    VECTORS: load = LAST, type = ro, start = $FFFA;
}}
"
        )
    }
}
