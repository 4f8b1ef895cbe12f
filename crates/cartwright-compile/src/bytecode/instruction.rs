//! Instructions, before they are given addresses.

use super::opcodes::Op;
use crate::address::{Address, Base, Column, Handle, Register, UnitId};
use cartwright_script::Source;

/// A place in one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Number(i64),
    Address(Address),
    Handle(Handle),
    Column(Column),
    Label(Label),
    /// The start of a unit.
    Script(UnitId),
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
    Address => Operand::Address,
    Base => |base: Base| Operand::Address(base.into()),
    Register => |register: Register| Operand::Address(register.into()),
    Handle => Operand::Handle,
    UnitId => Operand::Script,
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

/// An operand of one byte.
pub(crate) fn low_byte(number: i64) -> Operand {
    (number & 0xFF).into()
}
