//! Reduces a frame's writes to what they leave behind in the sound chip. It makes no sound.

use crate::frame::{Cue, Frame, NO_SWEEP, NOISE, SAMPLE, STEADY, TRIANGLE, Voice, strike};

/// A register, counted from $4000, and its value.
pub(crate) type Write = (u8, u8);

pub(crate) const LEVEL: u8 = 0x11;
const RATE: u8 = 0x10;
const ENABLE: u8 = 0x15;
const FRAME_COUNTER: u8 = 0x17;
pub(crate) const SAMPLE_LOOPS: u8 = 0x40;

/// Half frames that a note lasts, by the top five bits of its last register.
const LENGTHS: [u8; 32] = [
    10, 254, 20, 2, 40, 4, 80, 6, 160, 8, 60, 10, 14, 12, 26, 14, 12, 16, 24, 18, 48, 20, 96, 22,
    192, 24, 72, 26, 16, 28, 32, 30,
];
/// NTSC cycles for each bit of a sample, by its rate. PAL's last as long, within 4%.
const BIT_CYCLES: [u32; 16] = [
    428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54,
];
const FOREVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Channel {
    /// As last written.
    registers: [u8; 4],
    /// Whether its length counter was loaded since the channel was last turned off.
    alive: bool,
    /// Which bytes of the period a sweep may have changed since they were written.
    swept: [bool; 2],
    /// The period after a sweep was clocked by hand.
    nudged: Option<u16>,
    /// Whether a counter may have run down since the last restart that was kept.
    stale: bool,
    /// Frames until the chip silences it.
    rings: u16,
    strikes: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Apu {
    channels: [Channel; 4],
    enabled: u8,
    five_step: bool,
    /// What this frame wrote to the frame counter, all ORed, with the lowest bit set.
    counter_writes: u8,
    /// The rate, level, address and length, as last written.
    sample: [u8; 4],
    /// Bits of the sample still to play, in 256ths.
    bits_left: u32,
    /// The output level, unless a sample has moved it.
    known_level: Option<u8>,
    cue: Cue,
    level: Option<u8>,
}

impl Apu {
    /// As a player leaves it before it calls `init`.
    pub fn new() -> Apu {
        Apu {
            channels: Default::default(),
            enabled: 0x0F,
            five_step: false,
            counter_writes: 0,
            sample: [0; 4],
            bits_left: 0,
            known_level: Some(0),
            cue: Cue::Nothing,
            level: None,
        }
    }

    /// What a read of $4015 gives.
    pub fn status(&self) -> u8 {
        let channels = self.channels.iter().enumerate();
        let running = channels.map(|(bit, it)| u8::from(it.alive && it.rings > 0) << bit);
        running.sum::<u8>() | u8::from(self.bits_left > 0) << SAMPLE
    }

    pub fn write(&mut self, (register, value): Write) {
        match register {
            0..RATE => {
                let channel = usize::from(register / 4);
                let enabled = self.enabled >> channel & 1 != 0;
                self.channels[channel].write(usize::from(register % 4), value, enabled);
            }
            RATE => {
                // Without its interrupt, which no NSF player delivers.
                let rate = value & 0x4F;
                if self.bits_left > 0 && rate != self.sample[0] {
                    self.cue = match self.cue {
                        Cue::Start(sample, _) => Cue::Start(sample, rate),
                        _ => Cue::Rate(rate),
                    };
                }
                self.sample[0] = rate;
            }
            LEVEL => {
                if self.known_level != Some(value & 0x7F) {
                    self.level = Some(value & 0x7F);
                }
                self.known_level = Some(value & 0x7F).filter(|_| self.bits_left == 0);
            }
            0x12 | 0x13 => self.sample[usize::from(register - RATE)] = value,
            ENABLE => self.enable(value),
            FRAME_COUNTER => {
                self.five_step = value & 0x80 != 0;
                self.counter_writes |= value | 1;
                if self.five_step {
                    self.channels[0].clock_sweep(1);
                    self.channels[1].clock_sweep(0);
                }
            }
            _ => {}
        }
    }

    fn enable(&mut self, bits: u8) {
        self.enabled = bits;
        for (bit, channel) in self.channels.iter_mut().enumerate() {
            channel.alive &= bits >> bit & 1 != 0;
        }
        match (bits >> SAMPLE & 1 != 0, self.bits_left > 0) {
            (false, true) => (self.bits_left, self.cue) = (0, Cue::Stop),
            (true, false) => {
                self.bits_left = (u32::from(self.sample[3]) * 16 + 1) * 8 * 256;
                self.known_level = None;
                // `end_frame` finds out which sample it is.
                let place = u16::from_le_bytes([self.sample[2], self.sample[3]]);
                self.cue = Cue::Start(place, self.sample[0]);
            }
            _ => {}
        }
    }

    /// Lets `cycles` pass. `name_sample` numbers the sample at an address and of a length.
    pub fn end_frame(&mut self, cycles: u32, name_sample: impl FnOnce(u16, usize) -> u16) -> Frame {
        let counter_writes = std::mem::take(&mut self.counter_writes);
        let mut heard = u8::from(self.bits_left > 0) << SAMPLE;
        let voices: [Voice; 4] = std::array::from_fn(|number| {
            let channel = &mut self.channels[number];
            let voice = channel.end_frame(number, counter_writes & 0x80 != 0);
            heard |= u8::from(channel.ring(voice, number)) << number;
            voice
        });
        let cue = match std::mem::take(&mut self.cue) {
            Cue::Start(place, rate) => {
                let [address, length] = place.to_le_bytes();
                let address = 0xC000 + u16::from(address) * 64;
                Cue::Start(name_sample(address, usize::from(length) * 16 + 1), rate)
            }
            other => other,
        };
        if self.sample[0] & SAMPLE_LOOPS == 0 {
            let played = cycles * 256 / BIT_CYCLES[usize::from(self.sample[0] & 15)];
            self.bits_left = self.bits_left.saturating_sub(played);
        }
        // A counter that is set again in every frame keeps the usual pace in either mode.
        let timed =
            (0..4).any(|number| voices[number].is_timed(number) && heard >> number & 1 != 0);
        Frame {
            voices,
            cue,
            level: self.level.take(),
            slow_clock: self.five_step && counter_writes == 0 && timed,
            heard,
        }
    }
}

impl Channel {
    fn period(&self) -> u16 {
        u16::from_le_bytes([self.registers[2], self.registers[3]])
    }

    fn sweeps(&self) -> bool {
        self.registers[1] & 0x80 != 0 && self.registers[1] & 7 != 0
    }

    fn write(&mut self, register: usize, value: u8, enabled: bool) {
        self.registers[register] = value;
        match register {
            1 => {
                self.strikes |= strike::SWEEP;
                if let Some(period) = self.nudged.take().filter(|_| !self.sweeps()) {
                    [self.registers[2], self.registers[3]] = period.to_le_bytes();
                }
            }
            2 | 3 => {
                self.strikes |= [strike::RETUNE, strike::RESTART][register - 2];
                self.swept[register - 2] = false;
                self.nudged = None;
                self.alive |= register == 3 && enabled;
            }
            _ => {}
        }
    }

    /// Trackers sweep for one clock to change the period's high byte without restarting the wave.
    /// A falling period loses `extra` more, which is 1 on the first pulse.
    fn clock_sweep(&mut self, extra: u16) {
        if self.sweeps() && self.registers[1] & 0x70 == 0 {
            let period = self.nudged.unwrap_or(self.period());
            let swept = swept(period & 0x7FF, self.registers[1], extra);
            self.nudged = swept.map(|swept| period & !0x7FF | swept);
        }
    }

    fn end_frame(&mut self, number: usize, clocked: bool) -> Voice {
        let mut voice = Voice {
            control: self.registers[0],
            sweep: NO_SWEEP,
            period: self.period(),
            strikes: std::mem::take(&mut self.strikes),
        };
        self.nudged = None;
        let mut muted = !self.alive;
        if number < TRIANGLE {
            let sweep = self.registers[1];
            if self.sweeps() {
                (self.swept, voice.sweep) = ([true; 2], sweep);
            } else if self.swept != [false; 2] {
                // Off, but the driver must not write a period that the chip has left behind.
                voice.sweep = sweep & 0x0F | 0x10;
            } else {
                // Even when off, a sweep mutes the notes that it would carry out of range.
                muted |= sweep & 8 == 0 && swept((voice.period & 0x7FF).max(8), sweep, 0).is_none();
            }
        }
        if voice.sweep == NO_SWEEP {
            voice.strikes &= strike::RESTART;
        } else if clocked && voice.strikes & strike::SWEEP != 0 {
            voice.strikes |= strike::CLOCK;
        }
        if muted {
            voice.control = match number {
                TRIANGLE => voice.control & 0x80,
                _ => voice.control & 0xC0 | STEADY,
            };
        }
        // Trackers restart these two in every frame, which does nothing to a steady note.
        self.stale |= voice.is_timed(number);
        let pointless = match number {
            TRIANGLE => !voice.is_timed(number),
            NOISE => !self.stale,
            _ => false,
        };
        if pointless {
            voice.strikes = 0;
        } else if voice.strikes & strike::RESTART != 0 {
            self.stale = voice.is_timed(number);
        }
        voice
    }

    /// Whether the voice is heard in this frame. The chip's own timing is reckoned to a frame or two.
    fn ring(&mut self, voice: Voice, number: usize) -> bool {
        if !voice.is_timed(number) && (!self.stale || number == TRIANGLE) {
            self.rings = FOREVER;
        } else if voice.strikes & strike::RESTART != 0 {
            self.rings = frames_until_silent(voice, number);
        }
        let heard = self.rings > 0
            && match number {
                TRIANGLE => voice.control & 0x7F != 0,
                _ => voice.control & 0x1F != 0x10,
            };
        if self.rings != FOREVER {
            self.rings = self.rings.saturating_sub(1);
        }
        heard
    }
}

/// The period after one step of a sweep, unless that is out of range, which mutes the channel.
fn swept(period: u16, sweep: u8, extra: u16) -> Option<u16> {
    let change = period >> (sweep & 7);
    let next = match sweep & 8 {
        0 => period + change,
        _ => period.saturating_sub(change + extra),
    };
    (period >= 8 && next <= 0x7FF).then_some(next)
}

fn frames_until_silent(voice: Voice, number: usize) -> u16 {
    let (control, mut quarters) = (u16::from(voice.control), u16::MAX);
    let halted = control & if number == TRIANGLE { 0x80 } else { 0x20 } != 0;
    if !halted {
        quarters = 2 * u16::from(LENGTHS[usize::from(voice.period >> 11)]);
        if number == TRIANGLE {
            quarters = quarters.min(control);
        } else if control & 0x10 == 0 {
            quarters = quarters.min(15 * (1 + (control & 15)));
        }
    }
    if voice.sweep & 0x80 != 0 {
        const MOST_STEPS: usize = 1000;
        let next = |&period: &u16| swept(period, voice.sweep, u16::from(number == 0));
        let periods = std::iter::successors(Some(voice.period & 0x7FF), next);
        let steps = periods.take(MOST_STEPS).count();
        if steps < MOST_STEPS {
            quarters = quarters.min(steps as u16 * 2 * u16::from((voice.sweep >> 4 & 7) + 1));
        }
    }
    match quarters {
        u16::MAX => FOREVER,
        _ => quarters / 4 + 2,
    }
}
