//! Changes to the background and the palettes.

use super::Frame;
use crate::program::{Expr, Range, name_at};
use crate::world::{COLORS, COLUMNS, Drawn, ROWS};
use crate::{Event, PaletteLayer};
use std::sync::Arc;

/// NES colour 13 upsets televisions.
const BLACKER_THAN_BLACK: u8 = 13;
const BLACK: u8 = 15;

impl Frame<'_> {
    /// Where a piece of `size` tiles goes, so that all of it is on the screen.
    pub(super) fn corner(&mut self, at: &[Expr; 2], size: [usize; 2]) -> [usize; 2] {
        let column = self.index(&at[0], (COLUMNS + 1).saturating_sub(size[0]));
        [
            column,
            self.index(&at[1], (ROWS + 1).saturating_sub(size[1])),
        ]
    }

    pub(super) fn put(
        &mut self,
        [column, row]: [usize; 2],
        tileset: usize,
        frame: usize,
        part: [usize; 2],
    ) {
        if column < COLUMNS && row < ROWS {
            let bar = (self.program.map(self.world.scene)).and_then(|map| map.bar.as_ref());
            let row = bar.map_or(row, |lines| row.clamp(lines.start / 8, lines.end / 8 - 1));
            self.world.background[row * COLUMNS + column] = Some(Drawn {
                tileset: tileset as u16,
                frame: frame as u8,
                part: part.map(|side| side as u8),
            });
        }
    }

    pub(super) fn draw(&mut self, index: usize, frame: &Expr, at: &[Expr; 2], count: &Expr) {
        let tileset = &self.program.tilesets[index];
        let [width, height] = tileset.size;
        let frame = self.index(frame, tileset.frames);
        let mut at = self.corner(at, tileset.size);
        if width % 2 == 0 && height % 2 == 0 {
            at = at.map(|side| side & !1);
        }
        let count = (self.within(count, Range::new(0, 32)) as usize).min(COLUMNS - at[0]);
        for y in 0..height {
            for x in 0..width * count {
                self.put([at[0] + x, at[1] + y], index, frame, [x % width, y]);
            }
        }
        self.events.push(Event::Drew {
            tileset: name_at(&self.program.tilesets, index).clone(),
            frame: frame as u8,
            at: at.map(|side| side as u8),
            count: count as u8,
        });
    }

    pub(super) fn write(&mut self, font: usize, text: Arc<str>, at: &[Expr; 2]) {
        let rows = self.program.tilesets[font].size[1];
        let at = self.corner(at, [text.chars().count().max(1), rows]);
        self.write_at(font, text, at);
    }

    pub(super) fn write_at(&mut self, font: usize, text: Arc<str>, at: [usize; 2]) {
        let tileset = &self.program.tilesets[font];
        for (offset, wanted) in text.chars().enumerate() {
            if let Some(frame) = tileset.chars.iter().position(|&known| known == wanted) {
                for row in 0..tileset.size[1] {
                    self.put([at[0] + offset, at[1] + row], font, frame, [0, row]);
                }
            }
        }
        self.events.push(Event::Wrote {
            font: name_at(&self.program.tilesets, font).clone(),
            text,
            at: at.map(|side| side as u8),
        });
    }

    pub(super) fn number(
        &mut self,
        font: usize,
        value: &Expr,
        at: &[Expr; 2],
        digits: u8,
        zeros: bool,
    ) {
        let value = self
            .within(value, Range::WORD)
            .min(10_i64.pow(digits.into()) - 1);
        let width = usize::from(digits);
        let text = if zeros {
            format!("{value:0width$}")
        } else {
            format!("{value:width$}")
        };
        self.write(font, text.into(), at);
    }

    pub(super) fn recolor(&mut self, layer: PaletteLayer, from: u8, to: &Expr) {
        let to = match self.index(to, COLORS) as u8 {
            BLACKER_THAN_BLACK => BLACK,
            color => color,
        };
        self.world.colors[layer as usize][usize::from(from)] = to;
        self.events.push(Event::Recolored { layer, from, to });
    }
}
