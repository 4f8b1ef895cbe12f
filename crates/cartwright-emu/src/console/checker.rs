//! The hardware checker: mistakes that emulators forgive and consoles do not.

mod sample_reads;

use std::fmt;

use tetanes_core::bus::Bus;
use tetanes_core::cpu::Status;

use super::decode::{Decoded, Effect};
use super::mapper::Mapper;
use crate::{Check, Options, Region};
use sample_reads::SampleReads;

const RAM_SIZE: usize = 0x800;
/// Between a line's last pixel and the fetch of the next line's first tiles.
const SPLIT_DOTS: std::ops::Range<u32> = 256..320;
const DOTS_PER_LINE: u32 = 341;
const VISIBLE_LINES: u16 = 240;
/// The PPU ignores most of its registers for this many cycles after power-on.
const WARM_UP_CYCLES: u64 = 29_658;
/// The store to $4014 and the copy.
const DMA_CYCLES: u32 = 4 + 514;
/// Sprite memory takes writes until this line: the pre-render line on NTSC, and on PAL the
/// earliest at which the PPU may start refreshing it.
const DMA_DEADLINE: u32 = 261;

#[derive(Clone)]
pub(super) struct Checker {
    allowed: Vec<Check>,
    region: Region,
    bus_conflicts: bool,
    pub mapper: Mapper,
    /// The lowest and highest address of a built game's stack. Such a game is also held to having
    /// no raster effects but clean splits of the scroll, which a plain ROM may use.
    stack: Option<(u16, u16)>,
    written: Box<[bool; RAM_SIZE]>,
    sample_reads: SampleReads,
    pub lowest_push: u16,
    /// The first failure that the console has not yet reported.
    pub failure: Option<(Check, String)>,
}

impl Checker {
    pub fn new(
        options: &Options,
        bus_conflicts: bool,
        mapper: Mapper,
        stack: Option<(u16, u16)>,
    ) -> Checker {
        Checker {
            allowed: options.allowed.clone(),
            region: options.region,
            bus_conflicts,
            mapper,
            stack,
            written: Box::new([false; RAM_SIZE]),
            sample_reads: SampleReads::new(stack.is_some()),
            lowest_push: 0x200,
            failure: None,
        }
    }

    /// A built game must not depend on what RAM or the mapper held before the reset button.
    pub fn reset(&mut self) {
        self.sample_reads = SampleReads::new(self.stack.is_some());
        if self.stack.is_some() {
            self.written.fill(false);
            self.mapper.forget();
        }
    }

    /// Judges the instruction that is about to run, `cycle` cycles after power-on.
    pub fn instruction(&mut self, next: &Decoded, bus: &Bus, cycle: u64) {
        if !next.official {
            self.fail(
                Check::UnofficialOpcode,
                format_args!("opcode ${:02X}", next.opcode),
            );
        }
        if self.mapper.is_watched() {
            self.watch_mapper(next, bus);
        }
        if let Some(problem) = self.sample_reads.watch(next, bus, cycle) {
            self.fail(Check::SampleConflict, format_args!("{problem}"));
        }
        self.read(next.pc);
        if let Some([low, high]) = next.pointer {
            self.read(low);
            self.read(high);
        }
        match next.effect {
            Effect::None => {}
            Effect::Read(address) => self.read(address),
            Effect::Write(address, value) => self.write(address, value, bus, cycle),
            Effect::Modify(address) => {
                self.read(address);
                // Whatever the new value is, it is not the old one.
                self.write(address, !bus.peek(address), bus, cycle);
            }
            Effect::Push(count) => self.push(next.sp, count),
            Effect::Pull(count) => self.pull(next.sp, count),
        }
    }

    fn watch_mapper(&mut self, next: &Decoded, bus: &Bus) {
        let (mapper, ppu) = (&mut self.mapper, &bus.ppu);
        let mut unset = mapper.read(next.pc).or(match next.effect {
            Effect::Read(address) => mapper.read(address),
            Effect::Write(address, value) => mapper.write(address, value),
            Effect::Modify(address) => mapper.write(address, bus.peek(address)),
            Effect::None | Effect::Push(_) | Effect::Pull(_) => None,
        });
        if !bus.cpu.status.contains(Status::I) {
            unset = unset.or(mapper.interrupts_allowed());
        }
        if ppu.mask_rendering_enabled && ppu.scanline < VISIBLE_LINES {
            let tables = [0, 0x1000].map(|table| {
                [ppu.ctrl_bg_select, ppu.ctrl_spr_select].contains(&table)
                    || ppu.ctrl_spr_height > 8
            });
            unset = unset.or(mapper.draw(tables));
        }
        if let Some(what) = unset {
            let problem = format_args!("it relies on {what}, which it has not set");
            self.fail(Check::MapperState, problem);
        }
    }

