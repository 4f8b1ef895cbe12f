//! Encodes a song's tracks. A bar that recurs, at any pitch and on any channel, is stored once
//! as a phrase, whether or not the author made it a pattern.

use cartwright_script::sound::score::{Channel, Envelope, SongScore, Stroke};
use indexmap::{IndexMap, IndexSet};

use super::tables::{Code, Listing, address};
use super::tuning::Tuning;

/// Every note value of the notation but the dotted whole note, which is stored as a tie.
pub(super) const LENGTHS: [u32; 16] = [
    6, 8, 9, 12, 16, 18, 24, 32, 36, 48, 64, 72, 96, 128, 144, 192,
];
pub(super) const EMPTY_TRACK: &str = "sound_empty_track";

/// What the byte codes have room for. Past these, encoding is merely less compact.
const NEAR_INSTRUMENTS: usize = 48;
const PHRASES_PER_SONG: usize = 48;
const PHRASES_PER_GAME: usize = 256;

/// The game's instruments. The driver numbers them from 1.
pub(super) type Instruments = IndexSet<Envelope>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Beat {
    Note { pitch: i32, instrument: usize },
    Rest,
    Tie,
}

/// Beats with their lengths, the first note moved to pitch 0. When all notes share one
/// instrument it is left to the caller, and given as 0.
type Shape = Vec<(Beat, u32)>;

struct Bar {
    starts_loop: bool,
    beats: Vec<(Beat, u32)>,
}

impl Bar {
    fn notes(&self) -> impl Iterator<Item = (i32, usize)> {
        self.beats.iter().filter_map(|(beat, _)| match *beat {
            Beat::Note { pitch, instrument } => Some((pitch, instrument)),
            _ => None,
        })
    }

    fn root(&self) -> i32 {
        self.notes().next().map_or(0, |(pitch, _)| pitch)
    }

    fn only_instrument(&self) -> Option<usize> {
        let (_, first) = self.notes().next()?;
        self.notes()
            .all(|(_, other)| other == first)
            .then_some(first)
    }

    fn shape(&self) -> Shape {
        let (root, shared) = (self.root(), self.only_instrument().unwrap_or(0));
        let relative = |beat| match beat {
            Beat::Note { pitch, instrument } => Beat::Note {
                pitch: pitch - root,
                instrument: instrument - shared,
            },
            other => other,
        };
        self.beats
            .iter()
            .map(|&(beat, length)| (relative(beat), length))
            .collect()
    }
}

/// Writes the song's tracks and phrases, and returns the label of each track.
pub(super) fn write_song(
    number: usize,
    song: &SongScore,
    tuning: &Tuning,
    instruments: &mut Instruments,
    phrase_labels: &mut Vec<String>,
    listing: &mut Listing,
) -> [String; 4] {
    let tracks = Channel::ALL.map(|channel| bars(song, channel, tuning, instruments));
    let room = PHRASES_PER_SONG.min(PHRASES_PER_GAME - phrase_labels.len());
    let phrases = choose_phrases(&tracks, room);
    for (index, bar) in phrases.values().enumerate() {
        let label = format!("sound_song_{number}_phrase_{index}");
        listing.code(&label, &phrase_code(bar));
        phrase_labels.push(label);
    }
    Channel::ALL.map(|channel| {
        let bars = &tracks[channel as usize];
        if bars.is_empty() {
            return EMPTY_TRACK.to_owned();
        }
        let label = format!("sound_song_{number}_{}", channel.name());
        let (intro, body) = bars.split_at(
            bars.iter()
                .position(|bar| bar.starts_loop)
                .unwrap_or(bars.len()),
        );
        let mut code = bars_code(intro, &phrases);
        if body.is_empty() {
            code.push("SOUND_STOP".into());
            listing.code(&label, &code);
        } else {
            listing.code(&label, &code);
            let loop_label = format!("{label}_loop");
            let mut code = bars_code(body, &phrases);
            code.push("SOUND_JUMP".into());
            code.extend(address(&loop_label));
            listing.code(&loop_label, &code);
        }
        label
    })
}

fn bars(
    song: &SongScore,
    channel: Channel,
    tuning: &Tuning,
    instruments: &mut Instruments,
) -> Vec<Bar> {
    let track = &song.tracks[channel as usize];
    let numbers: Vec<_> = track
        .envelopes
        .iter()
        .map(|it| instruments.insert_full(from_first_pitch(it)).0 + 1)
        .collect();
    let mut bars = IndexMap::new();
    for (time, event) in track.timeline() {
        let bar = bars.entry(time / song.bar_length).or_insert_with(|| Bar {
            starts_loop: song.loop_start == Some(time),
            beats: Vec::new(),
        });
        let beat = match event.stroke {
            Stroke::Note {
                pitch, envelope, ..
            } => Beat::Note {
                pitch: tuning
                    .index(channel, pitch + first_pitch(&track.envelopes[envelope]))
                    .into(),
                instrument: numbers[envelope],
            },
            Stroke::Rest => Beat::Rest,
            Stroke::Tie => Beat::Tie,
        };
        let head = event.length.min(LENGTHS[LENGTHS.len() - 1]);
        bar.beats.push((beat, head));
        if head < event.length {
            bar.beats.push((Beat::Tie, event.length - head));
        }
    }
    bars.into_values().collect()
}

