//! Follows what A, Y and the flags hold, and drops the instructions that would put it there again.

use super::{
    graph::{BlockId, End, Graph},
    instr::{A, C, Condition, Instr, Mnemonic, Mnemonic::*, NZ, Operand, Y},
    liveness::{Live, Liveness},
};
use crate::options::Fault;
use std::collections::HashMap;

/// The most ways of naming a register's value that are kept.
const MOST_NAMES: usize = 6;

/// A way of working a byte out from memory as it is now: a load, or an instruction applied to
/// another term with a known carry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Term {
    mnemonic: Mnemonic,
    operand: Operand,
    carry: Option<bool>,
    of: Option<TermId>,
}

type TermId = usize;

#[derive(Clone, Default, PartialEq)]
struct State {
    a: Vec<TermId>,
    y: Vec<TermId>,
    carry: Option<bool>,
    /// The registers, of `A` and `Y`, that N and Z reflect.
    reflected: u8,
}

impl State {
    fn meet(&mut self, other: &State) {
        self.a.retain(|term| other.a.contains(term));
        self.y.retain(|term| other.y.contains(term));
        self.carry = self.carry.filter(|&carry| other.carry == Some(carry));
        self.reflected &= other.reflected;
    }

    fn are_equal(&self) -> bool {
        self.a.iter().any(|term| self.y.contains(term))
    }
}

/// Dropping a `clc` keeps alive whatever cleared the carry, so that is left until the dead are gone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Loads,
    Carries,
}

struct Follower {
    terms: Vec<Term>,
    ids: HashMap<Term, TermId>,
    goal: Goal,
    fault: Option<Fault>,
}

