//! Compiles a cartwright game into a NES ROM. `docs/architecture.md` describes the stages.

mod address;
mod art;
mod assemble;
mod banks;
mod board;
mod budget;
mod bytecode;
mod cast;
mod colors;
mod describe;
mod emit;
mod exposure;
mod fit;
mod images;
mod ir;
mod layers;
mod layout;
mod limits;
mod link;
mod look_numbers;
mod looks;
mod lower;
mod names;
mod native;
mod options;
mod packed_text;
mod ranges;
mod reader;
mod rom;
mod select;
mod sound;
mod staged;
mod worlds;

pub use budget::{BankBudget, Budget, Part, SceneBudget, SceneRom, Usage};
#[doc(hidden)]
pub use bytecode::reference_table;
pub use cartwright_script::Error;
pub use colors::Color;
#[doc(hidden)]
pub use options::Fault;
pub use options::Options;
pub use reader::Reader;
pub use rom::Rom;
#[doc(hidden)]
pub use rom::{DebugInfo, Instruction, Pool, RamBlock, ScriptListing, location};
#[doc(hidden)]
pub use sound::{Piece, Soundtrack};

use cartwright_script::Game;

/// Kinds and scenes are numbered by a byte, with a value left over to mean none.
const MOST_KINDS: usize = 255;
const MOST_SCENES: usize = 255;

/// Checks a game and builds its ROM. Needs ca65 and ld65.
pub fn build(game: &Game, options: &Options) -> Result<Rom, Error> {
    let game = &*cartwright_map::load(game)?;
    limits::at_most(MOST_KINDS, game.kinds.len(), "kinds")
        .map_err(|error| error.at(&game.kinds[MOST_KINDS].source))?;
    limits::at_most(MOST_SCENES, game.scenes.len(), "scenes")
        .map_err(|error| error.at(&game.scenes[MOST_SCENES].source))?;
    let game = images::with_tags_timed(game)?;
    fit::Fitter::new(&game, options)?.build()
}
