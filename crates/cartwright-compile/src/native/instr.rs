//! 6502 instructions, before the layout gives them addresses.
//!
//! X holds the running object's slot throughout, so only A and Y are worked with.

use crate::address::{Address, Base, Column, Handle, Register, RoutineId, Service};

/// The entries of the table of high nibbles. They go past a byte's, for a byte plus a constant.
pub(crate) const NIBBLES: usize = 256 + 32;

/// What an instruction's address lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Area {
    Address(Address),
    Column(Column),
    /// The oldest object of a kind.
    KinHead(usize),
    NextKin,
    SquareLow,
    SquareHigh,
    /// The table of each number shifted right by four, from this entry on.
    Nibbles(usize),
    /// The two tables of columns' addresses, from this far on.
    ColumnLow(usize),
    ColumnHigh(usize),
    /// The state of threads. Under X these are of the routine's one class.
    ThreadPage,
    ThreadTimer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Index {
    None,
    X,
    Y,
    /// The slot of a kind that has only one, which is a part of the address.
    Sole(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    /// None, or A.
    Implied,
    Number(u8),
    Handle(Handle),
    Memory(Area, Index),
    /// `(ptr),y`.
    Pointed,
    /// A byte that lasts no longer than its statement, and has no address yet.
    Temp(u8),
    Routine(RoutineId),
    Service(Service),
    /// The routine that tells the interpreter which thread is running.
    EnterThread,
    /// The number of the routine's one class.
    Class,
}

impl From<Address> for Operand {
    fn from(address: Address) -> Operand {
        Operand::Memory(Area::Address(address), Index::None)
    }
}

impl From<Register> for Operand {
    fn from(register: Register) -> Operand {
        Address::from(register).into()
    }
}

impl Operand {
    pub fn own(column: Column) -> Operand {
        Operand::Memory(Area::Column(column), Index::X)
    }

    pub fn uses_y(self) -> bool {
        matches!(self, Operand::Memory(_, Index::Y) | Operand::Pointed)
    }

    /// Whether a store to one can change what the other reads.
    pub fn may_be(self, other: Operand) -> bool {
        use Operand::{Memory, Pointed};
        match (self, other) {
            (Memory(Area::Address(a), first), Memory(Area::Address(b), second)) => {
                let is_fixed = first == Index::None && second == Index::None;
                // Where two items share an index, only their offsets tell them apart; but Y moves.
                a.base == b.base && (!is_fixed || a.offset == b.offset)
                    // The temporaries of units that never run together overlap.
                    || matches!((a.base, b.base), (Base::Temps(x), Base::Temps(y)) if x != y)
            }
            (Memory(a, _), Memory(b, _)) => a == b,
            (Pointed, Memory(..)) | (Memory(..), Pointed) => true,
            _ => self == other,
        }
    }
}

macro_rules! mnemonics {
    ($($mnemonic:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Mnemonic {
            $($mnemonic,)*
        }

        impl Mnemonic {
            pub fn name(self) -> &'static str {
                match self { $(Mnemonic::$mnemonic => $name,)* }
            }
        }
    };
}

mnemonics! {
    Adc "adc" And "and" Asl "asl" Clc "clc" Cmp "cmp" Cpy "cpy" Dec "dec" Dey "dey"
    Eor "eor" Inc "inc" Jsr "jsr" Lda "lda" Ldy "ldy" Lsr "lsr" Ora "ora" Pha "pha" Rol "rol"
    Ror "ror" Sbc "sbc" Sec "sec" Sta "sta" Stx "stx" Tay "tay" Txa "txa" Tya "tya"
}

/// Bits that stand for registers and flags. `NZ` is the two flags together.
pub(super) const A: u8 = 1;
pub(super) const Y: u8 = 2;
pub(super) const C: u8 = 4;
pub(super) const NZ: u8 = 8;
pub(super) const V: u8 = 16;

/// What an instruction does, in those bits and to its operand.
pub(super) struct Effects {
    pub reads: u8,
    pub writes: u8,
    pub loads: bool,
    pub stores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instr {
    pub mnemonic: Mnemonic,
    pub operand: Operand,
    /// The carry that it is known to leave, from the bounds of its operands.
    pub carry: Option<bool>,
    /// The index of its statement's source in the routine.
    pub source: usize,
}

impl Instr {
    pub(super) fn effects(&self) -> Effects {
        use Mnemonic::*;
        let on_a = if self.operand == Operand::Implied {
            A
        } else {
            0
        };
        let (reads, writes, loads, stores) = match self.mnemonic {
            Lda => (0, A | NZ, true, false),
            Ldy => (0, Y | NZ, true, false),
            Sta => (A, 0, false, true),
            Pha => (A, 0, false, false),
            Stx => (0, 0, false, true),
            Adc | Sbc => (A | C, A | C | NZ | V, true, false),
            And | Ora | Eor => (A, A | NZ, true, false),
            Cmp => (A, C | NZ, true, false),
            Cpy => (Y, C | NZ, true, false),
            Asl | Lsr => (on_a, on_a | C | NZ, on_a == 0, on_a == 0),
            Rol | Ror => (on_a | C, on_a | C | NZ, on_a == 0, on_a == 0),
            Inc | Dec => (0, NZ, true, true),
            Dey => (Y, Y | NZ, false, false),
            Tay => (A, Y | NZ, false, false),
            Tya => (Y, A | NZ, false, false),
            Txa => (0, A | NZ, false, false),
            Clc | Sec => (0, C, false, false),
            Jsr if self.operand == Operand::EnterThread => (Y, A | Y | C | NZ | V, false, false),
            Jsr if matches!(self.operand, Operand::Service(it) if it.takes_a()) => {
                (A, A | Y | C | NZ | V, false, false)
            }
            Jsr => (0, A | Y | C | NZ | V, false, false),
        };
        Effects {
            reads: reads | if self.operand.uses_y() { Y } else { 0 },
            writes,
            loads,
            stores,
        }
    }
}

/// What a branch is taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Zero,
    NotZero,
    Carry,
    NoCarry,
    Negative,
    NotNegative,
    Overflow,
    NoOverflow,
}

impl Condition {
    pub fn opposite(self) -> Condition {
        use Condition::*;
        match self {
            Zero => NotZero,
            NotZero => Zero,
            Carry => NoCarry,
            NoCarry => Carry,
            Negative => NotNegative,
            NotNegative => Negative,
            Overflow => NoOverflow,
            NoOverflow => Overflow,
        }
    }

    pub fn branch(self) -> &'static str {
        use Condition::*;
        match self {
            Zero => "beq",
            NotZero => "bne",
            Carry => "bcs",
            NoCarry => "bcc",
            Negative => "bmi",
            NotNegative => "bpl",
            Overflow => "bvs",
            NoOverflow => "bvc",
        }
    }

    pub(super) fn flag(self) -> u8 {
        use Condition::*;
        match self {
            Zero | NotZero | Negative | NotNegative => NZ,
            Carry | NoCarry => C,
            Overflow | NoOverflow => V,
        }
    }
}
