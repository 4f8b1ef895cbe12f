//! Integer expressions.

use super::{Arg, Array, Attr, Grid, Place, State, Table, Var, pair, shallow_cond, shallow_value};
use crate::model::{self, Cell, Comparison, Cond, Operator, Value};
use std::ops;

macro_rules! constants {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            fn from(number: $integer) -> Value {
                // Either end is far outside what the console holds, so the check refuses it.
                Value::Int((number as i128).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
            }
        }
    )*};
}

constants!(u8, i8, u16, i16, u32, i32, u64, i64, usize);

impl From<State> for Value {
    fn from(state: State) -> Value {
        Value::State(state.0.into())
    }
}

impl From<Arg> for Value {
    fn from(arg: Arg) -> Value {
        Value::Arg(arg.0.qualified())
    }
}

macro_rules! readable {
    ($($place:ty),*) => {$(
        impl From<$place> for Value {
            fn from(place: $place) -> Value {
                shallow_value(Value::Read(Place::from(place).0))
            }
        }
    )*};
}

readable!(Attr, Var, Place);

fn binary(operator: Operator, left: impl Into<Value>, right: impl Into<Value>) -> Value {
    shallow_value(Value::Binary(
        operator,
        Box::new(left.into()),
        Box::new(right.into()),
    ))
}

macro_rules! operators {
    ($operand:ty: $($trait:ident $method:ident),*) => {$(
        impl<T: Into<Value>> ops::$trait<T> for $operand {
            type Output = Value;

            fn $method(self, right: T) -> Value {
                binary(Operator::$trait, self, right)
            }
        }

        impl ops::$trait<$operand> for i32 {
            type Output = Value;

            fn $method(self, right: $operand) -> Value {
                binary(Operator::$trait, self, right)
            }
        }
    )*};
    ($($operand:ty),*) => {$(
        operators!($operand: Add add, Sub sub, Mul mul, Div div, Rem rem);
        operators!($operand: BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);

        impl ops::Neg for $operand {
            type Output = Value;

            fn neg(self) -> Value {
                binary(Operator::Sub, 0, self)
            }
        }
    )*};
}

operators!(Value, &Value, Place, &Place, Attr, Var, State, Arg);

macro_rules! comparisons {
    ($($method:ident $comparison:ident $symbol:literal),*) => {$(
        #[doc = concat!("Holds when `self ", $symbol, " other`.")]
        pub fn $method(&self, other: impl Into<Value>) -> Cond {
            shallow_cond(Cond::Compare(Comparison::$comparison, self.into(), other.into()))
        }
    )*};
}

macro_rules! integer_methods {
    ($($operand:ty),*) => {$(
        impl From<&$operand> for Value {
            fn from(operand: &$operand) -> Value {
                Clone::clone(operand).into()
            }
        }

        impl $operand {
            comparisons!(lt Lt "<", le Le "<=", gt Gt ">", ge Ge ">=", eq Eq "==", ne Ne "!=");

            /// The lesser of this and `most`.
            pub fn at_most(&self, most: impl Into<Value>) -> Value {
                binary(Operator::Min, self, most)
            }

            /// The greater of this and `least`.
            pub fn at_least(&self, least: impl Into<Value>) -> Value {
                binary(Operator::Max, self, least)
            }

            /// This, kept from `least` to `most`.
            pub fn clamp(&self, least: impl Into<Value>, most: impl Into<Value>) -> Value {
                self.at_least(least).at_most(most)
            }

            /// This without its sign.
            pub fn abs(&self) -> Value {
                shallow_value(Value::Abs(Box::new(self.into())))
            }
        }
    )*};
}

integer_methods!(Value, Place, Attr, Var, State, Arg);

/// The lesser of two values.
pub fn min(a: impl Into<Value>, b: impl Into<Value>) -> Value {
    binary(Operator::Min, a, b)
}

/// The greater of two values.
pub fn max(a: impl Into<Value>, b: impl Into<Value>) -> Value {
    binary(Operator::Max, a, b)
}

/// `then` if `cond` holds, else `otherwise`. Only the side chosen is evaluated.
pub fn choose(cond: impl Into<Cond>, then: impl Into<Value>, otherwise: impl Into<Value>) -> Value {
    shallow_value(Value::Choose {
        cond: Box::new(cond.into()),
        then: Box::new(then.into()),
        otherwise: Box::new(otherwise.into()),
    })
}

/// A new random number from 0 to `below - 1` each time it is evaluated. `below` is 1 to 256.
pub fn random(below: impl Into<Value>) -> Value {
    shallow_value(Value::Random(Box::new(below.into())))
}

/// The number of the running frame, from 1, wrapping at 65,536.
pub fn frame_number() -> Value {
    Value::Frame
}

impl Table {
    /// The entry at `index`, which is clamped to the table.
    pub fn at(&self, index: impl Into<Value>) -> Value {
        shallow_value(Value::Table {
            table: self.0.into(),
            index: Box::new(index.into()),
        })
    }
}

impl Array {
    /// The item at `index`, which is clamped to the array.
    pub fn at(&self, index: impl Into<Value>) -> Place {
        Place(model::Place::Item {
            array: self.0.into(),
            index: Box::new(index.into()),
        })
    }
}

/// Where a grid's flow leads from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The cell that the flood began in, or one that none has reached.
    Nowhere = 0,
    /// To the next column.
    Right = 1,
    /// To the next row.
    Down = 2,
    /// To the previous column.
    Left = 3,
    /// To the previous row.
    Up = 4,
}

impl From<Direction> for i32 {
    fn from(direction: Direction) -> i32 {
        direction as i32
    }
}

impl From<Direction> for Value {
    fn from(direction: Direction) -> Value {
        Value::Int(direction.into())
    }
}

impl Grid {
    fn locate(&self, at: (impl Into<Value>, impl Into<Value>)) -> Cell {
        Cell {
            grid: self.0.into(),
            at: Box::new(pair(at)),
        }
    }

    /// The value, 0 to 15, of the cell at a column and row.
    pub fn cell(&self, at: (impl Into<Value>, impl Into<Value>)) -> Place {
        Place(model::Place::Cell(self.locate(at)))
    }

    /// The [`Direction`] in which the flow leads from a cell.
    pub fn direction(&self, at: (impl Into<Value>, impl Into<Value>)) -> Value {
        shallow_value(Value::Direction(self.locate(at)))
    }

    /// Holds if the latest flood has reached a cell.
    pub fn reached(&self, at: (impl Into<Value>, impl Into<Value>)) -> Cond {
        shallow_cond(Cond::Reached(self.locate(at)))
    }
}
