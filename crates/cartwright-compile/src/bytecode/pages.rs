//! Lays bytecode out in 256-byte pages.
//!
//! The interpreter keeps the low byte of its position in Y, so no instruction may cross a page and a
//! branch reaches only its own. Branches that must leave go through jumps at the page's end.

use super::{Flow, Instr, Line, Op, Opcodes, Operand, OperandKind};
use indexmap::IndexSet;
use std::collections::HashMap;

const PRG_START: usize = 0x8000;
const PAGE: usize = 256;
const JUMP_BYTES: usize = 3;

/// An operand, with places in the bytecode turned into addresses.
pub(crate) enum Resolved<'a> {
    /// What to encode, and where it leads in the end.
    Address {
        encoded: usize,
        destination: usize,
    },
    Other(&'a Operand),
}

pub(crate) struct Placed<'a> {
    pub script: usize,
    pub address: usize,
    pub len: usize,
    pub op: Op,
    pub operands: Vec<Resolved<'a>>,
    /// The instruction itself or, for one that the layout added, the last before it.
    pub origin: &'a Instr,
}

/// The opcode table, at the start of PRG, and every script after it.
pub(crate) struct Bytecode<'a> {
    pub opcodes: Opcodes,
    pub placed: Vec<Placed<'a>>,
    /// The address of each script.
    pub starts: Vec<usize>,
    pub len: usize,
}

/// All scripts' instructions in one list, with labels as indices into it.
struct Flat<'a> {
    instrs: Vec<(usize, &'a Instr)>,
    labels: HashMap<(usize, usize), usize>,
    starts: Vec<usize>,
    extended: Vec<Op>,
}

struct Page {
    instrs: std::ops::Range<usize>,
    falls_through: bool,
    exits: IndexSet<usize>,
    bytes: usize,
}

impl<'a> Flat<'a> {
    fn new(scripts: &[&'a [Line]], extended: &[Op]) -> Flat<'a> {
        let mut flat = Flat {
            instrs: Vec::new(),
            labels: HashMap::new(),
            starts: Vec::new(),
            extended: extended.to_vec(),
        };
        for (script, lines) in scripts.iter().enumerate() {
            flat.starts.push(flat.instrs.len());
            for line in *lines {
                match line {
                    Line::Label(label) => {
                        flat.labels.insert((script, label.0), flat.instrs.len());
                    }
                    Line::Instr(instr) => flat.instrs.push((script, instr)),
                }
            }
        }
        flat
    }

    fn len_of(&self, instr: &Instr) -> usize {
        usize::from(self.extended.contains(&instr.op)) + instr.len()
    }

    fn destination(&self, script: usize, operand: &Operand) -> Option<usize> {
        match operand {
            Operand::Label(label) => Some(self.labels[&(script, label.0)]),
            Operand::Script(other) => Some(self.starts[other.0]),
            _ => None,
        }
    }

    fn branch_target(&self, index: usize) -> Option<usize> {
        let (script, instr) = self.instrs[index];
        let is_branch = instr.op.operands().last()?.1 == OperandKind::Target;
        self.destination(script, instr.operands.last().filter(|_| is_branch)?)
    }

    /// The most instructions from `first` that fit in `room` bytes with their ways out.
    fn fill_page(&self, first: usize, room: usize) -> Page {
        let mut best = Page {
            instrs: first..first,
            falls_through: true,
            exits: IndexSet::new(),
            bytes: 1,
        };
        let mut exits = IndexSet::new();
        let mut bytes = 0;
        for index in first..self.instrs.len() {
            let instr = self.instrs[index].1;
            bytes += self.len_of(instr);
            if bytes > room {
                break;
            }
            exits.shift_remove(&index);
            exits.extend(
                self.branch_target(index)
                    .filter(|to| !(first..=index).contains(to)),
            );
            let falls_through = instr.op.flow() != Flow::Ends;
            let total = bytes + usize::from(falls_through) + JUMP_BYTES * exits.len();
            if total <= room {
                best = Page {
                    instrs: first..index + 1,
                    falls_through,
                    exits: exits.clone(),
                    bytes: total,
                };
            }
        }
        best
    }
}

impl<'a> Bytecode<'a> {
    /// Every script must end with an instruction that does not fall through.
    pub fn new(opcodes: Opcodes, scripts: &[&'a [Line]]) -> Bytecode<'a> {
        let flat = Flat::new(scripts, &opcodes.extended);
        let mut addresses = Vec::with_capacity(flat.instrs.len());
        let mut pages = Vec::new();
        let mut start = PRG_START + 2 * opcodes.short.len();
        let mut end = start;
        while addresses.len() < flat.instrs.len() {
            let room = PAGE - start % PAGE;
            let page = flat.fill_page(addresses.len(), room);
            let mut address = start;
            for (_, instr) in &flat.instrs[page.instrs.clone()] {
                addresses.push(address);
                address += flat.len_of(instr);
            }
            end = start + page.bytes;
            start += room;
            if !page.instrs.is_empty() {
                pages.push((page, address));
            }
        }

        let mut placed = Vec::new();
        for (page, tail) in &pages {
            place_page(&flat, &addresses, page, *tail, &mut placed);
        }
        let starts = flat.starts.iter().map(|&index| addresses[index]).collect();
        Bytecode {
            opcodes,
            placed,
            starts,
            len: end - PRG_START,
        }
    }

    /// Where the first instruction may go.
    pub fn table_end(&self) -> usize {
        PRG_START + 2 * self.opcodes.short.len()
    }
}

fn place_page<'a>(
    flat: &Flat<'a>,
    addresses: &[usize],
    page: &Page,
    tail: usize,
    placed: &mut Vec<Placed<'a>>,
) {
    let jumps = tail + usize::from(page.falls_through);
    for index in page.instrs.clone() {
        let (script, origin) = flat.instrs[index];
        let resolve = |(operand, (_, kind)): (&'a Operand, &(&str, OperandKind))| {
            let Some(to) = flat.destination(script, operand) else {
                return Resolved::Other(operand);
            };
            let exit = page
                .exits
                .get_index_of(&to)
                .filter(|_| *kind == OperandKind::Target);
            let encoded = exit.map_or(addresses[to], |exit| jumps + JUMP_BYTES * exit);
            Resolved::Address {
                encoded,
                destination: addresses[to],
            }
        };
        let operands = origin
            .operands
            .iter()
            .zip(origin.op.operands())
            .map(resolve)
            .collect();
        placed.push(Placed {
            script,
            address: addresses[index],
            len: flat.len_of(origin),
            op: origin.op,
            operands,
            origin,
        });
    }
    let (script, origin) = flat.instrs[page.instrs.end - 1];
    if page.falls_through {
        placed.push(Placed {
            script,
            address: tail,
            len: 1,
            op: Op::NextPage,
            operands: Vec::new(),
            origin,
        });
    }
    for (exit, &to) in page.exits.iter().enumerate() {
        let operands = vec![Resolved::Address {
            encoded: addresses[to],
            destination: addresses[to],
        }];
        let address = jumps + JUMP_BYTES * exit;
        placed.push(Placed {
            script,
            address,
            len: JUMP_BYTES,
            op: Op::Jump,
            operands,
            origin,
        });
    }
}
