//! Pieces of assembly that can be put in any bank.
//!
//! Text that names a chunk's label needs the chunk mapped while it runs, so the chunk goes in the fixed
//! bank or is copied into that text's own. Text that also names `BANK_label` does its own switching,
//! and is content with one copy anywhere.

use std::collections::{BTreeSet, HashMap};

pub(crate) const BANK_PREFIX: &str = "BANK_";

/// What PRG is spent on. Each is a segment of the fixed bank, and a line of the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Segment {
    Opcodes,
    Bytecode,
    Kinds,
    Code,
    Sound,
    Screens,
    Tilesets,
    Looks,
    Tables,
    Tiles,
    /// Chunks of 256 bytes that must each start a page.
    Walls,
    Samples,
}

impl Segment {
    /// In the order of their addresses, with the assembler's name and the budget's.
    pub const ALL: [(Segment, &str, &str); 12] = [
        (Segment::Opcodes, "OPCODES", "bytecode"),
        (Segment::Bytecode, "BYTECODE", "bytecode"),
        (
            Segment::Kinds,
            "KINDS",
            "code for this game's kinds and scenes",
        ),
        (Segment::Code, "CODE", "interpreter"),
        (Segment::Sound, "SOUND", "sound driver, music and effects"),
        (Segment::Screens, "SCREENS", "screens, palettes and grids"),
        (Segment::Tilesets, "TILESETS", "tilesets and fonts"),
        (Segment::Looks, "LOOKS", "metasprites"),
        (Segment::Tables, "TABLES", "tables and paths"),
        (Segment::Tiles, "TILES", "tiles"),
        (Segment::Walls, "WALLS", "walls that bodies look up"),
        (Segment::Samples, "SAMPLES", "samples"),
    ];

    pub fn name(self) -> &'static str {
        Segment::ALL[self as usize].1
    }

    pub fn about(self) -> &'static str {
        Segment::ALL[self as usize].2
    }
}

/// How much a chunk gains from the fixed bank, which goes to the hottest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heat {
    /// Read as a scene loads, or under a switch that is made anyway.
    #[default]
    Cold,
    /// Used about once a frame.
    Warm,
    /// Used about this many times a frame.
    Hot(usize),
    /// A scene's dispatcher. They all go in the fixed bank, or none need to.
    Dispatcher,
}

/// How code in other banks gets to a chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Entry {
    /// By its label, as the module describes.
    #[default]
    Label,
    /// A scene's record, which the engine leaves mapped.
    Scene,
    /// By a jump to `gate_label`, which maps it and goes on to this label in it.
    Jump(String),
    /// By a call of `gate_label`, which maps it, calls this label, and maps the old bank again.
    Call(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub label: String,
    pub segment: Segment,
    /// What follows the label. Its own labels are defined at the start of a line, or else begin with
    /// the chunk's and an underscore.
    pub body: String,
    /// Known if the body is only numbers. Others are measured.
    pub size: Option<usize>,
    pub heat: Heat,
    pub entry: Entry,
}

pub(crate) fn gate(label: &str) -> String {
    format!("gate_{label}")
}

impl Chunk {
    pub fn new(label: impl Into<String>, segment: Segment, body: String) -> Chunk {
        Chunk {
            label: label.into(),
            segment,
            body,
            size: None,
            heat: Heat::Cold,
            entry: Entry::Label,
        }
    }

    pub fn bytes(label: impl Into<String>, segment: Segment, bytes: &[u8]) -> Chunk {
        let row = |row: &[u8]| {
            let numbers: Vec<String> = row.iter().map(u8::to_string).collect();
            format!("\t.byte {}\n", numbers.join(", "))
        };
        Chunk {
            size: Some(bytes.len()),
            ..Chunk::new(label, segment, bytes.chunks(32).map(row).collect())
        }
    }

    /// No more than its size, and known without the assembler.
    pub fn least_size(&self) -> usize {
        let least = |line: &str| match line.trim().split_once(' ') {
            Some((".byte" | ".lobytes" | ".hibytes", items)) => items.split(',').count(),
            Some((".addr" | ".word", items)) => 2 * items.split(',').count(),
            Some((name, operand)) if name.len() == 3 && line.starts_with('\t') => {
                1 + usize::from(operand != "a")
            }
            _ => 0,
        };
        match self.size {
            Some(size) => size,
            None if self.body.contains(".if") => 0,
            None => (self.body.lines().filter_map(|line| line.split(';').next()))
                .map(least)
                .sum(),
        }
    }

    pub fn with_heat(self, heat: Heat) -> Chunk {
        Chunk { heat, ..self }
    }

    pub fn with_entry(self, entry: Entry) -> Chunk {
        Chunk { entry, ..self }
    }

    /// Whether `word` is one of the labels in the body.
    pub(super) fn defines(&self) -> impl Fn(&str) -> bool {
        let starts = self.body.lines().filter_map(|line| line.split_once(':'));
        let labels: BTreeSet<&str> = starts.map(|(label, _)| label).collect();
        move |word| {
            let rest = word.strip_prefix(&self.label);
            labels.contains(word) || rest.is_some_and(|rest| rest.starts_with('_'))
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `text` with each word that `rename` has an answer for replaced.
pub(super) fn renamed(text: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut result = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        // The game's own names are in a scope, and may be spelt like any label.
        let renamed = rename(word).filter(|_| !result.ends_with("::"));
        result += renamed.as_deref().unwrap_or(word);
        result += &piece[word.len()..];
    }
    result
}

/// The chunks that some text names, by index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mentions {
    /// Those that must be mapped with it.
    pub near: BTreeSet<usize>,
    /// Those that it switches to, or reaches by a gate.
    pub far: BTreeSet<usize>,
}

/// A game's chunks, and what each names.
pub(crate) struct Chunks {
    pub all: Vec<Chunk>,
    pub mentions: Vec<Mentions>,
    by_label: HashMap<String, usize>,
}

impl Chunks {
    pub fn new(all: Vec<Chunk>) -> Chunks {
        let mut chunks = Chunks {
            by_label: all.iter().map(|it| it.label.clone()).zip(0..).collect(),
            mentions: Vec::new(),
            all,
        };
        let mentions = |chunk: &Chunk| match chunk.size {
            Some(_) => Mentions::default(),
            None => chunks.mentioned_in(&chunk.body),
        };
        chunks.mentions = chunks.all.iter().map(mentions).collect();
        chunks
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.by_label.get(label).copied()
    }

    pub fn mentioned_in(&self, text: &str) -> Mentions {
        let mut found = Mentions::default();
        let code = text
            .lines()
            .filter_map(|line| line.split([';', '"']).next());
        for word in code.flat_map(|line| line.split(|c| !is_in_word(c))) {
            if word.len() > 2 && !word.starts_with(|c: char| c.is_ascii_digit()) {
                found.near.extend(self.find(word));
                let label = word
                    .strip_prefix(BANK_PREFIX)
                    .or(word.strip_prefix("gate_"));
                found.far.extend(label.and_then(|label| self.find(label)));
            }
        }
        found.near.retain(|chunk| !found.far.contains(chunk));
        found
    }

    /// `roots`, and all that they need mapped with them or, if `far`, name at all.
    pub fn closure(&self, roots: impl IntoIterator<Item = usize>, far: bool) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(chunk) = waiting.pop() {
            if found.insert(chunk) {
                let mentions = &self.mentions[chunk];
                waiting.extend(
                    mentions
                        .near
                        .iter()
                        .chain(mentions.far.iter().filter(|_| far)),
                );
            }
        }
        found
    }
}
