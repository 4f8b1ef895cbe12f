//! A routine as blocks of instructions, and the ways between them.

use super::instr::{Condition, Instr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BlockId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// To the bytecode of one of the routine's escapes.
    Escape(usize),
    /// To the bytecode after the routine.
    Done,
    /// To the routine that called it.
    Return,
    /// To the object's next thread, until the next frame.
    Yield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Goto(BlockId),
    /// Goes to the first if the condition holds, else to the second.
    Branch(Condition, [BlockId; 2]),
    Exit(Exit),
}

impl End {
    pub fn targets(&self) -> &[BlockId] {
        match self {
            End::Goto(to) => std::slice::from_ref(to),
            End::Branch(_, to) => to,
            End::Exit(_) => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub instrs: Vec<Instr>,
    pub end: End,
    /// It seldom runs, so it is kept out of the way.
    pub is_cold: bool,
    /// The index of the source of its end.
    pub source: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub blocks: Vec<Block>,
    /// The blocks in use, as they were written.
    pub order: Vec<BlockId>,
    /// The blocks that are entered from outside, with nothing known.
    pub entries: Vec<BlockId>,
}

impl std::ops::Index<BlockId> for Graph {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.0]
    }
}

impl std::ops::IndexMut<BlockId> for Graph {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.0]
    }
}

impl Graph {
    /// Where going to a block first does something.
    pub fn landing(&self, mut block: BlockId) -> BlockId {
        // The count stops a circle of empty blocks.
        for _ in 0..self.blocks.len() {
            match (&self[block].instrs[..], self[block].end) {
                ([], End::Goto(next)) => block = next,
                _ => break,
            }
        }
        block
    }

    /// By block, whether it can be reached from one of `starts`.
    pub fn reached_from(&self, starts: &[BlockId]) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.blocks.len()], starts.to_vec());
        while let Some(block) = open.pop() {
            if !std::mem::replace(&mut reached[block.0], true) {
                open.extend(self[block].end.targets());
            }
        }
        reached
    }

    /// Goes straight to where jumps lead, and drops what cannot be reached.
    pub fn shorten(&mut self) {
        for index in 0..self.order.len() {
            let block = self.order[index];
            self[block].end = match self[block].end {
                End::Goto(to) => End::Goto(self.landing(to)),
                End::Branch(condition, to) => match to.map(|to| self.landing(to)) {
                    [taken, other] if taken == other => End::Goto(taken),
                    to => End::Branch(condition, to),
                },
                exit @ End::Exit(_) => exit,
            };
        }
        self.entries = self
            .entries
            .iter()
            .map(|&entry| self.landing(entry))
            .collect();
        let reached = self.reached_from(&self.entries);
        self.order.retain(|block| reached[block.0]);
    }
}
