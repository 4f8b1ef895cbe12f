//! Finds one pass of a song whose passes differ slightly. At most tempos a tracker's rows fall a
//! frame earlier or later each time round, and a vibrato is met at another point, so the sound may
//! not repeat for hours. The score is still read in the same order, once a pass.

use crate::frame::Frame;
use crate::looping::Loop;

/// Frames by which two measures of one pass may differ.
const SLACK: usize = 2;

/// When the program read one byte of its ROM as data, in frames from 1. Zero is never.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reads {
    first: u16,
    /// The next time after that, not counting an unbroken run of frames.
    again: u16,
    last: u16,
}

impl Reads {
    #[inline]
    pub fn note(&mut self, frame: u16) {
        if self.first == 0 {
            self.first = frame;
        } else if self.again == 0 && frame > self.last + 1 {
            self.again = frame;
        }
        self.last = frame;
    }
}

/// Three bytes in a row that were read together are a part of the score: a row, a jump or a place
/// in the order. Envelopes and tables, whose use depends on the drift, are read a byte at a time.
fn score(reads: &[Reads]) -> impl Iterator<Item = Reads> {
    let together = |it: &&[Reads]| it.iter().all(|byte| byte.first == it[0].first);
    let places = reads
        .windows(3)
        .filter(|it| it[0].first != 0)
        .filter(together);
    places.map(|it| Reads {
        first: it[0].first,
        again: it.iter().map(|byte| byte.again).max().unwrap_or(0),
        last: it.iter().map(|byte| byte.last).max().unwrap_or(0),
    })
}

/// The last frame that read a new part of the score, which is near the end of the first pass.
pub(crate) fn last_new_frame(reads: &[Reads]) -> usize {
    score(reads).map(|it| it.first).max().unwrap_or(0).into()
}

pub(crate) fn one_pass(frames: &[Frame], reads: &[Reads]) -> Option<Loop> {
    const MOST_TRIED: usize = 16;
    let last_new = last_new_frame(reads);
    let returns = score(reads).filter(|it| it.again > it.first);
    let mut returns: Vec<(usize, usize)> = returns
        .map(|it| (it.first.into(), (it.again - it.first).into()))
        .collect();
    returns.sort_unstable();
    // What is read last in the first pass is next read a whole pass later.
    let mut lengths: Vec<_> = returns.iter().rev().map(|&(_, gap)| gap).collect();
    lengths.dedup();
    lengths.into_iter().take(MOST_TRIED).find_map(|length| {
        // The intro is what had the time to be read again, and was not.
        let lasts = score(reads).map(|it| usize::from(it.last));
        let unrepeated =
            lasts.filter(|&last| last < last_new && last + length + SLACK < frames.len());
        let intro = unrepeated.max().unwrap_or(0);
        let &(start, _) = returns.iter().find(|&&(first, gap)| {
            gap.abs_diff(length) <= SLACK && first >= intro && first + length >= last_new
        })?;
        let start = settled(frames, Loop { start, length }, last_new)?;
        best_seam(frames, Loop { start, length })
    })
}

/// The frame from which one pass sounds like the next, if they do.
fn settled(frames: &[Frame], pass: Loop, last_new: usize) -> Option<usize> {
    const SECOND: usize = 60;
    let later = frames.get(pass.end().checked_sub(SLACK)?..)?;
    let pairs = frames[pass.start..]
        .iter()
        .zip(later.windows(2 * SLACK + 1));
    let unlike: Vec<_> = pairs.map(|(frame, near)| unlike(frame, near)).collect();
    let seconds: Vec<usize> = unlike.chunks(SECOND).map(|it| it.iter().sum()).collect();
    // A channel that is wrong for half a second is playing something else.
    let last_wrong = seconds.iter().rposition(|&unlike| unlike > SECOND / 2);
    let start = pass.start + last_wrong.map_or(0, |second| (second + 1) * SECOND);
    let mostly = 8 * seconds.iter().sum::<usize>() <= unlike.len();
    (mostly && start <= last_new.max(pass.start) && 2 * unlike.len() >= pass.length)
        .then_some(start)
}

/// The channels of a frame that have no like in these, give or take a vibrato.
fn unlike(frame: &Frame, near: &[Frame]) -> usize {
    let like = |channel: usize, other: &Frame| {
        let [heard, other_heard] = [frame, other].map(|it| it.heard >> channel & 1 != 0);
        let [period, other_period] = [frame, other].map(|it| it.voices[channel].period & 0x7FF);
        heard == other_heard && (!heard || period.abs_diff(other_period) <= period / 16 + 8)
    };
    let channels = 0..frame.voices.len();
    channels
        .filter(|&channel| !near.iter().any(|other| like(channel, other)))
        .count()
}

/// Where, soon after its start, the two passes agree best, so that the join cannot be heard.
fn best_seam(frames: &[Frame], pass: Loop) -> Option<Loop> {
    const SEARCHED: usize = 300;
    const WINDOW: usize = 16;
    let starts = pass.start..pass.start + SEARCHED.min(pass.length);
    let lengths = pass.length.saturating_sub(1).max(1)..=pass.length + 1;
    let seams = starts.flat_map(|start| lengths.clone().map(move |length| Loop { start, length }));
    let seams = seams.filter(|seam| seam.end() + WINDOW <= frames.len());
    let best = seams.min_by_key(|seam| {
        let pairs = frames[seam.start..].iter().zip(&frames[seam.end()..]);
        let differences = pairs.take(WINDOW).map(|(first, second)| {
            let voices = first.voices.iter().zip(&second.voices);
            voices.filter(|(a, b)| a != b).count() + usize::from(first.cue != second.cue)
        });
        (differences.sum::<usize>(), seam.length != pass.length)
    })?;
    Some(Loop {
        start: best.start + WINDOW / 2,
        ..best
    })
}
