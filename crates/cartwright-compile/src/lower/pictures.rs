//! Actions that change the picture.

use super::writer::Writer;
use crate::{
    address::{Base, Handle, Register},
    bytecode::{Op, Operand},
    ir::{Expr, Input, Place, Request, Task},
    names::index_of,
};
use cartwright_runtime::constants::{
    ATTRIBUTE_ENTRY_BYTES, PLAYS_ONCE, ROW_HEADER_BYTES, SPACE_GLYPH, TALL_FONT,
};
use cartwright_script::{
    Error, Value,
    model::{Layer, Operator, Tileset},
};

const COLUMNS: usize = 32;
const ROWS: usize = 30;
const PALETTE_BYTES: usize = ROW_HEADER_BYTES + 32;

/// The frame of a font that shows `wanted`.
pub(crate) fn glyph(font: &Tileset, wanted: char) -> Option<usize> {
    font.chars
        .as_ref()?
        .chars()
        .position(|known| known == wanted)
}

/// Keeps `value` in its order with the effects of `others`, whose inputs come before its own.
pub(super) fn ahead_of<'e>(
    value: Expr,
    mut others: impl Iterator<Item = &'e Expr>,
) -> (Vec<Input>, Expr) {
    if value.has_effect && others.any(|other| other.has_effect) {
        let held = value.held();
        return (vec![Input::Hold(value)], held);
    }
    (Vec::new(), value)
}

