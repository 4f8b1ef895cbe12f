//! Assembly source being written.

use crate::banks::{Chunk, Segment};
use std::{collections::HashMap, fmt::Display};

const BYTES_IN_A_ROW: usize = 32;

/// Adds a line in `format!`'s syntax. One that is not a label or a definition starts with a tab.
macro_rules! put {
    ($text:expr, $($format:tt)*) => { $text.line(format_args!($($format)*)) };
}
pub(super) use put;

#[derive(Default)]
pub(super) struct Text(pub String);

impl Text {
    pub fn line(&mut self, line: std::fmt::Arguments) {
        use std::fmt::Write;
        let _ = writeln!(self.0, "{line}");
    }

    /// A label, and `items` under a directive such as `.byte`.
    pub fn table<T: Display>(
        &mut self,
        label: &str,
        directive: &str,
        items: impl IntoIterator<Item = T>,
    ) {
        put!(self, "{label}:");
        self.rows(directive, items);
    }

    pub fn rows<T: Display>(&mut self, directive: &str, items: impl IntoIterator<Item = T>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        for row in items.chunks(BYTES_IN_A_ROW) {
            put!(self, "\t{directive} {}", row.join(", "));
        }
    }

    /// The tables `NAME_lo` and `NAME_hi`.
    pub fn split_table(&mut self, name: &str, words: impl IntoIterator<Item = String>) {
        let words: Vec<String> = words.into_iter().collect();
        self.table(&format!("{name}_lo"), ".lobytes", &words);
        self.table(&format!("{name}_hi"), ".hibytes", &words);
    }
}

/// The chunks that have been written. Those that several scenes have alike are written once.
#[derive(Default)]
pub(super) struct Pieces {
    pub chunks: Vec<Chunk>,
    /// Some scene has work to do at the end of a frame.
    pub finishes_frames: bool,
    /// By stem, the label of each body.
    labels: HashMap<&'static str, HashMap<String, String>>,
}

impl Pieces {
    pub fn add(&mut self, chunk: Chunk) {
        self.chunks.push(chunk);
    }

    /// The label of `body`. Each `$$` in it stands for that label, to keep its own labels apart.
    pub fn code(&mut self, stem: &'static str, segment: Segment, body: Text) -> String {
        self.share(stem, Chunk::new("", segment, body.0))
    }

    pub fn bytes(
        &mut self,
        stem: &'static str,
        segment: Segment,
        bytes: impl IntoIterator<Item = u8>,
    ) -> String {
        self.share(stem, Chunk::bytes("", segment, &Vec::from_iter(bytes)))
    }

    /// Gives a chunk a label that starts with `stem`, unless one like it has been given one.
    pub fn share(&mut self, stem: &'static str, chunk: Chunk) -> String {
        let known = self.labels.entry(stem).or_default();
        let label = format!("{stem}_{}", known.len());
        let entry = known.entry(chunk.body.clone()).or_insert_with(|| {
            self.chunks.push(Chunk {
                body: chunk.body.replace("$$", &label),
                label: label.clone(),
                ..chunk
            });
            label
        });
        entry.clone()
    }

    /// Makes the bytes of a chunk only the first time that its label is asked for.
    pub fn once(
        &mut self,
        label: String,
        segment: Segment,
        make: impl FnOnce() -> Vec<u8>,
    ) -> String {
        if self.chunks.iter().all(|chunk| chunk.label != label) {
            self.add(Chunk::bytes(&label, segment, &make()));
        }
        label
    }

    pub fn count(&self, stem: &str) -> usize {
        self.labels.get(stem).map_or(0, HashMap::len)
    }
}
