//! What all of a game's imported pieces share: their commonest periods, and their samples.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::codes::NOTES;
use super::stream::bend;
use crate::Track;
use crate::frame::{Cue, Frame};

/// A sample's address counts in these.
const SAMPLE_ALIGNMENT: usize = 64;
/// A byte numbers them, from 1.
pub const MOST_SAMPLES: usize = 255;

/// A sample at one rate, as the chip's registers take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SampleEntry {
    /// From the start of [`Tables::sample_bytes`], in units of 64 bytes.
    pub start: usize,
    pub length: u8,
    pub rate: u8,
    /// What the output is set to first.
    pub level: Option<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// What the `NOTE` codes stand for.
    pub periods: Vec<u16>,
    /// The streams number these from 1.
    pub samples: Vec<SampleEntry>,
    pub sample_bytes: Vec<u8>,
    /// Whether the entries have their levels, which is quicker and smaller, but takes more of them.
    pub(crate) holds_levels: bool,
    notes: HashMap<u16, u8>,
    starts: HashMap<Vec<u8>, usize>,
}

impl Tables {
    pub fn new(tracks: &[&Track]) -> Tables {
        let mut tables = Tables::default();
        tables.choose_periods(tracks);
        // Bytes that no sample has claimed yet are `None`.
        let mut pool = Vec::new();
        for track in tracks {
            // In the file's order, a sample's last byte is often the next one's first.
            let mut samples: Vec<_> = track.samples.iter().collect();
            samples.sort_by_key(|(offset, bytes)| (*offset, std::cmp::Reverse(bytes.len())));
            for (_, bytes) in samples {
                if !tables.starts.contains_key(bytes) {
                    tables.starts.insert(bytes.clone(), place(&mut pool, bytes));
                }
            }
        }
        for holds_levels in [true, false] {
            tables.holds_levels = holds_levels;
            tables.samples = tables.entries(tracks);
            if tables.samples.len() <= MOST_SAMPLES {
                break;
            }
        }
        tables.sample_bytes = pool.into_iter().map(|byte| byte.unwrap_or(0)).collect();
        tables
    }

    /// Counts a jump to a period once in each setting, as repeats are stored once.
    fn choose_periods(&mut self, tracks: &[&Track]) {
        let mut jumps = Vec::new();
        for (number, track) in tracks.iter().enumerate() {
            for channel in 0..4 {
                let mut periods: Vec<_> = track
                    .frames
                    .iter()
                    .map(|it| it.voices[channel].period)
                    .collect();
                periods.dedup();
                let far = periods.windows(3).filter(|it| bend(it[1], it[2]).is_none());
                jumps.extend(far.map(|it| (it[2], number, it[0], it[1])));
            }
        }
        jumps.sort_unstable();
        jumps.dedup();
        let mut uses = BTreeMap::<u16, usize>::new();
        jumps
            .iter()
            .for_each(|jump| *uses.entry(jump.0).or_default() += 1);
        // An entry takes two bytes, and saves one each time.
        let mut ranked: Vec<_> = uses.into_iter().filter(|&(_, uses)| uses >= 2).collect();
        ranked.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
        self.periods = ranked
            .iter()
            .take(NOTES)
            .map(|&(period, _)| period)
            .collect();
        self.notes = self.periods.iter().copied().zip(0..).collect();
    }

    fn entries(&self, tracks: &[&Track]) -> Vec<SampleEntry> {
        let entries = tracks.iter().flat_map(|track| {
            let frames = track.frames.iter();
            frames.filter_map(|frame| self.entry(track, frame))
        });
        entries.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The sample that a frame starts.
    fn entry(&self, track: &Track, frame: &Frame) -> Option<SampleEntry> {
        let Cue::Start(sample, rate) = frame.cue else {
            return None;
        };
        let bytes = &track.samples[usize::from(sample)].1;
        Some(SampleEntry {
            start: self.starts[bytes],
            length: (bytes.len() / 16) as u8,
            rate,
            level: frame.level.filter(|_| self.holds_levels),
        })
    }

    pub(crate) fn note(&self, period: u16) -> Option<u8> {
        self.notes.get(&period).copied()
    }

    /// The number of the sample that a frame starts, if there are at most [`MOST_SAMPLES`].
    pub(crate) fn sample(&self, track: &Track, frame: &Frame) -> Option<u8> {
        let index = self.samples.binary_search(&self.entry(track, frame)?);
        Some((index.expect("the tables were made from this track") + 1) as u8)
    }
}

/// Lays a sample over the first aligned place that agrees with it.
fn place(pool: &mut Vec<Option<u8>>, sample: &[u8]) -> usize {
    let agrees = |start: &usize| {
        let mut pairs = pool.iter().skip(start * SAMPLE_ALIGNMENT).zip(sample);
        pairs.all(|(held, wanted)| held.is_none_or(|held| held == *wanted))
    };
    let start = (0..).find(agrees).expect("past the end, any sample agrees");
    let at = start * SAMPLE_ALIGNMENT;
    pool.resize(pool.len().max(at + sample.len()), None);
    for (held, &byte) in pool[at..].iter_mut().zip(sample) {
        *held = Some(byte);
    }
    start
}
