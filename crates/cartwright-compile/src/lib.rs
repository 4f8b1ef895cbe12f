//! Compiles a cartwright game into a NES ROM.
#![allow(dead_code)]

mod budget;
mod reader;
mod rom;
mod sound;

pub use budget::{Budget, Part, SceneBudget, Usage};
pub use reader::Reader;
pub use rom::Rom;
#[doc(hidden)]
pub use rom::{DebugInfo, Instruction, Pool, RamBlock, ScriptListing};

use cartwright_script::Game;
use std::path::PathBuf;

pub type Error = std::io::Error;

/// How to build. None of it changes the ROM.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to write a marked copy of any image that is refused.
    pub error_dir: Option<PathBuf>,
    /// Replaces text in the runtime's sources, so that tests can plant a fault.
    #[doc(hidden)]
    pub patch: Option<(String, String)>,
}

/// Checks a game and builds its ROM. Needs ca65 and ld65.
pub fn build(_: &Game, _: &Options) -> Result<Rom, Error> {
    Err(Error::other("the code generator is not written yet"))
}
