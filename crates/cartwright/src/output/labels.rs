//! Names and comments for addresses, in the label files of Mesen and FCEUX.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use cartwright_compile::{DebugInfo, Rom};

/// FCEUX has a label file for each 16 KB of PRG.
const FCEUX_PAGE: u32 = 0x4000;
/// FCEUX reads a line into 512 bytes.
const FCEUX_COMMENT_BYTES: usize = 300;

/// In Mesen's watch list these mean the emulator's own values, in any letter case.
const MESEN_WORDS: &str = "a x y ps sp pc oppc irq nmi frame cycle scanline v t value address \
    memaddress iswrite isread isdma isdummy verticalblank sprite0hit spriteoverflow pscarry pszero \
    psinterrupt psdecimal psoverflow psnegative";

#[derive(Default)]
pub(super) struct Label {
    pub address: u32,
    pub len: u32,
    pub name: String,
    comment: String,
}

/// Both emulators allow a byte only one label.
pub(super) struct Labels {
    pub ram: Vec<Label>,
    /// By offset in PRG.
    prg: BTreeMap<u32, Label>,
    prg_pages: u8,
}

impl Labels {
    pub fn of(rom: &Rom) -> Labels {
        let ram = ram_labels(rom);
        let prg = prg_labels(rom.debug(), &ram);
        Labels {
            ram,
            prg,
            prg_pages: rom.bytes()[4],
        }
    }

    /// A name that Mesen has reserved gets an underscore after it, so that it can be watched.
    pub fn name_for_mesen(&self, label: &Label) -> String {
        let mut name = label.name.clone();
        let is_taken = |name: &str| {
            self.ram
                .iter()
                .chain(self.prg.values())
                .any(|l| l.name == name)
        };
        if MESEN_WORDS
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(&name))
        {
            while is_taken(&name) {
                name.push('_');
            }
        }
        name
    }

    /// The one-letter memory types are read by both Mesen 1 and Mesen 2.
    pub fn for_mesen(&self) -> String {
        let ram = self.ram.iter().map(|label| ('R', label.address, label));
        let prg = self.prg.iter().map(|(&offset, label)| ('P', offset, label));
        let mut text = String::new();
        for (memory, start, label) in ram.chain(prg) {
            let _ = write!(text, "{memory}:{start:04X}");
            if label.len > 1 {
                let _ = write!(text, "-{:04X}", start + label.len - 1);
            }
            let _ = writeln!(
                text,
                ":{}:{}",
                self.name_for_mesen(label),
                one_line(&label.comment)
            );
        }
        text
    }

    /// The text of each `ROM.PAGE.nl`, by PAGE.
    pub fn for_fceux(&self) -> BTreeMap<String, String> {
        // Empty pages are written too, so that none that FCEUX reads is left from another build.
        let pages = (0..self.prg_pages).map(|page| format!("{page:X}"));
        let mut pages: BTreeMap<_, _> = pages.map(|page| (page, String::new())).collect();
        let ram = self.ram.iter().map(|label| ("ram".to_owned(), label));
        let prg = self.prg.iter();
        let prg = prg.map(|(offset, label)| (format!("{:X}", offset / FCEUX_PAGE), label));
        for (page, label) in ram.chain(prg) {
            let text = pages.entry(page).or_default();
            let _ = write!(text, "${:04X}", label.address);
            if label.len > 1 {
                let _ = write!(text, "/{:X}", label.len);
            }
            let mut comment = one_line(&label.comment);
            while comment.len() > FCEUX_COMMENT_BYTES {
                comment.pop();
            }
            let _ = writeln!(text, "#{}#{comment}", label.name);
        }
        pages
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Where scenes share bytes, the scene that uses most RAM names them; comments name the rest.
fn ram_labels(rom: &Rom) -> Vec<Label> {
    let scenes = &rom.budget().scenes;
    let mut blocks: Vec<_> = rom.debug().ram.iter().filter(|b| b.len > 0).collect();
    blocks.sort_by_key(|b| Reverse(b.scenes.iter().map(|&s| scenes[s].ram.used).max()));
    let mut labels: Vec<Label> = Vec::new();
    for block in blocks {
        let (address, len) = (u32::from(block.address), u32::from(block.len));
        let overlaps = |l: &&mut Label| l.address < address + len && address < l.address + l.len;
        match labels.iter_mut().find(overlaps) {
            Some(owner) => {
                owner.comment += &format!("; shares with {} at ${address:04X}", block.name)
            }
            None => labels.push(Label {
                address,
                len,
                name: block.name.clone(),
                comment: block.about.clone(),
            }),
        }
    }
    labels.sort_by_key(|label| label.address);
    labels
}

fn prg_labels(debug: &DebugInfo, ram: &[Label]) -> BTreeMap<u32, Label> {
    let mut labels: BTreeMap<u32, Label> = BTreeMap::new();
    let mut taken: HashSet<String> = ram.iter().map(|label| label.name.clone()).collect();
    let mut symbols: Vec<_> = debug.symbols.symbols().iter().collect();
    // A routine's own name wins over that of its first inner label.
    symbols.sort_by_key(|symbol| symbol.name.contains(':'));
    for symbol in symbols {
        // ca65 makes up names with a dash for the local labels of macros.
        let is_authored = symbol.is_label && !symbol.name.contains('-');
        let Some(offset) = debug.offset_of(symbol).filter(|_| is_authored) else {
            continue;
        };
        let name = symbol.name.replace("::", "_");
        if !labels.contains_key(&offset) && taken.insert(name.clone()) {
            let label = labels.entry(offset).or_default();
            (label.address, label.name) = (symbol.value, name);
        }
    }
    for instruction in debug.scripts.iter().flat_map(|script| &script.instructions) {
        let label = labels.entry(instruction.offset).or_default();
        label.address = instruction.address.into();
        label.comment = format!("{} {}", instruction.name, instruction.operands);
        if instruction.source.line > 0 {
            label.comment += &format!(" ({})", instruction.source);
        }
    }
    labels
}
