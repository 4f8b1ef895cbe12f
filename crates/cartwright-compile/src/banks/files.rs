//! Writes a placement as `game/banks.inc` and `game/chunks.s`.

use super::{
    chunk::{BANK_PREFIX, Chunk, Chunks, Entry, Heat, Mentions, Segment, gate, renamed},
    placement::Placement,
};
use crate::board::Cartridge;
use cartwright_runtime::constants::ALWAYS_MAPPED;
use std::fmt::Write;

/// Starts the name of the constant that says how large a chunk came out.
pub(crate) const SIZE_PREFIX: &str = "SIZE_";

macro_rules! put {
    ($text:expr, $($format:tt)*) => { _ = writeln!($text, $($format)*) };
}

#[derive(Default)]
pub(crate) struct Sources {
    constants: String,
    chunks: String,
}

impl Sources {
    /// For measuring: every chunk once, in a segment of its own, and the engine at its largest.
    pub fn unplaced(chunks: &Chunks, cartridge: Cartridge) -> Sources {
        let mut sources = Sources::default();
        let banked = cartridge.is_banked();
        sources.flags(cartridge, [banked; 3]);
        put!(sources.chunks, ".segment \"MEASURED\"");
        for chunk in &chunks.all {
            sources.bank(&chunk.label, banked.then_some(0));
            sources.gate(chunk, None);
            match chunk.size {
                Some(_) => put!(sources.chunks, "{}:", chunk.label),
                None => sources.chunk(&chunk.label, &chunk.body, true),
            }
        }
        sources
    }

    /// `bytecode` has the text that starts each bank, or all of a flat game's.
    pub fn new(
        chunks: &Chunks,
        placement: &Placement,
        cartridge: Cartridge,
        bytecode: &[String],
    ) -> Sources {
        let mut sources = Sources::default();
        let homes: Vec<_> = (0..chunks.all.len()).map(|it| placement.home(it)).collect();
        let banked =
            || (chunks.all.iter().zip(&homes)).filter_map(|(it, home)| Some((it, (*home)?)));
        let stays = |chunk: &Chunk| matches!(chunk.entry, Entry::Scene | Entry::Jump(_));
        let roams = cartridge.has_far_scripts() || banked().any(|(it, bank)| stays(it) && bank > 0);
        let far_kinds = banked().any(|(it, _)| matches!(it.entry, Entry::Jump(_)));
        let far_dispatch = banked().any(|(it, _)| it.heat == Heat::Dispatcher);
        sources.flags(
            cartridge,
            [roams, roams && far_kinds, roams && far_dispatch],
        );

        put!(sources.chunks, ".segment \"KINDS\"");
        for (index, (chunk, &home)) in chunks.all.iter().zip(&homes).enumerate() {
            if home.is_some() || placement.fixed.contains(&index) {
                sources.bank(&chunk.label, home);
                sources.gate(chunk, home.filter(|_| roams || !stays(chunk)));
            }
        }
        if !cartridge.is_banked() {
            put!(
                sources.chunks,
                ".segment \"BYTECODE\"\n{}",
                bytecode.concat()
            );
        }
        for chunk in placement.fixed.iter().map(|&chunk| &chunks.all[chunk]) {
            put!(sources.chunks, ".segment \"{}\"", chunk.segment.name());
            sources.chunk(&chunk.label, &chunk.body, true);
        }
        for (number, bank) in placement.banks.iter().enumerate() {
            put!(sources.chunks, ".segment \"BANK{number}\"");
            let copied = |word: &str| format!("bank{number}_{word}");
            let is_copy = |chunk| bank.chunks.contains(&chunk) && homes[chunk] != Some(number);
            let local = |word: &str, mentions: &Mentions| {
                let chunk = chunks.find(word)?;
                (mentions.near.contains(&chunk) && is_copy(chunk)).then(|| copied(word))
            };
            let has_copies = bank.chunks.iter().any(|&chunk| is_copy(chunk));
            for line in bytecode
                .get(number)
                .into_iter()
                .flat_map(|text| text.lines())
            {
                if has_copies {
                    let mentions = chunks.mentioned_in(line);
                    put!(
                        sources.chunks,
                        "{}",
                        renamed(line, |word| local(word, &mentions))
                    );
                } else {
                    put!(sources.chunks, "{line}");
                }
            }
            // Whole pages go last, where they fit however much the first is padded.
            let is_page = |&index: &usize| chunks.all[index].segment == Segment::Walls;
            let (pages, others): (Vec<_>, Vec<_>) = bank.chunks.iter().copied().partition(is_page);
            for index in others.into_iter().chain(pages) {
                if is_page(&index) {
                    put!(sources.chunks, ".align 256");
                }
                let (chunk, copy) = (&chunks.all[index], is_copy(index));
                let label = if copy {
                    copied(&chunk.label)
                } else {
                    chunk.label.clone()
                };
                if chunk.size.is_some() {
                    sources.chunk(&label, &chunk.body, !copy);
                    continue;
                }
                let defines = chunk.defines();
                let body = renamed(&chunk.body, |word| {
                    let is_own = copy && chunks.find(word).is_none() && defines(word);
                    local(word, &chunks.mentions[index]).or(is_own.then(|| copied(word)))
                });
                sources.chunk(&label, &body, !copy);
            }
        }
        sources
    }

    /// The runtime's `board/banks.inc` explains them.
    fn flags(&mut self, cartridge: Cartridge, [roams, far_kinds, far_dispatch]: [bool; 3]) {
        for (name, value) in [
            ("BANKED", cartridge.is_banked()),
            ("ROAMS", roams),
            ("FAR_SCRIPTS", cartridge.has_far_scripts()),
            ("FAR_KINDS", far_kinds),
            ("FAR_DISPATCH", far_dispatch),
        ] {
            self.constant(name, value.into());
        }
    }

    pub fn constant(&mut self, name: &str, value: usize) {
        put!(self.constants, "{name} = {value}");
    }

    /// Says where a label is; `None` for the fixed bank.
    pub fn bank(&mut self, label: &str, bank: Option<usize>) {
        let bank = bank.unwrap_or(ALWAYS_MAPPED.into());
        self.constant(&format!("{BANK_PREFIX}{label}"), bank);
    }

    fn gate(&mut self, chunk: &Chunk, bank: Option<usize>) {
        let (how, target) = match &chunk.entry {
            Entry::Label | Entry::Scene => return,
            Entry::Jump(target) => ("jump", target),
            Entry::Call(target) => ("call", target),
        };
        let gate = gate(&chunk.label);
        match bank {
            Some(bank) => put!(self.chunks, "{gate}:\n\t{how}_gate {bank}, {target}"),
            None => put!(self.chunks, "{gate} = {target}"),
        }
    }

    fn chunk(&mut self, label: &str, body: &str, measured: bool) {
        put!(self.chunks, "{label}:\n{}", body.trim_end());
        if measured {
            put!(self.chunks, "{SIZE_PREFIX}{label} = * - {label}");
        }
    }

    /// Each file's name and text.
    pub fn into_files(self) -> [(String, String); 2] {
        [
            ("game/banks.inc".to_owned(), self.constants),
            ("game/chunks.s".to_owned(), self.chunks),
        ]
    }
}
