//! A region as finished 6502 code.

use super::graph::{BlockId, End, Exit, Graph};
use crate::{
    address::UnitId,
    ir::{Block, Statement, Task},
};
use cartwright_script::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Entered from bytecode, and left for it.
    Run,
    /// A whole shared script, entered by `jsr`.
    Subroutine,
    /// A loop that goes on in each frame from its class's turn, and is a part of that code.
    Inline,
    /// The same for a loop that several classes share.
    Shared,
}

impl Form {
    pub fn polls(self) -> bool {
        matches!(self, Form::Inline | Form::Shared)
    }
}

/// Where the interpreter goes after an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Back {
    Never,
    Native(BlockId),
    /// Native code would only leave again, by this exit.
    Bytecode(Exit),
}

/// Statements that the interpreter runs for a routine.
#[derive(Clone, Debug)]
pub(crate) struct Escape {
    pub body: Block,
    pub back: Back,
}

impl Escape {
    /// Whether it leaves the thread's state alone, unless it despawns the object.
    pub fn is_brief(&self) -> bool {
        // A native region within it could be a loop that polls.
        let changes_state =
            |statement: &Statement| statement.yields() || matches!(statement.task, Task::Native(_));
        !self
            .body
            .iter()
            .any(|statement| statement.any(&changes_state))
    }
}

/// A place at which a loop goes on in the next frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resume {
    /// What the thread's timer holds meanwhile. It is unique in the game.
    pub number: u8,
    pub at: BlockId,
}

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub unit: UnitId,
    pub form: Form,
    pub graph: Graph,
    pub entry: BlockId,
    pub escapes: Vec<Escape>,
    pub resumes: Vec<Resume>,
    /// The native scripts that it calls.
    pub calls: Vec<UnitId>,
    /// It is an inline loop with one place to resume, at its start, that only a despawn ends.
    pub never_leaves: bool,
    /// And its thread does nothing before it.
    pub is_perpetual: bool,
    /// It is a subroutine that pushes the mapped bank, and maps that again to return.
    pub keeps_bank: bool,
    pub searches: bool,
    pub sources: Vec<Source>,
}

impl Routine {
    /// No less than its size, before the layout decides that.
    pub fn most_bytes(&self) -> usize {
        const LONGEST_INSTR: usize = 3;
        const LONGEST_END: usize = 9;
        let blocks = self.graph.order.iter().map(|&block| &self.graph[block]);
        blocks
            .map(|block| LONGEST_INSTR * block.instrs.len() + LONGEST_END)
            .sum()
    }

    /// Whether it must keep its caller's bank, in a game that has banks. Nothing else in it depends on them.
    pub(super) fn depends_on_banking(&self) -> bool {
        self.form == Form::Subroutine && !self.escapes.is_empty()
    }

    /// The ways out that its code can take.
    pub fn exits(&self) -> impl Iterator<Item = Exit> {
        self.graph
            .order
            .iter()
            .filter_map(|&block| match self.graph[block].end {
                End::Exit(exit) => Some(exit),
                End::Goto(_) | End::Branch(..) => None,
            })
    }
}
