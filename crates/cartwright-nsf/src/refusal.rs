//! Why a file or a track cannot be played.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A sentence about "it": the file or the track, which the caller names.
    pub message: String,
    pub help: String,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal {
            message: message.into(),
            help: help.into(),
        }
    }

    pub(crate) fn damaged(how: impl fmt::Display) -> Refusal {
        Refusal::new(
            format!("is damaged: {how}"),
            "export it from the tracker again",
        )
    }
}
