//! An NSF player's computer: a 6502, its memory, and a log of what it tells the sound chip.

use mos6502::cpu::{CPU, WaitState};
use mos6502::instruction::Instruction;
use mos6502::memory::Bus;
use mos6502::registers::{Registers, StackPointer};

use crate::apu::{Apu, Write};
use crate::drift::Reads;
use crate::processor::Nes;
use crate::{Nsf, Refusal};

pub(crate) const CYCLES_PER_SECOND: u64 = 1_789_773;
const RAM_BYTES: usize = 0x800;
/// The console's RAM, then the 8 KB at $6000.
pub(crate) const MEMORY_BYTES: usize = RAM_BYTES + 0x2000;
/// Where a routine returns to: an address at which no NSF has code.
const PLAYER: u16 = 0x4100;
/// Drivers look a little past their last table, and a sample's last byte is often left out.
pub(crate) const HARMLESS_OVERRUN: usize = 32;

pub(crate) struct Memory<'a> {
    nsf: &'a Nsf,
    pub ram: Box<[u8; MEMORY_BYTES]>,
    /// How much of `ram` may have been written.
    pub ram_in_use: usize,
    pub banks: [u8; 8],
    pub apu: Apu,
    pub writes: Vec<Write>,
    /// Whether the program has asked the sound chip anything, which makes that a part of its state.
    pub reads_apu: bool,
    /// For each byte of the ROM.
    pub reads: Vec<Reads>,
    /// The frame being played, from 1, or 0 while an instruction is being fetched.
    reading_in: u16,
    /// The first read from well past the file's end.
    overrun: Option<u16>,
}

impl Bus for Memory<'_> {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            0x8000.. => {
                let offset = Nsf::offset(&self.banks, address);
                if self.reading_in != 0
                    && let Some(reads) = self.reads.get_mut(offset)
                {
                    reads.note(self.reading_in);
                }
                self.nsf.rom.get(offset).copied().unwrap_or_else(|| {
                    if offset >= self.nsf.rom.len() + HARMLESS_OVERRUN {
                        self.overrun.get_or_insert(address);
                    }
                    0
                })
            }
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES],
            0x6000.. => self.ram[usize::from(address) - 0x6000 + RAM_BYTES],
            0x4015 => {
                self.reads_apu = true;
                self.apu.status()
            }
            _ => 0,
        }
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES] = value,
            0x4000..=0x4017 => {
                self.apu.write((address as u8, value));
                self.writes.push((address as u8, value));
            }
            0x5FF8..0x6000 if self.nsf.switches_banks => {
                self.banks[usize::from(address & 7)] = value;
            }
            0x6000..0x8000 => {
                self.ram[usize::from(address) - 0x6000 + RAM_BYTES] = value;
                self.ram_in_use = MEMORY_BYTES;
            }
            _ => {}
        }
    }
}

pub(crate) struct Machine<'a> {
    cpu: CPU<Memory<'a>, Nes>,
    /// From 1. `init` counts as a part of the first.
    frame: u16,
}

impl<'a> Machine<'a> {
    /// Sets a track up. They are numbered from 1.
    pub fn start(nsf: &'a Nsf, track: usize) -> Result<Self, Refusal> {
        if !(1..=nsf.tracks).contains(&track) {
            let has = match nsf.tracks {
                1 => "only track 1".to_owned(),
                last => format!("tracks 1 to {last}"),
            };
            return Err(Refusal::new(
                format!("does not exist: the file has {has}"),
                "tracks are counted from 1, as players show them",
            ));
        }
        let memory = Memory {
            nsf,
            ram: Box::new([0; MEMORY_BYTES]),
            ram_in_use: RAM_BYTES,
            banks: nsf.first_banks,
            apu: Apu::new(),
            writes: Vec::new(),
            reads_apu: false,
            reads: vec![Reads::default(); nsf.rom.len()],
            reading_in: 0,
            overrun: None,
        };
        let mut machine = Machine {
            cpu: CPU::new(memory, Nes),
            frame: 1,
        };
        let arguments = [(track - 1) as u8, nsf.pal.into()];
        machine.call("init", nsf.init, arguments, 5)?;
        Ok(machine)
    }

    pub fn play(&mut self) -> Result<(), Refusal> {
        self.call("play", self.cpu.memory.nsf.play, [0, 0], 1)?;
        self.frame += 1;
        Ok(())
    }

    pub fn memory(&mut self) -> &mut Memory<'a> {
        &mut self.cpu.memory
    }

    pub fn cycles(&self) -> u64 {
        self.cpu.cycles
    }

    /// Runs a routine, with A and X as given, for at most so many seconds of a console's time.
    fn call(&mut self, name: &str, at: u16, [a, x]: [u8; 2], seconds: u64) -> Result<(), Refusal> {
        let cpu = &mut self.cpu;
        cpu.registers = Registers::new();
        (cpu.registers.accumulator, cpu.registers.index_x) = (a, x);
        cpu.registers.program_counter = at;
        cpu.registers.stack_pointer = StackPointer(0xFD);
        cpu.memory.set_word(0x1FE, PLAYER - 1);
        let deadline = cpu.cycles + seconds * CYCLES_PER_SECOND;
        let crash = loop {
            let at = cpu.registers.program_counter;
            if at == PLAYER {
                break None;
            }
            cpu.memory.reading_in = 0;
            let instruction = cpu.fetch_next_and_decode();
            cpu.memory.reading_in = self.frame;
            match instruction {
                None | Some((Instruction::BRK, ..)) => break Some(at),
                Some(instruction) => cpu.execute_instruction(instruction),
            }
            if cpu.wait_state() != WaitState::Running {
                break Some(at);
            }
            if cpu.cycles > deadline && cpu.memory.overrun.is_none() {
                return Err(Refusal::new(
                    format!(
                        "has a routine that never returns: `{name}` is at ${at:04X} after {seconds} s"
                    ),
                    "an NSF that keeps the processor to itself, as for PCM, cannot share it with a game",
                ));
            } else if cpu.cycles > deadline {
                break None;
            }
        };
        match (cpu.memory.overrun, crash) {
            (Some(address), _) => Err(Refusal::damaged(format_args!(
                "`{name}` reads ${address:04X}, past the end of the file, which may be cut short"
            ))),
            (None, Some(at)) => Err(Refusal::damaged(format_args!(
                "`{name}` crashes at ${at:04X}"
            ))),
            (None, None) => Ok(()),
        }
    }
}
