//! Which of a mapper's registers a program has set, since a real one powers on with any values.

use tetanes_core::bus::Bus;
use tetanes_core::memory::Src;

use crate::Options;
use crate::cartridge::Header;

const CHR_BANK_BYTES: usize = 0x2000;
const PRG_BANK_BYTES: usize = 0x4000;
/// Bits of MMC3's bank select, and of its register at $A001.
const SWAPS_PRG: u8 = 0x40;
const SWAPS_CHR: u8 = 0x80;
const RAM_ON: u8 = 0x80;
const RAM_PROTECTED: u8 = 0x40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Board {
    /// It has no register, or none that is watched.
    #[default]
    Other,
    Cnrom,
    Unrom,
    Mmc3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mapper {
    board: Board,
    /// A bit for each bank register that has been written. CNROM and UNROM have one.
    banks: u8,
    select: Option<u8>,
    ram_control: Option<u8>,
    has_mirroring: bool,
    has_irq_state: bool,
}

impl Mapper {
    /// Plain CNROM programs commonly count on bank 0, and their recordings must keep passing, so on
    /// that board only a built game is watched.
    pub fn new(header: Header, bus: &Bus, is_game: bool) -> Mapper {
        let size = |source| bus.memory.region_ref(source).len();
        let board = match header.mapper {
            2 if size(Src::PrgRom) > PRG_BANK_BYTES => Board::Unrom,
            3 if is_game && size(Src::Chr) > CHR_BANK_BYTES => Board::Cnrom,
            4 => Board::Mmc3,
            _ => Board::Other,
        };
        Mapper {
            board,
            ..Mapper::default()
        }
    }

    pub fn is_watched(&self) -> bool {
        self.board != Board::Other
    }

    pub fn counts_lines(&self) -> bool {
        self.board == Board::Mmc3
    }

    pub fn forget(&mut self) {
        *self = Mapper {
            board: self.board,
            ..Mapper::default()
        };
    }

    /// Gives the emulator's mapper the registers that the options' seed asks for.
    pub fn scramble(&self, options: &Options, bus: &mut Bus) {
        let mut noise = [0; 12];
        options.fill_ram(&mut noise);
        let mut write = |address, value| bus.mapper.write_register(&mut bus.memory, address, value);
        match self.board {
            Board::Cnrom | Board::Unrom => write(0x8000, noise[0]),
            Board::Mmc3 if options.has_seed() => {
                for (register, &bank) in (0..8).zip(&noise) {
                    write(0x8000, register);
                    write(0x8001, bank);
                }
                write(0x8000, noise[8]);
                write(0xA000, noise[9]);
                write(0xC000, noise[10]);
                write(0xE000 | u16::from(noise[11] & 1), 0);
            }
            Board::Mmc3 | Board::Other => {}
        }
    }

    /// Each of the rest returns what the access relies on, if that has not been set.
    pub fn write(&mut self, address: u16, value: u8) -> Option<&'static str> {
        match (self.board, address & 0xE001) {
            (Board::Cnrom | Board::Unrom, 0x8000..) => self.banks = 1,
            (Board::Mmc3, 0x6000..0x8000) => {
                let control = self.ram_control.map(|it| it & (RAM_ON | RAM_PROTECTED));
                return (control != Some(RAM_ON)).then_some("cartridge RAM being writable ($A001)");
            }
            (Board::Mmc3, 0x8000) => self.select = Some(value),
            (Board::Mmc3, 0x8001) => match self.select {
                Some(select) => self.banks |= 1 << (select & 7),
                None => return Some("the bank select ($8000)"),
            },
            (Board::Mmc3, 0xA000) => self.has_mirroring = true,
            (Board::Mmc3, 0xA001) => self.ram_control = Some(value),
            (Board::Mmc3, 0xE000..) => self.has_irq_state = true,
            _ => {}
        }
        None
    }

    #[inline]
    pub fn read(&self, address: u16) -> Option<&'static str> {
        let lacks = |register: u8| self.banks & 1 << register == 0;
        match (self.board, address) {
            (Board::Unrom, 0x8000..0xC000) => lacks(0).then_some("the PRG bank"),
            (Board::Mmc3, 0x6000..0x8000) => (self.ram_control.unwrap_or(0) & RAM_ON == 0)
                .then_some("cartridge RAM being enabled ($A001)"),
            (Board::Mmc3, 0xA000..0xC000) => lacks(7).then_some("PRG bank register 7"),
            (Board::Mmc3, 0x8000..0xE000) => match self.select {
                None => Some("the PRG mode ($8000)"),
                Some(select) => (lacks(6) && (select & SWAPS_PRG == 0) == (address < 0xC000))
                    .then_some("PRG bank register 6"),
            },
            _ => None,
        }
    }

    pub fn interrupts_allowed(&self) -> Option<&'static str> {
        (self.board == Board::Mmc3 && !self.has_irq_state).then_some("the IRQ being off ($E000)")
    }

    /// `tables` says which of the two pattern tables the PPU fetches from.
    pub fn draw(&self, tables: [bool; 2]) -> Option<&'static str> {
        match self.board {
            Board::Cnrom => (self.banks == 0).then_some("the CHR bank"),
            Board::Mmc3 => {
                let swapped = self.select.is_some_and(|select| select & SWAPS_CHR != 0);
                let [wide, narrow] = [swapped, !swapped].map(|table| tables[usize::from(table)]);
                let needed = (u8::from(wide) * 0b11) | (u8::from(narrow) * 0b11_1100);
                (self.banks & needed != needed)
                    .then_some("a CHR bank register")
                    .or((!self.has_mirroring).then_some("the mirroring ($A000)"))
            }
            Board::Unrom | Board::Other => None,
        }
    }
}
