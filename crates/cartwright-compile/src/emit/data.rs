//! `game/data.s`: tables, paths and looks.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{address::Base, ir::Format, looks::Piece, lower::glyph};
use cartwright_script::model::Bounds;

impl Emitter<'_> {
    pub(super) fn data(&self) -> Text {
        let mut text = Text::default();
        put!(text, ".segment \"TABLES\"");
        self.declared_tables(&mut text);
        self.paths(&mut text);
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
            self.looks(&mut text);
        }
        text
    }

    /// Any high bytes follow the low.
    fn declared_tables(&self, text: &mut Text) {
        for &table in &self.build.program.uses.tables {
            let values = &self.build.game.tables[table].values;
            let bounds =
                Bounds::spanning(values.iter().map(|&value| value.into())).expect("not empty");
            let bytes = (0..Format::holding(bounds).bytes)
                .flat_map(|byte| values.iter().map(move |value| value.to_le_bytes()[byte]));
            text.table(&self.build.names.table(table), ".byte", bytes);
        }
    }

    /// Points are numbered from 1, and each names the next of its path, or 0.
    fn paths(&self, text: &mut Text) {
        let paths = self
            .build
            .program
            .uses
            .paths
            .iter()
            .map(|&path| &self.build.game.paths[path].points);
        let points: Vec<_> = paths
            .flat_map(|points| points.iter().zip((0..points.len()).rev()))
            .collect();
        text.table("path_x", ".byte", points.iter().map(|(point, _)| point[0]));
        text.table("path_y", ".byte", points.iter().map(|(point, _)| point[1]));
        let next = points
            .iter()
            .zip(2..)
            .map(|(&(_, left), next)| if left > 0 { next } else { 0 });
        text.table("path_next", ".byte", next);
    }

    fn looks(&self, text: &mut Text) {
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
            let list = [look.pieces.len() as u8]
                .into_iter()
                .chain(look.pieces.iter().flat_map(encode));
            format!("pieces_{}", lists.insert_full(list.collect()).0)
        });
        text.split_table("look_pieces", labels);
        for (number, list) in lists.iter().enumerate() {
            text.table(&format!("pieces_{number}"), ".byte", list);
        }
    }
}
