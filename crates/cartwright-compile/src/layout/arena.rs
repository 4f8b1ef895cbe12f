//! A range of numbers that scenes share: slots, threads or addresses.

use crate::cast::Scenes;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Arena<'a> {
    /// In order of their starts.
    taken: Vec<(Range<usize>, &'a Scenes)>,
}

impl<'a> Arena<'a> {
    /// The stretches of `within` that are free in all of `scenes` and hold `len`.
    pub fn gaps(&self, within: Range<usize>, len: usize, scenes: &Scenes) -> Vec<Range<usize>> {
        let mut gaps = Vec::new();
        let mut start = within.start;
        for (range, _) in self
            .taken
            .iter()
            .filter(|(_, users)| !users.is_disjoint(scenes))
        {
            gaps.push(start..range.start.min(within.end));
            start = start.max(range.end);
        }
        gaps.push(start..within.end);
        gaps.retain(|gap| gap.start + len <= gap.end);
        gaps
    }

    pub fn take(&mut self, start: usize, len: usize, scenes: &'a Scenes) -> usize {
        if len > 0 {
            let place = self.taken.partition_point(|(range, _)| range.start < start);
            self.taken.insert(place, (start..start + len, scenes));
        }
        start
    }

    /// Takes the first room from `start` on.
    pub fn take_first(&mut self, start: usize, len: usize, scenes: &'a Scenes) -> usize {
        let start = self.gaps(start..usize::MAX, len, scenes)[0].start;
        self.take(start, len, scenes)
    }

    /// One past the last number taken.
    pub fn end(&self) -> usize {
        self.taken
            .iter()
            .map(|(range, _)| range.end)
            .max()
            .unwrap_or(0)
    }
}
