//! Writes the game's half of the assembly; the runtime's `main.s` includes it.

mod activities;
mod bytecode;
mod constants;
mod data;
mod finish;
mod kinds;
mod scenes;
mod screen;
mod sprites;
mod symbols;
mod text;

use crate::{
    address::Column,
    bytecode::{Bytecode, Effect, Line, Opcodes},
    layout::Layout,
    limits,
    staged::Build,
};
use cartwright_script::Error;

/// The most of each that the runtime's byte-sized numbers tell apart.
const MOST_COLUMNS: usize = 256;
const MOST_CLASSES: usize = 256;
const MOST_TILESETS: usize = 128;

pub(crate) struct Emitter<'a> {
    build: &'a Build<'a>,
    layout: &'a Layout,
    bytecode: Bytecode<'a>,
    columns: Vec<Column>,
    /// Whether to spend ROM on writing loops out.
    pub unrolls: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(
        build: &'a Build<'a>,
        layout: &'a Layout,
        short_opcodes: usize,
    ) -> Result<Emitter<'a>, Error> {
        let program = &build.program;
        let columns = bytecode::columns(build);
        let owners = columns.iter().map(|column| column.owner());
        limits::over_all_kinds(
            build.game,
            MOST_COLUMNS,
            owners,
            "bytes of attributes and counters",
        )?;
        let owners =
            (layout.pools.all.iter()).flat_map(|pool| pool.classes.iter().map(|_| Some(pool.kind)));
        limits::over_all_kinds(
            build.game,
            MOST_CLASSES,
            owners,
            "branches that can run at once",
        )?;
        limits::at_most(
            MOST_TILESETS,
            program.uses.tilesets.len(),
            "tilesets and fonts in use",
        )?;
        let scripts: Vec<&[Line]> = build
            .code
            .scripts
            .iter()
            .map(|script| &script.lines[..])
            .collect();
        let bytecode = Bytecode::new(
            Opcodes::new(&build.code.ops, &scripts, short_opcodes),
            &scripts,
        );
        Ok(Emitter {
            build,
            layout,
            bytecode,
            columns,
            unrolls: true,
        })
    }

    pub fn bytecode_len(&self) -> usize {
        self.bytecode.len
    }

    /// Each file's name and text.
    pub fn sources(&self) -> Result<Vec<(String, String)>, Error> {
        let (scenes, dispatch) = self.scenes();
        let files = [
            ("constants.inc", self.constants()),
            ("ram.s", self.ram()),
            ("bytecode.s", self.bytecode()),
            ("kinds.s", self.kinds(&dispatch)),
            ("scenes.s", scenes),
            ("data.s", self.data()),
        ];
        let mut sources: Vec<_> = files
            .into_iter()
            .map(|(name, text)| (format!("game/{name}"), text.0))
            .collect();
        if self.build.code.needs(Effect::Sounds) {
            sources.push(("game/sound.s".to_owned(), self.build.sound.flat_text()));
        }
        Ok(sources)
    }
}
