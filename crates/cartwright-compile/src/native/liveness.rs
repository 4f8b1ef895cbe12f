//! Which registers, flags and bytes are still to be read at each point of a routine.

use super::{
    graph::{BlockId, End, Graph},
    instr::{Area, Index, Instr, Mnemonic, Operand},
};
use crate::address::Base;

/// A bit for each register and flag, then each temporary, then the variables that are followed.
pub(super) type Live = u128;

const FIRST_TEMP: usize = 8;
pub(super) const MOST_TEMPS: usize = 88;
const FIRST_VARIABLE: usize = FIRST_TEMP + MOST_TEMPS;
const VARIABLES: Live = Live::MAX << FIRST_VARIABLE;

pub(super) fn temp_bit(temp: u8) -> Live {
    1 << (FIRST_TEMP + usize::from(temp))
}

pub(super) struct Liveness {
    /// The first of the globals and own fields that the routine stores to.
    variables: Vec<Operand>,
    /// By block, at its start.
    before: Vec<Live>,
}

impl Liveness {
    pub fn new(graph: &Graph) -> Liveness {
        let mut variables = Vec::new();
        for instr in graph.order.iter().flat_map(|&block| &graph[block].instrs) {
            let is_variable = match instr.operand {
                Operand::Memory(Area::Address(address), Index::None) => {
                    matches!(address.base, Base::Global(_) | Base::Pending(_))
                }
                operand => matches!(operand, Operand::Memory(Area::Column(_), Index::X)),
            };
            if is_variable && instr.mnemonic == Mnemonic::Sta && !variables.contains(&instr.operand)
            {
                variables.push(instr.operand);
            }
        }
        variables.truncate(Live::BITS as usize - FIRST_VARIABLE);
        let mut liveness = Liveness {
            variables,
            before: vec![0; graph.blocks.len()],
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &block in graph.order.iter().rev() {
                let instrs = graph[block].instrs.iter().rev();
                let live = instrs.fold(liveness.after(graph, block), |live, instr| {
                    liveness.step(instr, live)
                });
                has_grown |= std::mem::replace(&mut liveness.before[block.0], live) != live;
            }
        }
        liveness
    }

    /// At the end of a block's instructions.
    pub fn after(&self, graph: &Graph, block: BlockId) -> Live {
        match graph[block].end {
            End::Goto(to) => self.before[to.0],
            End::Branch(condition, [a, b]) => {
                self.before[a.0] | self.before[b.0] | Live::from(condition.flag())
            }
            End::Exit(_) => VARIABLES,
        }
    }

    /// The bits of what an operand may be.
    fn bits(&self, operand: Operand, may_be: fn(Operand, Operand) -> bool) -> Live {
        match operand {
            Operand::Temp(temp) => temp_bit(temp),
            Operand::Memory(..) | Operand::Pointed => {
                let found = self
                    .variables
                    .iter()
                    .position(|&variable| may_be(variable, operand));
                match (operand, found) {
                    (Operand::Pointed, _) => VARIABLES,
                    (_, found) => found.map_or(0, |index| 1 << (FIRST_VARIABLE + index)),
                }
            }
            _ => 0,
        }
    }

    /// What an instruction certainly overwrites, and whether that is all that it does.
    fn written(&self, instr: &Instr) -> (Live, bool) {
        let effects = instr.effects();
        let stored = if effects.stores {
            self.bits(instr.operand, |a, b| a == b)
        } else {
            0
        };
        let is_all = !matches!(instr.mnemonic, Mnemonic::Jsr | Mnemonic::Pha)
            && (!effects.stores || stored != 0);
        (Live::from(effects.writes) | stored, is_all)
    }

    /// Whether nothing that it does is ever looked at.
    pub fn is_dead(&self, instr: &Instr, after: Live) -> bool {
        let (written, is_all) = self.written(instr);
        is_all && written & after == 0
    }

    /// What is live before an instruction. A dead one keeps nothing alive.
    pub fn step(&self, instr: &Instr, after: Live) -> Live {
        let (written, is_all) = self.written(instr);
        if is_all && written & after == 0 {
            return after;
        }
        let effects = instr.effects();
        let loaded = match instr.operand {
            Operand::Routine(_) | Operand::Service(_) => VARIABLES,
            operand if effects.loads => self.bits(operand, Operand::may_be),
            _ => 0,
        };
        after & !written | Live::from(effects.reads) | loaded
    }

    /// What is live after each instruction of a block.
    pub fn through(&self, graph: &Graph, block: BlockId) -> Vec<Live> {
        let mut live = self.after(graph, block);
        let step = |instr| {
            let after = live;
            live = self.step(instr, after);
            after
        };
        let mut all: Vec<Live> = graph[block].instrs.iter().rev().map(step).collect();
        all.reverse();
        all
    }
}

pub(super) fn drop_dead(graph: &mut Graph) {
    let liveness = Liveness::new(graph);
    for block in graph.order.clone() {
        let mut afters = liveness.through(graph, block).into_iter();
        let is_needed =
            |instr: &Instr| !liveness.is_dead(instr, afters.next().expect("one for each"));
        graph[block].instrs.retain(is_needed);
    }
}
