//! Music.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::import::Import;
use super::instrument::Instrument;
use super::notation::Notes;
use super::problem::{Origin, Problem};
use super::reader::{Context, beats};
use super::score::{Channel, QUARTER_NOTE, SongScore, Track};
use crate::Source;

/// A piece of music for up to four channels. It loops unless told to play [`once`](Self::once).
///
/// See the [module](super) for the notation and an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Song {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    track: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tempo: Option<u16>,
    #[serde(default = "common_time")]
    beats_per_bar: u8,
    #[serde(default, skip_serializing_if = "is_zero")]
    intro_bars: u16,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    once: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    one_pass: bool,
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

fn common_time() -> u8 {
    4
}

fn is_zero(bars: &u16) -> bool {
    *bars == 0
}

impl Song {
    /// An empty song at `tempo` quarter notes a minute, from 30 to 300.
    #[track_caller]
    pub fn new(tempo: u16) -> Self {
        Self {
            file: None,
            track: None,
            tempo: Some(tempo),
            beats_per_bar: common_time(),
            intro_bars: 0,
            once: false,
            one_pass: false,
            instruments: IndexMap::new(),
            patterns: IndexMap::new(),
            pulse1: Notes::default(),
            pulse2: Notes::default(),
            triangle: Notes::default(),
            noise: Notes::default(),
            origin: Origin::caller(),
            source: Source::default(),
        }
    }

    /// A track of an NSF, counted from 1. The path starts from the game's folder, as art's does.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let theme = game.music("theme", Song::nsf("music/score.nsf", 1));
    /// ```
    #[track_caller]
    pub fn nsf(file: impl Into<String>, track: u16) -> Self {
        Self {
            file: Some(file.into()),
            track: Some(track),
            tempo: None,
            source: std::panic::Location::caller().into(),
            ..Self::new(0)
        }
    }

    /// Keeps one pass of an NSF's loop, even if later passes fall on the frames a little differently.
    #[must_use]
    pub fn one_pass(mut self) -> Self {
        self.one_pass = true;
        self
    }

    /// Sets the quarter notes in a bar, 4 by default. Both 3/4 and 6/8 time have 3.
    #[must_use]
    pub fn beats_per_bar(mut self, beats: u8) -> Self {
        self.beats_per_bar = beats;
        self
    }

    /// Leaves the first `bars` bars out of the loop.
    #[must_use]
    pub fn intro_bars(mut self, bars: u16) -> Self {
        self.intro_bars = bars;
        self
    }

    /// Makes the song fall silent at its end.
    #[must_use]
    pub fn once(mut self) -> Self {
        self.once = true;
        self
    }

    notation_methods!();
    import_methods!();

    #[doc(hidden)]
    pub fn plays_once(&self) -> bool {
        self.once
    }

    #[doc(hidden)]
    pub fn keeps_one_pass(&self) -> bool {
        self.one_pass
    }

    /// Finds the first mistake, if there is one. An NSF is not read until the game is built.
    pub fn check(&self) -> Result<(), Problem> {
        self.score_if_written().map(drop)
    }

    #[doc(hidden)]
    pub fn score(&self) -> Result<SongScore, Problem> {
        let imported = || self.origin.problem("", "a track of an NSF has no score");
        self.score_if_written()?.ok_or_else(imported)
    }

    /// `None` if the song is imported.
    #[doc(hidden)]
    pub fn score_if_written(&self) -> Result<Option<SongScore>, Problem> {
        self.check_import(&[
            ("tempo", self.tempo.is_some()),
            ("beats_per_bar", self.beats_per_bar != common_time()),
            ("intro_bars", self.intro_bars > 0),
        ])?;
        if self.file.is_some() {
            return Ok(None);
        }
        let tempo = self
            .check_settings()
            .map_err(|message| self.origin.problem("", message))?;
        let bar_length = u32::from(self.beats_per_bar) * QUARTER_NOTE;
        let context = Context {
            instruments: &self.instruments,
            patterns: &self.patterns,
            bar_length: Some(bar_length),
        };
        let tracks = context.read(self.channels())?;
        let in_use = Channel::ALL.into_iter().zip(&tracks);
        let in_use: Vec<_> = in_use.filter(|(_, track)| track.length() > 0).collect();
        let Some(&first) = in_use.first() else {
            return Err(self.origin.problem("", "the song has no notes"));
        };
        let loop_start = (!self.once).then_some(u32::from(self.intro_bars) * bar_length);
        if let Some(start) = loop_start {
            for (channel, track) in in_use {
                let origin = self.channels()[channel as usize].origin(0);
                check_loop(track, first, start)
                    .map_err(|message| origin.problem(channel.name(), message))?;
            }
        }
        Ok(Some(SongScore {
            tempo,
            bar_length,
            loop_start,
            tracks,
        }))
    }

    /// Returns the tempo.
    fn check_settings(&self) -> Result<u16, String> {
        let tempo = self
            .tempo
            .ok_or("the field `tempo` is missing, or `file` for a track of an NSF")?;
        if !(30..=300).contains(&tempo) {
            return Err(format!("the tempo is from 30 to 300, not {tempo}"));
        }
        if self.one_pass {
            return Err("`one_pass` is for a track of an NSF".into());
        }
        if self.beats_per_bar == 0 {
            return Err("a bar needs at least one beat".into());
        }
        if self.once && self.intro_bars > 0 {
            return Err("a song that plays once has no loop to leave `intro_bars` out of".into());
        }
        Ok(tempo)
    }
}

fn check_loop(
    track: &Track,
    (other, reference): (Channel, &Track),
    start: u32,
) -> Result<(), String> {
    if track.length() != reference.length() {
        return Err(format!(
            "it lasts {} beats and {} lasts {}, so they would drift apart as the song loops",
            beats(track.length()),
            other.name(),
            beats(reference.length())
        ));
    }
    if start >= track.length() {
        return Err("`intro_bars` leaves nothing to loop".into());
    }
    if !track.timeline().any(|(time, _)| time == start) {
        return Err("a note or rest crosses the end of the intro; split it there".into());
    }
    Ok(())
}
