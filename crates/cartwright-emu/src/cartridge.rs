//! What goes into a console: a plain ROM, or a built game whose RAM can be read by name.

use std::path::Path;

use cartwright_compile::Rom;

use crate::{Error, Result, files};

const HEADER_SIZE: usize = 16;
const TRAINER_SIZE: usize = 512;

/// The fields of an iNES header that the emulators and the checker need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub mapper: u16,
    submapper: u8,
    pub has_battery: bool,
    pub has_chr_ram: bool,
}

impl Header {
    /// Also makes sure that the file holds what its header promises.
    pub fn parse(bytes: &[u8]) -> Result<Header> {
        let refuse = |message: &str| Err(Error::Invalid(message.into()));
        let Some(header) = bytes
            .get(..HEADER_SIZE)
            .filter(|h| h.starts_with(b"NES\x1a"))
        else {
            return refuse("not a NES ROM: it does not start with an iNES header");
        };
        let extension = |index: usize| {
            if header[7] & 0x0C == 0x08 {
                header[index]
            } else {
                0
            }
        };
        let size = |low: u8, high: u8, unit: u64| match high {
            0x0F => (1u64 << (low >> 2)).saturating_mul(u64::from(low & 3) * 2 + 1),
            _ => u64::from(u16::from_le_bytes([low, high])) * unit,
        };
        let program = size(header[4], extension(9) & 0x0F, 0x4000);
        let tiles = size(header[5], extension(9) >> 4, 0x2000);
        let before = HEADER_SIZE
            + if header[6] & 0x04 != 0 {
                TRAINER_SIZE
            } else {
                0
            };
        let promised = program.saturating_add(tiles).saturating_add(before as u64);
        if program == 0 {
            return refuse("the ROM is damaged: its header says that it holds no program");
        } else if (bytes.len() as u64) < promised {
            let size = bytes.len();
            return refuse(&format!(
                "the ROM is cut short: its header promises {promised} bytes, and it has {size}"
            ));
        }
        Ok(Header {
            mapper: u16::from_le_bytes([header[6] >> 4 | header[7] & 0xF0, extension(8) & 0x0F]),
            submapper: extension(8) >> 4,
            has_battery: header[6] & 0x02 != 0,
            has_chr_ram: tiles == 0,
        })
    }

    /// Whether the ROM chip drives the bus while the CPU writes to the mapper.
    pub fn has_bus_conflicts(self) -> bool {
        match self.mapper {
            2 | 3 => self.submapper != 1,
            7 => self.submapper == 2,
            mapper => [11, 13, 66].contains(&mapper),
        }
    }
}

/// Reads a `.nes` file, refusing one that is damaged.
pub fn read_rom(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    let bytes = files::read(path)?;
    Header::parse(&bytes).map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

/// The labels and RAM bytes through which a built game shows its ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Protocol {
    /// Passed once each tick is complete and RAM is consistent.
    pub tick_done: u16,
    /// Reached when the game is over for good.
    pub halted: Option<u16>,
    /// The low bytes of the last tick begun, completed and uploaded.
    pub begun: usize,
    pub finished: usize,
    pub shown: usize,
    pub loading: usize,
    pub oam: usize,
    pub fast_forward: Option<FastForward>,
    pub stack: (u16, u16),
}

/// What the players need of a game that can run several ticks to a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FastForward {
    /// In RAM: how many it may run, and what the next NMI is to send.
    pub ticks_a_picture: usize,
    pub upload: usize,
    /// In the `.nes` file: the fewest ticks a picture at which it runs ahead.
    pub threshold: usize,
}

impl FastForward {
    fn of(rom: &Rom) -> Option<FastForward> {
        // The main loop is in the last bank, which ends at the top of the address space.
        let program_end = HEADER_SIZE + usize::from(rom.bytes()[4]) * 0x4000;
        Some(FastForward {
            ticks_a_picture: rom.symbol("ticks_a_picture")?.into(),
            upload: rom.symbol("upload")?.into(),
            threshold: program_end + usize::from(rom.symbol("compare_threshold")?) + 1 - 0x1_0000,
        })
    }
}

impl Protocol {
    pub fn of(rom: &Rom) -> Result<Protocol> {
        let symbol = |name: &str| {
            rom.symbol(name)
                .ok_or_else(|| Error::Invalid(format!("the ROM has no `{name}` label")))
        };
        let ram = |name: &str| symbol(name).map(usize::from);
        Ok(Protocol {
            tick_done: symbol("tick_done")?,
            halted: rom.symbol("halted"),
            begun: ram("frame")?,
            finished: ram("finished")?,
            shown: ram("shown")?,
            loading: ram("loading")?,
            oam: ram("oam")?,
            fast_forward: FastForward::of(rom),
            stack: (symbol("stack_bottom")?, symbol("stack_top")?),
        })
    }
}
