//! How the assembler spells addresses and handles.

use super::Emitter;
use crate::{
    address::{Address, Base, Handle},
    names::in_ram,
    native::BlockId,
};

fn offset_by(symbol: String, offset: usize) -> String {
    match offset {
        0 => symbol,
        _ => format!("{symbol} + {offset}"),
    }
}

impl Emitter<'_> {
    pub(super) fn symbol(&self, address: impl Into<Address>) -> String {
        let (names, Address { base, offset }) = (&self.build.names, address.into());
        let symbol = match base {
            Base::Register(register) => register.name().to_owned(),
            Base::Temps(unit) => format!("temps_{}", unit.0),
            Base::Global(global) => in_ram(&names.globals[global]),
            Base::Pending(state) => in_ram(&names.pending[state]),
            Base::Array { array, .. } => in_ram(&names.arrays[array]),
            Base::Table { table, .. } => names.table(table),
            Base::Grid(grid) => in_ram(&names.grids[grid]),
            Base::SceneGrid { scene, grid } => {
                // Scenes that load the same cells share them.
                let game = self.build.game;
                let name = game.grids.get_index(grid).map(|(name, _)| name);
                let cells = |scene: usize| game.scenes[scene].grids.get(name?);
                let first = (0..scene).find(|&other| cells(other) == cells(scene));
                format!("cells_{}_{grid}", first.unwrap_or(scene))
            }
            Base::Native { routine, block } => self.native_entry(routine, BlockId(block)),
            Base::Service(service) => service.label(),
            Base::Digits(font) => format!("digits_{font}"),
            Base::Strings(table) => format!("strings_{table}"),
            Base::PageCounts(table) => format!("page_counts_{table}"),
            Base::Sines => "sines".to_owned(),
            Base::StartFlooding(grid) => format!("start_flooding_{}", names.grids[grid]),
            Base::KeepFlooding(grid) => format!("keep_flooding_{}", names.grids[grid]),
        };
        offset_by(symbol, offset)
    }

    pub(super) fn handle(&self, handle: Handle) -> String {
        let names = &self.build.names;
        match handle {
            Handle::Kind(kind) => names.kind(kind),
            Handle::FirstSlot(kind) => format!("FIRST_{}", names.kinds[kind]),
            Handle::LastSlot(kind) => format!("LAST_{}", names.kinds[kind]),
            Handle::Look { sheet, offset } => offset_by(names.sheet(sheet), offset),
        }
    }
}
