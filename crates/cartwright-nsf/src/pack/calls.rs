//! Replaces events that a song has had before with calls. The driver has no RAM to unpack into, so
//! a call replays earlier bytes where they lie, and those may hold calls themselves.

use std::collections::HashMap;
use std::ops::Range;

use super::codes::{self, CALL_CYCLES, Event, RETURN_CYCLES};
use super::stream::Timed;

/// Earlier places are found by their first so many events, and the latest so many are tried.
const INDEXES: [(usize, usize); 3] = [(2, 24), (6, 48), (20, 48)];
/// What a call of each depth must cover, as it cannot be a part of a deeper one for free.
const FEWEST_EVENTS: [usize; codes::DEPTH as usize] = [3, 8, 32];
/// What calls may bring a frame's events up to. It leaves the driver time to start an effect of two
/// channels within 2,000 cycles.
const FRAME_CYCLES: u16 = 500;
/// A frame that is over that without calls may have one more, up to this much over.
const BUSY_FRAME_EXTRA: u16 = 200;
/// A song that passes `FRAME_CYCLES` in one frame of so many gains no speed by keeping to it.
const OFTEN: usize = 12;
const MOST_CALLED: usize = u8::MAX as usize;

/// The cycles that each frame of a song spends on its streams.
#[derive(Clone)]
pub(crate) struct Ledger {
    spent: Vec<u16>,
    looped: Range<usize>,
    /// What each frame spends with no calls at all.
    plain: Vec<u16>,
    /// This song's `FRAME_CYCLES`.
    allowed: u16,
}

impl Ledger {
    /// `frames` are the song's, and `looped` the ones that repeat.
    pub fn new(frames: usize, looped: Range<usize>, events: impl Iterator<Item = Timed>) -> Ledger {
        let mut ledger = Ledger {
            spent: vec![0; frames + 2],
            looped,
            plain: Vec::new(),
            allowed: FRAME_CYCLES,
        };
        events.for_each(|(event, frame)| ledger.charge(frame, event.cycles()));
        ledger.plain = ledger.spent.clone();
        let mut sorted = ledger.plain.clone();
        sorted.sort_unstable_by(|a, b| b.cmp(a));
        ledger.allowed = sorted[frames / OFTEN].max(FRAME_CYCLES);
        ledger
    }

    /// Lets calls take so many more cycles in each frame.
    pub fn relaxed(&self, cycles: u16) -> Ledger {
        Ledger {
            allowed: self.allowed + cycles,
            ..self.clone()
        }
    }

    fn slot(&self, frame: usize) -> usize {
        match frame.checked_sub(self.looped.end) {
            Some(over) if !self.looped.is_empty() => self.looped.start + over % self.looped.len(),
            _ => frame.min(self.spent.len() - 1),
        }
    }

    fn charge(&mut self, frame: usize, cycles: u16) {
        let slot = self.slot(frame);
        self.spent[slot] = self.spent[slot].saturating_add(cycles);
    }

    fn refund(&mut self, frame: usize, cycles: u16) {
        let slot = self.slot(frame);
        self.spent[slot] = self.spent[slot].saturating_sub(cycles);
    }

    fn is_overspent(&self, frame: usize) -> bool {
        let over = |frames: &[usize], most: u16| {
            let sum = |cycles: &[u16]| {
                frames
                    .iter()
                    .map(|&it| u32::from(cycles[self.slot(it)]))
                    .sum::<u32>()
            };
            sum(&self.spent) > u32::from(most).max(sum(&self.plain) + u32::from(CALL_CYCLES))
        };
        // PAL plays two frames in one.
        self.spent[self.slot(frame)] > self.allowed + BUSY_FRAME_EXTRA
            || over(&[frame], self.allowed)
            || over(&[frame.max(1) - 1, frame], 2 * self.allowed)
            || over(&[frame, frame + 1], 2 * self.allowed)
    }
}

/// An event, or a call, as it is stored.
#[derive(Clone)]
struct Item {
    /// The events that it stands for.
    events: Range<usize>,
    /// The items that it calls; none for a plain event.
    called: Range<usize>,
    depth: u8,
    offset: usize,
}

