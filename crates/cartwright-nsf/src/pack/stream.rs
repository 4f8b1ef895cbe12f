//! Turns what changes in one channel into events.

use super::codes::{self, Event};
use super::tables::Tables;
use crate::frame::{Cue, Frame, SAMPLE, TRIANGLE, Track, Voice, strike};

const RATE_REGISTER: u8 = 0x10;
const FRAME_COUNTER_REGISTER: u8 = 0x17;
const LENGTH_BITS: u16 = 0xF800;

/// The registers that a stream looks after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Channel(usize),
    /// A pulse is split, as a volume envelope recurs under many pitches.
    Pitch(usize),
    Volume(usize),
    /// A channel of an effect, which is short, and so is written for speed.
    Effect(usize),
}

/// An event, with the frame in which it is first played.
pub(crate) type Timed = (Event, usize);

/// Whether a period is near enough to the last to be written as a bend of one byte.
pub(crate) fn bend(from: u16, to: u16) -> Option<u8> {
    let nibble = to.wrapping_sub(from).wrapping_add(8);
    (nibble < 16).then_some(nibble as u8)
}

pub(crate) struct Writer<'a> {
    track: &'a Track,
    tables: &'a Tables,
    role: Role,
    /// Whether the track changes a pulse's high byte without restarting its wave.
    glides: bool,
    /// Whether a restart on this channel does no more than restart a wave.
    steady: bool,
}

impl<'a> Writer<'a> {
    pub fn new(track: &'a Track, tables: &'a Tables, role: Role) -> Self {
        let (glides, steady) = match role {
            Role::Channel(channel) | Role::Pitch(channel) | Role::Effect(channel)
                if channel < TRIANGLE =>
            {
                let voices = || track.frames.iter().map(move |frame| frame.voices[channel]);
                let mut moves = voices().zip(voices().skip(1));
                let glides = moves.any(|(old, new)| {
                    old.high() != new.high() && new.strikes & strike::RESTART == 0
                });
                (glides, !voices().any(|voice| voice.is_timed(channel)))
            }
            _ => (false, false),
        };
        Writer {
            track,
            tables,
            role,
            glides,
            steady,
        }
    }

    /// What the voice's strikes start as.
    pub fn manner(&self) -> u8 {
        if self.glides { codes::STRIKE_GLIDES } else { 0 }
    }

    /// The events for these frames, which go on round the loop.
    pub fn write(&self, frames: std::ops::Range<usize>) -> Vec<Timed> {
        let mut written = Vec::new();
        let mut number = frames.start;
        while number < frames.end {
            let next = (number + 1..frames.end).find(|&later| !self.rests(later));
            let (mut event, next) = (self.changes(number), next.unwrap_or(frames.end));
            while number < next {
                let waited = event.wait(next - number);
                written.push((std::mem::take(&mut event), number));
                number += waited;
            }
        }
        written
    }

    /// Whether it has nothing to do in this frame.
    pub fn rests(&self, number: usize) -> bool {
        self.changes(number).is_empty()
    }

    /// Without a loop, the frames past the end have nothing new.
    fn frame(&self, number: usize) -> Frame {
        let frames = &self.track.frames;
        frames
            .get(number)
            .copied()
            .unwrap_or_else(|| match self.track.loop_start {
                Some(start) => frames[start + (number - start) % (frames.len() - start)],
                None => frames[frames.len() - 1].held(),
            })
    }

    fn changes(&self, number: usize) -> Event {
        let old = number
            .checked_sub(1)
            .map_or_else(Frame::silent, |it| self.frame(it));
        let (new, mut event) = (self.frame(number), Event::default());
        match self.role {
            Role::Channel(SAMPLE) | Role::Effect(SAMPLE) => self.sample(&old, &new, &mut event),
            Role::Volume(channel) => control(old.voices[channel], new.voices[channel], &mut event),
            Role::Channel(channel) | Role::Pitch(channel) | Role::Effect(channel) => {
                let (old, new) = (old.voices[channel], new.voices[channel]);
                self.strikes(old, new, number == 0, &mut event);
                let moved = old.period ^ new.period;
                if self.role == Role::Effect(channel)
                    && event.is_empty()
                    && old.control != new.control
                    && moved != 0
                    && moved & LENGTH_BITS == 0
                {
                    let [low, high] = new.period.to_le_bytes();
                    return Event::of(&[codes::VOICE + (high & 7), low, new.control]);
                }
                if self.role != Role::Pitch(channel) {
                    control(old, new, &mut event);
                }
                self.period(old.period, new.period, &mut event);
            }
        }
        event
    }

    fn strikes(&self, old: Voice, new: Voice, first: bool, event: &mut Event) {
        let mut strikes = new.strikes | if first { self.manner() } else { 0 };
        if old.sweep != new.sweep {
            event.push(&[codes::SWEEP, new.sweep]);
            strikes |= strike::SWEEP;
        }
        // The driver writes a high byte that has changed, unless it can glide there.
        let glided = self.glides && old.high().abs_diff(new.high()) == 1;
        if self.steady && old.high() != new.high() && !glided {
            strikes &= !strike::RESTART;
        }
        if strikes != 0 {
            event.push(&[codes::STRIKE, strikes]);
        }
    }

    fn period(&self, old: u16, new: u16, event: &mut Event) {
        let [low, high] = new.to_le_bytes();
        if old == new {
        } else if let Some(nibble) = bend(old, new) {
            event.push(&[codes::BEND | nibble]);
        } else if let Some(note) = self.tables.note(new) {
            event.push(&[codes::NOTE + note]);
        } else if let Ok(change) = i8::try_from(i32::from(new) - i32::from(old)) {
            event.push(&[codes::FAR_BEND, change as u8]);
        } else {
            if (old ^ new) & LENGTH_BITS != 0 {
                event.push(&[codes::HIGH, high]);
            }
            event.push(&[codes::PERIOD + (high & 7), low]);
        }
    }

    fn sample(&self, old: &Frame, new: &Frame, event: &mut Event) {
        if old.slow_clock != new.slow_clock {
            let mode = if new.slow_clock { 0xC0 } else { 0x40 };
            event.push(&[codes::POKE, FRAME_COUNTER_REGISTER, mode]);
        }
        let started = self.tables.sample(self.track, new);
        if let Some(level) = new
            .level
            .filter(|_| started.is_none() || !self.tables.holds_levels)
        {
            event.push(&[codes::LEVEL, level]);
        }
        match new.cue {
            Cue::Nothing => {}
            Cue::Rate(rate) => event.push(&[codes::POKE, RATE_REGISTER, rate]),
            Cue::Stop | Cue::Start(..) => event.push(&[codes::SAMPLE, started.unwrap_or(0)]),
        }
    }
}

fn control(old: Voice, new: Voice, event: &mut Event) {
    let (changed, control) = (old.control ^ new.control, new.control);
    if changed & 0x30 != 0 {
        return event.push(&[codes::CONTROL, control]);
    }
    if changed & 0xC0 != 0 {
        event.push(&[codes::DUTY + (control >> 6)]);
    }
    if changed & 0x0F != 0 {
        event.push(&[codes::VOLUME | control & 0x0F]);
    }
}
