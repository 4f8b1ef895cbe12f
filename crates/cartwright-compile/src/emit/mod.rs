//! Writes the game's half of the assembly; the runtime's `main.s` includes it.

mod activities;
mod blocks;
mod board;
mod bytecode;
mod collisions;
mod constants;
mod data;
mod finish;
mod first_values;
mod kinds;
mod looks;
mod native;
mod native_listing;
mod polls;
mod scenes;
mod screen;
mod sources;
mod spelling;
mod sprites;
mod strings;
mod symbols;
mod text;
mod turns;
mod worlds;

use crate::{
    address::{Column, RoutineId},
    banks::{Chunk, Segment},
    bytecode::{Effect, Line, Opcodes},
    layout::Layout,
    limits,
    staged::Build,
};
use cartwright_script::Error;
use std::collections::BTreeMap;

/// The most of each that the runtime's byte-sized numbers tell apart.
const MOST_COLUMNS: usize = 256;
const MOST_CLASSES: usize = 256;
const MOST_TILESETS: usize = 128;

pub(crate) struct Emitter<'a> {
    build: &'a Build<'a>,
    layout: &'a Layout,
    pub opcodes: Opcodes,
    screens: blocks::Screens<'a>,
    chunks: BTreeMap<usize, crate::worlds::Chunks>,
    columns: Vec<Column>,
    wide_looks: bool,
    arrangements: BTreeMap<RoutineId, native::Arrangement<'a>>,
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
        let mut emitter = Emitter {
            arrangements: BTreeMap::new(),
            build,
            layout,
            opcodes: Opcodes::new(&build.code.ops, &scripts, short_opcodes),
            screens: blocks::Screens::new(build.art.scenes.iter().map(|it| &it.nametable[..])),
            chunks: worlds::cut_into_chunks(build),
            columns,
            wide_looks: build.looks.are_wide(),
            unrolls: true,
        };
        emitter.arrangements = emitter.arrange();
        Ok(emitter)
    }

    /// The files of the fixed bank, each with its name, and the chunks that can go in any.
    pub fn sources(&self) -> (Vec<(String, String)>, Vec<Chunk>) {
        let mut pieces = text::Pieces::default();
        self.scenes(&mut pieces);
        self.routines(&mut pieces);
        let files = [
            ("constants.inc", self.constants()),
            ("ram.s", self.ram()),
            ("opcodes.s", self.opcode_table()),
            ("kinds.s", self.kinds(&mut pieces)),
            ("data.s", self.data(&mut pieces)),
        ];
        let mut sources: Vec<_> = files
            .into_iter()
            .map(|(name, text)| (format!("game/{name}"), text.0))
            .collect();
        if self.build.game.has_world() {
            sources.push(("game/worlds.s".to_owned(), self.worlds(&mut pieces).0));
        }
        if self.build.code.needs(Effect::Sounds) {
            let sound = &self.build.sound;
            sources.push((
                "game/sound.s".to_owned(),
                sound.tables.clone() + &sound.samples_text(),
            ));
            for song in &sound.songs {
                pieces.add(Chunk::new(&song.label, Segment::Sound, song.body.clone()));
            }
        }
        (sources, pieces.chunks)
    }
}
