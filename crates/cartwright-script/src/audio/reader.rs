//! Turns the text of one channel into a track, expanding its patterns.

use indexmap::{IndexMap, IndexSet};

use super::instrument::Instrument;
use super::notation::{self, Notes, Pitch, Played, Word};
use super::problem::Problem;
use super::score::{Channel, Envelope, Event, QUARTER_NOTE, Stroke, Track};

/// Far more than a cartridge holds; these only stop patterns from expanding without end.
const MOST_WORDS: usize = 50_000;
const DEEPEST_NESTING: usize = 16;
const EFFECT_NOTE_FRAMES: u32 = 4;

/// What the text of a song or an effect can refer to.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub instruments: &'a IndexMap<String, Instrument>,
    pub patterns: &'a IndexMap<String, Notes>,
    /// None in an effect, which counts frames.
    pub bar_length: Option<u32>,
}

impl<'a> Context<'a> {
    /// Reads the four channels, after checking the definitions, used or not.
    pub fn read(self, channels: [&'a Notes; 4]) -> Result<[Track; 4], Problem> {
        self.check_definitions()?;
        let mut tracks: [Track; 4] = Default::default();
        for channel in Channel::ALL {
            let mut reader = Reader {
                context: self,
                channel,
                events: Vec::new(),
                envelopes: IndexMap::new(),
                open_patterns: IndexSet::new(),
                time: 0,
                words: 0,
            };
            let style = Style {
                instrument: None,
                loudness: 15,
                length: self.bar_length.map_or(EFFECT_NOTE_FRAMES, |_| QUARTER_NOTE),
                semitones: 0,
            };
            reader.read(channels[channel as usize], style)?;
            tracks[channel as usize] = Track {
                events: reader.events,
                envelopes: reader.envelopes.into_values().collect(),
            };
        }
        Ok(tracks)
    }

    fn check_definitions(self) -> Result<(), Problem> {
        for (name, instrument) in self.instruments {
            let problem = |message| {
                instrument
                    .origin
                    .problem(format!("instrument `{name}`"), message)
            };
            check_name(name).map_err(problem)?;
            if Word::parse(name) != Ok(Word::Play(Played::Drum(name), None)) {
                return Err(problem(
                    "the notation already uses this word; choose another name".into(),
                ));
            }
            instrument.check().map_err(problem)?;
        }
        for (name, notes) in self.patterns {
            check_name(name).map_err(|message| {
                notes
                    .origin(0)
                    .problem(format!("pattern `{name}`"), message)
            })?;
        }
        Ok(())
    }
}

fn check_name(name: &str) -> Result<(), String> {
    if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
        return Err("a name is made of letters, digits and `_`".into());
    }
    Ok(())
}

/// What carries from word to word. A pattern starts with its caller's and changes only a copy.
#[derive(Clone, Copy)]
struct Style {
    instrument: Option<usize>,
    loudness: u8,
    length: u32,
    semitones: i32,
}

struct Reader<'a> {
    context: Context<'a>,
    channel: Channel,
    events: Vec<Event>,
    /// By instrument and loudness.
    envelopes: IndexMap<(Option<usize>, u8), Envelope>,
    open_patterns: IndexSet<&'a str>,
    time: u32,
    words: usize,
}

/// A pattern to read next.
struct Call<'a> {
    notes: &'a Notes,
    semitones: i8,
    times: u8,
}

impl<'a> Reader<'a> {
    fn read(&mut self, notes: &'a Notes, mut style: Style) -> Result<(), Problem> {
        for (index, word) in notes.text.split_whitespace().enumerate() {
            let call = self.word(word, &mut style).map_err(|message| {
                notes
                    .origin(index)
                    .problem(self.place(index, word), message)
            })?;
            if let Some(call) = call {
                let semitones = style.semitones + i32::from(call.semitones);
                for _ in 0..call.times {
                    self.read(call.notes, Style { semitones, ..style })?;
                }
                self.open_patterns.pop();
            }
        }
        Ok(())
    }

    fn place(&self, index: usize, word: &str) -> String {
        let mut place = self.channel.name().to_owned();
        if let Some(bar_length) = self.context.bar_length {
            place += &format!(", bar {}", self.time / bar_length + 1);
        }
        if let Some(pattern) = self.open_patterns.last() {
            place += &format!(", pattern `{pattern}`");
        }
        format!("{place}, word {} `{word}`", index + 1)
    }

