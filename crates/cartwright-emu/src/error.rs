use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::Fault;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a ROM, recording, movie or core could not be used.
#[non_exhaustive]
pub enum Error {
    /// A mistake on one line of a recording or a movie.
    #[non_exhaustive]
    Syntax {
        file: Option<PathBuf>,
        line: usize,
        message: String,
    },
    /// The ROM did something that a real console would not forgive.
    Fault(Fault),
    /// The ROM stopped making progress.
    Hang(String),
    /// A file is damaged or unsupported, or a request cannot be met.
    Invalid(String),
    Io {
        path: PathBuf,
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn syntax(line: usize, message: impl Into<String>) -> Error {
        Error::Syntax {
            file: None,
            line,
            message: message.into(),
        }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Error {
        let path = path.to_owned();
        move |source| Error::Io { path, source }
    }

    /// Names the file that the refused bytes came from.
    pub(crate) fn in_file(self, path: &Path) -> Error {
        match self {
            Error::Syntax { line, message, .. } => Error::Syntax {
                file: Some(path.to_owned()),
                line,
                message,
            },
            Error::Invalid(message) => Error::Invalid(format!("{}: {message}", path.display())),
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Syntax {
                file: Some(file),
                line,
                message,
            } => {
                write!(f, "{}:{line}: {message}", file.display())
            }
            Error::Syntax {
                file: None,
                line,
                message,
            } => write!(f, "line {line}: {message}"),
            Error::Fault(fault) => fault.fmt(f),
            Error::Hang(message) | Error::Invalid(message) => f.write_str(message),
            Error::Io { path, source } => write!(f, "{}: {source}", path.display()),
        }
    }
}

/// The same as `Display`, so that `unwrap` in a test shows the message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
pub(crate) fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let distance = |name: &str| strsim::damerau_levenshtein(unknown, name);
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= name.len().div_ceil(4) => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".into(),
    }
}