fn first_pitch(envelope: &Envelope) -> i32 {
    envelope.pitches().next().unwrap_or(0)
}

/// Moves the opening bend out of an envelope and into its notes, where it costs no cycles.
fn from_first_pitch(envelope: &Envelope) -> Envelope {
    let mut moved = envelope.clone();
    let frames = moved.attack.iter_mut().chain(&mut moved.sustain);
    for frame in frames.filter(|frame| frame.volume > 0) {
        frame.pitch -= first_pitch(envelope);
    }
    moved
}

/// The shapes that save most, each with the bar whose pitch is stored.
fn choose_phrases(tracks: &[Vec<Bar>; 4], room: usize) -> IndexMap<Shape, &Bar> {
    let mut uses: IndexMap<Shape, Vec<&Bar>> = IndexMap::new();
    for bar in tracks.iter().flatten() {
        uses.entry(bar.shape()).or_default().push(bar);
    }
    let mut candidates = Vec::new();
    for (shape, bars) in uses {
        let at_pitch = |root| bars.iter().filter(|bar| bar.root() == root).count();
        let Some(&stored) = bars.iter().max_by_key(|bar| at_pitch(bar.root())) else {
            continue;
        };
        let size = phrase_code(stored).len();
        // In line a bar needs no return, and often no opening length.
        let in_line = (size - 2) * bars.len();
        let called = size + 2 + 2 * bars.len() - at_pitch(stored.root());
        if called < in_line {
            candidates.push((in_line - called, shape, stored));
        }
    }
    candidates.sort_by_key(|(saving, ..)| std::cmp::Reverse(*saving));
    candidates
        .into_iter()
        .take(room)
        .map(|(_, shape, bar)| (shape, bar))
        .collect()
}

fn phrase_code(bar: &Bar) -> Code {
    let mut encoder = Encoder {
        instrument: bar.only_instrument(),
        ..Encoder::default()
    };
    encoder.beats(bar);
    encoder.code.push("SOUND_RETURN".into());
    encoder.code
}

fn bars_code(bars: &[Bar], phrases: &IndexMap<Shape, &Bar>) -> Code {
    let mut encoder = Encoder::default();
    for bar in bars {
        match phrases.get_full(&bar.shape()) {
            Some((index, _, stored)) => encoder.call(bar, index, bar.root() - stored.root()),
            None => encoder.beats(bar),
        }
    }
    encoder.code
}

/// Tracks the driver's state, so as to encode only what changes.
#[derive(Default)]
struct Encoder {
    code: Code,
    length: Option<u32>,
    instrument: Option<usize>,
}

impl Encoder {
    fn beats(&mut self, bar: &Bar) {
        for &(beat, length) in &bar.beats {
            if self.length.replace(length) != Some(length) {
                let index = LENGTHS.partition_point(|&shorter| shorter < length);
                self.code.push(format!("SOUND_LENGTH+{index}"));
            }
            match beat {
                Beat::Note { pitch, instrument } => {
                    self.choose(instrument);
                    self.code.push(pitch.to_string());
                }
                Beat::Rest => self.code.push("SOUND_REST".into()),
                Beat::Tie => self.code.push("SOUND_TIE".into()),
            }
        }
    }

    fn choose(&mut self, instrument: usize) {
        if self.instrument.replace(instrument) == Some(instrument) {
            return;
        }
        if instrument < NEAR_INSTRUMENTS {
            self.code.push(format!("SOUND_INSTRUMENT+{instrument}"));
        } else {
            self.code
                .extend(["SOUND_FAR_INSTRUMENT".into(), instrument.to_string()]);
        }
    }

    fn call(&mut self, bar: &Bar, phrase: usize, semitones: i32) {
        if let Some(instrument) = bar.only_instrument() {
            self.choose(instrument);
        }
        if semitones == 0 {
            self.code.push(format!("SOUND_PHRASE+{phrase}"));
        } else {
            self.code.extend([
                format!("SOUND_SHIFTED_PHRASE+{phrase}"),
                (semitones as u8).to_string(),
            ]);
        }
        self.length = bar.beats.last().map(|&(_, length)| length);
        self.instrument = bar
            .notes()
            .last()
            .map(|(_, instrument)| instrument)
            .or(self.instrument);
    }
}
