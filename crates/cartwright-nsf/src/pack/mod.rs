//! Packs recorded tracks into the streams of byte codes that the sound driver plays.

mod calls;
mod codes;
mod stream;
mod tables;

pub use codes::CONSTANTS;
pub use tables::{MOST_SAMPLES, SampleEntry, Tables};

use crate::Track;
use crate::frame::{Frame, SAMPLE, strike};
use calls::{Ledger, Packer};
use codes::Event;
use stream::{Role, Timed, Writer};

pub const SONG_STREAMS: usize = codes::SONG_STREAMS as usize;
pub const CALL_DEPTH: usize = codes::DEPTH as usize;

/// The cycles a frame that are given up in turn, for a song that is too large.
const RELAXATIONS: [u16; 4] = [40, 80, 200, 400];

/// In the order that the driver numbers them.
const ROLES: [Role; SONG_STREAMS] = [
    Role::Pitch(0),
    Role::Pitch(1),
    Role::Channel(2),
    Role::Channel(3),
    Role::Volume(0),
    Role::Volume(1),
    Role::Channel(SAMPLE),
];

/// A song's streams, in parts that each work at any address.
#[derive(Clone, Debug)]
pub struct PackedSong {
    pub parts: Vec<Vec<u8>>,
    /// The part that each stream is in, and where it starts there.
    pub starts: [(usize, usize); SONG_STREAMS],
}

impl PackedSong {
    pub fn size(&self) -> usize {
        self.parts.iter().map(Vec::len).sum()
    }
}

/// A stream's events: those played once, and those that then repeat.
type Sections = [Vec<Timed>; 2];

/// Starts a new part where one would pass `part_bytes`. A stream that does so alone is not split.
/// It gives up some speed if that brings the song and its samples down to `aim` bytes.
pub fn song(track: &Track, tables: &Tables, part_bytes: usize, aim: usize) -> PackedSong {
    // The driver spends a silent frame on taking the channels over, so that the first is no busier
    // than any other.
    let track = &Track {
        frames: [&[Frame::silent()], &track.frames[..]].concat(),
        loop_start: track.loop_start.map(|start| start + 1),
        ..track.clone()
    };
    let streams: [Sections; SONG_STREAMS] = std::array::from_fn(|number| {
        let mut sections = sections(track, &Writer::new(track, tables, ROLES[number]), number);
        // The ledger charges an event to the frame that reads it.
        if number < codes::EARLY_STREAMS.into() {
            for (_, frame) in sections.iter_mut().flatten() {
                *frame = frame.saturating_sub(1);
            }
        }
        sections
    });
    let jumps = streams
        .iter()
        .map(|[_, looped]| (Event::of(&[codes::JUMP; 3]), looped[0].1));
    let events = streams.iter().flatten().flatten().copied().chain(jumps);
    let looped = track.loop_start.unwrap_or(track.length())..track.length();
    let ledger = Ledger::new(track.length(), looped, events);
    let samples: usize = track.samples.iter().map(|(_, bytes)| bytes.len()).sum();
    let mut packed = pack(&streams, ledger.clone(), part_bytes);
    for cycles in RELAXATIONS {
        if packed.size() + samples <= aim && packed.parts.iter().all(|it| it.len() <= part_bytes) {
            break;
        }
        packed = pack(&streams, ledger.relaxed(cycles), part_bytes);
    }
    packed
}

fn pack(streams: &[Sections; SONG_STREAMS], ledger: Ledger, part_bytes: usize) -> PackedSong {
    let mut packer = Packer::new(ledger);
    let mut parts = Vec::new();
    let starts = streams.each_ref().map(|sections| {
        let (start, ledger) = (packer.bytes.len(), packer.ledger().clone());
        write_stream(&mut packer, sections);
        if packer.bytes.len() <= part_bytes || start == 0 {
            return (parts.len(), start);
        }
        let full = std::mem::replace(&mut packer, Packer::new(ledger));
        parts.push(full.bytes[..start].to_vec());
        write_stream(&mut packer, sections);
        (parts.len(), 0)
    });
    parts.push(packer.bytes);
    PackedSong { parts, starts }
}

fn write_stream(packer: &mut Packer, [once, looped]: &Sections) {
    packer.write(once);
    let target = packer.bytes.len();
    packer.write(looped);
    packer.jump(target);
}

fn sections(track: &Track, writer: &Writer, number: usize) -> Sections {
    // An event says what changes, so a loop starts a frame late, where both ways in have left the
    // same registers. Each stream starts later still, so that they do not all jump in one frame.
    let late = 1 + 2 * number;
    let looped = track
        .loop_start
        .map(|start| start + late..track.length() + late);
    match looped.filter(|looped| looped.clone().any(|frame| !writer.rests(frame))) {
        Some(looped) => [writer.write(0..looped.start), writer.write(looped)],
        None => {
            let last = (0..track.length()).rfind(|&frame| !writer.rests(frame));
            let end = last.unwrap_or(0) + late;
            let sleep = Event::of(&[codes::LONG_WAIT, u8::MAX]);
            [writer.write(0..end), vec![(sleep, end)]]
        }
    }
}

/// The stream of each of the five channels that an effect is heard on. A voice's opens with its
/// first frame as five plain bytes, which are quicker to read: control, period, sweep and strikes.
pub fn effect(track: &Track, tables: &Tables) -> [Option<Vec<u8>>; 5] {
    std::array::from_fn(|channel| {
        let last = track
            .frames
            .iter()
            .rposition(|it| it.heard >> channel & 1 != 0)?;
        let writer = Writer::new(track, tables, Role::Effect(channel));
        let first = track.frames[0].voices.get(channel);
        let opening = first.into_iter().flat_map(|voice| {
            let [low, high] = voice.period.to_le_bytes();
            let strikes =
                voice.strikes | writer.manner() | strike::RESTART | strike::SWEEP | strike::RETUNE;
            [voice.control, low, high, voice.sweep, strikes]
        });
        let events = writer.write(usize::from(first.is_some())..last + 1);
        let rest = events.iter().flat_map(|(event, _)| event.bytes()).copied();
        Some(opening.chain(rest).chain([codes::END]).collect())
    })
}