impl Follower {
    fn intern(&mut self, term: Term) -> TermId {
        *self.ids.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() - 1
        })
    }

    fn load(&mut self, operand: Operand) -> TermId {
        self.intern(Term {
            mnemonic: Lda,
            operand,
            carry: None,
            of: None,
        })
    }

    fn forget(&self, state: &mut State, is_stale: impl Fn(Operand) -> bool) {
        let is_sound = |&id: &TermId| {
            let mut parts =
                std::iter::successors(Some(self.terms[id]), |term| Some(self.terms[term.of?]));
            !parts.any(|term| is_stale(term.operand))
        };
        state.a.retain(is_sound);
        state.y.retain(is_sound);
    }

    /// What to run in an instruction's place, if anything. `after` is what is live after it.
    fn replace(&mut self, instr: Instr, state: &State, after: Live) -> Option<Instr> {
        let with = |mnemonic, operand| {
            Some(Instr {
                mnemonic,
                operand,
                ..instr
            })
        };
        let has_flags = |register| after & Live::from(NZ) == 0 || state.reflected & register != 0;
        let term = self.load(instr.operand);
        let (in_a, in_y) = (state.a.contains(&term), state.y.contains(&term));
        match instr.mnemonic {
            Lda if in_a && has_flags(A) => None,
            Lda if in_a => with(Ora, Operand::Number(0)),
            Lda if in_y => with(Tya, Operand::Implied),
            Ora if instr.operand == Operand::Number(0) && has_flags(A) => None,
            Ldy if in_y && has_flags(Y) => None,
            Ldy if in_a => with(Tay, Operand::Implied),
            Tay if state.are_equal() && has_flags(Y) => None,
            Sta if in_a && !matches!(instr.operand, Operand::Temp(_)) => None,
            Clc | Sec
                if self.goal == Goal::Carries && state.carry == Some(instr.mnemonic == Sec) =>
            {
                None
            }
            _ => Some(instr),
        }
    }

    fn apply(&mut self, instr: Instr, state: &mut State) {
        let (effects, term) = (instr.effects(), self.load(instr.operand));
        let were_equal = state.are_equal();
        if effects.stores && self.fault != Some(Fault::RegistersOutliveStores) {
            self.forget(state, |read| instr.operand.may_be(read));
        }
        match instr.mnemonic {
            Lda if !state.a.contains(&term) => state.a = vec![term],
            Ldy if !state.y.contains(&term) => {
                state.y = if state.a.contains(&term) {
                    state.a.clone()
                } else {
                    vec![term]
                };
                self.forget(state, Operand::uses_y);
            }
            Tay if !were_equal => {
                self.forget(state, Operand::uses_y);
                state.y.clone_from(&state.a);
            }
            Tya => state.a.clone_from(&state.y),
            Sta => {
                state.a.insert(0, term);
                state.a.truncate(MOST_NAMES);
                state.y.extend(were_equal.then_some(term));
            }
            Dey => {
                state.y.clear();
                self.forget(state, Operand::uses_y);
            }
            Txa => state.a.clear(),
            Jsr => *state = State::default(),
            Ora if instr.operand == Operand::Number(0) => {}
            Adc | Sbc | And | Ora | Eor | Asl | Lsr | Rol | Ror if effects.writes & A != 0 => {
                let carry = state.carry.filter(|_| effects.reads & C != 0);
                if effects.reads & C != 0 && carry.is_none() {
                    state.a.clear();
                }
                for name in &mut state.a {
                    *name = self.intern(Term {
                        mnemonic: instr.mnemonic,
                        operand: instr.operand,
                        carry,
                        of: Some(*name),
                    });
                }
            }
            _ => {}
        }
        if effects.writes & C != 0 {
            state.carry = match instr.mnemonic {
                Clc | Sec => Some(instr.mnemonic == Sec),
                _ => instr.carry,
            };
        }
        if effects.writes & NZ != 0 {
            state.reflected = match instr.mnemonic {
                Tay | Tya => A | Y,
                Jsr => 0,
                _ => effects.writes & (A | Y),
            };
        }
    }

    /// A block's instructions as they are to be, with `state` taken to its end.
    fn run(&mut self, instrs: &[Instr], afters: &[Live], state: &mut State) -> Vec<Instr> {
        let mut kept: Vec<Instr> = Vec::with_capacity(instrs.len());
        let mut instrs = instrs.iter().copied().zip(afters).peekable();
        while let Some((instr, &after)) = instrs.next() {
            // A carry that is known to be the wrong way can be made up for in a constant.
            if let (Goal::Carries, Some(carry), Some(&(next, _))) =
                (self.goal, state.carry, instrs.peek())
                && [instr.mnemonic, next.mnemonic] == if carry { [Clc, Adc] } else { [Sec, Sbc] }
                && let Operand::Number(number @ (1..=0x7F | 0x81..)) = next.operand
            {
                instrs.next();
                kept.push(Instr {
                    operand: Operand::Number(number - 1),
                    ..next
                });
            } else if let Some(instr) = self.replace(instr, state, after) {
                kept.push(instr);
            } else {
                continue;
            }
            self.apply(kept[kept.len() - 1], state);
        }
        kept
    }
}

pub(super) fn drop_repeats(graph: &mut Graph, goal: Goal, fault: Option<Fault>) {
    let liveness = Liveness::new(graph);
    let mut follower = Follower {
        terms: Vec::new(),
        ids: HashMap::new(),
        goal,
        fault,
    };
    let mut starts: Vec<Option<State>> = vec![None; graph.blocks.len()];
    let mut results = vec![Vec::new(); graph.blocks.len()];
    let mut is_due = vec![false; graph.blocks.len()];
    for entry in &graph.entries {
        (starts[entry.0], is_due[entry.0]) = (Some(State::default()), true);
    }
    while is_due.contains(&true) {
        for &block in &graph.order {
            let (true, Some(mut state)) = (
                std::mem::take(&mut is_due[block.0]),
                starts[block.0].clone(),
            ) else {
                continue;
            };
            results[block.0] = follower.run(
                &graph[block].instrs,
                &liveness.through(graph, block),
                &mut state,
            );
            for (way, &BlockId(to)) in graph[block].end.targets().iter().enumerate() {
                let mut state = state.clone();
                if let End::Branch(condition @ (Condition::Carry | Condition::NoCarry), _) =
                    graph[block].end
                {
                    state.carry = Some((condition == Condition::Carry) == (way == 0));
                }
                let old = starts[to].clone();
                starts[to].get_or_insert_with(|| state.clone()).meet(&state);
                is_due[to] |= starts[to] != old;
            }
        }
    }
    for block in graph.order.clone() {
        graph[block].instrs = std::mem::take(&mut results[block.0]);
    }
}
