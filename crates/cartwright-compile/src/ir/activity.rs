//! What a thread can do each frame without the interpreter.

use crate::{
    address::{Address, Column},
    bytecode::{Instr, Op, Operand},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Activity {
    Move,
    Tween {
        field: Column,
        bytes: usize,
    },
    LongWait,
    Until(Watch),
    Travel(Travel),
    /// With its angle and its speed, if they are read every frame.
    Flight(Option<[Speed; 2]>),
    Typing(TextBox),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextBox {
    /// Of strings.
    pub table: usize,
    /// Its number in the ROM.
    pub font: usize,
    /// Characters and lines.
    pub size: [u8; 2],
    /// The font's frame for a space.
    pub blank: u8,
}

/// A test of one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watch {
    pub byte: Watched,
    pub check: Check,
}

impl Watch {
    /// What a branch instruction tests, if an activity can test it too.
    pub fn of(branch: &Instr) -> Option<Watch> {
        use Operand::Number;
        let byte = match *branch.operands.first()? {
            Operand::Column(column) => Watched::Own(column),
            Operand::Address(address) => Watched::ZeroPage(address),
            _ => return None,
        };
        let check = match (branch.op, &branch.operands[1..]) {
            (Op::IfOwnIn | Op::IfGlobalIn, &[Number(low), Number(count), _]) => {
                Check::In { low, count }
            }
            (Op::IfBits, &[Number(mask), _]) => Check::AnyBit(mask),
            (Op::IfNoBits, &[Number(mask), _]) => Check::NoBit(mask),
            _ => return None,
        };
        Some(Watch { byte, check })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watched {
    Own(Column),
    ZeroPage(Address),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Check {
    /// It is among the `count` values from `low`, wrapping.
    In {
        low: i64,
        count: i64,
    },
    AnyBit(i64),
    NoBit(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Travel {
    pub goal: Goal,
    pub speed: Speed,
    /// A column and its bytes.
    pub progress: Option<(Column, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// One of a group of paths.
    Path(usize),
    Point,
    Object(Column),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Speed {
    Fixed(u8),
    Own(Column),
}

/// The most that any use of an activity asks of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    /// Bytes of fraction in a step.
    pub precision: usize,
    /// It may last over 256 frames.
    pub long: bool,
    /// It may last no frames.
    pub instant: bool,
    /// It may change each of its two axes.
    pub moves: [bool; 2],
    /// It may change both at once.
    pub slants: bool,
}
