//! Instructions, before and after they are given addresses.

mod instruction;
mod numbering;
mod opcodes;
mod pages;

pub(crate) use instruction::{Instr, Label, Line, Operand, low_byte};
pub(crate) use numbering::Opcodes;
pub use opcodes::reference_table;
pub(crate) use opcodes::{Effect, Flow, Op, OperandKind};
pub(crate) use pages::{BankRoom, Bytecode, Placed, Resolved, bank_of};
