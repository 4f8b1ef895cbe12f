//! Where a game's saved values are among the globals.

use super::Program;
use cartwright_script::Game;
use cartwright_script::model::save_format::{self, Entry, Holder};

/// The save itself follows the other globals, so that time travel covers it: a word that says
/// whether there is one, then a copy of each saved word.
#[derive(Debug, Default)]
pub(crate) struct Saves {
    pub start: usize,
    pub game_id: u32,
    /// Each with its first word.
    pub entries: Vec<(Entry, usize)>,
}

impl Saves {
    pub fn add_to(program: &mut Program, game: &Game) {
        let entries = save_format::entries(game).into_iter().map(|entry| {
            let slot = match entry.holder {
                Holder::State(index) => program.state[index],
                Holder::Var(index) => program.vars[index],
                Holder::Array(index) => program.arrays[index].first,
            };
            (entry, slot.index)
        });
        let saves = Saves {
            start: program.globals.len(),
            game_id: save_format::game_id(game),
            entries: entries.collect(),
        };
        (program.globals).resize(saves.start + 1 + saves.words().count(), 0);
        program.saves = saves;
    }

    pub fn words(&self) -> impl Iterator<Item = usize> {
        (self.entries.iter()).flat_map(|(entry, first)| *first..first + entry.items)
    }

    /// Makes a save of the values as they are, or erases it.
    pub fn store(&self, globals: &mut [i64], exists: bool) {
        globals[self.start] = exists.into();
        for (word, copy) in self.words().zip(self.start + 1..) {
            globals[copy] = if exists { globals[word] } else { 0 };
        }
    }
}
