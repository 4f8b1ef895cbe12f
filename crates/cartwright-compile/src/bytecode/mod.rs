//! Instructions, before and after they are given addresses.

mod numbering;
mod opcodes;
mod pages;

pub(crate) use numbering::Opcodes;
pub use opcodes::reference_table;
pub(crate) use opcodes::{Flow, Op, OperandKind};
pub(crate) use pages::{Bytecode, Resolved};

use cartwright_script::Source;

/// One byte of one field, for every object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Column {
    X,
    Y,
    Look,
    Collided {
        kind: usize,
    },
    Attr {
        kind: usize,
        attr: usize,
        high: bool,
    },
    /// Holds a counter, argument or return address of a script that yields.
    Local {
        kind: usize,
        offset: usize,
    },
}

/// A place in one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Number(i64),
    /// An expression for the assembler.
    Symbol(String),
    Column(Column),
    Label(Label),
    /// The start of a script, by index.
    Script(usize),
    /// A count and that many bytes.
    Bytes(Vec<u8>),
}

macro_rules! operand_from {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Operand {
            fn from(value: $from) -> Operand {
                $make(value)
            }
        }
    )*};
}

operand_from! {
    i64 => Operand::Number,
    i32 => |number| Operand::Number(i64::from(number)),
    u8 => |number| Operand::Number(i64::from(number)),
    usize => |number| Operand::Number(number as i64),
    String => Operand::Symbol,
    &String => |text: &String| Operand::Symbol(text.clone()),
    &str => |text: &str| Operand::Symbol(text.to_owned()),
    Column => Operand::Column,
    Label => Operand::Label,
}

#[derive(Clone, Debug)]
pub(crate) struct Instr {
    pub op: Op,
    pub operands: Vec<Operand>,
    pub source: Source,
    /// The thread that runs it, counted from its unit's first.
    pub thread: usize,
}

impl Instr {
    pub fn len(&self) -> usize {
        let sizes = self
            .operands
            .iter()
            .zip(self.op.operands())
            .map(|pair| match pair {
                (Operand::Bytes(bytes), _) => 1 + bytes.len(),
                (_, (_, kind)) => kind.len(),
            });
        1 + sizes.sum::<usize>()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Line {
    Label(Label),
    Instr(Instr),
}

impl Line {
    pub fn instr(&self) -> Option<&Instr> {
        match self {
            Line::Label(_) => None,
            Line::Instr(instr) => Some(instr),
        }
    }
}
