//! A judge that shares nothing with the importer: it plays an NSF or a ROM on tetanes, gives the
//! writes to its sound channels, and reads back what those would play in each frame.

use cartwright_compile::Rom;
use cartwright_emu::{Console, Options, Region};
use cartwright_script::Buttons;
use tetanes_core::apu::Apu;
use tetanes_core::bus::Bus;
use tetanes_core::memory::Src;
use tetanes_core::prelude::*;

/// One of the four tone channels, while it can be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub period: u16,
    pub volume: u8,
    /// A pulse's duty, or the noise's mode.
    pub timbre: u8,
    /// Whether a pulse's wave started again in this frame, which clicks.
    pub restarted: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    pub tones: [Option<Tone>; 4],
    /// The bytes of the sample that is playing, its rate, and the frames since it started.
    pub sample: Option<(std::rc::Rc<[u8]>, u8, u32)>,
    /// The level last given to the sample channel.
    pub level: u8,
}

struct Chip {
    apu: Apu,
    sample_registers: [u8; 4],
    heard: Heard,
    sample_bits: f64,
    restarted: [bool; 2],
}

impl Chip {
    fn new() -> Chip {
        let mut chip = Chip {
            apu: Apu::new(NesRegion::Ntsc),
            sample_registers: [0; 4],
            heard: Heard::default(),
            sample_bits: 0.0,
            restarted: [false; 2],
        };
        (0x4000..0x4014).for_each(|register| chip.write(register, 0, |_| 0));
        chip.write(0x4015, 0x0F, |_| 0);
        chip.clock();
        chip
    }

    fn write(&mut self, register: u16, value: u8, peek: impl Fn(u16) -> u8) {
        let (apu, second) = (&mut self.apu, register & 4 != 0);
        let pulse = if second {
            &mut apu.pulse2
        } else {
            &mut apu.pulse1
        };
        match register {
            0x4000 | 0x4004 => {
                pulse.write_ctrl(value);
                pulse.length.write_ctrl(value & 0x20 != 0);
            }
            0x4001 | 0x4005 => pulse.write_sweep(value),
            0x4002 | 0x4006 => pulse.write_timer_lo(value),
            0x4003 | 0x4007 => {
                pulse.write_timer_hi(value);
                self.restarted[usize::from(second)] = true;
            }
            0x4008 => apu.triangle.write_linear_counter(value),
            0x400A => apu.triangle.write_timer_lo(value),
            0x400B => apu.triangle.write_timer_hi(value),
            0x400C => apu.noise.write_ctrl(value),
            0x400E => apu.noise.write_timer(value),
            0x400F => apu.noise.write_length(value),
            0x4010..=0x4013 => {
                self.sample_registers[usize::from(register & 3)] = value;
                apu.dmc.write_timer(self.sample_registers[0]);
            }
            0x4015 => self.enable(value, peek),
            0x4017 if value & 0x80 != 0 => self.clock(),
            _ => {}
        }
        let apu = &mut self.apu;
        apu.pulse1.length.reload();
        apu.pulse2.length.reload();
        apu.triangle.length.reload();
        apu.noise.length.reload();
    }

    fn enable(&mut self, bits: u8, peek: impl Fn(u16) -> u8) {
        self.apu.pulse1.set_enabled(bits & 1 != 0);
        self.apu.pulse2.set_enabled(bits & 2 != 0);
        self.apu.triangle.set_enabled(bits & 4 != 0);
        self.apu.noise.set_enabled(bits & 8 != 0);
        let [_, _, start, length] = self.sample_registers.map(u16::from);
        if bits & 0x10 == 0 {
            self.heard.sample = None;
        } else if self.heard.sample.is_none() {
            let addresses =
                (0..=length * 16).map(|at| (0xC000 + start * 64).wrapping_add(at) | 0x8000);
            self.heard.sample = Some((addresses.map(peek).collect(), 0, 0));
            self.sample_bits = f64::from(length * 16 + 1) * 8.0;
        }
    }

