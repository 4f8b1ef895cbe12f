//! Lays bytecode out in 256-byte pages.
//!
//! The interpreter keeps the low byte of its position in Y, so no instruction may cross a page and a
//! branch reaches only its own. Branches that must leave go through jumps at the page's end.

use super::{Flow, Instr, Line, Op, Opcodes, Operand, OperandKind};
use indexmap::IndexSet;
use std::{collections::HashMap, ops::Range};

const PRG_START: usize = 0x8000;
const PAGE: usize = 256;

/// An address has its bank in its third byte, just as a far operand does.
pub(crate) fn bank_of(address: usize) -> usize {
    address >> 16
}

/// The banks that bytecode is going into, which also hold what its instructions need beside them.
pub(crate) trait BankRoom {
    /// Whether a bank can start with `bytes` of bytecode, if `instrs` join what it has.
    fn fits(&self, bank: usize, bytes: usize, instrs: &[&Instr]) -> bool;

    fn take(&mut self, bank: usize, bytes: usize, instrs: &[&Instr]);
}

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

/// Every script, in the order of their addresses.
pub(crate) struct Bytecode<'a> {
    pub placed: Vec<Placed<'a>>,
    /// The address of each script.
    pub starts: Vec<usize>,
    /// The address of each label, by its script and number.
    pub labels: HashMap<(usize, usize), usize>,
    /// Where the first instruction may go.
    pub origin: usize,
    pub len: usize,
    /// Its addresses take three bytes.
    pub is_far: bool,
}

/// All scripts' instructions in one list, with labels as indices into it.
struct Flat<'a> {
    instrs: Vec<(usize, &'a Instr)>,
    labels: HashMap<(usize, usize), usize>,
    starts: Vec<usize>,
    extended: Vec<Op>,
    is_far: bool,
}

struct Page {
    instrs: Range<usize>,
    falls_through: bool,
    exits: IndexSet<usize>,
    bytes: usize,
}

impl<'a> Flat<'a> {
    fn new(scripts: &[&'a [Line]], order: &[usize], opcodes: &Opcodes, is_far: bool) -> Flat<'a> {
        let mut flat = Flat {
            instrs: Vec::new(),
            labels: HashMap::new(),
            starts: vec![0; scripts.len()],
            extended: opcodes.extended.clone(),
            is_far,
        };
        for &script in order {
            flat.starts[script] = flat.instrs.len();
            for line in scripts[script] {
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
        let is_script = |(_, kind): &&(_, OperandKind)| *kind == OperandKind::Script;
        let banks = instr.op.operands().iter().filter(is_script).count();
        usize::from(self.extended.contains(&instr.op))
            + instr.len()
            + banks * usize::from(self.is_far)
    }

    fn jump_bytes(&self) -> usize {
        3 + usize::from(self.is_far)
    }

    /// Any page of far bytecode may turn out to be its bank's last, which ends with a jump.
    fn fall_bytes(&self) -> usize {
        if self.is_far { self.jump_bytes() } else { 1 }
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

    /// The most instructions from the start of `among` that fit in `room` bytes with their ways out.
    fn fill_page(&self, among: Range<usize>, room: usize) -> Page {
        let first = among.start;
        let mut best = Page {
            instrs: first..first,
            falls_through: true,
            exits: IndexSet::new(),
            bytes: 1,
        };
        let mut exits = IndexSet::new();
        let mut bytes = 0;
        for index in among {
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
            let total = bytes
                + self.fall_bytes() * usize::from(falls_through)
                + self.jump_bytes() * exits.len();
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

    /// The page from instruction `first`, at `start` or else at the start of the next bank.
    fn page_in(&self, banks: &mut dyn BankRoom, first: usize, start: &mut usize) -> Page {
        let mut end = self.instrs.len();
        loop {
            let page = self.fill_page(first..end, PAGE);
            let instrs: Vec<&Instr> = self.instrs[page.instrs.clone()]
                .iter()
                .map(|it| it.1)
                .collect();
            let (bank, before) = (bank_of(*start), *start % 0x1_0000 - PRG_START);
            if banks.fits(bank, before + page.bytes, &instrs) || (before, instrs.len()) == (0, 1) {
                banks.take(bank, before + page.bytes, &instrs);
                return page;
            } else if before > 0 {
                *start = (bank + 1) << 16 | PRG_START;
            } else {
                end = first + instrs.len() / 2;
            }
        }
    }

    /// `next_page` may move the address that it is given on.
    fn lay_out(
        &self,
        origin: usize,
        mut next_page: impl FnMut(usize, &mut usize) -> Page,
    ) -> Bytecode<'a> {
        let mut addresses = Vec::with_capacity(self.instrs.len());
        let mut pages = Vec::new();
        let (mut start, mut end) = (origin, origin);
        while addresses.len() < self.instrs.len() {
            let page = next_page(addresses.len(), &mut start);
            let mut address = start;
            for (_, instr) in &self.instrs[page.instrs.clone()] {
                addresses.push(address);
                address += self.len_of(instr);
            }
            end = start + page.bytes;
            start += PAGE - start % PAGE;
            if !page.instrs.is_empty() {
                pages.push((page, address));
            }
        }

        let mut placed = Vec::new();
        for (page, tail) in &pages {
            place_page(self, &addresses, page, *tail, &mut placed);
        }
        Bytecode {
            placed,
            starts: self.starts.iter().map(|&index| addresses[index]).collect(),
            labels: (self.labels.iter())
                .map(|(&label, &index)| (label, addresses[index]))
                .collect(),
            origin,
            len: end - origin,
            is_far: self.is_far,
        }
    }
}

/// Every script must end with an instruction that does not fall through.
impl<'a> Bytecode<'a> {
    /// In one run after the opcode table, at the start of PRG.
    pub fn flat(opcodes: &Opcodes, scripts: &[&'a [Line]]) -> Bytecode<'a> {
        let flat = Flat::new(scripts, &Vec::from_iter(0..scripts.len()), opcodes, false);
        flat.lay_out(PRG_START + 2 * opcodes.short.len(), |first, start| {
            flat.fill_page(first..flat.instrs.len(), PAGE - *start % PAGE)
        })
    }

    /// From the start of each bank in turn. Unless it `is_far`, only bank 0 can be reached.
    pub fn banked(
        opcodes: &Opcodes,
        scripts: &[&'a [Line]],
        order: &[usize],
        is_far: bool,
        banks: &mut dyn BankRoom,
    ) -> Bytecode<'a> {
        let flat = Flat::new(scripts, order, opcodes, is_far);
        flat.lay_out(PRG_START, |first, start| flat.page_in(banks, first, start))
    }
}

fn place_page<'a>(
    flat: &Flat<'a>,
    addresses: &[usize],
    page: &Page,
    tail: usize,
    placed: &mut Vec<Placed<'a>>,
) {
    let jumps = tail + flat.fall_bytes() * usize::from(page.falls_through);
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
            let encoded = exit.map_or(addresses[to], |exit| jumps + flat.jump_bytes() * exit);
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
    let jump = |address: usize, to: usize| Placed {
        script,
        address,
        len: flat.jump_bytes(),
        op: Op::Jump,
        operands: vec![Resolved::Address {
            encoded: addresses[to],
            destination: addresses[to],
        }],
        origin,
    };
    if page.falls_through && bank_of(addresses[page.instrs.end]) != bank_of(tail) {
        placed.push(jump(tail, page.instrs.end));
    } else if page.falls_through {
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
        placed.push(jump(jumps + flat.jump_bytes() * exit, to));
    }
}
