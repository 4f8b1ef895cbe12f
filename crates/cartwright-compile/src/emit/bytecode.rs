//! The text of the bytecode, and the listing of it.

use super::{
    Emitter,
    constants::op_constant,
    sources::Quoter,
    text::{Text, put},
};
use crate::{
    address::Column,
    banks::BANK_PREFIX,
    bytecode::{Bytecode, Instr, Line, Operand, OperandKind, Placed, Resolved, bank_of},
    ir::Format,
    rom::{self, Instruction, ScriptListing},
    staged::Build,
};
use std::collections::BTreeSet;

/// The columns that bytecode can reach, in the order of their numbers.
pub(super) fn columns(build: &Build) -> Vec<Column> {
    let (game, program) = (build.game, &build.program);
    let lines = build.code.scripts.iter().flat_map(|script| &script.lines);
    let instrs = lines.filter_map(Line::instr);
    let mut columns = BTreeSet::new();
    for operand in instrs.flat_map(|instr| &instr.operands) {
        let &Operand::Column(column) = operand else {
            continue;
        };
        columns.insert(column);
        if game.has_world() && matches!(column, Column::X | Column::Y) {
            columns.insert(column.high());
        }
        if let Column::Attr { kind, attr, .. } = column
            && Format::of(&game.kinds[kind].attrs[attr].ty).bytes == 2
        {
            columns.insert(column.high());
        }
    }
    for (kind, locals) in program.locals.iter().enumerate() {
        columns.extend((0..locals.len()).map(|offset| Column::Local { kind, offset }));
    }
    columns.into_iter().collect()
}

impl Emitter<'_> {
    pub(super) fn opcode_table(&self) -> Text {
        let mut text = Text::default();
        let handlers = self
            .opcodes
            .short
            .iter()
            .map(|op| format!("op_{}", op.name()));
        text.table("opcode_table", ".addr", handlers);
        text
    }

    /// The text of each bank.
    pub(crate) fn bytecode(&self, bytecode: &Bytecode) -> Vec<String> {
        let banks = (bytecode.placed).chunk_by(|a, b| bank_of(a.address) == bank_of(b.address));
        banks.map(|bank| self.bank(bytecode, bank).0).collect()
    }

    /// The labels that an instruction's text has, for the banks to follow.
    pub(crate) fn symbols_of(&self, instr: &Instr) -> String {
        let operands = instr.operands.iter().zip(instr.op.operands());
        let addresses = operands.filter(|(operand, _)| matches!(operand, Operand::Address(_)));
        (addresses.map(|(operand, (_, kind))| self.encode(&Resolved::Other(operand), *kind, false)))
            .collect()
    }

    fn bank(&self, bytecode: &Bytecode, bank: &[Placed]) -> Text {
        let mut text = Text::default();
        let mut address = bytecode.origin + (bank_of(bank[0].address) << 16);
        let mut quoter = Quoter::default();
        for placed in bank {
            if placed.address > address {
                put!(text, "\t.res {}", placed.address - address);
            }
            quoter.quote(&placed.origin.source, &mut text);
            let operands = placed.operands.iter().zip(placed.op.operands());
            let operands: String = operands
                .map(|(operand, (_, kind))| self.encode(operand, *kind, bytecode.is_far))
                .collect();
            let prefix = if self.opcodes.extended.contains(&placed.op) {
                "OP_EXTEND, "
            } else {
                ""
            };
            put!(text, "\t.byte {prefix}{}{operands}", op_constant(placed.op));
            address = placed.address + placed.len;
        }
        quoter.finish(&mut text);
        text
    }

    /// Its bytes, each after a comma.
    fn encode(&self, operand: &Resolved, kind: OperandKind, is_far: bool) -> String {
        let len = kind.len() + usize::from(is_far && kind == OperandKind::Script);
        let bytes = |number: i64| {
            (0..len)
                .map(|byte| format!(", {}", (number >> (8 * byte)) & 0xFF))
                .collect()
        };
        match operand {
            Resolved::Address { encoded, .. } => bytes(*encoded as i64),
            Resolved::Other(Operand::Number(number)) => bytes(*number),
            Resolved::Other(Operand::Handle(handle)) => format!(", {}", self.handle(*handle)),
            Resolved::Other(Operand::Address(address)) => match (self.symbol(*address), kind.len())
            {
                (symbol, 1) => format!(", {symbol}"),
                (symbol, 3) => {
                    let label = self.symbol(address.base);
                    format!(", <({symbol}), >({symbol}), {BANK_PREFIX}{label}")
                }
                (symbol, _) => format!(", <({symbol}), >({symbol})"),
            },
            Resolved::Other(Operand::Column(column)) => {
                bytes(self.columns.partition_point(|other| other < column) as i64)
            }
            Resolved::Other(Operand::Bytes(items)) => [items.len() as u8]
                .iter()
                .chain(items)
                .map(|byte| format!(", {byte}"))
                .collect(),
            Resolved::Other(Operand::Label(_) | Operand::Script(_)) => {
                unreachable!("these have addresses by now")
            }
        }
    }

    pub(crate) fn listing(&self, bytecode: &Bytecode) -> Vec<ScriptListing> {
        let scripts = bytecode
            .placed
            .chunk_by(|a, b| a.script == b.script)
            .map(|script| {
                let unit = &self.build.program.units[script[0].script];
                let instructions = script.iter().map(|placed| Instruction {
                    bank: bank_of(placed.address) as u8,
                    address: placed.address as u16,
                    offset: Instruction::offset_at(
                        bank_of(placed.address) as u8,
                        placed.address as u16,
                    ),
                    len: placed.len as u16,
                    name: placed.op.name(),
                    operands: placed
                        .operands
                        .iter()
                        .map(|operand| self.describe(operand))
                        .collect::<Vec<_>>()
                        .join(", "),
                    source: placed.origin.source.clone(),
                });
                ScriptListing {
                    name: unit.name.clone(),
                    source: unit.source.clone(),
                    instructions: instructions.collect(),
                }
            });
        scripts.collect()
    }

    fn describe(&self, operand: &Resolved) -> String {
        let operand = match operand {
            Resolved::Address { destination, .. } => {
                let bank = self
                    .build
                    .cartridge
                    .is_banked()
                    .then(|| bank_of(*destination));
                return rom::location(bank, *destination as u16);
            }
            Resolved::Other(operand) => operand,
        };
        match operand {
            Operand::Number(number) => number.to_string(),
            Operand::Address(address) => self
                .symbol(*address)
                .trim_start_matches("game::")
                .to_owned(),
            Operand::Handle(handle) => self.handle(*handle),
            Operand::Bytes(bytes) => format!("{bytes:?}"),
            Operand::Column(Column::X | Column::XHigh) => "x".to_owned(),
            Operand::Column(Column::Y | Column::YHigh) => "y".to_owned(),
            Operand::Column(Column::Look) => "look".to_owned(),
            Operand::Column(Column::Collided { .. }) => "collided".to_owned(),
            Operand::Column(Column::Hit { hit, .. }) => format!("hit {hit}"),
            Operand::Column(Column::Attr { kind, attr, .. }) => {
                self.build.names.attrs[*kind][*attr].clone()
            }
            Operand::Column(Column::Local { offset, .. }) => format!("local {offset}"),
            Operand::Label(_) | Operand::Script(_) => unreachable!("these have addresses by now"),
        }
    }
}