#[derive(Clone)]
struct Match {
    items: Range<usize>,
    events: usize,
    saving: isize,
}

/// A song's bytes, written stream by stream.
pub(crate) struct Packer {
    pub bytes: Vec<u8>,
    /// Every event so far, by its place in `distinct`, with its frame and the bytes before it.
    events: Vec<u32>,
    frames: Vec<usize>,
    plain_bytes: Vec<usize>,
    distinct: Vec<Event>,
    numbers: HashMap<Event, u32>,
    items: Vec<Item>,
    places: HashMap<Vec<u32>, Vec<usize>>,
    ledger: Ledger,
}

impl Packer {
    pub fn new(ledger: Ledger) -> Packer {
        Packer {
            bytes: Vec::new(),
            events: Vec::new(),
            frames: Vec::new(),
            plain_bytes: vec![0],
            distinct: Vec::new(),
            numbers: HashMap::new(),
            items: Vec::new(),
            places: HashMap::new(),
            ledger,
        }
    }

    /// Appends events. No call crosses either end of them.
    pub fn write(&mut self, written: &[Timed]) {
        let mut at = self.events.len();
        written.iter().for_each(|&timed| self.note(timed));
        let mut next = None;
        while at < self.events.len() {
            let found = next.take().unwrap_or_else(|| self.best_match(at));
            // A call that starts one event later may reach much further.
            let later = found.as_ref().and_then(|_| self.best_match(at + 1));
            match found {
                Some(found) if later.as_ref().is_none_or(|it| it.saving <= found.saving) => {
                    self.call(at, &found);
                    at += found.events;
                }
                _ => {
                    self.plain(at);
                    next = later.map(Some);
                    at += 1;
                }
            }
        }
    }

    /// Ends a stream with a jump back to this byte.
    pub fn jump(&mut self, target: usize) {
        let [low, high] = back(self.bytes.len() + 3, target);
        // No stream holds a jump, so no call runs into one.
        self.note((Event::of(&[codes::JUMP, low, high]), 0));
        self.plain(self.events.len() - 1);
    }

