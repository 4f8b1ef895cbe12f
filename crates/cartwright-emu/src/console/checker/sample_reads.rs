//! Finds reads that a sample could corrupt.
//!
//! To fetch a sample's next byte, an NTSC console stops the CPU, which repeats the read that it
//! was making. A pad then skips a button, and the PPU a byte. Fetches are far apart, so a program
//! is safe if it makes each such reading twice and compares. This looks for the second reading,
//! whether or not a fetch happened to fall on the first.

use tetanes_core::bus::Bus;

use crate::console::decode::Effect;

/// How soon a reading must be made again: time enough to read four pads in between.
const PATIENCE_CYCLES: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Pad(u16),
    /// From this address on.
    Ppu(u16),
}

/// The reads of a pad since it was latched, or of the PPU since its address was set.
#[derive(Clone)]
struct Reading {
    source: Source,
    /// Of its first read.
    pc: u16,
    /// Of its last.
    cycle: u64,
    /// Whether the next read of its register belongs to it.
    open: bool,
    during_sample: bool,
    repeated: bool,
}

#[derive(Clone, Default)]
pub(super) struct SampleReads {
    recent: Vec<Reading>,
}

impl SampleReads {
    /// Takes in an instruction that is about to run, and returns what is wrong, if anything.
    #[inline]
    pub fn watch(&mut self, pc: u16, effect: Effect, bus: &Bus, cycle: u64) -> Option<String> {
        match effect {
            Effect::Read(port @ (0x4016 | 0x4017)) => self.read(Source::Pad(port), pc, bus, cycle),
            Effect::Read(address @ 0x2000..0x4000) if address & 7 == 7 => {
                // The address as written: the PPU takes it up only a few dots later.
                self.read(Source::Ppu(bus.ppu.scroll.t), pc, bus, cycle);
            }
            Effect::Write(0x4016, _) => self.close(|it| matches!(it, Source::Pad(_))),
            Effect::Write(address @ 0x2000..0x4000, _) if address & 7 == 6 => {
                self.close(|it| matches!(it, Source::Ppu(_)));
            }
            _ => {}
        }
        let is_old = |reading: &Reading| cycle > reading.cycle + PATIENCE_CYCLES;
        let reading = self.recent.remove(self.recent.iter().position(is_old)?);
        let what = match reading.source {
            _ if reading.repeated || !reading.during_sample => return None,
            Source::Pad(port) => format!("the pad at ${port:04X}"),
            Source::Ppu(address) => format!("PPU memory at ${address:04X}"),
        };
        Some(format!(
            "the code at ${:04X} read {what} only once while a sample played, which can corrupt it",
            reading.pc
        ))
    }

    fn close(&mut self, ends: fn(Source) -> bool) {
        for reading in &mut self.recent {
            reading.open &= !ends(reading.source);
        }
    }

    fn read(&mut self, source: Source, pc: u16, bus: &Bus, cycle: u64) {
        let during_sample = bus.apu.dmc.bytes_remaining > 0;
        let goes_on = |it: &&mut Reading| it.open && it.source.shares_register(source);
        if let Some(reading) = self.recent.iter_mut().find(goes_on) {
            reading.during_sample |= during_sample;
            reading.cycle = cycle;
            return;
        }
        let mut repeated = false;
        for earlier in self.recent.iter_mut().filter(|it| it.source == source) {
            (earlier.repeated, repeated) = (true, true);
        }
        self.recent.push(Reading {
            source,
            pc,
            cycle,
            open: true,
            during_sample,
            repeated,
        });
    }
}

impl Source {
    fn shares_register(self, other: Source) -> bool {
        self == other || matches!((self, other), (Source::Ppu(_), Source::Ppu(_)))
    }
}