    fn clock(&mut self) {
        self.apu.pulse1.clock_half_frame();
        self.apu.pulse2.clock_half_frame();
        self.apu.triangle.clock_half_frame();
        self.apu.noise.clock_half_frame();
    }

    fn end_frame(&mut self) -> Heard {
        for _ in 0..2 {
            self.apu.pulse1.clock_quarter_frame();
            self.apu.pulse2.clock_quarter_frame();
            self.apu.triangle.clock_quarter_frame();
            self.apu.noise.clock_quarter_frame();
            self.clock();
        }
        let Apu {
            pulse1,
            pulse2,
            triangle,
            noise,
            dmc,
            ..
        } = &self.apu;
        let restarted = std::mem::take(&mut self.restarted);
        let tone = |period, volume, timbre, restarted| {
            (volume > 0).then_some(Tone {
                period,
                volume,
                timbre,
                restarted,
            })
        };
        let [first, second] =
            [(pulse1, restarted[0]), (pulse2, restarted[1])].map(|(it, restarted)| {
                tone(it.real_period, it.volume(), it.duty, restarted).filter(|_| !it.is_muted())
            });
        let runs = triangle.linear.counter > 0 && triangle.length.counter > 0;
        self.heard.tones = [
            first,
            second,
            tone(triangle.timer.period, runs.into(), 0, false),
            tone(
                noise.timer.period,
                noise.volume(),
                noise.shift_mode as u8,
                false,
            ),
        ];
        self.heard.level = self.sample_registers[1] & 0x7F;
        if let Some((_, rate, age)) = &mut self.heard.sample {
            (*rate, *age) = (self.sample_registers[0] & 0x4F, *age + 1);
        }
        let heard = self.heard.clone();
        if !dmc.loops {
            self.sample_bits -= Region::Ntsc.frame_cycles() / f64::from(dmc.timer.period + 1);
            self.heard.sample.take_if(|_| self.sample_bits <= 0.0);
        }
        heard
    }
}

/// The address and the value of the instruction that is next, if it is a store outside zero page.
fn store(bus: &Bus) -> Option<(u16, u8)> {
    let cpu = &bus.cpu;
    let (byte, word) = (bus.peek(cpu.pc + 1), bus.peek_word(cpu.pc + 1));
    Some(match bus.peek(cpu.pc) {
        0x8C => (word, cpu.y),
        0x8D => (word, cpu.acc),
        0x8E => (word, cpu.x),
        0x99 => (word.wrapping_add(cpu.y.into()), cpu.acc),
        0x9D => (word.wrapping_add(cpu.x.into()), cpu.acc),
        0x91 => (
            bus.peek_word(byte.into()).wrapping_add(cpu.y.into()),
            cpu.acc,
        ),
        _ => return None,
    })
}