    fn word(&mut self, word: &'a str, style: &mut Style) -> Result<Option<Call<'a>>, String> {
        self.words += 1;
        if self.words > MOST_WORDS {
            return Err(format!("the channel is longer than {MOST_WORDS} words"));
        }
        match Word::parse(word)? {
            Word::BarLine => self.bar_line()?,
            Word::Instrument(name) => {
                style.instrument = Some(find(self.context.instruments, "instrument", name)?);
            }
            Word::Loudness(loudness) => style.loudness = loudness,
            Word::Pattern {
                name,
                semitones,
                times,
            } => {
                let notes = self.open_pattern(name)?;
                return Ok(Some(Call {
                    notes,
                    semitones,
                    times,
                }));
            }
            Word::Play(played, length) => {
                let stroke = self.stroke(played, *style)?;
                style.length = match (length, self.context.bar_length) {
                    (None, _) => style.length,
                    (Some(text), Some(_)) => notation::note_value(text)?,
                    (Some(text), None) => notation::frame_count(text)?,
                };
                self.time += style.length;
                self.events.push(Event {
                    stroke,
                    length: style.length,
                });
            }
        }
        Ok(None)
    }

    fn open_pattern(&mut self, name: &'a str) -> Result<&'a Notes, String> {
        let patterns = self.context.patterns;
        let index = find(patterns, "pattern", name)?;
        if self.open_patterns.len() == DEEPEST_NESTING {
            return Err(format!("patterns nest more than {DEEPEST_NESTING} deep"));
        }
        if !self.open_patterns.insert(name) {
            return Err(format!("pattern `{name}` contains itself"));
        }
        Ok(&patterns[index])
    }

    fn bar_line(&self) -> Result<(), String> {
        let bar_length = self.context.bar_length.ok_or("an effect has no bars")?;
        match self.time % bar_length {
            0 => Ok(()),
            over => Err(format!(
                "this bar line comes {} beats into a bar of {}",
                beats(over),
                beats(bar_length)
            )),
        }
    }

    fn stroke(&mut self, played: Played, style: Style) -> Result<Stroke, String> {
        match played {
            Played::Rest => Ok(Stroke::Rest),
            Played::Tie if self.events.is_empty() => Err("there is no note before it to hold".into()),
            Played::Tie => Ok(Stroke::Tie),
            Played::Pitch(pitch) => self.note(pitch, pitch, style),
            Played::Glide(..) if self.context.bar_length.is_some() => {
                Err("only effects glide; in a song, give the instrument a `pitch` list".into())
            }
            Played::Glide(from, to) => self.note(from, to, style),
            Played::Drum(name) if self.channel == Channel::Noise => {
                let instrument = Some(find(self.context.instruments, "instrument", name)?);
                self.note(Pitch::Noise(0), Pitch::Noise(0), Style { instrument, ..style })
            }
            Played::Drum(name) if self.context.instruments.contains_key(name) => Err(format!(
                "drums play on the noise channel; `@{name}` chooses this instrument for the notes after it"
            )),
            Played::Drum(_) => Err(
                "a note is a small letter from a to g, then `#` or `b` if needed, then an octave, as in `f#4`"
                    .into(),
            ),
        }
    }

    fn note(&mut self, from: Pitch, to: Pitch, style: Style) -> Result<Stroke, String> {
        let (channel, instruments) = (self.channel, self.context.instruments);
        let entry = self.envelopes.entry((style.instrument, style.loudness));
        let index = entry.index();
        let envelope = entry.or_insert_with(|| match style.instrument {
            Some(instrument) => instruments[instrument].envelope(channel, style.loudness),
            None => Instrument::default().envelope(channel, style.loudness),
        });
        Ok(Stroke::Note {
            pitch: playable(from, style.semitones, channel, envelope)?,
            last_pitch: playable(to, style.semitones, channel, envelope)?,
            envelope: index,
        })
    }
}

/// The transposed pitch, if the channel can play it wherever the envelope takes it.
fn playable(
    pitch: Pitch,
    semitones: i32,
    channel: Channel,
    envelope: &Envelope,
) -> Result<i32, String> {
    let (pitch, name): (i32, fn(i32) -> String) = match (pitch, channel) {
        (Pitch::Noise(pitch), Channel::Noise) => (pitch + semitones, |pitch| format!("n{pitch}")),
        (Pitch::Noise(_), _) => return Err("only the noise channel plays noise".into()),
        (Pitch::Note(_), Channel::Noise) => {
            return Err("the noise channel plays `n0` to `n15`, or an instrument by name".into());
        }
        (Pitch::Note(pitch), _) => (pitch + semitones, notation::note_name),
    };
    let range = channel.range();
    let mut reached = [0]
        .into_iter()
        .chain(envelope.pitches())
        .map(|offset| pitch + offset);
    let Some(outside) = reached.find(|pitch| !range.contains(pitch)) else {
        return Ok(pitch);
    };
    let cause = if outside == pitch {
        "this is"
    } else {
        "the instrument takes this to"
    };
    Err(format!(
        "{cause} {}, and {} plays from {} to {}",
        name(outside),
        channel.name(),
        name(*range.start()),
        name(*range.end())
    ))
}

fn find<T>(defined: &IndexMap<String, T>, what: &str, name: &str) -> Result<usize, String> {
    defined.get_index_of(name).ok_or_else(|| {
        let distance = |known: &&String| strsim::damerau_levenshtein(known, name);
        match defined
            .keys()
            .min_by_key(distance)
            .filter(|known| distance(known) <= 2)
        {
            Some(known) => format!("there is no {what} `{name}`; did you mean `{known}`?"),
            None => format!("there is no {what} `{name}`"),
        }
    })
}

/// A time in quarter notes, to three decimal places.
pub(super) fn beats(time: u32) -> f64 {
    (f64::from(time) * 1000.0 / f64::from(QUARTER_NOTE)).round() / 1000.0
}
