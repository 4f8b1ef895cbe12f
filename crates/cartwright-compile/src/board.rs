//! What each board holds, and how a build means to use it.

use cartwright_art::game::Art;
pub(crate) use cartwright_script::model::Board;

/// The fixed bank, and each that the window at $8000 can show.
pub(crate) const BANK_BYTES: usize = 0x4000;
/// What the CPU sees at once.
pub(crate) const FLAT_BYTES: usize = 2 * BANK_BYTES;
pub(crate) const CHR_BANK_BYTES: usize = 0x2000;

/// How much of the PRG is switched. Each costs more time and RAM than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Banking {
    /// None: the game fits 32 KB.
    Flat,
    /// All the bytecode is in bank 0.
    Near,
    /// Bytecode is in several banks, so each thread and each call keeps its own.
    Far,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cartridge {
    pub board: Board,
    pub banking: Banking,
}

pub(crate) struct Capacity {
    pub name: &'static str,
    pub prg_bytes: usize,
    pub chr_banks: usize,
}

pub(crate) fn capacity(board: Board) -> Capacity {
    let (name, prg_banks, chr_banks) = match board {
        Board::Nrom => ("NROM", 2, 1),
        Board::Cnrom => ("CNROM", 2, 4),
        Board::Unrom => ("UNROM", 16, 1),
        _ => ("MMC3", 32, 32),
    };
    Capacity {
        name,
        prg_bytes: prg_banks * BANK_BYTES,
        chr_banks,
    }
}

impl Cartridge {
    pub fn is_banked(self) -> bool {
        self.banking != Banking::Flat
    }

    pub fn has_far_scripts(self) -> bool {
        self.banking == Banking::Far
    }

    pub fn is_mmc3(self) -> bool {
        self.board == Board::Mmc3
    }

    pub fn is_unrom(self) -> bool {
        self.board == Board::Unrom
    }
}

/// In 8 KB, of which a chip has a power of two.
pub(crate) fn chr_banks(art: &Art) -> usize {
    art.chr.len().div_ceil(CHR_BANK_BYTES).next_power_of_two()
}

pub(crate) fn animates_tiles(art: &Art) -> bool {
    let mut pages = art.scenes.iter().flat_map(|scene| &scene.pages);
    pages.any(|pages| pages.background.len() > 1)
}

/// A bit for each of MMC3's CHR registers that can change while a scene runs.
pub(crate) fn switched_pages(art: &Art) -> u8 {
    let pages = art.scenes.iter().flat_map(|scene| &scene.pages);
    let steps = pages.flat_map(|pages| pages.background.windows(2));
    let background =
        steps.flat_map(|it| (0..2).filter(|&page| it[0].pages[page] != it[1].pages[page]));
    let sprites = art
        .sprite_pages
        .values()
        .map(|it| 2 + usize::from(it.window));
    background
        .chain(sprites)
        .fold(0, |bits, register| bits | 1 << register)
}