/// The first frames of a track of an NSF, and the most cycles that one of them took.
pub fn play_nsf(file: &[u8], track: u8, region: Region, frames: usize) -> (Vec<Heard>, u32) {
    const RETURN: u16 = 0x4100;
    let [load, init, play] = [8, 10, 12].map(|at| u16::from_le_bytes([file[at], file[at + 1]]));
    let (banks, padding) = match <[u8; 8]>::try_from(&file[0x70..0x78]).unwrap() {
        [0, 0, 0, 0, 0, 0, 0, 0] => ([0, 1, 2, 3, 4, 5, 6, 7], load - 0x8000),
        banks => (banks, load & 0xFFF),
    };
    let mut rom = [&vec![0; padding.into()], &file[0x80..]].concat();
    rom.resize(256 << 12, 0);
    // A blank cartridge, into which the NSF's banks are copied as it asks for them.
    let mut cartridge = b"NES\x1a\x02\x01".to_vec();
    cartridge.resize(16 + 0xA000, 0);
    let config = Config::default()
        .with_ram_state(RamState::AllZeros)
        .with_sram_dir(None);
    let mut deck = ControlDeck::with_config(config.with_headless_mode(HeadlessMode::all()));
    deck.load_rom("nsf", &mut &cartridge[..]).map(drop).unwrap();
    let map = |deck: &mut ControlDeck, slot: usize, bank: u8| {
        let memory = deck.bus_mut().memory.region_mut(Src::PrgRom);
        memory[slot << 12..][..1 << 12].copy_from_slice(&rom[usize::from(bank) << 12..][..1 << 12]);
    };
    banks
        .into_iter()
        .enumerate()
        .for_each(|(slot, bank)| map(&mut deck, slot, bank));
    let cpu = &mut deck.bus_mut().cpu;
    (cpu.acc, cpu.x) = (track - 1, (region == Region::Pal).into());

    let (mut chip, mut heard, mut worst) = (Chip::new(), Vec::new(), 0);
    for (call, routine) in [init].into_iter().chain(vec![play; frames]).enumerate() {
        deck.wram_mut()[0x1FE..0x200].copy_from_slice(&(RETURN - 1).to_le_bytes());
        let cpu = &mut deck.bus_mut().cpu;
        (cpu.pc, cpu.sp) = (routine, 0xFD);
        let (start, mut cycles) = (cpu.cycle, 0);
        while deck.bus().cpu.pc != RETURN {
            match store(deck.bus()) {
                Some((address @ 0x4000..0x4018, value)) => {
                    chip.write(address, value, |at| deck.bus().peek(at))
                }
                Some((address @ 0x5FF8..0x6000, bank)) => {
                    map(&mut deck, usize::from(address & 7), bank)
                }
                _ => {}
            }
            deck.clock_instr().unwrap();
            cycles = deck.bus().cpu.cycle.wrapping_sub(start);
            assert!(cycles < 10_000_000, "the NSF hangs");
        }
        deck.bus_mut().clock_sync();
        if call > 0 {
            heard.push(chip.end_frame());
            worst = worst.max(cycles);
        }
    }
    (heard, worst)
}

/// The video frames from power-on until so many ticks have passed.
pub fn play_rom(rom: &Rom, region: Region, ticks: usize) -> Vec<Heard> {
    let mut console =
        Console::boot_with(rom, &Options::default().region(region).ram_seed(7)).unwrap();
    let program = &rom.bytes()[16..][..usize::from(rom.bytes()[4]) * 0x4000];
    let fixed = |address: u16| program[program.len() - (0x1_0000 - usize::from(address))];
    let (mut chip, mut heard) = (Chip::new(), Vec::new());
    for _ in 0..ticks {
        console.step([Buttons::default(); 2]).unwrap();
        for write in console.apu_writes() {
            heard.extend((heard.len() as u64..write.video_frame).map(|_| chip.end_frame()));
            chip.write(write.address, write.value, fixed);
        }
    }
    heard.extend((heard.len() as u64..=console.video_frames()).map(|_| chip.end_frame()));
    heard
}

/// Without the silence before the first sound.
pub fn trimmed(frames: &[Heard]) -> &[Heard] {
    let is_heard = |frame: &Heard| frame.tones != [None; 4] || frame.sample.is_some();
    &frames[frames.iter().position(is_heard).expect("nothing was heard")..]
}

/// The first frame in which two performances differ, each counted from its first sound.
pub fn difference(played: &[Heard], wanted: &[Heard]) -> Option<String> {
    let (played, wanted) = (trimmed(played), trimmed(wanted));
    assert!(played.len() >= wanted.len(), "too few frames were played");
    let frame = played.iter().zip(wanted).position(|(a, b)| a != b)?;
    let count = played.iter().zip(wanted).filter(|(a, b)| a != b).count();
    let show = |heard: &Heard| {
        let sample = heard
            .sample
            .as_ref()
            .map(|(bytes, rate, age)| (bytes.len(), bytes[0], rate, age));
        format!(
            "{:?}, sample {sample:?}, level {}",
            heard.tones, heard.level
        )
    };
    let (played, wanted) = (show(&played[frame]), show(&wanted[frame]));
    Some(format!(
        "{count} frames differ, first {frame}:\n  played {played}\n  wanted {wanted}"
    ))
}
