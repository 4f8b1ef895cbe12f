//! A built ROM, and what tools need to know about it.

use crate::{
    board::BANK_BYTES,
    budget::Budget,
    colors::Color,
    link,
    reader::{Reader, StateMap},
};
use cartwright_script::Source;
use std::{path::PathBuf, sync::Arc};

const PRG_START: u32 = 0x8000;

/// A game as a NES 2.0 file.
#[derive(Clone, Debug)]
pub struct Rom {
    pub(crate) bytes: Vec<u8>,
    pub(crate) budget: Budget,
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) colors: Vec<Color>,
    pub(crate) debug: Arc<DebugInfo>,
    pub(crate) state_map: Arc<StateMap>,
}

impl Rom {
    /// The `.nes` file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The art and palette files that the build read.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// What the build had to guess about the art, or found likely to be a slip. Each prints without
    /// a leading `warning: `.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every colour of the art, in the order of the NES colours that show them.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Something that turns the console's RAM into snapshots.
    pub fn reader(&self) -> Reader {
        Reader::new(self.state_map.clone())
    }

    /// The address of a label of the runtime. The labels change between releases.
    #[doc(hidden)]
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.debug.symbols.value(name)?.try_into().ok()
    }

    /// Every file that ca65 and ld65 read: name and contents.
    #[doc(hidden)]
    pub fn assembler_inputs(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let tiles = &self.bytes[link::HEADER_BYTES + usize::from(self.bytes[4]) * BANK_BYTES..];
        let sources = self.debug.sources.iter();
        let sources = sources.map(|(name, text)| (name.as_str(), text.as_bytes()));
        sources.chain([(link::TILES_FILE, tiles)])
    }

    #[doc(hidden)]
    pub fn debug(&self) -> &DebugInfo {
        &self.debug
    }
}

/// The insides of a ROM, for debuggers and profilers.
#[derive(Debug)]
pub struct DebugInfo {
    /// ld65's debug file. It names the ROM `game.nes` and the sources as in `sources`, and the
    /// game's own files as its `Source`s do.
    pub dbg: String,
    pub symbols: cc65_sys::DebugFile,
    /// What `ca65 -g main.s` and `ld65 -C game.cfg main.o` were run on: name and text.
    pub sources: Vec<(String, String)>,
    pub ram: Vec<RamBlock>,
    /// The bytecode, in address order.
    pub scripts: Vec<ScriptListing>,
    /// The native routines, as 6502 instructions. One that is in several banks is listed for each.
    pub native: Vec<ScriptListing>,
    /// There was no room for all the native code that the scripts would have gained from.
    pub is_cramped: bool,
    /// The slots of each kind that a scene uses. The RAM byte `self` holds the slot of the
    /// object whose bytecode is running.
    pub pools: Vec<Pool>,
}

impl DebugInfo {
    /// Where in PRG a symbol is; `None` if it is elsewhere, or a mere number.
    pub fn offset_of(&self, symbol: &cc65_sys::Symbol) -> Option<u32> {
        let segment = &self.symbols.segments()[symbol.segment?];
        let within = symbol.value.checked_sub(segment.start)?;
        let is_in_prg = segment.start >= PRG_START && within < segment.size;
        is_in_prg.then_some(segment.file_offset? + within - link::HEADER_BYTES as u32)
    }
}

#[derive(Clone, Debug)]
pub struct RamBlock {
    /// An identifier made of the author's names, such as `ship_ammo` or `score`. It is unique.
    pub name: String,
    pub address: u16,
    pub len: u16,
    pub about: String,
    /// The scenes in which the block is in use, by index; others may use its bytes.
    pub scenes: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Pool {
    pub kind: String,
    pub slots: std::ops::Range<u8>,
    pub scenes: Vec<usize>,
    /// The label that the CPU passes as each of the kind's objects starts its turn.
    pub tick_label: String,
}

#[derive(Clone, Debug)]
pub struct ScriptListing {
    /// Such as `ship`, `script explode` or `scene title`; several may have one name.
    pub name: String,
    pub source: Source,
    pub instructions: Vec<Instruction>,
}

/// The interpreter enters the label `op_NAME` for each instruction it runs, with the
/// instruction's page in `ip + 1` and its offset in Y.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// 0 unless the bytecode is in several.
    pub bank: u8,
    pub address: u16,
    /// Where it is in PRG.
    pub offset: u32,
    pub len: u16,
    pub name: &'static str,
    pub operands: String,
    pub source: Source,
}

impl Instruction {
    /// Where in PRG the bytecode at an address is.
    pub fn offset_at(bank: u8, address: u16) -> u32 {
        u32::from(bank) * BANK_BYTES as u32 + u32::from(address) % PRG_START
    }
}

/// An address as listings show it, with its bank where that matters.
pub fn location(bank: Option<usize>, address: u16) -> String {
    match bank {
        Some(bank) => format!("${bank:02X}:{address:04X}"),
        None => format!("${address:04X}"),
    }
}
