//! Compiles a cartwright game into a NES ROM. `docs/architecture.md` describes the stages.

mod address;
mod art;
mod budget;
mod bytecode;
mod cast;
mod describe;
mod emit;
mod images;
mod ir;
mod layout;
mod limits;
mod link;
mod looks;
mod lower;
mod names;
mod options;
mod reader;
mod rom;
mod select;
mod sound;
mod staged;

pub use budget::{Budget, Part, SceneBudget, Usage};
#[doc(hidden)]
pub use bytecode::reference_table;
pub use cartwright_script::Error;
pub use options::Options;
pub use reader::Reader;
pub use rom::Rom;
#[doc(hidden)]
pub use rom::{DebugInfo, Instruction, Pool, RamBlock, ScriptListing};
#[doc(hidden)]
pub use sound::{Piece, Soundtrack};

use bytecode::{Effect, Op};
use cartwright_script::Game;
use link::Refusal;
use staged::Build;
use std::{collections::BTreeSet, sync::Arc};

/// Kinds and scenes are numbered by a byte, with a value left over to mean none.
const MOST_KINDS: usize = 255;
const MOST_SCENES: usize = 255;

/// Runs the stages that come before the layout.
fn stage<'a>(game: &'a Game, options: &Options) -> Result<Build<'a>, Error> {
    game.check()?;
    limits::at_most(MOST_KINDS, game.kinds.len(), "kinds")
        .map_err(|error| error.at(&game.kinds[MOST_KINDS].source))?;
    limits::at_most(MOST_SCENES, game.scenes.len(), "scenes")
        .map_err(|error| error.at(&game.scenes[MOST_SCENES].source))?;
    let sheets = images::Sheets::new(game);
    let program = lower::lower(game, &images::Frames::count(game)?)?;
    let code = select::select(&program, BTreeSet::new())?;
    let cast = cast::Cast::new(game, &program, &sheets);
    let art = art::convert(&art::request(game, &sheets, &cast, options))?;
    let looks = looks::Looks::new(game, &sheets, &cast, &art)?;
    let mut sound = match code.needs(Effect::Sounds) {
        true => Soundtrack::new(game)?,
        false => Soundtrack::default(),
    };
    sound.features.pauses = [Op::PauseMusic, Op::ResumeMusic]
        .iter()
        .any(|op| code.ops.contains(op));
    let mut build = Build {
        game,
        names: names::Names::new(game),
        program,
        sheets,
        cast,
        art,
        looks,
        code,
        sound,
    };
    // What the runtime needs of zero page depends on the instructions that are used.
    let spilled = layout::spilled_globals(&build)?;
    if !spilled.is_empty() {
        build.code = select::select(&build.program, spilled)?;
    }
    Ok(build)
}

/// Checks a game and builds its ROM. Needs ca65 and ld65.
pub fn build(game: &Game, options: &Options) -> Result<Rom, Error> {
    let build = stage(game, options)?;
    let layout = layout::Layout::new(&build)?;
    let short_opcodes = options
        .short_opcodes
        .unwrap_or(bytecode::Opcodes::MOST_SHORT);
    let mut emitter = emit::Emitter::new(&build, &layout, short_opcodes)?;
    link::check_bytecode(emitter.bytecode_len())?;

    let cartridge = link::Cartridge {
        chr: &build.art.chr,
        has_sound: build.code.needs(Effect::Sounds),
        sample_bytes: build.sound.samples.len(),
    };
    let link = |emitter: &emit::Emitter| -> Result<_, Refusal> {
        let config = ("game.cfg".to_owned(), cartridge.config());
        let sources = [runtime_sources(options)?, emitter.sources()?, vec![config]].concat();
        Ok((cartridge.link(&sources)?, sources))
    };
    // Speed gives way to size before a game is refused.
    let (linked, sources) = match link(&emitter) {
        Err(Refusal::TooLarge(_)) => {
            emitter.unrolls = false;
            link(&emitter)?
        }
        other => other?,
    };
    Ok(Rom {
        bytes: linked.bytes,
        budget: describe::budget(&build, &layout, linked.prg),
        inputs: [art::inputs(game, &build.sheets), build.sound.inputs.clone()].concat(),
        state_map: Arc::new(describe::state_map(&build, &layout)),
        debug: Arc::new(DebugInfo {
            dbg: linked.dbg,
            symbols: linked.symbols,
            sources,
            ram: describe::ram_blocks(&build, &layout),
            scripts: emitter.listing(),
            pools: describe::pools(&build, &layout, &emitter),
        }),
    })
}

fn runtime_sources(options: &Options) -> Result<Vec<(String, String)>, Error> {
    let all = cartwright_runtime::SOURCES
        .iter()
        .chain(cartwright_runtime::sound::SOURCES);
    let mut sources: Vec<_> = all
        .map(|&(name, text)| (name.to_owned(), text.to_owned()))
        .collect();
    if let Some((old, new)) = &options.patch {
        let found = sources.iter_mut().find(|(_, text)| text.contains(old));
        let (_, text) =
            found.ok_or_else(|| Error::new(format!("the runtime has no `{old}` to patch")))?;
        *text = text.replacen(old, new, 1);
    }
    Ok(sources)
}
