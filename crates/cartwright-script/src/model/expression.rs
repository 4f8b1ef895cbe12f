//! Values, the places that hold them, and conditions.

use super::WorldValue;
use crate::Buttons;

/// An integer expression, worked out on the console when its action starts.
///
/// Make one from a constant or a handle, with `+ - * / % & | ^ << >>` and the methods here. The arithmetic is exact:
/// a result is clamped only when it is stored. Methods borrow it; for an operator, write `&value` to use it again.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let offset = (X - 128).abs();
/// let bounce = move_by((0, -(&offset / 4)), offset.clamp(8, 30));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    #[doc(hidden)]
    Int(i32),
    #[doc(hidden)]
    Read(Place),
    #[doc(hidden)]
    State(String),
    #[doc(hidden)]
    Arg(String),
    #[doc(hidden)]
    Frame,
    #[doc(hidden)]
    Random(Box<Value>),
    #[doc(hidden)]
    Table { table: String, index: Box<Value> },
    #[doc(hidden)]
    Binary(Operator, Box<Value>, Box<Value>),
    #[doc(hidden)]
    Abs(Box<Value>),
    #[doc(hidden)]
    Choose {
        cond: Box<Cond>,
        then: Box<Value>,
        otherwise: Box<Value>,
    },
    #[doc(hidden)]
    Count(Search),
    #[doc(hidden)]
    AngleTo(Box<Value>),
    #[doc(hidden)]
    AimAt(Box<Value>),
    #[doc(hidden)]
    AngleOf(Box<Value>, Box<Value>),
    #[doc(hidden)]
    Sin(Box<Value>),
    #[doc(hidden)]
    Cos(Box<Value>),
    #[doc(hidden)]
    Pages { strings: String, index: Box<Value> },
    #[doc(hidden)]
    Hitter(String),
    #[doc(hidden)]
    Direction(Cell),
    #[doc(hidden)]
    Nobody,
    #[doc(hidden)]
    Me,
    #[doc(hidden)]
    Candidate,
    #[doc(hidden)]
    Best { search: Search, by: Rank },
    #[doc(hidden)]
    World(WorldValue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
}

/// Something that a script can both read and change at once.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Own(Field),
    Of(Box<Value>, Field),
    Var(String),
    Item { array: String, index: Box<Value> },
    Cell(Cell),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    X,
    Y,
    Attr(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub grid: String,
    pub at: Box<[Value; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    pub kind: String,
    pub within: Option<Box<Value>>,
    pub filter: Option<Box<Cond>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rank {
    Highest(Box<Value>),
    Lowest(Box<Value>),
    Nearest,
    Farthest,
}

/// Something that holds or does not. Combine conditions with `&`, `|` and `!`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cond {
    #[doc(hidden)]
    Compare(Comparison, Value, Value),
    #[doc(hidden)]
    All(Vec<Cond>),
    #[doc(hidden)]
    Any(Vec<Cond>),
    #[doc(hidden)]
    Not(Box<Cond>),
    #[doc(hidden)]
    Collided,
    #[doc(hidden)]
    HasSave,
    #[doc(hidden)]
    HitBy(String),
    #[doc(hidden)]
    Exists(Value),
    #[doc(hidden)]
    Near { target: Value, radius: Value },
    #[doc(hidden)]
    Reached(Cell),
    /// `pad` is 1 or 2.
    #[doc(hidden)]
    Input {
        how: Press,
        pad: u8,
        buttons: Buttons,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Held,
    Pressed,
    Repeated,
}
