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
    lower::glyph,
};
use cartwright_script::model::Bounds;

/// Such a table is worth the fixed bank whatever else wants it.
const TINY_TABLE_BYTES: usize = 32;
/// About how many objects follow a path in a frame.
const PATH_HEAT: usize = 8;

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
}
