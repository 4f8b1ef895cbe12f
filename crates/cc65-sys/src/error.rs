use std::path::PathBuf;
use std::process::ExitStatus;
use std::{fmt, io};

use crate::{FOLDER_VARIABLE, Message, install_command};

/// Why cc65 could not be found or run, or what it refused.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The program is not on `PATH`.
    NotInstalled { program: &'static str },
    /// The folder that was named does not hold the program.
    NotInFolder {
        program: &'static str,
        folder: PathBuf,
    },
    /// The program could not be started.
    Spawn { program: PathBuf, source: io::Error },
    /// The program ran and failed.
    Failed {
        program: &'static str,
        status: ExitStatus,
        messages: Vec<Message>,
    },
    /// A line of a debug file makes no sense.
    BadDebugFile { line: usize, reason: &'static str },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInstalled { program } => {
                write!(f, "cc65 is not installed: {program} is not on PATH\nhelp: ")?;
                match install_command() {
                    Some(command) => write!(f, "install it with `{command}`")?,
                    None => write!(f, "install it from https://cc65.github.io")?,
                }
                write!(f, ", or set {FOLDER_VARIABLE} to its bin folder")
            }
            Self::NotInFolder { program, folder } => write!(
                f,
                "{} does not hold {program}\n\
                 help: set {FOLDER_VARIABLE} to cc65's bin folder, or unset it to search PATH",
                folder.display()
            ),
            Self::Spawn { program, source } => {
                write!(f, "cannot run {}: {source}", program.display())
            }
            Self::Failed {
                program,
                status,
                messages,
            } => {
                write!(f, "{program} failed ({status})")?;
                messages.iter().try_for_each(|m| write!(f, "\n  {m}"))
            }
            Self::BadDebugFile { line, reason } => {
                write!(f, "line {line} of the debug file {reason}")
            }
        }
    }
}

impl std::error::Error for Error {}
