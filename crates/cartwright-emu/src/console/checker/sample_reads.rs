//! Finds reads that a sample could corrupt.
//!
//! To fetch a sample's next byte, an NTSC console stops the CPU, which repeats the read that it
//! was making. A pad then skips a button, and the PPU a byte. Fetches are far apart, so a program
//! is safe if it makes each such reading twice and compares. This looks for the second reading,
//! whether or not a fetch happened to fall on the first, and in a built game for the comparison.

use tetanes_core::bus::Bus;

use crate::console::decode::{Decoded, Effect};

/// How soon a reading must be made again: time enough to read four pads in between.
const PATIENCE_CYCLES: u64 = 2000;
/// How soon after its second reading a built game must branch on a comparison.
const PATIENCE_INSTRUCTIONS: u8 = 8;
/// `cmp`, `cpx` and `cpy` of a byte in memory.
const COMPARISONS: [u8; 11] = [
    0xC1, 0xC4, 0xC5, 0xCC, 0xCD, 0xD1, 0xD5, 0xD9, 0xDD, 0xE4, 0xEC,
];
const BNE: u8 = 0xD0;
const BEQ: u8 = 0xF0;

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
    compared: bool,
    /// The stack pointer at its reads. An interrupt runs below it.
    sp: u8,
    /// The instructions since its last read, and the latest of them, leaving out interrupts.
    age: u8,
    last_opcode: u8,
}

#[derive(Clone)]
pub(super) struct SampleReads {
    /// Other programs compare in too many ways for that to be looked for.
    is_built_game: bool,
    recent: Vec<Reading>,
    /// Of the instruction before.
    last_cycle: u64,
}

impl SampleReads {
    pub fn new(is_built_game: bool) -> Self {
        SampleReads {
            is_built_game,
            recent: Vec::new(),
            last_cycle: 0,
        }
    }

    /// Takes in an instruction that is about to run, and returns what is wrong, if anything.
    #[inline]
    pub fn watch(&mut self, next: &Decoded, bus: &Bus, cycle: u64) -> Option<String> {
        // Under fast-forward an NMI can come between two readings, and outlast the patience.
        let elapsed = cycle.saturating_sub(std::mem::replace(&mut self.last_cycle, cycle));
        for reading in &mut self.recent {
            if self.is_built_game && next.sp < reading.sp {
                reading.cycle += elapsed;
            }
        }
        self.look_for_comparison(next);
        match next.effect {
            Effect::Read(port @ (0x4016 | 0x4017)) => {
                self.read(Source::Pad(port), next, bus, cycle)
            }
            Effect::Read(address @ 0x2000..0x4000) if address & 7 == 7 => {
                // The address as written: the PPU takes it up only a few dots later.
                self.read(Source::Ppu(bus.ppu.scroll.t), next, bus, cycle);
            }
            Effect::Write(0x4016, _) => self.close(|it| matches!(it, Source::Pad(_))),
            Effect::Write(address @ 0x2000..0x4000, _) if address & 7 == 6 => {
                self.close(|it| matches!(it, Source::Ppu(_)));
            }
            _ => {}
        }
        let is_old = |reading: &Reading| cycle > reading.cycle + PATIENCE_CYCLES;
        let reading = self.recent.remove(self.recent.iter().position(is_old)?);
        let how = match reading {
            _ if !reading.during_sample => return None,
            Reading {
                repeated: false, ..
            } => "only once",
            Reading {
                compared: false, ..
            } if self.is_built_game => "twice without comparing",
            _ => return None,
        };
        let what = match reading.source {
            Source::Pad(port) => format!("the pad at ${port:04X}"),
            Source::Ppu(address) => format!("PPU memory at ${address:04X}"),
        };
        Some(format!(
            "the code at ${:04X} read {what} {how} while a sample played, which can corrupt it",
            reading.pc
        ))
    }

    #[inline]
    fn look_for_comparison(&mut self, next: &Decoded) {
        let is_fresh = |it: &&mut Reading| it.age < PATIENCE_INSTRUCTIONS && next.sp >= it.sp;
        let Some(latest) = self.recent.iter_mut().rfind(is_fresh) else {
            return;
        };
        latest.age += 1;
        let before = std::mem::replace(&mut latest.last_opcode, next.opcode);
        if latest.repeated && matches!(next.opcode, BNE | BEQ) && COMPARISONS.contains(&before) {
            let source = latest.source;
            for reading in self.recent.iter_mut().filter(|it| it.source == source) {
                reading.compared = true;
            }
        }
    }

    fn close(&mut self, ends: fn(Source) -> bool) {
        for reading in &mut self.recent {
            reading.open &= !ends(reading.source);
        }
    }

    fn read(&mut self, source: Source, next: &Decoded, bus: &Bus, cycle: u64) {
        let during_sample = bus.apu.dmc.bytes_remaining > 0;
        let goes_on = |it: &&mut Reading| it.open && it.source.shares_register(source);
        if let Some(reading) = self.recent.iter_mut().find(goes_on) {
            reading.during_sample |= during_sample;
            (reading.cycle, reading.age, reading.last_opcode) = (cycle, 0, next.opcode);
            return;
        }
        let mut repeated = false;
        for earlier in self.recent.iter_mut().filter(|it| it.source == source) {
            (earlier.repeated, repeated) = (true, true);
        }
        self.recent.push(Reading {
            source,
            pc: next.pc,
            cycle,
            open: true,
            during_sample,
            repeated,
            compared: false,
            sp: next.sp,
            age: 0,
            last_opcode: next.opcode,
        });
    }
}

impl Source {
    fn shares_register(self, other: Source) -> bool {
        self == other || matches!((self, other), (Source::Ppu(_), Source::Ppu(_)))
    }
}
