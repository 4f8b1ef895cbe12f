//! Checks tables of strings, and the actions that draw them or rectangles of tiles.

use super::actions::Queue;
use super::{Checked, Checker, find, in_range, require};
use crate::Error;
use crate::model::*;

/// A byte of packed text is a character, one of three marks, or a run of these.
const MOST_CHARACTERS: usize = 253;

/// Refuses a font that lacks one of the `needed` characters.
pub(super) fn glyphs<'a>(game: &'a Game, font: &str, needed: &str) -> Checked<&'a Tileset> {
    let tileset = find(&game.tilesets, "font", font)?;
    let Some(chars) = &tileset.chars else {
        let message = format!("the tileset `{font}` is not a font");
        return Err(Error::new(message).help("name its frames with `chars`"));
    };
    match needed.chars().find(|&glyph| !chars.contains(glyph)) {
        Some(glyph) => Err(Error::new(format!("the font `{font}` has no {glyph:?}"))
            .note(format!("it has {chars:?}"))),
        None => Ok(tileset),
    }
}

impl Checker<'_> {
    pub(super) fn strings(&mut self, strings: &Strings) {
        let game = self.game;
        if self.at(&strings.source, |_| table(game, strings)).is_none() {
            return;
        }
        for passage in &strings.texts {
            for page in &passage.pages {
                let mut lines = page.text.lines();
                self.at(&page.source, |_| {
                    lines.try_for_each(|line| glyphs(game, &strings.font, line).map(drop))
                });
            }
            match strings.lay_out(passage) {
                Ok(pages) => {
                    let first = passage.pages.first();
                    self.at(first.map_or(&strings.source, |page| &page.source), |_| {
                        in_range("the number of pages", pages.len(), Bounds::new(1, 255))
                    });
                }
                Err(error) => self.problems.push(error),
            }
        }
    }
}

fn table(game: &Game, strings: &Strings) -> Checked {
    let font = glyphs(game, &strings.font, " ")?;
    let characters = font.chars.iter().flat_map(|chars| chars.chars()).count();
    require(characters <= MOST_CHARACTERS, || {
        format!("a font for strings has at most {MOST_CHARACTERS} characters, not {characters}")
    })?;
    let [width, height] = strings.size;
    let lines = 30 / i64::from(font.frame[1] / 8).max(1);
    in_range("a box's width", width, Bounds::new(1, 32))?;
    in_range("a box's height", height, Bounds::new(1, lines))?;
    let count = strings.texts.len();
    in_range("the number of strings", count, Bounds::new(1, 256))
}

impl<'a> Queue<'_, 'a> {
    /// Gives the table that `index` picks a string of.
    pub fn string(&mut self, name: &str, index: &'a Value) -> Checked<&'a Strings> {
        let strings = find(&self.scope.game.strings, "table of strings", name)?;
        let last = strings.texts.len() as i64 - 1;
        let what = format!("an index into `{name}`");
        self.ranged(index, &what, Bounds::new(0, last))?;
        Ok(strings)
    }

    pub fn printing(&mut self, printing: &'a Printing) -> Checked {
        let strings = self.string(&printing.strings, &printing.index)?;
        let candidates = match printing.index {
            Value::Int(index) => &strings.texts[index as usize..=index as usize],
            _ => &strings.texts[..],
        };
        let mut pages = 1;
        if matches!(printing.page, Value::Int(page) if page != 0) {
            let count = |passage| strings.lay_out(passage).map_or(1, |pages| pages.len());
            pages = candidates.iter().map(count).max().unwrap_or(1);
        }
        self.ranged(&printing.page, "`page`", Bounds::new(0, pages as i64 - 1))?;
        let [width, lines] = strings.size.map(i64::from);
        let rows = self.scope.game.tilesets[&strings.font].frame[1] / 8;
        self.on_screen(&printing.at, [width, lines * i64::from(rows)])
    }

    pub fn draw_tiles(&mut self, tiles: &'a Tiles) -> Checked {
        let (game, name) = (self.scope.game, &tiles.tileset);
        let [frame_width, frame_height] = find(&game.tilesets, "tileset", name)?.frame;
        require([frame_width, frame_height] == [8, 8], || {
            format!(
                "`draw_tiles` needs 8x8 frames, and those of `{name}` are {frame_width}x{frame_height}"
            )
        })?;
        let [width, height] = tiles.size.map(i64::from);
        in_range("the width", width, Bounds::new(1, 32))?;
        in_range("the height", height, Bounds::new(1, 30))?;
        self.integer(&tiles.from)?;
        let (name, index, len, bounds) = match &tiles.from {
            Value::Read(Place::Item { array: name, index }) => {
                let array = &game.arrays[name];
                (name, index, array.len.into(), array.ty.bounds())
            }
            Value::Table { table: name, index } => {
                let bounds = self.scope.bounds(&tiles.from).unwrap_or(Bounds::BYTE);
                (name, index, game.tables[name].values.len(), bounds)
            }
            Value::Read(Place::Cell(cell)) => {
                self.cells_to_draw(cell, tiles)?;
                return self.on_screen(&tiles.at, [width, height]);
            }
            _ => {
                return Err(Error::new(
                    "`from` must be an item of an array, an entry of a table or a cell of a grid",
                ));
            }
        };
        require(bounds.within(Bounds::BYTE), || {
            format!("frames run from 0 to 255, so `{name}` must hold nothing else")
        })?;
        let (span, what) = (tiles.span(), format!("the first index into `{name}`"));
        require(span <= len, || {
            format!("{width}x{height} tiles reach over {span} values, and `{name}` has {len}")
        })?;
        self.ranged(index, &what, Bounds::new(0, (len - span) as i64))?;
        self.on_screen(&tiles.at, [width, height])
    }

    fn cells_to_draw(&mut self, cell: &'a Cell, tiles: &Tiles) -> Checked {
        let (name, grid) = (&cell.grid, &self.scope.game.grids[&cell.grid]);
        require(tiles.stride.is_none(), || {
            "a grid has rows of its own, and takes no `stride`".into()
        })?;
        let [width, height] = tiles.size;
        require(width <= grid.width && height <= grid.height, || {
            format!(
                "{width}x{height} tiles do not fit in `{name}`, which is {}x{}",
                grid.width, grid.height
            )
        })?;
        let spare = [grid.width - width, grid.height - height];
        for ((value, spare), what) in cell.at.iter().zip(spare).zip(["column", "row"]) {
            let what = format!("the first {what} of `{name}`");
            self.ranged(value, &what, Bounds::new(0, spare.into()))?;
        }
        Ok(())
    }
}