    pub fn push(&mut self, sp: u8, count: u8) {
        for offset in 0..count {
            let address = 0x100 + u16::from(sp.wrapping_sub(offset));
            self.written[usize::from(address)] = true;
            self.lowest_push = self.lowest_push.min(address);
            if self.stack.is_none() && address == 0x100 {
                self.fail(
                    Check::StackOverflow,
                    format_args!("the stack ran out at $0100"),
                );
            }
            self.within_stack("push to", address);
        }
    }

    fn pull(&mut self, sp: u8, count: u8) {
        for offset in 1..=count {
            let address = 0x100 + u16::from(sp.wrapping_add(offset));
            self.within_stack("pull from", address);
            self.read(address);
        }
    }

    fn within_stack(&mut self, access: &str, address: u16) {
        if let Some((bottom, top)) = self
            .stack
            .filter(|&(low, high)| !(low..=high).contains(&address))
        {
            let stack = format!("the stack is ${bottom:04X} to ${top:04X}");
            self.fail(
                Check::StackOverflow,
                format_args!("{access} ${address:04X}; {stack}"),
            );
        }
    }

    fn read(&mut self, address: u16) {
        if address < 0x2000 && !self.written[usize::from(address) % RAM_SIZE] {
            let problem = format_args!("read of ${address:04X}, which nothing has written");
            self.fail(Check::UnwrittenRam, problem);
        }
    }

    fn write(&mut self, address: u16, value: u8, bus: &Bus, cycle: u64) {
        match address {
            0..0x2000 => self.written[usize::from(address) % RAM_SIZE] = true,
            0x2000..0x4000 => self.write_ppu(address & 0x2007, value, bus, cycle),
            0x4014 => self.start_dma(value, bus),
            0x8000.. if self.bus_conflicts && bus.peek(address) != value => {
                let held = bus.peek(address);
                let problem = format_args!(
                    "write of ${value:02X} to ${address:04X}, which holds ${held:02X}"
                );
                self.fail(Check::BusConflict, problem);
            }
            _ => {}
        }
    }

    fn write_ppu(&mut self, register: u16, value: u8, bus: &Bus, cycle: u64) {
        let ppu = &bus.ppu;
        // A store takes 4 cycles, and writes in its last.
        let (mut line, dot) = (ppu.scanline, u32::from(ppu.cycle) + 12);
        if dot >= DOTS_PER_LINE {
            line = (line + 1) % (ppu.prerender_scanline + 1);
        }
        let visible = line < VISIBLE_LINES;
        let drawing = ppu.mask_rendering_enabled && (visible || line == ppu.prerender_scanline);
        let is_game = self.stack.is_some();
        let misplaced = match register {
            0x2001 => is_game && visible && ppu.mask_rendering_enabled != (value & 0x18 != 0),
            0x2003 | 0x2004 | 0x2007 => drawing,
            0x2005 | 0x2006 if visible && self.mapper.counts_lines() => {
                // The first write to $2005 and the second to $2006 act at once.
                let is_deferred = (register == 0x2005) == ppu.scroll.write_latch;
                is_game && drawing && !is_deferred && !SPLIT_DOTS.contains(&dot)
            }
            _ => is_game && drawing,
        };
        if misplaced {
            let problem =
                format_args!("write to ${register:04X} on scanline {line}, outside vblank");
            self.fail(Check::PpuWrite, problem);
        }
        // Start-up code clears registers that are clear already, and loses nothing.
        let ignored = matches!(register, 0x2000 | 0x2001 | 0x2005 | 0x2006) && value != 0;
        if ignored && cycle < WARM_UP_CYCLES {
            let problem = format_args!("write to ${register:04X} before the PPU has warmed up");
            self.fail(Check::PpuWrite, problem);
        }
    }

    fn start_dma(&mut self, page: u8, bus: &Bus) {
        let ppu = &bus.ppu;
        let line = ppu.scanline;
        let dots = match self.region {
            Region::Ntsc => DMA_CYCLES * 3,
            Region::Pal => DMA_CYCLES * 16 / 5,
        };
        let end = u32::from(line) * DOTS_PER_LINE + u32::from(ppu.cycle) + dots;
        let in_time = line >= VISIBLE_LINES && end <= DMA_DEADLINE * DOTS_PER_LINE;
        if ppu.mask_rendering_enabled && !in_time {
            let problem =
                format_args!("sprite DMA starts on scanline {line}, too late to end in vblank");
            self.fail(Check::LateDma, problem);
        }
        (0..=255).for_each(|low| self.read(u16::from_le_bytes([low, page])));
    }

    #[cold]
    fn fail(&mut self, check: Check, problem: fmt::Arguments) {
        if self.failure.is_none() && !self.allowed.contains(&check) {
            self.failure = Some((check, problem.to_string()));
        }
    }
}
