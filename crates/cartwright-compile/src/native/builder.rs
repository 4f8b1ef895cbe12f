//! Writes one routine's blocks. The code is plain and repeats itself; later passes mend that.

use super::{
    contexts::Context,
    graph::{Block, BlockId, End, Exit, Graph},
    instr::{Condition, Instr, Mnemonic, Operand},
    liveness::MOST_TEMPS,
    routine::Escape,
};
use crate::{
    address::{RoutineId, UnitId},
    ir::{Expr, Node},
    options::Fault,
};
use cartwright_script::{Source, model::Bounds};
use std::collections::BTreeMap;

/// One byte of a value, or of a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Byte {
    pub operand: Operand,
    /// What Y must hold for the operand.
    pub index: Option<Operand>,
}

/// The low byte first.
pub(super) type Bytes = Vec<Byte>;

impl<T: Into<Operand>> From<T> for Byte {
    fn from(operand: T) -> Byte {
        Byte {
            operand: operand.into(),
            index: None,
        }
    }
}

impl Byte {
    pub fn number(number: i64) -> Byte {
        Operand::Number(number as u8).into()
    }

    pub fn is(self, number: u8) -> bool {
        self.operand == Operand::Number(number)
    }

    pub fn is_temp(self) -> bool {
        matches!(self.operand, Operand::Temp(_))
    }

    /// Whether a store to this can change what `other` reads.
    pub fn spoils(self, other: Byte) -> bool {
        [other.operand]
            .into_iter()
            .chain(other.index)
            .any(|read| self.operand.may_be(read))
    }
}

pub(super) fn constant(number: i64, len: usize) -> Bytes {
    (0..len)
        .map(|byte| Byte::number(number >> (8 * byte)))
        .collect()
}

/// What `len` bytes hold.
pub(super) fn capacity(len: usize, is_signed: bool) -> Bounds {
    let count = 1 << (8 * len);
    let min = if is_signed { -count / 2 } else { 0 };
    Bounds::new(min, min + count - 1)
}

/// The bytes that a value needs. It is signed only if it can be negative.
pub(super) fn width(bounds: Bounds) -> usize {
    (1..4)
        .find(|&len| bounds.within(capacity(len, bounds.min < 0)))
        .unwrap_or(4)
}

/// A shared script that is native.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub routine: RoutineId,
    /// It may hand over to the interpreter, which must then know the thread.
    pub escapes: bool,
}

pub(super) struct Builder<'a> {
    pub graph: Graph,
    pub context: Context,
    pub callees: &'a BTreeMap<UnitId, Callee>,
    /// The interpreter has not been told which thread this is.
    pub is_inline: bool,
    /// It is hot enough to spend ROM on tables.
    pub may_look_up: bool,
    pub fault: Option<Fault>,
    pub sources: Vec<Source>,
    pub source: usize,
    pub escapes: Vec<Escape>,
    pub calls: Vec<UnitId>,
    /// Each block that yields, and where it goes on in the next frame.
    pub yields: Vec<(BlockId, BlockId)>,
    /// The blocks that start a way in from bytecode that may have yielded.
    pub arrivals: Vec<BlockId>,
    pub searches: bool,
    /// The values that `Node::Held` stands for.
    pub held: Vec<Bytes>,
    /// How far the candidate of the search at hand is, along each axis.
    pub offsets: Option<[Byte; 2]>,
    pub temps: usize,
    /// The source of a statement that has taken too many temporaries.
    pub overflow: Option<usize>,
    is_cold: bool,
    /// `None` after a jump.
    current: Option<BlockId>,
}

