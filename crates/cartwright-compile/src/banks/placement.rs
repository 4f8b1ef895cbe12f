//! Fills the fixed bank with what is hottest, and then the others.

use super::chunk::{Chunks, Entry, Heat, Mentions, Segment};
use crate::{
    board::BANK_BYTES,
    bytecode::{BankRoom, Instr},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// The code in `board/banks.inc`.
const JUMP_GATE_BYTES: usize = 8;
const CALL_GATE_BYTES: usize = 18;

/// One of the banks that the window can show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bank {
    /// It starts with this much.
    pub bytecode: usize,
    pub chunks: BTreeSet<usize>,
    /// By the chunks.
    pub used: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub fixed: BTreeSet<usize>,
    pub banks: Vec<Bank>,
}

impl Placement {
    /// For a game in which everything is always mapped.
    pub fn flat(chunks: &Chunks) -> Placement {
        Placement {
            fixed: (0..chunks.all.len()).collect(),
            banks: Vec::new(),
        }
    }

    /// The first bank that has a chunk, which is where far readers find it.
    pub fn home(&self, chunk: usize) -> Option<usize> {
        (self.banks.iter()).position(|bank| bank.chunks.contains(&chunk))
    }
}

pub(crate) struct Placer<'a> {
    chunks: &'a Chunks,
    /// By chunk.
    sizes: &'a [usize],
    mentions_of: &'a dyn Fn(&Instr) -> Mentions,
    /// What a bank is filled to, unless one thing alone needs more.
    bank_bytes: usize,
    /// All that anything names.
    live: BTreeSet<usize>,
    /// What is read from afar, and so needs a place of its own.
    far: BTreeSet<usize>,
    /// Negative if the fixed bank overflows.
    pub fixed_room: isize,
    placement: Placement,
}

impl<'a> Placer<'a> {
    /// `from_fixed` and `from_bytecode` are what the fixed text and the scripts name. The fixed bank
    /// has `fixed_room` besides that text.
    pub fn new(
        (chunks, sizes): (&'a Chunks, &'a [usize]),
        mentions_of: &'a dyn Fn(&Instr) -> Mentions,
        [from_fixed, from_bytecode]: [&Mentions; 2],
        (fixed_room, bank_bytes): (isize, usize),
    ) -> Placer<'a> {
        let roots = [from_fixed, from_bytecode];
        let named = roots.iter().flat_map(|it| it.near.iter().chain(&it.far));
        let live = chunks.closure(named.copied(), true);
        let mentions = (live.iter().map(|&chunk| &chunks.mentions[chunk])).chain(roots);
        let mut placer = Placer {
            chunks,
            sizes,
            mentions_of,
            bank_bytes,
            far: mentions.flat_map(|it| it.far.iter().copied()).collect(),
            live,
            fixed_room,
            placement: Placement::default(),
        };
        let gates = placer.live.iter().map(|&chunk| placer.gate_bytes(chunk));
        placer.fixed_room -= gates.sum::<usize>() as isize;
        placer.fix(from_fixed.near.iter().copied(), true);
        if bank_bytes < BANK_BYTES {
            placer.fixed_room = placer.fixed_room.min(bank_bytes as isize / 4);
        }
        // Walls are read under a switch wherever they are, and only a switched bank ends on a page.
        let may_be_fixed = |&chunk: &usize| chunks.all[chunk].segment != Segment::Walls;
        let mut by_heat = Vec::from_iter(placer.live.iter().copied().filter(may_be_fixed));
        by_heat.sort_by_key(|&chunk| (Reverse(chunks.all[chunk].heat), sizes[chunk]));
        let (dispatchers, others) = by_heat
            .split_at(by_heat.partition_point(|&chunk| chunks.all[chunk].heat == Heat::Dispatcher));
        placer.fix(dispatchers.iter().copied(), false);
        for &chunk in others {
            placer.fix([chunk], false);
        }
        placer
    }

    fn gate_bytes(&self, chunk: usize) -> usize {
        match self.chunks.all[chunk].entry {
            Entry::Label | Entry::Scene => 0,
            Entry::Jump(_) => JUMP_GATE_BYTES,
            Entry::Call(_) => CALL_GATE_BYTES,
        }
    }

    /// Puts chunks and what they need in the fixed bank, if they fit or `must`.
    fn fix(&mut self, chunks: impl IntoIterator<Item = usize>, must: bool) {
        let new = self.missing(chunks, &Bank::default());
        let gates: usize = new.iter().map(|&chunk| self.gate_bytes(chunk)).sum();
        let left = self.fixed_room + gates as isize - self.size_of(&new) as isize;
        if must || left >= 0 {
            self.fixed_room = left;
            self.placement.fixed.extend(new);
        }
    }

    /// What a bank lacks of some chunks and their needs.
    fn missing(&self, chunks: impl IntoIterator<Item = usize>, bank: &Bank) -> BTreeSet<usize> {
        let mut all = self.chunks.closure(chunks, false);
        all.retain(|chunk| !self.placement.fixed.contains(chunk) && !bank.chunks.contains(chunk));
        all
    }

    fn size_of(&self, chunks: &BTreeSet<usize>) -> usize {
        chunks.iter().map(|&chunk| self.sizes[chunk]).sum()
    }

    fn add(&mut self, bank: usize, chunks: BTreeSet<usize>) {
        let size = self.size_of(&chunks);
        let banks = &mut self.placement.banks;
        banks.resize(banks.len().max(bank + 1), Bank::default());
        banks[bank].used += size;
        banks[bank].chunks.extend(chunks);
    }

    fn needs_of(&self, bank: usize, instrs: &[&Instr]) -> BTreeSet<usize> {
        let named = instrs.iter().flat_map(|it| (self.mentions_of)(it).near);
        let empty = Bank::default();
        self.missing(named, self.placement.banks.get(bank).unwrap_or(&empty))
    }

    /// Places all that the bytecode has not brought with it.
    pub fn finish(mut self) -> Placement {
        let mut waiting = Vec::from_iter(self.far.difference(&self.placement.fixed).copied());
        // What the engine leaves mapped goes first, to share a bank with the bytecode if it can.
        waiting.sort_by_key(|&chunk| {
            let it = &self.chunks.all[chunk];
            let stays = matches!(it.entry, Entry::Scene | Entry::Jump(_));
            (Reverse((stays, it.heat)), Reverse(self.sizes[chunk]))
        });
        for chunk in waiting {
            if self.placement.home(chunk).is_some() {
                continue;
            }
            let banks = &self.placement.banks;
            let fitting = banks.iter().enumerate().filter_map(|(number, bank)| {
                let size = self.size_of(&self.missing([chunk], bank));
                (bank.bytecode + bank.used + size <= self.bank_bytes).then_some((size, number))
            });
            let number = fitting.min().map_or(banks.len(), |(_, number)| number);
            let new = self.missing([chunk], banks.get(number).unwrap_or(&Bank::default()));
            self.add(number, new);
        }
        self.placement
    }
}

impl BankRoom for Placer<'_> {
    fn fits(&self, bank: usize, bytes: usize, instrs: &[&Instr]) -> bool {
        let used = self.placement.banks.get(bank).map_or(0, |bank| bank.used);
        bytes + used + self.size_of(&self.needs_of(bank, instrs)) <= self.bank_bytes
    }

    fn take(&mut self, bank: usize, bytes: usize, instrs: &[&Instr]) {
        self.add(bank, self.needs_of(bank, instrs));
        self.placement.banks[bank].bytecode = bytes;
    }
}
