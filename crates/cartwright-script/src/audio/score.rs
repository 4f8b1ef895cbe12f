//! Songs and effects with all names and patterns resolved, for the compiler. Not a stable API.

use std::ops::RangeInclusive;

/// Time in a song is counted in these parts of a quarter note.
pub const QUARTER_NOTE: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Pulse1,
    Pulse2,
    Triangle,
    Noise,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::Pulse1, Self::Pulse2, Self::Triangle, Self::Noise];

    pub fn name(self) -> &'static str {
        ["pulse1", "pulse2", "triangle", "noise"][self as usize]
    }

    /// MIDI note numbers that the 11-bit timer reaches, or the 16 noise pitches.
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Pulse1 | Self::Pulse2 => 33..=119,
            Self::Triangle => 21..=107,
            Self::Noise => 0..=15,
        }
    }
}

/// A sixtieth of a second of one channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub volume: u8,
    /// The top two bits of a pulse's duty register or of the noise period register.
    pub tone: u8,
    /// Relative to the note in an envelope, absolute in an effect.
    pub pitch: i32,
    /// Added to the timer period.
    pub detune: i8,
}

impl Frame {
    pub const SILENT: Self = Self {
        volume: 0,
        tone: 0,
        pitch: 0,
        detune: 0,
    };
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Envelope {
    pub attack: Vec<Frame>,
    /// Repeats after the attack. Either one frame, or several that are all audible.
    pub sustain: Vec<Frame>,
}

impl Envelope {
    pub fn frames(&self) -> impl Iterator<Item = Frame> + '_ {
        self.attack
            .iter()
            .chain(self.sustain.iter().cycle())
            .copied()
    }

    /// Every offset from the note that is ever heard.
    pub fn pitches(&self) -> impl Iterator<Item = i32> + '_ {
        let frames = self.attack.iter().chain(&self.sustain);
        frames
            .filter(|frame| frame.volume > 0)
            .map(|frame| frame.pitch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Note {
        pitch: i32,
        /// Differs from `pitch` only in an effect's glide.
        last_pitch: i32,
        /// An index into the track's envelopes.
        envelope: usize,
    },
    Rest,
    Tie,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub stroke: Stroke,
    /// In parts of a [`QUARTER_NOTE`] in a song, in frames in an effect.
    pub length: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub events: Vec<Event>,
    pub envelopes: Vec<Envelope>,
}

impl Track {
    pub fn length(&self) -> u32 {
        self.events.iter().map(|event| event.length).sum()
    }

    /// Each event with the time at which it starts.
    pub fn timeline(&self) -> impl Iterator<Item = (u32, Event)> + '_ {
        self.events.iter().scan(0, |time, &event| {
            *time += event.length;
            Some((*time - event.length, event))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SongScore {
    /// Quarter notes a minute.
    pub tempo: u16,
    pub bar_length: u32,
    /// The time to go back to at the end. An event of every track in use starts there.
    pub loop_start: Option<u32>,
    pub tracks: [Track; 4],
}

impl SongScore {
    pub fn length(&self) -> u32 {
        self.tracks.iter().map(Track::length).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoundScore {
    /// Empty for a channel that the effect leaves alone.
    pub channels: [Vec<Frame>; 4],
}