impl<'a> Writer<'_, 'a> {
    /// `what` has `count` of the `unit`.
    fn frame(&mut self, frame: &'a Value, count: usize, what: &str, unit: &str) -> Expr {
        if let Value::Int(frame) = frame
            && !(0..count as i32).contains(frame)
        {
            let message = format!("{what} has no {unit} {frame}");
            self.refuse(Error::new(message).note(format!("its {unit}s are 0 to {}", count - 1)));
        }
        self.value(frame).up_to(count - 1)
    }

    /// The sheet, and how far past its first look the frame or cycle starts.
    fn look(&mut self, name: &str, frame: &'a Value) -> (usize, Expr) {
        let sheet = index_of(&self.all.game.sheets, name);
        let animation = self.all.game.sheets[sheet].animation;
        let length = animation.map_or(1, |animation| usize::from(animation.frames));
        let count = (self.all.frames.sheets[sheet] / length).clamp(1, 256);
        let unit = if animation.is_some() {
            "cycle"
        } else {
            "frame"
        };
        let offset = self
            .frame(frame, count, &format!("the sheet `{name}`"), unit)
            .with(Operator::Mul, length as i64);
        self.facts.changes_look = true;
        self.facts.sheets.insert(sheet);
        (sheet, offset)
    }

    pub(super) fn show(&mut self, name: &str, frame: &'a Value) {
        let (sheet, offset) = self.look(name, frame);
        self.push(Task::Show { sheet, offset });
        // An object's own clock counts for nothing while it shows a sheet that is not animated.
        if self.all.plays && self.is_animated(sheet) {
            self.push(Request::new(Op::StopPlaying, []));
        }
    }

    fn is_animated(&self, sheet: usize) -> bool {
        let animation = self.all.game.sheets[sheet].animation;
        animation.is_some_and(|animation| animation.frames > 1)
    }

    pub(super) fn play(&mut self, name: &str, cycle: &'a Value, once: bool) {
        let (sheet, offset) = self.look(name, cycle);
        if !self.is_animated(sheet) {
            return self.push(Task::Show { sheet, offset });
        }
        let frames = self.all.game.sheets[sheet]
            .animation
            .map_or(1, |it| it.frames);
        if frames >= PLAYS_ONCE {
            let most = PLAYS_ONCE - 1;
            let message = format!(
                "a cycle that is played has at most {most} frames, and those of `{name}` have {frames}"
            );
            self.refuse(Error::new(message));
        }
        let first = Handle::Look { sheet, offset: 0 };
        let operands = [first.into(), (u8::from(once) * PLAYS_ONCE).into()];
        self.push(Request::new(Op::Play, operands).with([Input::Byte(offset)]));
    }

    /// The rows of tiles that a line of a font takes.
    pub(super) fn font_rows(&self, font: usize) -> usize {
        usize::from(self.all.game.tilesets[font].frame[1]) / 8
    }

    /// As `drawing`, for so many characters on so many lines.
    pub(super) fn writing(
        &mut self,
        font: usize,
        glyphs: &[u8],
        [width, lines]: [usize; 2],
    ) -> usize {
        let rows = self.font_rows(font);
        let frames = glyphs.iter().map(|&glyph| glyph.into());
        self.drawing(font, frames, lines * rows * (ROW_HEADER_BYTES + width));
        let uses = self.uses();
        uses.tall_fonts |= rows > 1;
        uses.tilesets.insert_full(font).0 | if rows > 1 { TALL_FONT } else { 0 }
    }

    /// Notes what is drawn, and gives the tileset's number in the ROM.
    pub(super) fn drawing(
        &mut self,
        tileset: usize,
        frames: impl IntoIterator<Item = usize>,
        bytes: usize,
    ) -> Operand {
        self.facts
            .tilesets
            .entry(tileset)
            .or_default()
            .extend(frames);
        self.facts.largest_drawing = self.facts.largest_drawing.max(bytes);
        self.uses().tilesets.insert_full(tileset).0.into()
    }

    /// The top-left tile of a piece, kept on the screen.
    pub(super) fn corner(&mut self, at: &'a [Value; 2], [width, height]: [usize; 2]) -> [Expr; 2] {
        [
            self.value(&at[0]).up_to(COLUMNS - width),
            self.value(&at[1]).up_to(ROWS - height),
        ]
    }

    /// Adds what puts the pen at a tile to `inputs`, unless one instruction can do it beforehand.
    pub(super) fn pen(&mut self, [column, row]: [Expr; 2], inputs: &mut Vec<Input>) {
        if let (Some(column), Some(row), true) =
            (column.constant(), row.constant(), inputs.is_empty())
        {
            return self.push(Request::new(Op::Pen, [column.into(), row.into()]));
        }
        inputs.push(Input::Set(Place::byte(Register::PenX), column));
        inputs.push(Input::Set(Place::byte(Register::PenY), row));
    }

    pub(super) fn draw(
        &mut self,
        name: &str,
        frame: &'a Value,
        at: &'a [Value; 2],
        count: &'a Value,
    ) {
        let tileset = index_of(&self.all.game.tilesets, name);
        let [width, height] = self.all.game.tilesets[tileset]
            .frame
            .map(|side| usize::from(side) / 8);
        let is_block = width % 2 == 0 && height % 2 == 0;
        let frames = self.all.frames.tilesets[tileset].min(256);
        let frame = self.frame(frame, frames, &format!("the tileset `{name}`"), "frame");
        let frames = frame.bounds.min as usize..=frame.bounds.max as usize;
        let mut corner = self.corner(at, [width, height]);
        if is_block {
            corner = corner.map(|side| side.with(Operator::BitAnd, 0xFE));
        }
        let count = self.value(count).up_to(COLUMNS);
        let (mut inputs, frame) = ahead_of(frame, corner.iter().chain([&count]));
        self.pen(corner, &mut inputs);
        if (width, height) == (1, 1) {
            let number = self.drawing(
                tileset,
                frames,
                ROW_HEADER_BYTES + count.bounds.max as usize,
            );
            inputs.extend([
                Input::Set(Place::byte(Register::Index), count),
                Input::Byte(frame),
            ]);
            return self.push(Request::new(Op::DrawRun, [number]).with(inputs));
        }
        let areas = if is_block { width * height / 4 } else { 0 };
        let number = self.drawing(
            tileset,
            frames,
            height * (ROW_HEADER_BYTES + width) + areas * ATTRIBUTE_ENTRY_BYTES,
        );
        let bytes = width * height + usize::from(is_block);
        inputs.push(Input::Byte(frame));
        let op = if is_block { Op::DrawBlock } else { Op::Draw };
        let operands = [number, width.into(), height.into(), bytes.into()];
        self.push(Request::new(op, operands).with(inputs));
    }

    /// The frames of `text`, each of which the image must have.
    pub(super) fn glyphs(&mut self, font: usize, text: &str) -> Vec<u8> {
        let (name, tileset) = self
            .all
            .game
            .tilesets
            .get_index(font)
            .expect("a tileset's index");
        let frames = self.all.frames.tilesets[font].min(256);
        let mut glyphs = Vec::new();
        for wanted in text.chars() {
            match glyph(tileset, wanted).filter(|&frame| frame < frames) {
                Some(frame) => glyphs.push(frame as u8),
                None => self.refuse(
                    Error::new(format!("the font `{name}` has no frame for {wanted:?}"))
                        .note(format!("its image has {frames} frames")),
                ),
            }
        }
        glyphs
    }

    pub(super) fn text(&mut self, font: &str, text: &str, at: &'a [Value; 2]) {
        let font = index_of(&self.all.game.tilesets, font);
        let glyphs = self.glyphs(font, text);
        let corner = self.corner(at, [glyphs.len().max(1), self.font_rows(font)]);
        if glyphs.is_empty() {
            return corner
                .into_iter()
                .for_each(|side| self.push(Task::Discard(side)));
        }
        let mut inputs = Vec::new();
        self.pen(corner, &mut inputs);
        let number = self.writing(font, &glyphs, [glyphs.len(), 1]).into();
        self.push(Request::new(Op::Text, [number, Operand::Bytes(glyphs)]).with(inputs));
    }

    pub(super) fn number(
        &mut self,
        font: &str,
        value: &'a Value,
        at: &'a [Value; 2],
        digits: u8,
        zeros: bool,
    ) {
        let font = index_of(&self.all.game.tilesets, font);
        let glyphs = self.glyphs(
            font,
            if zeros || digits == 1 {
                "0123456789"
            } else {
                "0123456789 "
            },
        );
        let value = self
            .value(value)
            .up_to((10_usize.pow(digits.into()) - 1).min(65_535));
        let corner = self.corner(at, [digits.into(), self.font_rows(font)]);
        let (mut inputs, value) = ahead_of(value, corner.iter());
        self.pen(corner, &mut inputs);
        inputs.push(Input::Wide(value));
        let number = self.writing(font, &glyphs, [digits.into(), 1]).into();
        self.uses().number_fonts.insert(font);
        let padding = if zeros { 0 } else { SPACE_GLYPH };
        let operands = [
            number,
            Base::Digits(font).into(),
            padding.into(),
            digits.into(),
        ];
        self.push(Request::new(Op::Number, operands).with(inputs));
    }

    pub(super) fn recolor(&mut self, layer: Layer, from: u8, to: &'a Value) {
        let to = self.value(to).up_to(63);
        self.facts.largest_drawing = self.facts.largest_drawing.max(PALETTE_BYTES);
        let last = if layer == Layer::Background { 15 } else { 31 };
        self.push(Request::new(Op::Recolor, [last.into(), from.into()]).with([Input::Byte(to)]));
    }
}
