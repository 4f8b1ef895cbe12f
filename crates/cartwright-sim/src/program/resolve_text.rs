//! Resolves pages of strings, and rectangles of tiles.

use super::resolve_value::Scope;
use super::{Expr, Place, Printing, TileSource, Tiles, find};
use crate::Error;
use cartwright_script::model;

impl Scope<'_> {
    pub fn printing(self, printing: &model::Printing) -> Result<Printing, Error> {
        Ok(Printing {
            strings: find(&self.program.strings, "table of strings", &printing.strings)?.0,
            index: self.value(&printing.index)?,
            page: self.value(&printing.page)?,
            at: self.pair(&printing.at[0], &printing.at[1])?,
        })
    }

    pub fn tiles(self, tiles: &model::Tiles) -> Result<Tiles, Error> {
        let stride = tiles.stride.unwrap_or(tiles.size[0]).into();
        let (from, stride) = match self.value(&tiles.from)? {
            Expr::Read(Place::Item(array, index)) => (TileSource::Array(array, *index), stride),
            Expr::Table(entries, index) => (TileSource::Table(entries, *index), stride),
            Expr::Read(Place::Cell(cell)) => {
                let width = self.program.grids[cell.grid].width;
                (TileSource::Grid(cell), width)
            }
            _ => unreachable!("the game has been checked"),
        };
        Ok(Tiles {
            tileset: find(&self.program.tilesets, "tileset", &tiles.tileset)?.0,
            from,
            at: self.pair(&tiles.at[0], &tiles.at[1])?,
            size: tiles.size.map(usize::from),
            stride,
        })
    }
}
