//! The embedded emulator, run one checked and metered instruction at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cartwright_script::Buttons;
use tetanes_core::bus::Bus;
use tetanes_core::control_deck::Error as DeckError;
use tetanes_core::debug::FrameKind;
use tetanes_core::input::JoypadBtnState;
use tetanes_core::memory::Src;
use tetanes_core::prelude::*;

use super::checker::Checker;
use super::decode::{Decoded, Effect, decode};
use super::mapper::Mapper;
use super::{ApuWrite, Instruction};
use crate::cartridge::{Header, Protocol};
use crate::{Console, Error, Fault, Options, Picture, Region, Result};

/// A loop of at most this many instructions that changes nothing counts as idle.
const MAX_SPIN_LENGTH: usize = 5;
const LAST_VISIBLE_LINE: u16 = 239;
const LAST_VISIBLE_DOT: u16 = 256;

#[derive(Clone)]
pub(super) struct Machine {
    pub deck: ControlDeck,
    pub checker: Checker,
    header: Header,
    pub region: Region,
    pub skips_idle: bool,
    /// The video frames that a tick may take.
    pub patience: u64,
    /// Totals since power-on.
    pub cycles: u64,
    pub idle_cycles: u64,
    pub video_frames: u64,
    /// Only NMIs count.
    pub interrupts: u64,
    pub apu_writes: Vec<ApuWrite>,
    /// The registers and the time before each of the last few instructions.
    recent: Vec<(u64, u64)>,
    spinning: bool,
}

impl Machine {
    pub fn new(bytes: &[u8], options: &Options, protocol: Option<Protocol>) -> Result<Machine> {
        let header = Header::parse(bytes)?;
        let mut headless = HeadlessMode::empty();
        headless.set(HeadlessMode::NO_AUDIO, !options.audio);
        headless.set(HeadlessMode::NO_VIDEO, protocol.is_some());
        let config = Config::default()
            .with_region(match options.region {
                Region::Ntsc => NesRegion::Ntsc,
                Region::Pal => NesRegion::Pal,
            })
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_headless_mode(headless)
            .with_sram_dir(None);
        let mut deck = ControlDeck::with_config(config);
        // The emulator trusts some sizes in the header that a damaged one can get wrong.
        let loaded = catch_unwind(AssertUnwindSafe(|| deck.load_rom("rom", &mut &bytes[..])));
        let refusal = match loaded {
            Ok(Ok(_)) => None,
            Ok(Err(DeckError::UnimplementedMapper(_))) => Some(format!(
                "the ROM uses mapper {}, which the embedded emulator does not support",
                header.mapper
            )),
            Ok(Err(error)) => Some(format!("the ROM is damaged or unsupported: {error}")),
            Err(_) => Some("the ROM is damaged: its header does not fit its mapper".into()),
        };
        if let Some(refusal) = refusal {
            return Err(Error::Invalid(refusal));
        }
        // Until it is told a rate, tetanes resamples as if the clock were NTSC's.
        deck.set_sample_rate(Console::SAMPLE_RATE as f32);
        options.fill_ram(deck.wram_mut());
        let bus = deck.bus_mut();
        if header.has_chr_ram {
            options.fill_ram(bus.memory.region_mut(Src::Chr));
        }
        options.fill_ram(bus.memory.region_mut(Src::PrgRam));
        options.fill_battery(match header.has_battery {
            true => bus.memory.region_mut(Src::PrgRam),
            false => &mut [],
        })?;
        let mapper = Mapper::new(header, bus, protocol.is_some());
        mapper.scramble(options, bus);
        let stack = protocol.map(|protocol| protocol.stack);
        Ok(Machine {
            deck,
            checker: Checker::new(options, header.has_bus_conflicts(), mapper, stack),
            header,
            region: options.region,
            patience: options.patience.unwrap_or(super::PATIENCE),
            skips_idle: protocol.is_some() && !options.audio && !options.run_idle,
            cycles: 0,
            idle_cycles: 0,
            video_frames: 0,
            interrupts: 0,
            apu_writes: Vec::new(),
            recent: Vec::new(),
            spinning: false,
        })
    }

