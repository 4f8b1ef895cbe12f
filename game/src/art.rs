//! The pictures in `chr/`, whose README gives the order of their frames.

use cartwright_script::prelude::*;

/// The frames of `font.png`. The small letters stand for the icons of the five families.
const CHARACTERS: &str = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!-+/:.?>%,$♥⚑†◎◷█▌░♜★☆☠☄❄bcfms";

// Text keeps to the part of the picture that every television shows.
pub const LEFT: u8 = 2;
pub const WIDTH: u8 = 28;
/// The row over the field, and the three under it.
pub const TOP_ROW: u8 = 3;
pub const PANEL_ROWS: [u8; 3] = [24, 25, 26];

/// How long each frame of water or fire lasts.
pub const RIPPLE_FRAMES: u8 = 8;

/// The depths of wound that a foe shows, each a walk in its row of `foes.png`.
pub const WOUNDS: u8 = 4;
/// The row then has them all again, chilled.
pub const WALKS: u8 = 2 * WOUNDS;

/// For each of the armoury's ranges and each row of the field, the frame of `ring.png` that has no
/// dash outside the field.
pub const RING_FRAMES: [[u8; 10]; 5] = [
    [0, 1, 2, 2, 2, 2, 2, 2, 3, 4],
    [5, 6, 7, 8, 8, 8, 8, 9, 10, 11],
    [12, 13, 14, 15, 15, 15, 15, 16, 17, 18],
    [19, 20, 21, 22, 23, 23, 24, 25, 26, 27],
    [28, 29, 29, 30, 31, 32, 33, 34, 34, 35],
];

// Each is a dark colour, a bright one and white, so that a recoloured sprite shares its tiles.
pub const SPRITE_PALETTES: [[u8; 3]; 4] = [
    [0x16, 0x27, 0x30],
    [0x11, 0x21, 0x30],
    [0x14, 0x2A, 0x30],
    [0x0F, 0x10, 0x30],
];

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
    /// Digits, for bad news.
    pub red_font: Font,
    pub towers: Tileset,
    /// A bare cell, and one with an arrow each way. Each map puts its own in their place.
    pub ground: Tileset,
    pub sites: Tileset,
    pub foes: Sheet,
    pub foes_hit: Sheet,
    pub spoils: Sheet,
    pub shots: Sheet,
    pub flares: Sheet,
    pub cursor: Sheet,
    pub ring: Sheet,
    pub embers: Sheet,
}

impl Art {
    pub fn declare(game: &mut GameBuilder) -> Art {
        Art {
            font: game.font("font", &picture("font"), CHARACTERS),
            red_font: game.font("red_font", &picture("font-red"), " 0123456789"),
            towers: game.tileset("towers", &picture("towers"), (16, 16)),
            ground: game.tileset("ground", &picture("ground-forest"), (16, 16)),
            sites: game.tileset("sites", &picture("sites"), (16, 16)),
            foes: centred(game, "foes", 8, 16)
                .origin(4, 10)
                .animation(2, 8)
                .declare(),
            foes_hit: centred(game, "foes-hit", 8, 16).origin(4, 10).declare(),
            spoils: centred(game, "spoils", 8, 16).origin(4, 10).declare(),
            shots: centred(game, "shots", 8, 16).declare(),
            flares: centred(game, "flares", 16, 16).declare(),
            cursor: centred(game, "cursor", 24, 16).animation(2, 16).declare(),
            ring: centred(game, "ring", 160, 160).declare(),
            embers: centred(game, "embers", 8, 16).declare(),
        }
    }

    /// Writes a line from the left margin.
    #[track_caller]
    pub fn line(&self, words: &str, row: u8) -> Action {
        assert!(words.chars().count() <= WIDTH.into(), "too wide: {words}");
        text(self.font, words, (LEFT, row))
    }

    /// Writes a line in the middle of a row.
    #[track_caller]
    pub fn headline(&self, words: &str, row: u8) -> Action {
        assert!(words.chars().count() <= WIDTH.into(), "too wide: {words}");
        text(self.font, words, ((32 - words.chars().count()) / 2, row))
    }

    /// Writes the line that a value picks.
    #[track_caller]
    pub fn one_of(
        &self,
        value: impl Into<Value>,
        lines: impl IntoIterator<Item = (u8, impl AsRef<str>)>,
        at: (u8, u8),
    ) -> Switch {
        let mut cases = switch(value);
        for (value, words) in lines {
            let words = words.as_ref();
            let end = usize::from(at.0) + words.chars().count();
            assert!(end <= (LEFT + WIDTH).into(), "too wide: {words}");
            cases = cases.case(value, text(self.font, words, at));
        }
        cases
    }

    #[track_caller]
    pub fn erase(&self, row: impl Into<Value>) -> Action {
        draw_row(self.font, glyph(' '), (LEFT, row), WIDTH)
    }
}

/// A sheet whose frames are drawn with their middle on the object.
#[track_caller]
pub fn centred<'a>(
    game: &'a mut GameBuilder,
    name: &str,
    width: u8,
    height: u8,
) -> SheetBuilder<'a> {
    game.sheet(name, &picture(name))
        .frame(width.into(), height.into())
        .origin(width / 2, height / 2)
}