impl<'a> Builder<'a> {
    pub fn new(
        context: Context,
        callees: &'a BTreeMap<UnitId, Callee>,
        is_inline: bool,
        fault: Option<Fault>,
    ) -> Builder<'a> {
        Builder {
            graph: Graph::default(),
            is_inline,
            context,
            callees,
            may_look_up: false,
            fault,
            sources: Vec::new(),
            source: 0,
            escapes: Vec::new(),
            calls: Vec::new(),
            yields: Vec::new(),
            arrivals: Vec::new(),
            searches: false,
            held: Vec::new(),
            offsets: None,
            temps: 0,
            overflow: None,
            is_cold: false,
            current: None,
        }
    }

    pub fn label(&mut self) -> BlockId {
        self.graph.blocks.push(Block {
            instrs: Vec::new(),
            end: End::Exit(Exit::Done),
            is_cold: false,
            source: self.source,
        });
        BlockId(self.graph.blocks.len() - 1)
    }

    /// Goes on at `label`, which the code so far falls into.
    pub fn mark(&mut self, label: BlockId) {
        self.end(End::Goto(label));
        self.graph[label].is_cold = self.is_cold;
        self.graph.order.push(label);
        self.current = Some(label);
    }

    pub fn here(&mut self) -> BlockId {
        let label = self.label();
        self.mark(label);
        label
    }

    pub fn end(&mut self, end: End) {
        if let Some(block) = self.current.take() {
            (self.graph[block].end, self.graph[block].source) = (end, self.source);
        }
    }

    pub fn goto(&mut self, to: BlockId) {
        self.end(End::Goto(to));
    }

    pub fn branch(&mut self, condition: Condition, to: BlockId) {
        let next = self.label();
        self.end(End::Branch(condition, [to, next]));
        self.mark(next);
    }

    pub fn decide(&mut self, condition: Condition, [yes, no]: [BlockId; 2]) {
        self.end(End::Branch(condition, [yes, no]));
    }

    /// Writes code that seldom runs, at `label`, without ending the block at hand.
    pub fn aside(&mut self, label: BlockId, back: BlockId, write: impl FnOnce(&mut Self)) {
        let outer = (
            self.current.take(),
            std::mem::replace(&mut self.is_cold, true),
        );
        self.mark(label);
        write(self);
        self.goto(back);
        (self.current, self.is_cold) = outer;
    }

    /// Runs `write` only if the condition holds.
    pub fn when(&mut self, condition: Condition, write: impl FnOnce(&mut Self)) {
        let skip = self.label();
        self.branch(condition.opposite(), skip);
        write(self);
        self.mark(skip);
    }

    /// Loading Y for it may change N and Z, but no other flag.
    pub fn op(&mut self, mnemonic: Mnemonic, byte: impl Into<Byte>) {
        let Byte { operand, index } = byte.into();
        if let Some(index) = index {
            self.op(Mnemonic::Ldy, index);
        }
        let block = self.current.unwrap_or_else(|| self.here());
        self.graph[block].instrs.push(Instr {
            mnemonic,
            operand,
            carry: None,
            source: self.source,
        });
    }

    pub fn implied(&mut self, mnemonic: Mnemonic) {
        self.op(mnemonic, Operand::Implied);
    }

    pub fn number(&mut self, mnemonic: Mnemonic, number: i64) {
        self.op(mnemonic, Byte::number(number));
    }

    /// Notes the carry that the last instruction leaves.
    pub fn leaves_carry(&mut self, carry: Option<bool>) {
        let last = self
            .current
            .and_then(|block| self.graph[block].instrs.last_mut());
        last.expect("an instruction has just been written").carry = carry;
    }

    pub fn temp(&mut self) -> Byte {
        if self.temps == MOST_TEMPS {
            (self.overflow, self.temps) = (Some(self.source), 0);
        }
        self.temps += 1;
        Operand::Temp(self.temps as u8 - 1).into()
    }

    pub fn fresh(&mut self, len: usize) -> Bytes {
        (0..len).map(|_| self.temp()).collect()
    }

    /// Where to put `len` bytes, each after reading that byte of every source: in `wanted` as far
    /// as it goes, unless that would spoil a byte not yet read.
    pub fn target(&mut self, wanted: &[Byte], len: usize, sources: &[&[Byte]]) -> Bytes {
        let spoils = |(index, byte): (usize, &Byte)| {
            let mut later = sources
                .iter()
                .flat_map(|source| source.iter().skip(index + 1));
            later.any(|&read| byte.spoils(read))
        };
        let is_safe = !wanted.iter().enumerate().take(len).any(spoils)
            || self.fault == Some(Fault::StoresNeverOverlap);
        let mut target: Bytes = wanted
            .iter()
            .copied()
            .take(if is_safe { len } else { 0 })
            .collect();
        target.extend(self.fresh(len - target.len()));
        target
    }

    /// Copies as many bytes as `to` has. The two may overlap.
    pub fn copy(&mut self, from: &[Byte], to: &[Byte]) {
        let through = self.target(to, to.len(), &[from]);
        for (from, to) in [(from, &through[..]), (&through, to)] {
            for (&from, &to) in from.iter().zip(to).filter(|(from, to)| from != to) {
                self.op(Mnemonic::Lda, from);
                self.op(Mnemonic::Sta, to);
            }
        }
    }

    /// A copy that may be changed, and that no store can spoil.
    pub fn spare(&mut self, bytes: &[Byte]) -> Bytes {
        let spare = self.fresh(bytes.len());
        self.copy(bytes, &spare);
        spare
    }

    /// Puts A in a temporary.
    pub fn keep(&mut self) -> Byte {
        let temp = self.temp();
        self.op(Mnemonic::Sta, temp);
        temp
    }

    /// An expression that stands for bytes already worked out.
    pub fn hold(&mut self, bytes: Bytes, bounds: Bounds) -> Expr {
        self.held.push(bytes);
        Expr::new(Node::Held(self.held.len() - 1), bounds, false)
    }
}
