//! Stores numbered lists of integers frame by frame, as what changed.

use std::collections::{BTreeMap, BTreeSet};

use super::stream::Stream;

/// Lists by key. An empty list and an absent one are the same.
pub type Records = BTreeMap<usize, Vec<i32>>;

#[derive(Default)]
pub struct History {
    /// For each frame, `(distance from the last key, length, differences…)` of every list that
    /// changed, then 0.
    pub changes: Stream,
    last: Records,
}

impl History {
    pub fn last(&self) -> &Records {
        &self.last
    }

    pub fn push(&mut self, records: Records) {
        let keys: BTreeSet<usize> = self.last.keys().chain(records.keys()).copied().collect();
        let mut last_end = 0;
        for key in keys {
            let [old, new] = [&self.last, &records].map(|r| r.get(&key).map_or(&[][..], |v| v));
            if old == new {
                continue;
            }
            self.changes.unsigned(key + 1 - last_end);
            self.changes.unsigned(new.len());
            for (index, value) in new.iter().enumerate() {
                self.changes.signed(value - old.get(index).unwrap_or(&0));
            }
            last_end = key + 1;
        }
        self.changes.unsigned(0);
        self.last = records;
    }
}
