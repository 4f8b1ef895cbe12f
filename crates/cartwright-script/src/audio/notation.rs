//! The words of the notation, one at a time.

use serde::{Deserialize, Serialize};

use super::problem::Origin;
use super::score::QUARTER_NOTE;

/// The text of a channel or a pattern.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Notes {
    pub text: String,
    /// The line that appended each stretch of the text, by the index of its first word.
    #[serde(skip)]
    origins: Vec<(usize, Origin)>,
}

impl PartialEq for Notes {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Notes {
    #[track_caller]
    pub fn append(&mut self, text: &str) {
        self.origins
            .push((self.text.split_whitespace().count(), Origin::caller()));
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text += &text.split_whitespace().collect::<Vec<_>>().join(" ");
    }

    pub fn origin(&self, word: usize) -> Origin {
        let stretch = self.origins.iter().rfind(|(first, _)| *first <= word);
        stretch.map(|(_, origin)| *origin).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pitch {
    /// A MIDI note number.
    Note(i32),
    Noise(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Played<'a> {
    Pitch(Pitch),
    Glide(Pitch, Pitch),
    Drum(&'a str),
    Rest,
    Tie,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word<'a> {
    BarLine,
    Instrument(&'a str),
    Loudness(u8),
    Pattern {
        name: &'a str,
        semitones: i8,
        times: u8,
    },
    /// With the text after the colon, if any.
    Play(Played<'a>, Option<&'a str>),
}

impl<'a> Word<'a> {
    pub fn parse(word: &'a str) -> Result<Self, String> {
        if word == "|" {
            return Ok(Self::BarLine);
        }
        if let Some(name) = word.strip_prefix('@') {
            return Ok(Self::Instrument(name));
        }
        if let Some(call) = word.strip_prefix('$') {
            return pattern(call);
        }
        if let Some(loudness) = word.strip_prefix('v').and_then(number) {
            return match loudness {
                0..=15 => Ok(Self::Loudness(loudness as u8)),
                _ => Err("loudness is from `v0` to `v15`".into()),
            };
        }
        let (name, length) = match word.split_once(':') {
            Some((name, length)) => (name, Some(length)),
            None => (word, None),
        };
        let played = match (name, name.split_once('>')) {
            ("r", _) => Played::Rest,
            ("-", _) => Played::Tie,
            (_, Some((from, to))) => match (pitch(from), pitch(to)) {
                (Some(from), Some(to)) => Played::Glide(from, to),
                _ => return Err("a glide joins two notes, as in `c4>g5`".into()),
            },
            _ => pitch(name).map_or(Played::Drum(name), Played::Pitch),
        };
        Ok(Self::Play(played, length))
    }
}

fn pattern(call: &str) -> Result<Word<'_>, String> {
    let (call, times) = call.split_once('*').unwrap_or((call, "1"));
    let (name, shift) = call.split_at(call.find(['+', '-']).unwrap_or(call.len()));
    let semitones = match shift {
        "" => 0,
        _ => shift
            .parse()
            .map_err(|_| format!("`{shift}` is not a transposition such as `+5` or `-12`"))?,
    };
    match times.parse() {
        Ok(times @ 1..) => Ok(Word::Pattern {
            name,
            semitones,
            times,
        }),
        _ => Err("a pattern repeats from `*1` to `*255` times, as in `$bass+5*2`".into()),
    }
}

fn number(digits: &str) -> Option<u16> {
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| plain)
}

fn pitch(name: &str) -> Option<Pitch> {
    let (letter, rest) = name.split_at_checked(1)?;
    if letter == "n" {
        return number(rest).map(|pitch| Pitch::Noise(pitch.into()));
    }
    let natural = NOTE_NAMES.iter().position(|name| *name == letter)? as i32;
    let (accidental, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1, octave),
        ("b", octave) => (-1, octave),
        _ => (0, rest),
    };
    let octave = i32::from(number(octave)?);
    Some(Pitch::Note(12 * (octave + 1) + natural + accidental))
}

const NOTE_NAMES: [&str; 12] = [
    "c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b",
];

pub(super) fn note_name(midi: i32) -> String {
    let letter = NOTE_NAMES[midi.rem_euclid(12) as usize];
    format!("{letter}{}", midi.div_euclid(12) - 1)
}

/// A length in a song, in parts of a quarter note.
pub(super) fn note_value(text: &str) -> Result<u32, String> {
    let (digits, sixths) = match (text.strip_suffix('.'), text.strip_suffix('t')) {
        (Some(digits), _) => (digits, 9),
        (_, Some(digits)) => (digits, 4),
        _ => (text, 6),
    };
    match number(digits) {
        Some(32) if sixths == 4 => Err("the shortest note is `:32`".into()),
        Some(part @ (1 | 2 | 4 | 8 | 16 | 32)) => {
            Ok(4 * QUARTER_NOTE / u32::from(part) * sixths / 6)
        }
        _ => Err(
            "a length in a song is `:1`, `:2`, `:4`, `:8`, `:16` or `:32`, \
                  with `.` after it for a dotted note or `t` for a triplet"
                .into(),
        ),
    }
}

/// A length in an effect.
pub(super) fn frame_count(text: &str) -> Result<u32, String> {
    match text.strip_suffix('f').and_then(number) {
        Some(frames @ 1..=255) => Ok(frames.into()),
        _ => Err("a length in an effect is in frames, from `:1f` to `:255f`".into()),
    }
}
