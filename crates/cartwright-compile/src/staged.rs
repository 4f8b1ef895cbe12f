//! What the stages before the layout hand on.

use crate::{
    address::Service, board::Cartridge, cast::Cast, images::Sheets, ir::Program, looks::Looks,
    names::Names, native::Routine, select::Code, sound::Soundtrack,
};
use cartwright_art::game::Art;
use cartwright_script::Game;
use cartwright_script::model::{Appears, CHANGED_CELLS, Placed};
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
    /// Some tileset that is drawn brings a palette of its own.
    pub fn has_own_palettes(&self) -> bool {
        let mut drawn = self.program.uses.tilesets.iter();
        drawn.any(|&tileset| self.game.tilesets[tileset].own_palette)
    }

    /// Some kind changes its sprites' palette or priority.
    pub fn tints_looks(&self) -> bool {
        let mut drawings = self.game.kinds.values().map(|kind| &kind.drawing);
        drawings.any(|drawing| drawing.behind || drawing.palette.is_some())
    }

    /// A kind's looks are not simply drawn as they are.
    pub fn is_styled(&self, kind: usize) -> bool {
        let drawing = &self.game.kinds[kind].drawing;
        let is_tinted = drawing.behind || drawing.palette.is_some();
        is_tinted || drawing.facing.is_some() || self.plays(kind)
    }

    /// A kind's code plays a cycle on its object's own clock.
    pub fn plays(&self, kind: usize) -> bool {
        let mut queues = self.cast.kinds[kind].queues.iter();
        queues.any(|&queue| self.code[queue].schedule.plays)
    }

    /// How long the list of changed cells is; 0 if no script changes one.
    pub fn changed_cells(&self) -> usize {
        let is_used = self.program.uses.services.contains(&Service::SetCell);
        let declared = self.game.settings.changed_cells.unwrap_or(CHANGED_CELLS);
        usize::from(is_used) * usize::from(declared)
    }

    /// The kinds that scripts move as bodies.
    pub fn bodies(&self) -> impl Iterator<Item = usize> {
        (self.program.uses.services.iter()).filter_map(|service| match service {
            Service::MoveBody(kind) => Some(*kind),
            _ => None,
        })
    }

    pub fn has_bodies(&self) -> bool {
        self.bodies().next().is_some()
    }

    /// The bytes of the addresses that start a world's record.
    pub fn world_table_bytes(&self) -> usize {
        4 + 4 * usize::from(self.has_bodies())
    }

    /// The most objects that wait for the camera in any scene.
    pub fn most_sleepers(&self) -> usize {
        let sleeps = |object: &&Placed| object.appears != Appears::AtStart;
        let counts =
            (self.game.scenes.iter()).map(|scene| scene.objects.iter().filter(sleeps).count());
        counts.max().unwrap_or(0)
    }

    pub fn is_wide(&self, kind: usize) -> bool {
        self.game.is_wide(Some(self.kind_name(kind)))
    }

    pub fn kind_name(&self, kind: usize) -> &str {
        self.game.kinds.get_index(kind).expect("a kind's index").0
    }
}
