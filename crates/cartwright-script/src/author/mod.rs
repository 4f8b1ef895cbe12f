//! The Rust API that builds a game.

pub(crate) mod aiming;
mod audio;
mod basics;
mod builder;
mod conditions;
mod control;
mod declarations;
mod handles;
pub(crate) mod image_options;
mod looks;
mod picture;
mod places;
mod references;
mod resolve;
mod scenes;
mod searches;
pub(crate) mod strings;
mod values;
pub(crate) mod worlds;

pub use audio::*;
pub use basics::*;
pub use builder::*;
pub use conditions::*;
pub use control::*;
pub use declarations::*;
pub use handles::*;
pub use picture::*;
pub use places::*;
pub use references::*;
pub use scenes::*;
pub use searches::*;
pub use values::*;

use crate::limits::NESTING;
use crate::model::{Action, Cond, Source, Step, Value};
use crate::walk::Part;
use std::panic::Location;

/// The name of the stand-in for a tree that grew too deep to drop or clone without overflowing the stack.
const TOO_DEEP: &str = "\0";

#[track_caller]
fn here() -> Source {
    Location::caller().into()
}

#[track_caller]
pub(crate) fn action(step: Step) -> Action {
    let mut action = Action {
        step,
        source: here(),
    };
    if Part::Action(&action).depth() > NESTING {
        action.step = Step::Seed(Value::State(TOO_DEEP.into()));
    }
    action
}

fn shallow_value(value: Value) -> Value {
    if Part::Value(&value).depth() > NESTING {
        return Value::State(TOO_DEEP.into());
    }
    value
}

fn shallow_cond(cond: Cond) -> Cond {
    if Part::Cond(&cond).depth() > NESTING {
        return Cond::Exists(Value::State(TOO_DEEP.into()));
    }
    cond
}

fn pair((x, y): (impl Into<Value>, impl Into<Value>)) -> [Value; 2] {
    [x.into(), y.into()]
}

/// Keeps the API's traits closed, so that they can grow.
mod sealed {
    use crate::model::{Action, Type, Value};

    pub trait Actions {
        fn into_list(self) -> Vec<Action>;
    }

    pub trait Integer: Into<i32> {
        const TYPE: Type;
    }

    pub trait Argument {
        fn into_value(self) -> Value;
    }

    pub trait Arguments {
        fn into_values(self) -> Vec<Value>;
    }
}
