//! The tables of looks, which the runtime's `picture/sprites.s` describes.

use super::{
    Emitter,
    text::{Pieces, Text},
};
use crate::{
    banks::{Chunk, Heat, Segment},
    looks::{Look, Piece},
};
use indexmap::IndexSet;

/// About how many kinds are drawn in a frame.
const LOOKS_HEAT: usize = 2;

impl Emitter<'_> {
    pub(super) fn looks(&self, text: &mut Text, pieces: &mut Pieces) {
        let looks = &self.build.looks;
        let (singles, others) = looks.all.split_at(looks.singles);
        let common = if looks.overlap {
            singles
        } else {
            &looks.all[..]
        };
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
            text.table("look_clock", ".byte", common.iter().map(|look| look.clock));
        }
        if looks.all.iter().any(|look| look.mirrored > 0) {
            let turned = common.iter().map(|look| look.mirrored);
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
        if looks.overlap {
            return;
        }
        let mut lists = IndexSet::new();
        let labels =
            (others.iter()).map(|look| format!("pieces_{}", lists.insert_full(self.list(look)).0));
        let mut text = Text::default();
        text.split_table("look_pieces", labels);
        for (number, list) in lists.iter().enumerate() {
            text.table(&format!("pieces_{number}"), ".byte", list);
        }
        pieces
            .add(Chunk::new("look_lists", Segment::Looks, text.0).with_heat(Heat::Hot(LOOKS_HEAT)));
    }

    /// A metasprite's bytes.
    fn list(&self, look: &Look) -> Vec<u8> {
        let offset_bytes = if self.wide_looks { 2 } else { 1 };
        let encode = |piece: &Piece| {
            let offsets = [piece.x, piece.y].map(i32::to_le_bytes).into_iter();
            let offsets = offsets.flat_map(move |offset| offset.into_iter().take(offset_bytes));
            offsets.chain([piece.tile, piece.flags])
        };
        let pages = &self.build.art.sprite_pages;
        let page = pages.get(&(look.sheet, look.frame));
        (page
            .map_or([0; 2], |it| [2 + it.window, it.page])
            .into_iter())
        .filter(|_| !pages.is_empty())
        .chain([look.pieces.len() as u8])
        .chain(look.pieces.iter().flat_map(encode))
        .collect()
    }

    /// If look numbers overlap, the line that makes them mean what they do to a kind in a scene.
    pub(super) fn use_looks(&self, scene: usize, kind: usize, pieces: &mut Pieces) -> String {
        let (looks, sheets) = (
            &self.build.looks,
            &self.build.cast.scenes[scene].kinds[&kind],
        );
        let own = Vec::from_iter(looks.all.iter().filter(|it| sheets.contains(&it.sheet)));
        let (true, Some(first), Some(last)) = (looks.overlap, own.first(), own.last()) else {
            return String::new();
        };
        let (first, count) = (first.number, last.number + 1 - first.number);
        let mut lists = vec!["0".to_owned(); count];
        let (mut clocks, mut mirrors) = (vec![0; count], vec![0; count]);
        for sheet in own.chunk_by(|a, b| a.sheet == b.sheet) {
            let encoded = Vec::from_iter(sheet.iter().map(|look| self.list(look)));
            let different = IndexSet::<&Vec<u8>>::from_iter(&encoded);
            let bytes = different.iter().flat_map(|list| list.iter().copied());
            let label = (sheet[0].number > looks.singles)
                .then(|| pieces.bytes("metasprites", Segment::Looks, bytes));
            for (look, list) in sheet.iter().zip(&encoded) {
                let before = different.iter().take_while(|&&other| other != list);
                let (at, offset) = (
                    look.number - first,
                    before.map(|it| it.len()).sum::<usize>(),
                );
                lists[at] =
                    (label.as_ref()).map_or("0".to_owned(), |label| format!("{label} + {offset}"));
                (clocks[at], mirrors[at]) = (look.clock, look.mirrored);
            }
        }
        let mut text = Text::default();
        text.rows(".lobytes", &lists);
        text.rows(".hibytes", &lists);
        text.rows(".byte", clocks);
        let turns = mirrors.iter().any(|&look| look > 0);
        if turns {
            text.rows(".byte", mirrors);
        }
        let label = pieces.code("wardrobe", Segment::Looks, text);
        format!(
            "\tuse_looks {label}, {first}, {count}, {}\n",
            u8::from(turns)
        )
    }
}