    /// The ledger, with this packer's calls in it.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn note(&mut self, (event, frame): Timed) {
        let number = self.numbers.entry(event).or_insert_with(|| {
            self.distinct.push(event);
            self.distinct.len() as u32 - 1
        });
        self.events.push(*number);
        self.frames.push(frame);
        self.plain_bytes
            .push(self.plain_bytes[self.events.len() - 1] + event.bytes().len());
    }

    fn plain(&mut self, at: usize) {
        self.add(at..at + 1, 0..0);
        self.bytes
            .extend(self.distinct[self.events[at] as usize].bytes());
    }

    fn call(&mut self, at: usize, found: &Match) {
        for (frame, cycles) in self.overheads(found.items.clone(), at) {
            self.ledger.charge(frame, cycles);
        }
        let (count, target) = (found.items.len(), self.items[found.items.start].offset);
        let size = self.call_bytes(&found.items);
        self.add(at..at + found.events, found.items.clone());
        let [low, high] = back(self.bytes.len() + size, target);
        match size {
            2 => self
                .bytes
                .extend([codes::NEAR_CALL + (count - 2) as u8, low]),
            3 => self
                .bytes
                .extend([codes::CALL + (count - 2) as u8, low, high]),
            _ => self
                .bytes
                .extend([codes::LONG_CALL, count as u8, low, high]),
        }
    }

    fn add(&mut self, events: Range<usize>, called: Range<usize>) {
        for (length, _) in INDEXES {
            if let Some(key) = self.events.get(events.start..events.start + length) {
                match self.places.get_mut(key) {
                    Some(places) => places.push(self.items.len()),
                    None => drop(self.places.insert(key.to_vec(), vec![self.items.len()])),
                }
            }
        }
        let depths = self.items[called.clone()].iter().map(|item| item.depth + 1);
        self.items.push(Item {
            depth: depths.max().unwrap_or(0),
            events,
            called,
            offset: self.bytes.len(),
        });
    }

    fn call_bytes(&self, items: &Range<usize>) -> usize {
        let distance = self.bytes.len() + 2 - self.items[items.start].offset;
        match items.len() - 2 {
            extra if extra < usize::from(codes::PERIOD - codes::NEAR_CALL) && distance <= 256 => 2,
            extra if extra < usize::from(codes::NEAR_CALL - codes::CALL) => 3,
            _ => 4,
        }
    }

    /// The call that saves most at this event, among those that the driver has time for.
    fn best_match(&mut self, at: usize) -> Option<Match> {
        const MOST_TRIED: usize = 6;
        let mut matches: Vec<Match> = Vec::new();
        for (length, tried) in INDEXES {
            let places = self
                .events
                .get(at..at + length)
                .and_then(|key| self.places.get(key));
            let places = places.into_iter().flatten().rev().take(tried);
            matches.extend(places.filter_map(|&first| self.longest(first, at, MOST_CALLED)));
        }
        matches.sort_by_key(|found| (-found.saving, found.items.len(), found.items.start));
        matches.dedup_by_key(|found| found.items.clone());
        let mut best: Option<Match> = None;
        for found in matches.into_iter().take(MOST_TRIED) {
            if best
                .as_ref()
                .is_some_and(|best| best.saving >= found.saving)
            {
                break;
            }
            let found = self.afford(found, at);
            best = [best, found]
                .into_iter()
                .flatten()
                .max_by_key(|it| it.saving);
        }
        best
    }

    /// The best call of at most `most` items from `first` on that gives the events at `at`.
    fn longest(&self, first: usize, at: usize, most: usize) -> Option<Match> {
        let (mut covered, mut depth, mut best) = (0, 0, None::<Match>);
        for (end, item) in (first + 1..).zip(&self.items[first..]).take(most) {
            let wanted = self
                .events
                .get(at + covered..at + covered + item.events.len());
            if item.depth == codes::DEPTH || wanted != Some(&self.events[item.events.clone()]) {
                break;
            }
            covered += item.events.len();
            depth = depth.max(item.depth);
            if end - first >= 2 && covered >= FEWEST_EVENTS[usize::from(depth)] {
                let plain = self.plain_bytes[at + covered] - self.plain_bytes[at];
                let saving = plain as isize - self.call_bytes(&(first..end)) as isize;
                if saving > best.as_ref().map_or(0, |best| best.saving) {
                    best = Some(Match {
                        items: first..end,
                        events: covered,
                        saving,
                    });
                }
            }
        }
        best
    }

    /// Shortens a call until no frame is too busy for it.
    fn afford(&mut self, mut found: Match, at: usize) -> Option<Match> {
        loop {
            let overheads = self.overheads(found.items.clone(), at);
            overheads
                .iter()
                .for_each(|&(frame, cycles)| self.ledger.charge(frame, cycles));
            let frames = overheads.iter().map(|&(frame, _)| frame);
            let too_busy = frames
                .filter(|&frame| self.ledger.is_overspent(frame))
                .min();
            overheads
                .iter()
                .for_each(|&(frame, cycles)| self.ledger.refund(frame, cycles));
            let Some(too_busy) = too_busy else {
                return Some(found);
            };
            let (items, first) = (&self.items[found.items.clone()], found.items.start);
            let shift = at - items[0].events.start;
            let before =
                items.partition_point(|it| self.frames[it.events.end - 1 + shift] < too_busy);
            found = self.longest(first, at, before.min(items.len() - 1))?;
        }
    }

    /// When the driver would call and return, if it replayed these items as the events at `at`.
    fn overheads(&self, items: Range<usize>, at: usize) -> Vec<(usize, u16)> {
        let (mut overheads, mut calls) = (Vec::new(), vec![(items, at)]);
        while let Some((items, start)) = calls.pop() {
            let mut at = start;
            for item in &self.items[items] {
                calls.extend((item.depth > 0).then(|| (item.called.clone(), at)));
                at += item.events.len();
            }
            overheads.push((self.frames[start], CALL_CYCLES));
            overheads.push((self.frames[at - 1], RETURN_CYCLES));
        }
        overheads
    }
}

/// What to add to the address after a event to reach an earlier byte.
fn back(from: usize, to: usize) -> [u8; 2] {
    (to.wrapping_sub(from) as u16).to_le_bytes()
}
