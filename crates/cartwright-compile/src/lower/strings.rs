//! Pages of strings, and rectangles of tiles.

use super::{pictures::ahead_of, writer::Writer};
use crate::{
    address::{Address, Base},
    bytecode::{Op, Operand},
    ir::{
        Activity, Expr, Format, Input, Place, Request, SHORT_TABLE, TextBox, Timing, grid_stride,
    },
    names::index_of,
};
use cartwright_runtime::constants::{CELL_VALUE, ROW_HEADER_BYTES};
use cartwright_script::{
    Value,
    model::{self, Bounds, Operator, Printing, Tiles, Typing},
};
use std::collections::BTreeSet;

impl<'a> Writer<'_, 'a> {
    pub(super) fn page_count(&mut self, name: &str, index: &'a Value) -> Expr {
        let table = index_of(&self.all.game.strings, name);
        let texts = &self.all.strings[table];
        let counts: Vec<i64> = texts.iter().map(|pages| pages.len() as i64).collect();
        let index = self.value(index).up_to(counts.len() - 1);
        let possible = &counts[index.bounds.min as usize..=index.bounds.max as usize];
        let bounds = Bounds::spanning(possible.iter().copied()).expect("not empty");
        let counts = Base::PageCounts(table).into();
        let count = Place::item(counts, index, Format::holding(bounds)).load();
        if count.constant().is_none() {
            self.uses().counted_strings.insert(table);
        }
        count
    }

    /// What finds a page and puts the pen at its box. `lines` of the box are drawn in a frame.
    fn open_box(&mut self, printing: &'a Printing, lines: u8) -> (Vec<Input>, Operand, TextBox) {
        let game = self.all.game;
        let table = index_of(&game.strings, &printing.strings);
        let strings = &game.strings[table];
        let font = index_of(&game.tilesets, &strings.font);
        let index = self.value(&printing.index).up_to(strings.texts.len() - 1);
        let page = self.value(&printing.page).up_to(255);

        let texts = &self.all.strings[table][index.bounds.min as usize..=index.bounds.max as usize];
        let all_lines = texts.iter().flatten().flatten();
        let characters: BTreeSet<char> = all_lines.flat_map(|line| line.chars()).collect();
        let glyphs = self.glyphs(
            font,
            &String::from_iter([' '].into_iter().chain(characters)),
        );
        let [width, height] = strings.size.map(usize::from);
        let number = self.writing(font, &glyphs, [width, lines.into()]);
        self.uses().strings.insert(table);

        let corner = self.corner(&printing.at, [width, height * self.font_rows(font)]);
        let mut inputs = vec![Input::PushByte(index), Input::PushByte(page)];
        self.pen(corner, &mut inputs);
        let text_box = TextBox {
            table,
            font: number,
            size: strings.size,
            blank: glyphs.first().copied().unwrap_or(0),
        };
        (inputs, Base::Strings(table).into(), text_box)
    }

    pub(super) fn print(&mut self, printing: &'a Printing) {
        let [width, lines] = self.all.game.strings[&printing.strings].size;
        let (inputs, table, TextBox { font, blank, .. }) = self.open_box(printing, lines);
        let operands = [table, font.into(), width.into(), lines.into(), blank.into()];
        self.push(Request::new(Op::Print, operands).with(inputs));
    }

    pub(super) fn typewrite(&mut self, typing: &'a Typing) {
        let (mut inputs, table, text_box) = self.open_box(&typing.printing, 1);
        let frames = self.value(&typing.frames).clamp(Bounds::new(1, 255));
        inputs.push(Input::Byte(frames));
        let request = Request::new(Op::Typewrite, [table]).with(inputs);
        self.push(request.starting(Activity::Typing(text_box), Timing::default()));
    }

    /// Where the values start, the offset of the first, how far apart rows are, and what a value can be.
    fn tile_source(&mut self, tiles: &'a Tiles) -> (Address, Expr, usize, Vec<usize>) {
        let game = self.all.game;
        let stride = tiles.stride.unwrap_or(tiles.size[0]).into();
        match &tiles.from {
            Value::Read(model::Place::Item { array, index }) => {
                let array = index_of(&game.arrays, array);
                let len = usize::from(game.arrays[array].len);
                let first = self.value(index).up_to(len - tiles.span());
                let items = Base::Array { array, len }.into();
                (items, first, stride, (0..256).collect())
            }
            Value::Table { table, index } => {
                let table = index_of(&game.tables, table);
                let values = &game.tables[table].values;
                let len = values.len();
                self.uses().tables.insert(table);
                let first = self.value(index).up_to(len - tiles.span());
                let reached = first.bounds.min as usize..first.bounds.max as usize + tiles.span();
                let frames = values[reached].iter().map(|&frame| frame as usize);
                let entries = Base::Table { table, len }.into();
                (entries, first, stride, frames.collect())
            }
            Value::Read(model::Place::Cell(cell)) => {
                let grid = index_of(&game.grids, &cell.grid);
                let size = &game.grids[grid];
                let stride = grid_stride(size);
                let [width, height] = tiles.size;
                let column = self.value(&cell.at[0]).up_to((size.width - width).into());
                let row = self.value(&cell.at[1]).up_to((size.height - height).into());
                let first = column.with(Operator::Add, row.with(Operator::Mul, stride as i64));
                (Base::Grid(grid).into(), first, stride, (0..16).collect())
            }
            _ => unreachable!("the game has been checked"),
        }
    }

    pub(super) fn draw_tiles(&mut self, tiles: &'a Tiles) {
        let tileset = index_of(&self.all.game.tilesets, &tiles.tileset);
        let last = self.all.frames.tilesets[tileset].min(256) - 1;
        let (values, first, stride, frames) = self.tile_source(tiles);
        let (op, mask) = match values.base {
            Base::Grid(_) => (Op::DrawTiles, CELL_VALUE),
            Base::Table { len, .. } if len > SHORT_TABLE => (Op::DrawLongTiles, 0xFF),
            _ => (Op::DrawTiles, 0xFF),
        };
        let [width, height] = tiles.size.map(usize::from);
        let corner = self.corner(&tiles.at, [width, height]);
        let (mut inputs, first) = ahead_of(first, corner.iter());
        self.pen(corner, &mut inputs);
        inputs.push(Input::Wide(first));
        let frames = frames.into_iter().map(|frame| frame.min(last));
        let number = self.drawing(tileset, frames, height * (ROW_HEADER_BYTES + width));
        let sizes = [width, height, stride, last].map(Operand::from);
        let operands = [number, values.into()].into_iter().chain(sizes);
        self.push(Request::new(op, operands.chain([mask.into()])).with(inputs));
    }
}
