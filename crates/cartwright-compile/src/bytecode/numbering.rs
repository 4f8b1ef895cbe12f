//! Gives opcodes to the instructions that a game uses.

use super::{Effect, Line, Op};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) struct Opcodes {
    /// An opcode is twice its index here.
    pub short: Vec<Op>,
    /// Each of these is `extend`, then its index.
    pub extended: Vec<Op>,
}

impl Opcodes {
    /// Short opcodes are even bytes.
    pub const MOST_SHORT: usize = 128;

    pub fn new(used: &BTreeSet<Op>, scripts: &[&[Line]], most_short: usize) -> Opcodes {
        let mut short: Vec<Op> = used.iter().copied().collect();
        if short.len() <= most_short {
            return Opcodes {
                short,
                extended: Vec::new(),
            };
        }
        let mut counts = BTreeMap::<Op, usize>::new();
        for instr in scripts.iter().copied().flatten().filter_map(Line::instr) {
            *counts.entry(instr.op).or_default() += 1;
        }
        short.sort_by_key(|op| std::cmp::Reverse((op.has(Effect::AlwaysShort), counts.get(op))));
        let extended = short.split_off(most_short - 1);
        short.push(Op::Extend);
        Opcodes { short, extended }
    }
}
