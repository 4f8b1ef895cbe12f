//! Tells the assembler which line of the game's source each piece of code comes from.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::bytecode::Line;
use cartwright_script::Source;
use std::collections::BTreeSet;

/// Whether ca65 can be told of this place.
fn is_quotable(source: &Source) -> bool {
    source.line > 0
        && !source.file.is_empty()
        && !source.file.contains(|c: char| c == '"' || c.is_control())
}

#[derive(Default)]
pub(super) struct Quoter<'a>(Option<(&'a str, u32)>);

impl<'a> Quoter<'a> {
    /// What follows in `text` comes from `source`.
    pub fn quote(&mut self, source: &'a Source, text: &mut Text) {
        let line = (&*source.file, source.line);
        if is_quotable(source) && self.0.replace(line) != Some(line) {
            put!(text, "\t.dbg line, \"{}\", {}", source.file, source.line);
        }
    }

    pub fn finish(self, text: &mut Text) {
        if self.0.is_some() {
            put!(text, "\t.dbg line");
        }
    }
}

impl Emitter<'_> {
    /// A file must be declared before any of its lines is quoted.
    pub(super) fn declare_files(&self, text: &mut Text) {
        let lines = self
            .build
            .code
            .scripts
            .iter()
            .flat_map(|script| &script.lines);
        let native = self
            .build
            .routines
            .iter()
            .flat_map(|routine| &routine.sources);
        let sources = lines
            .filter_map(Line::instr)
            .map(|instr| &instr.source)
            .chain(native);
        let files: BTreeSet<&str> = sources
            .filter(|it| is_quotable(it))
            .map(|it| &*it.file)
            .collect();
        for file in files {
            put!(text, ".dbg file, \"{file}\", 0, 0");
        }
    }
}
