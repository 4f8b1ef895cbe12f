//! The hardware checks, and the failure of one.

use std::fmt;

/// One of the hardware checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// A PPU register written while the PPU draws, or before it has warmed up.
    PpuWrite,
    /// Sprite DMA that does not end within vblank.
    LateDma,
    /// A read of RAM that nothing has written since power-on.
    UnwrittenRam,
    /// A push or pull outside the stack.
    StackOverflow,
    /// A mapper write of a value that the ROM does not hold at that address.
    BusConflict,
    UnofficialOpcode,
    /// A use of a mapper's register that nothing has set since power-on.
    MapperState,
    /// A pad or the PPU read only once while a sample plays.
    SampleConflict,
}

impl Check {
    pub const ALL: &[Check] = &[
        Check::PpuWrite,
        Check::LateDma,
        Check::UnwrittenRam,
        Check::StackOverflow,
        Check::BusConflict,
        Check::UnofficialOpcode,
        Check::MapperState,
        Check::SampleConflict,
    ];

    /// Its name in messages and after `allow` in a recording.
    pub fn name(self) -> &'static str {
        match self {
            Check::PpuWrite => "ppu-write",
            Check::LateDma => "late-dma",
            Check::UnwrittenRam => "unwritten-ram",
            Check::StackOverflow => "stack-overflow",
            Check::BusConflict => "bus-conflict",
            Check::UnofficialOpcode => "unofficial-opcode",
            Check::MapperState => "mapper-state",
            Check::SampleConflict => "sample-conflict",
        }
    }
}

/// A failed hardware check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    pub check: Check,
    /// The address of the instruction.
    pub pc: u16,
    /// Video frames since power-on.
    pub video_frame: u64,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Fault {
            check,
            pc,
            video_frame,
            message,
        } = self;
        let check = check.name();
        write!(
            f,
            "hardware check `{check}` failed at ${pc:04X} in video frame {video_frame}: {message}"
        )
    }
}
