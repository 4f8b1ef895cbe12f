//! What is wrong with a song or an effect, and where it was written.

use std::fmt;
use std::panic::Location;

/// A mistake in a [`Song`](super::Song) or a [`Sound`](super::Sound).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// Where, such as ``pulse1, bar 3, pattern `verse`, word 5 `h4` ``. Empty for the piece as a whole.
    pub place: String,
    /// The author's line, unless the piece was read from JSON.
    pub location: Option<&'static Location<'static>>,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(formatter, "{}: ", self.place)?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// The Rust line that made a value. It is no part of the value, so all origins are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin(Option<&'static Location<'static>>);

impl Origin {
    #[track_caller]
    pub fn caller() -> Self {
        Self(Some(Location::caller()))
    }

    pub fn problem(self, place: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem {
            message: message.into(),
            place: place.into(),
            location: self.0,
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
