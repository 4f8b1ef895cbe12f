//! What can go wrong in a simulation.

use cartwright_script::Source;
use std::fmt;

/// Why a game cannot be simulated, or a question about it has no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The game breaks the language's rules, or one of its images cannot be read.
    Invalid(cartwright_script::Error),
    /// A frame never seems to end. `source` is the action that keeps going round.
    Runaway { source: Source, frame: u64 },
    /// The game declares no such thing.
    Unknown { what: &'static str, name: String },
    /// A number is outside what it can be.
    OutOfRange {
        what: &'static str,
        value: i64,
        min: i64,
        max: i64,
    },
    /// A reference was used as an integer, or the other way round.
    WrongType { name: String, is: &'static str },
}

impl Error {
    pub(crate) fn unknown(what: &'static str, name: impl ToString) -> Error {
        let name = name.to_string();
        Error::Unknown { what, name }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Invalid(error) => error.fmt(f),
            Error::Runaway { source, frame } => write!(
                f,
                "frame {frame} does not end: this action goes round without yielding\n  --> {source}\n\
                 help: make it stop sooner, or put a `wait_frames` inside it"
            ),
            Error::Unknown { what, name } => write!(f, "there is no {what} `{name}`"),
            Error::OutOfRange {
                what,
                value,
                min,
                max,
            } => write!(f, "the {what} {value} is outside {min} to {max}"),
            Error::WrongType { name, is } => write!(f, "`{name}` is {is}"),
        }
    }
}

impl std::error::Error for Error {}
