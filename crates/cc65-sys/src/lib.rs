//! Finds and drives ca65 and ld65, the assembler and linker of [cc65], and parses their messages
//! and debug file. No cc65 source is included: the programs must be installed.
//!
//! ```no_run
//! # fn main() -> Result<(), cc65_sys::Error> {
//! let cc65 = cc65_sys::Toolchain::find()?;
//! cc65.assemble("build", "main.s", "main.o")?;
//! cc65.link("build", "nes.cfg", &["main.o"], "game.nes", "game.dbg")?;
//! # Ok(()) }
//! ```
//!
//! [cc65]: https://cc65.github.io

mod debug_file;
mod error;
mod install;
mod message;
mod toolchain;

pub use debug_file::{DebugFile, Segment, Symbol};
pub use error::Error;
pub use install::{FOLDER_VARIABLE, install_command};
pub use message::{Message, Severity};
pub use toolchain::Toolchain;
