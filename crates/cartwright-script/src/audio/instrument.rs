//! Instruments: how a note changes while it sounds.

use serde::{Deserialize, Serialize};

use super::problem::Origin;
use super::score::{Channel, Envelope, Frame};

const LONGEST_ENVELOPE: usize = 255;
const LONGEST_ARPEGGIO: usize = 16;
const DEFAULT_VOLUME: u8 = 12;

/// The part of each cycle for which a pulse wave is high, which sets its tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    /// Thin and reedy.
    Eighth,
    /// Bright, like brass.
    Quarter,
    /// Round and hollow.
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Vibrato {
    delay: u8,
    depth: u8,
    period: u8,
}

impl Vibrato {
    fn detune(self, frame: usize) -> i8 {
        let Some(elapsed) = frame.checked_sub(self.delay.into()) else {
            return 0;
        };
        // A triangle wave in whole numbers, so that every machine builds the same bytes.
        let period = i32::from(self.period);
        let phase = 4 * (elapsed as i32 % period);
        let height = match phase / period {
            0 => phase,
            1 | 2 => 2 * period - phase,
            _ => phase - 4 * period,
        };
        ((2 * height * i32::from(self.depth) + height.signum() * period) / (2 * period)) as i8
    }
}

/// How a note changes while it sounds.
///
/// Each list has one value for every sixtieth of a second, and its last value holds.
///
/// ```
/// use cartwright_script::sound::{Duty, Instrument};
///
/// let horn = Instrument::new()
///     .duty([Duty::Quarter])
///     .volume([8, 12])
///     .fade_to(7, 20)
///     .vibrato(18, 2, 12);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Instrument {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    volume: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    duty: Vec<Duty>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pitch: Vec<i8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arpeggio: Vec<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vibrato: Option<Vibrato>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    metallic: bool,
    #[serde(skip)]
    pub(super) origin: Origin,
}

impl Instrument {
    /// A steady square wave at volume 12, which is also what plays until `@name` picks another.
    #[track_caller]
    pub fn new() -> Self {
        Self {
            origin: Origin::caller(),
            ..Self::default()
        }
    }

    /// A bass drum for the noise channel.
    #[track_caller]
    pub fn kick() -> Self {
        Self::new().volume([12, 10, 7, 3, 0]).pitch([6, 3, 2])
    }

    /// A snare drum for the noise channel.
    #[track_caller]
    pub fn snare() -> Self {
        Self::new()
            .volume([11, 9, 7, 5, 4, 3, 2, 2, 1, 1, 0])
            .pitch([6, 9, 10])
    }

    /// A closed hi-hat for the noise channel.
    #[track_caller]
    pub fn hat() -> Self {
        Self::new().volume([4, 2, 1, 0]).pitch([14])
    }

    /// Sets the volumes, from 0 to 15. The triangle is either silent (0) or on.
    #[must_use]
    pub fn volume(mut self, volumes: impl IntoIterator<Item = u8>) -> Self {
        self.volume = bounded(volumes);
        self
    }

    /// Extends the volumes with a straight line that reaches `volume` in `frames` more frames.
    #[must_use]
    pub fn fade_to(mut self, volume: u8, frames: u8) -> Self {
        if self.volume.is_empty() {
            self.volume.push(DEFAULT_VOLUME);
        }
        let from = u32::from(self.volume[self.volume.len() - 1]);
        let frames = u32::from(frames.max(1));
        self.volume.extend((1..=frames).map(|frame| {
            ((from * (frames - frame) + u32::from(volume) * frame + frames / 2) / frames) as u8
        }));
        self
    }

    /// Sets the tones of a pulse wave.
    #[must_use]
    pub fn duty(mut self, duties: impl IntoIterator<Item = Duty>) -> Self {
        self.duty = bounded(duties);
        self
    }

    /// Sets the semitones added to the note. For a drum these are the noise pitches themselves.
    #[must_use]
    pub fn pitch(mut self, semitones: impl IntoIterator<Item = i8>) -> Self {
        self.pitch = bounded(semitones);
        self
    }

