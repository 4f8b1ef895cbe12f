//! Values, the places that hold them, and conditions.

use crate::Buttons;

/// An integer or a reference, worked out when its action starts.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Read(Place),
    State(String),
    Arg(String),
    Frame,
    Random(Box<Value>),
    Table {
        table: String,
        index: Box<Value>,
    },
    Binary(Operator, Box<Value>, Box<Value>),
    Abs(Box<Value>),
    Choose {
        cond: Box<Cond>,
        then: Box<Value>,
        otherwise: Box<Value>,
    },
    Count(Search),
    AngleTo(Box<Value>),
    Direction(Cell),
    Nobody,
    Me,
    Candidate,
    Best {
        search: Search,
        by: Rank,
    },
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

/// Something that holds or does not.
#[derive(Clone, Debug, PartialEq)]
pub enum Cond {
    Compare(Comparison, Value, Value),
    All(Vec<Cond>),
    Any(Vec<Cond>),
    Not(Box<Cond>),
    Collided,
    Exists(Value),
    Near {
        target: Value,
        radius: Value,
    },
    Reached(Cell),
    /// `pad` is 1 or 2.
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
