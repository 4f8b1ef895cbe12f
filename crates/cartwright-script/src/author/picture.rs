//! What is on the screen. Background positions are a column and a row of 8-pixel tiles.

use super::{Font, Sheet, Tileset, action, pair, sequence, wait_frames};
use crate::model::{Action, Layer, Step, Value};

/// Draws the object as a frame of a sheet or, if the sheet is animated, as one of its cycles.
#[track_caller]
pub fn show(sheet: Sheet, frame: impl Into<Value>) -> Action {
    action(Step::Show {
        sheet: sheet.0.into(),
        frame: frame.into(),
    })
}

/// Draws the object as nothing.
#[track_caller]
pub fn hide() -> Action {
    action(Step::Hide)
}

/// Shows some frames of a sheet once, each for `ticks` frames of the game. The last stays on show.
#[track_caller]
pub fn animate(
    sheet: Sheet,
    frames: impl IntoIterator<Item = impl Into<Value>>,
    ticks: impl Into<Value>,
) -> Action {
    let ticks = ticks.into();
    let mut actions = Vec::new();
    for frame in frames {
        actions.extend([show(sheet, frame), wait_frames(&ticks)]);
    }
    sequence(actions)
}

/// Puts a frame on the background, at a column and row of 8-pixel tiles.
///
/// A frame whose sides are multiples of 16 snaps down to even tiles and brings its palette.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// let blocks = game.tileset("blocks", "chr/blocks.png", (16, 16));
/// let build_here = draw(blocks, 3, (X / 8, Y / 8));
/// ```
#[track_caller]
pub fn draw(
    tileset: impl Into<Tileset>,
    frame: impl Into<Value>,
    at: (impl Into<Value>, impl Into<Value>),
) -> Action {
    draw_row(tileset, frame, at, 1)
}

/// As [`draw`], with an 8x8 frame repeated `count` times to the right, 0 to 32.
#[track_caller]
pub fn draw_row(
    tileset: impl Into<Tileset>,
    frame: impl Into<Value>,
    at: (impl Into<Value>, impl Into<Value>),
    count: impl Into<Value>,
) -> Action {
    action(Step::Draw {
        tileset: tileset.into().0.into(),
        frame: frame.into(),
        at: pair(at),
        count: count.into(),
    })
}

/// Writes a line of up to 32 characters, at a column and row of 8-pixel tiles.
#[track_caller]
pub fn text(
    font: Font,
    text: impl Into<String>,
    at: (impl Into<Value>, impl Into<Value>),
) -> Action {
    action(Step::Text {
        font: font.0.into(),
        text: text.into(),
        at: pair(at),
    })
}

/// Writes a value in decimal, right-aligned with spaces in 1 to 5 digits. It is clamped to what fits.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let score = game.state::<u16>("score", 0);
/// let font = game.font("font", "chr/font.png", " 0123456789CEORS");
/// let show_score = [text(font, "SCORE", (2, 2)), every_frame(number(font, score, (8, 2), 5))];
/// ```
#[track_caller]
pub fn number(
    font: Font,
    value: impl Into<Value>,
    at: (impl Into<Value>, impl Into<Value>),
    digits: u8,
) -> Action {
    decimal(font, value.into(), pair(at), digits, false)
}

/// As [`number`], padded with zeros.
#[track_caller]
pub fn number_with_zeros(
    font: Font,
    value: impl Into<Value>,
    at: (impl Into<Value>, impl Into<Value>),
    digits: u8,
) -> Action {
    decimal(font, value.into(), pair(at), digits, true)
}

#[track_caller]
fn decimal(font: Font, value: Value, at: [Value; 2], digits: u8, zeros: bool) -> Action {
    action(Step::Number {
        font: font.0.into(),
        value,
        at,
        digits,
        zeros,
    })
}

/// Until the scene ends, shows what the background and backdrop have as NES colour `from` as `to`, 0 to 63.
#[track_caller]
pub fn recolor_background(from: u8, to: impl Into<Value>) -> Action {
    action(Step::Recolor {
        layer: Layer::Background,
        from,
        to: to.into(),
    })
}

/// Until the scene ends, shows what the sprites have as NES colour `from` as `to`, 0 to 63.
#[track_caller]
pub fn recolor_sprites(from: u8, to: impl Into<Value>) -> Action {
    action(Step::Recolor {
        layer: Layer::Sprites,
        from,
        to: to.into(),
    })
}
