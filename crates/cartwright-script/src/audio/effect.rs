//! Sound effects.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::import::Import;
use super::instrument::Instrument;
use super::notation::Notes;
use super::problem::{Origin, Problem};
use super::reader::Context;
use super::score::{Channel, Frame, SoundScore, Stroke, Track};
use crate::Source;

const LONGEST_EFFECT_FRAMES: u32 = 600;

/// A sound effect. It borrows the channels it uses from the music and hands them back at its end.
///
/// It is written like a [`Song`](super::Song), with lengths in sixtieths of a second.
///
/// ```
/// use cartwright_script::sound::{Instrument, Sound};
///
/// let chime = Sound::new()
///     .priority(3)
///     .instrument("bell", Instrument::new().volume([13]).fade_to(0, 16))
///     .pulse2("@bell g5:4f d6:16f");
/// assert!(chime.check().is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sound {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    track: Option<u16>,
    #[serde(default)]
    priority: u8,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    instruments: IndexMap<String, Instrument>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    patterns: IndexMap<String, Notes>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pulse1: Notes,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pulse2: Notes,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    triangle: Notes,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    noise: Notes,
    #[serde(skip)]
    origin: Origin,
    #[serde(skip)]
    source: Source,
}

impl Sound {
    /// An empty effect of priority 0.
    #[track_caller]
    pub fn new() -> Self {
        Self {
            origin: Origin::caller(),
            ..Self::default()
        }
    }

    /// A track of an NSF, counted from 1, as an effect of priority 0. It plays once.
    #[track_caller]
    pub fn nsf(file: impl Into<String>, track: u16) -> Self {
        Self {
            file: Some(file.into()),
            track: Some(track),
            source: std::panic::Location::caller().into(),
            ..Self::new()
        }
    }

    /// Sets the priority. An effect takes each channel unless one of higher priority has it.
    #[must_use]
    pub fn priority(mut self, priority: u8) -> Self {
        self.priority = priority;
        self
    }

    notation_methods!();
    import_methods!();

    /// The priority.
    #[doc(hidden)]
    pub fn rank(&self) -> u8 {
        self.priority
    }

    /// Finds the first mistake, if there is one. An NSF is not read until the game is built.
    pub fn check(&self) -> Result<(), Problem> {
        self.score_if_written().map(drop)
    }

    #[doc(hidden)]
    pub fn score(&self) -> Result<SoundScore, Problem> {
        let imported = || self.origin.problem("", "a track of an NSF has no score");
        self.score_if_written()?.ok_or_else(imported)
    }

    /// `None` if the effect is imported.
    #[doc(hidden)]
    pub fn score_if_written(&self) -> Result<Option<SoundScore>, Problem> {
        self.check_import(&[])?;
        if self.file.is_some() {
            return Ok(None);
        }
        let context = Context {
            instruments: &self.instruments,
            patterns: &self.patterns,
            bar_length: None,
        };
        let tracks = context.read(self.channels())?;
        if tracks.iter().all(|track| track.length() == 0) {
            return Err(self.origin.problem("", "the effect has no notes"));
        }
        for channel in Channel::ALL {
            let frames = tracks[channel as usize].length();
            if frames > LONGEST_EFFECT_FRAMES {
                let message = format!(
                    "it lasts {frames} frames, and an effect at most {LONGEST_EFFECT_FRAMES}; make it a song"
                );
                return Err(self.channels()[channel as usize]
                    .origin(0)
                    .problem(channel.name(), message));
            }
        }
        Ok(Some(SoundScore {
            channels: tracks.each_ref().map(frames),
        }))
    }
}

/// Plays a track through, frame by frame.
fn frames(track: &Track) -> Vec<Frame> {
    let mut frames = Vec::new();
    for tied in track.events.chunk_by(|_, next| next.stroke == Stroke::Tie) {
        let length = tied.iter().map(|event| event.length as usize).sum();
        let Stroke::Note {
            pitch,
            last_pitch,
            envelope,
        } = tied[0].stroke
        else {
            frames.extend(std::iter::repeat_n(Frame::SILENT, length));
            continue;
        };
        let glide = (tied[0].length as i32 - 1).max(1);
        let shaped = track.envelopes[envelope].frames().take(length).zip(0..);
        frames.extend(shaped.map(|(frame, index)| match frame.volume {
            0 => Frame::SILENT,
            _ => Frame {
                pitch: frame.pitch + pitch + (last_pitch - pitch) * glide.min(index) / glide,
                ..frame
            },
        }));
    }
    frames
}
