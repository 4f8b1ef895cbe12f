//! `game/data.s`: tables, paths and looks.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::{BANK_PREFIX, Chunk, Entry, Heat, Segment},
    ir::Format,
    ir::SHORT_TABLE,
    looks::Piece,
    lower::glyph,
};
use cartwright_script::model::Bounds;

/// Such a table is worth the fixed bank whatever else wants it.
const TINY_TABLE_BYTES: usize = 32;
/// About how many objects follow a path, and how many kinds are drawn, in a frame.
const PATH_HEAT: usize = 8;
const LOOKS_HEAT: usize = 2;

impl Emitter<'_> {
    pub(super) fn data(&self, pieces: &mut Pieces) -> Text {
        let mut text = Text::default();
        put!(text, ".segment \"SCREENS\"");
        self.scene_list(&mut text);
        put!(text, ".segment \"TABLES\"");
        self.declared_tables(pieces);
        self.paths(pieces);
        self.strings(&mut text, pieces);
        self.sines(pieces);
        self.tileset_palettes(&mut text);
        if self.build.program.uses.saves {
            self.saved_values(&mut text);
        }
        let uses = &self.build.program.uses;
        if let Some(greatest) = uses.greatest_square {
            text.split_table(
                "square",
                (0..=greatest).map(|number| (number * number).to_string()),
            );
        }
        for &font in &uses.number_fonts {
            let frame = |digit| glyph(&self.build.game.tilesets[font], digit).unwrap_or(0) & 0xFF;
            text.table(
                &self.symbol(Base::Digits(font)),
                ".byte",
                "0123456789 ".chars().map(frame),
            );
        }
        put!(text, ".segment \"LOOKS\"");
        if self.layout.pools.all.iter().any(|pool| pool.has_looks) {
            self.looks(&mut text, pieces);
        }
        text
    }

    /// Any high bytes follow the low, unless the table is long.
    fn declared_tables(&self, pieces: &mut Pieces) {
        for &table in &self.build.program.uses.tables {
            let (values, label) = (
                &self.build.game.tables[table].values,
                self.build.names.table(table),
            );
            let bounds =
                Bounds::spanning(values.iter().map(|&value| value.into())).expect("not empty");
            let width = Format::holding(bounds).bytes;
            if values.len() <= SHORT_TABLE {
                let bytes =
                    (0..width).flat_map(|byte| values.iter().map(move |it| it.to_le_bytes()[byte]));
                let chunk = Chunk::bytes(label, Segment::Tables, &Vec::from_iter(bytes));
                let is_tiny = values.len() * width <= TINY_TABLE_BYTES;
                pieces.add(chunk.with_heat(if is_tiny {
                    Heat::Hot(usize::MAX)
                } else {
                    Heat::Warm
                }));
                continue;
            }
            let mut pages = Text::default();
            for page in values.chunks(SHORT_TABLE) {
                let bytes = page
                    .iter()
                    .flat_map(|it| it.to_le_bytes().into_iter().take(width));
                let page = pieces.bytes("entries", Segment::Tables, bytes);
                put!(pages, "\t.byte <{page}, >{page}, {BANK_PREFIX}{page}");
            }
            pieces.add(Chunk::new(label, Segment::Tables, pages.0));
        }
    }

    /// A group's points are numbered from 1, and each names the next of its path, or 0.
    fn paths(&self, pieces: &mut Pieces) {
        for (number, group) in self.build.program.uses.paths.iter().enumerate() {
            let paths = group
                .iter()
                .map(|&path| &self.build.game.paths[path].points);
            let points: Vec<_> = paths
                .flat_map(|points| points.iter().zip((0..points.len()).rev()))
                .collect();
            let (label, mut text) = (format!("paths_{number}"), Text::default());
            let is_wide = self.build.game.has_world();
            match is_wide {
                true => put!(
                    text,
                    "\tfollow_far_path {label}_x, {label}_x_hi, {label}_y, {label}_y_hi, {label}_next"
                ),
                false => put!(text, "\tfollow_path {label}_x, {label}_y, {label}_next"),
            }
            for (axis, name) in ["x", "y"].into_iter().enumerate() {
                let sides = || points.iter().map(|(point, _)| point[axis]);
                text.table(&format!("{label}_{name}"), ".lobytes", sides());
                if is_wide {
                    text.table(&format!("{label}_{name}_hi"), ".hibytes", sides());
                }
            }
            let next = points
                .iter()
                .zip(2..)
                .map(|(&(_, left), next)| if left > 0 { next } else { 0 });
            text.table(&format!("{label}_next"), ".byte", next);
            let chunk = Chunk::new(&label, Segment::Tables, text.0).with_heat(Heat::Hot(PATH_HEAT));
            pieces.add(chunk.with_entry(Entry::Call(label)));
        }
    }

    fn looks(&self, text: &mut Text, pieces: &mut Pieces) {
        let looks = &self.build.looks;
        let (singles, others) = looks.all.split_at(looks.singles);
        let mut single = |label, byte: fn(Piece) -> u8| {
            text.table(
                label,
                ".byte",
                singles
                    .iter()
                    .map(|look| byte(look.pieces.first().copied().unwrap_or(Piece::BLANK))),
            )
        };
        single("look_x", |piece| piece.x as u8);
        single("look_y", |piece| piece.y as u8);
        single("look_tile", |piece| piece.tile);
        single("look_flags", |piece| piece.flags);
        if !looks.clocks.is_empty() {
            text.table(
                "look_clock",
                ".byte",
                looks.all.iter().map(|look| look.clock),
            );
        }
        if looks.all.iter().any(|look| look.mirrored > 0) {
            let turned = looks.all.iter().map(|look| look.mirrored);
            text.table("look_mirrored", ".byte", turned);
        }
        if self.build.code.ops.contains(&crate::bytecode::Op::Play) {
            let sheets = looks
                .clocks
                .iter()
                .map(|&sheet| &self.build.sheets.all[sheet]);
            let cycles = sheets.filter_map(|sheet| sheet.animation);
            text.table("clock_lengths", ".byte", cycles.clone().map(|it| it.frames));
            text.table("clock_periods", ".byte", cycles.map(|it| it.ticks));
        }
        let offset_bytes = if looks.are_wide() { 2 } else { 1 };
        let encode = |piece: &Piece| {
            let offsets = [piece.x, piece.y]
                .into_iter()
                .flat_map(|offset| offset.to_le_bytes().into_iter().take(offset_bytes));
            offsets
                .chain([piece.tile, piece.flags])
                .collect::<Vec<u8>>()
        };
        let mut lists = indexmap::IndexSet::<Vec<u8>>::new();
        let labels = others.iter().map(|look| {
            let pages = &self.build.art.sprite_pages;
            let page = pages
                .get(&(look.sheet, look.frame))
                .map(|it| [2 + it.window, it.page]);
            let list = (page.unwrap_or_default().into_iter())
                .filter(|_| !pages.is_empty())
                .chain([look.pieces.len() as u8])
                .chain(look.pieces.iter().flat_map(encode));
            format!("pieces_{}", lists.insert_full(list.collect()).0)
        });
        let mut text = Text::default();
        text.split_table("look_pieces", labels);
        for (number, list) in lists.iter().enumerate() {
            text.table(&format!("pieces_{number}"), ".byte", list);
        }
        pieces
            .add(Chunk::new("look_lists", Segment::Looks, text.0).with_heat(Heat::Hot(LOOKS_HEAT)));
    }
}
