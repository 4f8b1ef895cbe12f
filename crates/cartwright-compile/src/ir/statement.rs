//! Statements.

use super::{
    activity::{Activity, Timing},
    expr::{Expr, Place, Scan, Test},
};
use crate::{
    address::{Address, Base, RoutineId, Service, UnitId},
    bytecode::{Op, Operand},
};
use cartwright_script::{Source, model::Bounds};
use std::collections::BTreeMap;

pub(crate) type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub task: Task,
    pub source: Source,
    /// How many of its unit's temporary bytes are in use around it.
    pub live_temps: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// Works out the value, then the place. The value saturates at the place's bounds.
    Set(Place, Expr),
    /// As `Set`, of the sum of the value and what the place then holds.
    Add(Place, Expr),
    /// Stores the value's low bytes, in a place that takes no work to find.
    Store(Place, Expr),
    /// Works out a value only for its effect.
    Discard(Expr),
    /// Keeps some bits of a zero-page byte, and sets others.
    ChangeBits {
        byte: Address,
        keep: u8,
        set: u8,
    },
    /// Gives the object the look that is `offset` past a sheet's first.
    Show {
        sheet: usize,
        offset: Expr,
    },
    /// Stores the low bytes of two values as the position. Either may read the old one.
    JumpTo([Expr; 2]),
    If {
        test: Test,
        then: Block,
        otherwise: Block,
    },
    /// Runs the first case that lists the value.
    Match {
        value: Expr,
        cases: Vec<Case>,
        otherwise: Block,
    },
    Loop(Block),
    While {
        test: Test,
        body: Block,
    },
    /// The bounds of `times` bound the loop. In a counter of one byte, 0 stands for 256.
    Repeat {
        times: Expr,
        counter: Place,
        body: Block,
    },
    ForEach {
        scan: Scan,
        body: Block,
    },
    /// The arguments are in place. A script that may yield has its locals from the column `frame` on.
    Call {
        unit: UnitId,
        frame: Option<usize>,
    },
    /// Yields for 1 to 256 frames.
    Wait(usize),
    /// Yields until the test holds.
    WaitUntil(Test),
    /// Runs two or more branches side by side, on `threads` threads in all.
    Fork {
        branches: Vec<Branch>,
        threads: usize,
        ending: Ending,
    },
    Request(Request),
    /// Runs a region.
    Native(RoutineId),
    /// Within a region, statements that stay bytecode.
    Interpreted(Block),
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub is: Vec<i64>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// Its thread, counted from the one that forks.
    pub thread: usize,
    pub body: Block,
}

/// How many of a fork's branches must end for the queue to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    All,
    First,
}

/// Work for the runtime, such as a move or a drawing. The instruction's row in the opcode table
/// says whether it yields, and which parts of the runtime it needs.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// Worked out in order, before the instruction.
    pub inputs: Vec<Input>,
    pub op: Op,
    pub operands: Vec<Operand>,
    /// What it starts. An operand that is left over is the activity's number.
    pub activity: Option<(Activity, Timing)>,
}

/// A value, and where the instruction looks for it.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// In `acc`, so this comes last.
    Byte(Expr),
    Wide(Expr),
    /// On the stack.
    PushByte(Expr),
    PushWide(Expr),
    /// Saturated, in one of the runtime's registers.
    Set(Place, Expr),
    /// Set aside for a later input to use, as `Node::Held`.
    Hold(Expr),
}

impl Case {
    /// The runs of numbers within `bounds` that lead to each case, in rising order.
    pub fn runs(cases: &[Case], bounds: Bounds) -> Vec<(Bounds, usize)> {
        let mut targets = BTreeMap::new();
        for (index, case) in cases.iter().enumerate() {
            for &number in &case.is {
                targets.entry(number).or_insert(index);
            }
        }
        let possible = targets.range(bounds.min..=bounds.max);
        let targets: Vec<(i64, usize)> = possible.map(|(&number, &case)| (number, case)).collect();
        let runs = targets.chunk_by(|a, b| (a.0 + 1, a.1) == *b);
        runs.map(|run| (Bounds::new(run[0].0, run[run.len() - 1].0), run[0].1))
            .collect()
    }
}

impl Request {
    pub fn new(op: Op, operands: impl IntoIterator<Item = Operand>) -> Request {
        Request {
            inputs: Vec::new(),
            op,
            operands: operands.into_iter().collect(),
            activity: None,
        }
    }

    pub fn with(mut self, inputs: impl IntoIterator<Item = Input>) -> Request {
        self.inputs.extend(inputs);
        self
    }

    /// The routine that it runs, if native code can call that without the interpreter.
    pub fn direct_call(&self) -> Option<Service> {
        match (self.op, self.operands.first()) {
            (
                Op::CallRoutine,
                Some(Operand::Address(Address {
                    base: Base::Service(service),
                    ..
                })),
            ) => service.keeps_slot().then_some(*service),
            _ => None,
        }
    }

    pub fn starting(mut self, activity: Activity, timing: Timing) -> Request {
        self.activity = Some((activity, timing));
        self
    }
}

impl From<Request> for Task {
    fn from(request: Request) -> Task {
        Task::Request(request)
    }
}
