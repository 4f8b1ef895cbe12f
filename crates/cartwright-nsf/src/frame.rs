//! What a track tells the sound chip, frame by frame.

pub(crate) const TRIANGLE: usize = 2;
pub(crate) const NOISE: usize = 3;
pub(crate) const SAMPLE: usize = 4;

/// The sweep register when its unit is off and mutes nothing.
pub(crate) const NO_SWEEP: u8 = 0x08;
/// The bits of a pulse's or the noise's control that leave its volume and length to software.
pub(crate) const STEADY: u8 = 0x30;

/// The writes that do something even when they change no register.
pub(crate) mod strike {
    /// The last register: the wave, the envelope and the counters start again.
    pub const RESTART: u8 = 0x80;
    /// The sweep register. This and the next two matter only while the sweep unit has the pitch.
    pub const SWEEP: u8 = 0x40;
    /// The period's low byte.
    pub const RETUNE: u8 = 0x20;
    /// The frame counter, so that the sweep starts in step with the note.
    pub const CLOCK: u8 = 0x10;
}

/// The registers of a pulse, the triangle or the noise, at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Voice {
    pub control: u8,
    pub sweep: u8,
    /// The last two registers: a period of 11 bits, under the 5 that choose a length.
    pub period: u16,
    pub strikes: u8,
}

impl Voice {
    /// What the driver starts a channel as.
    pub fn silent(channel: usize) -> Voice {
        Voice {
            control: if channel == TRIANGLE { 0x80 } else { STEADY },
            sweep: NO_SWEEP,
            period: 0,
            strikes: 0,
        }
    }

    /// Whether the chip changes the sound by itself, by a sweep, an envelope or a counter.
    pub fn is_timed(self, channel: usize) -> bool {
        match channel {
            TRIANGLE => (1..0x80).contains(&self.control),
            _ => self.control & STEADY != STEADY || self.sweep != NO_SWEEP,
        }
    }

    pub fn high(self) -> u8 {
        self.period.to_le_bytes()[1]
    }
}

/// What a frame does to the sample channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    #[default]
    Nothing,
    Stop,
    /// An index into [`Track::samples`], and the rate register.
    Start(u16, u8),
    /// A new rate for the sample that is playing.
    Rate(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub voices: [Voice; 4],
    pub cue: Cue,
    /// A new level for the sample channel's output.
    pub level: Option<u8>,
    /// Whether the chip's own timing runs in its slower, five-step mode, and a voice depends on it.
    pub slow_clock: bool,
    /// A bit for each of the five channels that can be heard.
    pub heard: u8,
}

impl Frame {
    pub fn silent() -> Frame {
        Frame {
            voices: std::array::from_fn(Voice::silent),
            cue: Cue::Nothing,
            level: None,
            slow_clock: false,
            heard: 0,
        }
    }

    /// The same registers, a frame later.
    pub fn held(self) -> Frame {
        Frame {
            voices: self.voices.map(|voice| Voice {
                strikes: 0,
                ..voice
            }),
            cue: Cue::Nothing,
            level: None,
            ..self
        }
    }
}

/// A sample's bytes, after their place in the file, which says how samples overlap.
pub(crate) type Sample = (usize, Vec<u8>);

/// A recorded song or effect.
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) frames: Vec<Frame>,
    pub(crate) samples: Vec<Sample>,
    /// The frame that follows the last. Without one, the last frame's registers stay.
    pub loop_start: Option<usize>,
    /// Whether the file's later passes differ a little from the one that is kept.
    pub drifts: bool,
    /// How many passes of the score the loop holds.
    pub passes: usize,
    /// Frames in a second.
    pub hertz: f64,
}

impl Track {
    /// The number of frames before it loops or ends.
    pub fn length(&self) -> usize {
        self.frames.len()
    }

    /// Makes a song fall silent where it would loop.
    pub fn play_once(&mut self) {
        if self.loop_start.take().is_some() {
            let mut last = self.frames[self.frames.len() - 1].held();
            for (channel, voice) in last.voices.iter_mut().enumerate() {
                voice.control = Voice::silent(channel).control;
            }
            (last.cue, last.heard, self.drifts) = (Cue::Stop, 0, false);
            self.frames.push(last);
        }
    }
}
