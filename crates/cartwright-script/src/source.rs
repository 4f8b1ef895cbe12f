//! Where in the author's source something was written.

use std::{fmt, panic::Location, sync::Arc};

/// A place in the game's Rust or JSON. It never affects equality, or the ROM.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// Its path; empty if unknown.
    pub file: Arc<str>,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<&Location<'_>> for Source {
    fn from(location: &Location<'_>) -> Self {
        Source {
            file: location.file().into(),
            line: location.line(),
            column: location.column(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
