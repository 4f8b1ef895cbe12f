//! Compiles the statements that run most often to 6502 code. `docs/architecture.md` describes how
//! that code and the interpreter take turns.

mod arrange;
mod builder;
mod compile;
mod conditions;
mod contexts;
mod graph;
mod heat;
mod instr;
mod liveness;
mod perpetual;
mod plan;
mod products;
mod reach;
mod regions;
mod reuse;
mod routine;
mod scratch;
mod searches;
mod statements;
mod sums;
mod values;

pub(crate) use arrange::{Arranged, Arranger, Line, Room, Section};
pub(crate) use graph::{BlockId, Exit};
pub(crate) use instr::{Area, Index, Instr, NIBBLES, Operand};
pub(crate) use plan::{Native, Plan, Planner};
pub(crate) use reach::Reach;
pub(crate) use routine::{Back, Form, Routine};
