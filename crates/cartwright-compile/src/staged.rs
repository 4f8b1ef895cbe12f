//! What the stages before the layout hand on.

use crate::{
    board::Cartridge, cast::Cast, images::Sheets, ir::Program, looks::Looks, names::Names,
    native::Routine, select::Code, sound::Soundtrack,
};
use cartwright_art::game::Art;
use cartwright_script::Game;
use std::collections::BTreeSet;

/// All that is known of a game before anything has an address.
pub(crate) struct Build<'a> {
    pub game: &'a Game,
    pub cartridge: Cartridge,
    /// The kinds whose queues are all in bank 0, if the bytecode is in several.
    pub settled_kinds: BTreeSet<usize>,
    pub names: Names,
    pub program: Program,
    pub sheets: Sheets,
    pub cast: Cast,
    pub art: Art,
    pub looks: Looks,
    pub routines: Vec<Routine>,
    /// Some hot code has been left as bytecode, to save ROM.
    pub is_cramped: bool,
    pub code: Code,
    /// Empty if no script plays any.
    pub sound: Soundtrack,
}

impl Build<'_> {
    pub fn kind_name(&self, kind: usize) -> &str {
        self.game.kinds.get_index(kind).expect("a kind's index").0
    }
}
