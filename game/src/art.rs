//! The pictures in `chr/`, whose README gives the order of their frames.

use cartwright_script::prelude::*;

/// The frames of `font.png`. The small letters stand for the icons of the towers and the enemies.
const CHARACTERS: &str = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!-+/:.?>%$♥⚑†◎◷█▌░bcfmgikvsx<";

/// The frame of the font that shows a character.
pub fn glyph(character: char) -> u8 {
    let frame = CHARACTERS.chars().position(|known| known == character);
    frame.expect("the font has the character") as u8
}

pub fn picture(name: &str) -> String {
    format!("../chr/{name}.png")
}

pub struct Art {
    pub font: Font,
    pub towers: Tileset,
    /// A bare cell. Each map puts its own in its place.
    pub ground: Tileset,
    pub enemies: Sheet,
    pub bosses: Sheet,
    pub puff: Sheet,
    pub shots: Sheet,
    pub blast: Sheet,
    pub cursor: Sheet,
    pub ghosts: Sheet,
    pub ring: Sheet,
    pub pointer: Sheet,
    pub embers: Sheet,
}

impl Art {
    pub fn declare(game: &mut GameBuilder) -> Art {
        Art {
            font: game.font("font", &picture("font"), CHARACTERS),
            towers: game.tileset("towers", &picture("towers"), (16, 16)),
            ground: game.tileset("ground", &picture("ground1"), (16, 16)),
            enemies: centred(game, "enemies", 8, 16).animation(2, 8).declare(),
            bosses: centred(game, "bosses", 16, 16).animation(2, 12).declare(),
            puff: centred(game, "puff", 8, 16).declare(),
            shots: centred(game, "shots", 8, 16).declare(),
            blast: centred(game, "blast", 16, 16).declare(),
            cursor: centred(game, "cursor", 16, 16).animation(2, 16).declare(),
            ghosts: centred(game, "ghosts", 16, 16).declare(),
            ring: centred(game, "ring", 128, 128).declare(),
            embers: centred(game, "embers", 8, 16).declare(),
            pointer: game.sheet("pointer", &picture("pointer")).declare(),
        }
    }

    /// Writes a line in the middle of a row.
    #[track_caller]
    pub fn headline(&self, line: &str, row: u8) -> Action {
        text(self.font, line, ((32 - line.chars().count()) / 2, row))
    }

    /// Blanks a row, all but its outermost columns.
    #[track_caller]
    pub fn erase(&self, row: impl Into<Value>) -> Action {
        draw_row(self.font, glyph(' '), (1, row), 30)
    }
}

/// A sheet whose frames are drawn with their middle on the object.
#[track_caller]
fn centred<'a>(game: &'a mut GameBuilder, name: &str, width: u8, height: u8) -> SheetBuilder<'a> {
    game.sheet(name, &picture(name))
        .frame(width.into(), height.into())
        .origin(width / 2, height / 2)
}