    pub fn pc(&self) -> u16 {
        self.deck.bus().cpu.pc
    }

    pub fn scanline(&self) -> u16 {
        self.deck.bus().ppu.scanline
    }

    pub fn ram(&self) -> &[u8] {
        self.deck.wram()
    }

    pub fn set_pads(&mut self, pads: [Buttons; 2]) {
        for (player, pad) in [Player::One, Player::Two].into_iter().zip(pads) {
            let bits = pad.bits().reverse_bits().into();
            self.deck.joypad_mut(player).buttons = JoypadBtnState::from_bits_truncate(bits);
        }
    }

    pub fn battery(&self) -> Option<&[u8]> {
        let memory = &self.deck.bus().memory;
        (self.header.has_battery).then(|| memory.region_ref(Src::PrgRam))
    }

    /// Takes the place of `old`, whose power has been cut, so that its totals go on.
    pub fn succeed(&mut self, old: &mut Machine) {
        (self.video_frames, self.apu_writes) =
            (old.video_frames, std::mem::take(&mut old.apu_writes));
        self.checker.lowest_push = old.checker.lowest_push;
    }

    pub fn reset(&mut self) {
        let mapper = self.deck.bus().mapper.clone();
        self.deck.reset(ResetKind::Soft);
        // The reset button does not reach a cartridge, though tetanes clears some mappers.
        if self.checker.mapper.is_watched() {
            self.deck.bus_mut().mapper = mapper;
            self.deck.bus_mut().rebuild_mapper_state();
        }
        self.checker.reset();
        self.recent.clear();
    }

    pub fn picture(&self) -> Picture {
        Picture::new(
            self.deck
                .frame_buffer_raw()
                .iter()
                .map(|&dot| dot as u8 & 0x3F)
                .collect(),
        )
    }

    /// Runs until the PPU has drawn its last visible line.
    pub fn finish_frame(&mut self, hook: &mut Hook) -> Result<()> {
        let frame = self.video_frames;
        while self.video_frames == frame {
            self.step(hook)?;
        }
        Ok(())
    }

    /// Runs one instruction, with any DMA before it and any interrupt entry after it.
    pub fn step(&mut self, hook: &mut Hook) -> Result<()> {
        self.detect_spin();
        let bus = self.deck.bus();
        let next = decode(bus);
        let (start, line, x, y) = (bus.cpu.cycle, bus.ppu.scanline, bus.cpu.x, bus.cpu.y);
        let rom_offset = hook.as_ref().and_then(|_| rom_offset(bus, next.pc));
        self.checker.instruction(&next, bus, self.cycles);
        self.report_fault(&next)?;
        if next.jams || self.deck.clock_instr().is_err() {
            let Decoded { pc, opcode, .. } = next;
            return Err(Error::Hang(format!(
                "opcode ${opcode:02X} at ${pc:04X} jams the CPU"
            )));
        }

        self.mend_sprite_edges();

        let bus = self.deck.bus();
        let cycles = bus.cpu.cycle.wrapping_sub(start);
        let interrupted = bus.interrupt_taken.is_some();
        let is_nmi = matches!(bus.interrupt_taken, Some(FrameKind::Nmi));
        let frame_ended = line <= LAST_VISIBLE_LINE && bus.ppu.scanline > LAST_VISIBLE_LINE;
        self.cycles += u64::from(cycles);
        if interrupted || next.writes() || bus.cpu.sp != next.sp {
            self.recent.clear();
            self.spinning &= interrupted;
        }
        if let Some(hook) = hook {
            let Decoded { pc, opcode, .. } = next;
            let (idle, ram) = (self.spinning, self.deck.wram());
            hook(&Instruction {
                pc,
                opcode,
                x,
                y,
                cycles,
                scanline: line,
                idle,
                interrupted,
                address: match next.effect {
                    Effect::Read(at) | Effect::Write(at, _) | Effect::Modify(at) => Some(at),
                    _ => None,
                },
                ram,
                rom_offset,
                battery: self.battery().unwrap_or_default(),
            });
        }
        if let Effect::Write(address @ (0x4000..=0x4013 | 0x4015 | 0x4017), value) = next.effect {
            self.apu_writes.push(ApuWrite {
                video_frame: self.video_frames,
                address,
                value,
            });
        }
        if interrupted {
            self.checker.push(bus.cpu.sp.wrapping_add(3), 3);
            self.deck.clear_interrupt();
            self.interrupts += u64::from(is_nmi);
            self.spinning = false;
            self.report_fault(&next)?;
        }
        if frame_ended {
            self.video_frames += 1;
            self.deck.bus_mut().clock_sync();
        }
        Ok(())
    }