    /// Sets up to 16 more semitone offsets that repeat: `[0, 4, 7]` suggests a major chord.
    #[must_use]
    pub fn arpeggio(mut self, semitones: impl IntoIterator<Item = i8>) -> Self {
        self.arpeggio = bounded(semitones);
        self
    }

    /// After `delay` frames, sways the pitch once every `period` frames (4 to 32).
    ///
    /// `depth` (1 to 7) is in steps of the APU's timer: 7 cents each at `a4`, 14 at `a5`.
    #[must_use]
    pub fn vibrato(mut self, delay: u8, depth: u8, period: u8) -> Self {
        self.vibrato = Some(Vibrato {
            delay,
            depth,
            period,
        });
        self
    }

    /// Uses the noise channel's short sequence, which rings instead of hissing.
    #[must_use]
    pub fn metallic(mut self) -> Self {
        self.metallic = true;
        self
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if let Some(volume) = self.volume.iter().find(|&&volume| volume > 15) {
            return Err(format!("volume {volume} is above 15, the loudest"));
        }
        for (list, length, most) in [
            ("volume", self.volume.len(), LONGEST_ENVELOPE),
            ("duty", self.duty.len(), LONGEST_ENVELOPE),
            ("pitch", self.pitch.len(), LONGEST_ENVELOPE),
            ("arpeggio", self.arpeggio.len(), LONGEST_ARPEGGIO),
        ] {
            if length > most {
                return Err(format!("`{list}` has more than {most} values"));
            }
        }
        match self.vibrato {
            Some(Vibrato { depth, .. }) if !(1..=7).contains(&depth) => {
                Err(format!("a vibrato's depth is from 1 to 7, not {depth}"))
            }
            Some(Vibrato { period, .. }) if !(4..=32).contains(&period) => {
                Err(format!("a vibrato's period is from 4 to 32, not {period}"))
            }
            _ => Ok(()),
        }
    }

    /// What this instrument, which must have passed `check`, does on `channel`.
    pub(super) fn envelope(&self, channel: Channel, loudness: u8) -> Envelope {
        let frame = |index| self.frame(index, channel, loudness);
        let (delay, sway) = self
            .vibrato
            .map_or((0, 1), |it| (it.delay.into(), it.period.into()));
        let longest = self.volume.len().max(self.duty.len()).max(self.pitch.len());
        let settled = longest.saturating_sub(1).max(delay);
        let repeats = |cycle: &usize| {
            cycle.is_multiple_of(sway) && cycle.is_multiple_of(self.arpeggio.len().max(1))
        };
        let cycle = (1..).find(repeats).unwrap_or(1);
        let mut sustain: Vec<_> = (settled..settled + cycle).map(frame).collect();
        if sustain.iter().all(|frame| *frame == sustain[0]) {
            sustain.truncate(1);
        }
        Envelope {
            attack: (0..settled).map(frame).collect(),
            sustain,
        }
    }

    fn frame(&self, index: usize, channel: Channel, loudness: u8) -> Frame {
        let volume = (held(&self.volume, index).unwrap_or(DEFAULT_VOLUME) * loudness).div_ceil(15);
        if volume == 0 {
            return Frame::SILENT;
        }
        let turn = self.arpeggio.get(index % self.arpeggio.len().max(1));
        let pitch = i32::from(held(&self.pitch, index).unwrap_or(0))
            + turn.map_or(0, |&semitones| semitones.into());
        let detune = self.vibrato.map_or(0, |vibrato| vibrato.detune(index));
        let duty = held(&self.duty, index).unwrap_or(Duty::Half) as u8;
        let (volume, tone, detune) = match channel {
            Channel::Pulse1 | Channel::Pulse2 => (volume, duty, detune),
            Channel::Triangle => (15, 0, detune),
            Channel::Noise => (volume, 2 * u8::from(self.metallic), 0),
        };
        Frame {
            volume,
            tone,
            pitch,
            detune,
        }
    }
}

/// Keeps one value too many, so that `check` reports an endless iterator.
fn bounded<T>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().take(LONGEST_ENVELOPE + 1).collect()
}

fn held<T: Copy>(values: &[T], index: usize) -> Option<T> {
    values.get(index).or(values.last()).copied()
}