    /// tetanes 0.17 has two faults at the picture's edges that consoles and other emulators lack.
    fn mend_sprite_edges(&mut self) {
        let ppu = &mut self.deck.bus_mut().ppu;
        // It would draw the sprites that it found for line 240 on line 0.
        if ppu.is_prerender_scanline {
            ppu.spr_count = 0;
        }
        // It would draw none at x = 255, whose entry in its table of the sprites over each dot it
        // never fills. It checks each one's span, so naming them all is safe.
        if ppu.cycle < LAST_VISIBLE_DOT {
            let sprites = (1u16 << ppu.spr_count.min(8)) - 1;
            ppu.spr_cover[usize::from(LAST_VISIBLE_DOT)] = sprites as u8;
        }
    }

    fn report_fault(&mut self, at: &Decoded) -> Result<()> {
        match self.checker.failure.take() {
            None => Ok(()),
            Some((check, message)) => Err(Error::Fault(Fault {
                check,
                pc: at.pc,
                video_frame: self.video_frames,
                message,
            })),
        }
    }

    /// Counts the time since the CPU last had these registers, with no write between, as idle.
    fn detect_spin(&mut self) {
        let cpu = &self.deck.bus().cpu;
        let [low, high] = cpu.pc.to_le_bytes();
        let registers = u64::from_le_bytes([
            low,
            high,
            cpu.acc,
            cpu.x,
            cpu.y,
            cpu.sp,
            cpu.status.bits(),
            0,
        ]);
        if let Some(&(_, since)) = self.recent.iter().find(|(seen, _)| *seen == registers) {
            // Whether a loop that polls the PPU sees a vblank depends on its exact phase.
            // A sample plays on meanwhile, and takes cycles from the CPU.
            let (ppu, sample) = (&self.deck.bus().ppu, &self.deck.bus().apu.dmc);
            if self.skips_idle && ppu.ctrl_nmi_enabled && sample.bytes_remaining == 0 {
                self.skip_to_vblank();
            }
            self.idle_cycles += self.cycles - since;
            self.spinning = true;
            self.recent.clear();
        } else if self.recent.len() == MAX_SPIN_LENGTH {
            self.recent.remove(0);
            self.spinning = false;
        }
        self.recent.push((registers, self.cycles));
    }

    /// A built game uses no sprite 0 and no IRQ, so only vblank can end its spin, and the lines
    /// before that need no emulating. They go in groups that last an even number of CPU cycles,
    /// which keeps the length of sprite DMA as it would have been.
    fn skip_to_vblank(&mut self) {
        let (lines, cycles) = match self.region {
            Region::Ntsc => (6, 682),
            Region::Pal => (32, 3410),
        };
        let groups = LAST_VISIBLE_LINE.saturating_sub(self.scanline()) / lines;
        self.deck.bus_mut().ppu.scanline += groups * lines;
        self.cycles += u64::from(groups) * cycles;
    }
}

/// Where in PRG ROM the CPU finds an address, with the banks as they are.
fn rom_offset(bus: &Bus, address: u16) -> Option<u32> {
    let (memory, rom) = (&bus.memory, bus.memory.region_ref(Src::PrgRom));
    // The last byte of ROM is at $FFFF on every board that a game is built for.
    let from_end = memory
        .prg_offset(0xFFFF)?
        .checked_sub(memory.prg_offset(address)?)?;
    let offset = (rom.len() - 1).checked_sub(from_end)?;
    (address >= 0x8000).then_some(offset as u32)
}

pub(super) type Hook<'a> = Option<&'a mut dyn FnMut(&Instruction)>;
