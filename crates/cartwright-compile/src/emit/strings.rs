//! The data of packed text, of sines, and of the palettes that tilesets bring.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::{Chunk, Heat, Segment},
    lower,
    packed_text::Dictionary,
};
use cartwright_runtime::constants::NO_OWN_PALETTE;
use cartwright_script::model::Lines;

/// A page as its font's frames, with `None` between lines.
type Page = Vec<Option<u8>>;

impl Emitter<'_> {
    /// Each table that is drawn, with its strings' pages.
    fn drawn_strings(&self) -> Vec<(usize, Vec<Vec<Page>>)> {
        let game = self.build.game;
        let table = |&table: &usize| {
            let strings = &game.strings[table];
            let font = &game.tilesets[&strings.font];
            let frame = |character| match character {
                '\n' => None,
                _ => Some(lower::glyph(font, character).unwrap_or(0) as u8),
            };
            let page = |lines: &Lines| lines.join("\n").chars().map(frame).collect();
            let text = |pages: Vec<Lines>| pages.iter().map(page).collect();
            (table, strings.pages().into_iter().map(text).collect())
        };
        self.build.program.uses.strings.iter().map(table).collect()
    }

    /// The code that follows all the frames of the fonts that strings are drawn in.
    pub(super) fn new_line_code(&self) -> usize {
        let game = self.build.game;
        let characters = |&table: &usize| {
            let chars = &game.tilesets[&game.strings[table].font].chars;
            chars.iter().flat_map(|chars| chars.chars()).count()
        };
        let tables = self.build.program.uses.strings.iter();
        tables.map(characters).max().unwrap_or(0)
    }

    pub(super) fn strings(&self, text: &mut Text, pieces: &mut Pieces) {
        for &table in &self.build.program.uses.counted_strings {
            let counts = self.build.game.strings[table].pages().into_iter();
            let label = self.symbol(Base::PageCounts(table));
            let counts: Vec<u8> = counts.map(|pages| pages.len() as u8).collect();
            pieces.add(Chunk::bytes(label, Segment::Tables, &counts));
        }
        let tables = self.drawn_strings();
        if tables.is_empty() {
            return;
        }
        let new_line = self.new_line_code() as u8;
        let plain = |page: &Page| -> Vec<u8> {
            let codes = page.iter().map(|frame| frame.unwrap_or(new_line));
            codes.chain([new_line + 1]).collect()
        };
        let pages = tables.iter().flat_map(|(_, texts)| texts).flatten();
        let dictionary = Dictionary::new(
            &pages.map(plain).collect::<Vec<_>>(),
            usize::from(new_line) + 2,
        );
        for (side, label) in ["pair_first", "pair_rest"].into_iter().enumerate() {
            let codes = dictionary.pairs.iter().map(|pair| pair[side]);
            text.table(label, ".byte", codes);
        }
        for (table, texts) in &tables {
            let name = self.symbol(Base::Strings(*table));
            let firsts = (0..texts.len()).map(|index| format!("{name}_{index}_0"));
            let mut text = Text::default();
            text.rows(".addr", firsts);
            for (index, pages) in texts.iter().enumerate() {
                for (number, page) in pages.iter().enumerate() {
                    put!(text, "{name}_{index}_{number}:");
                    match number + 1 {
                        next if next < pages.len() => put!(text, "\t.dbyt {name}_{index}_{next}"),
                        _ => put!(text, "\t.byte 0"),
                    }
                    text.rows(".byte", dictionary.pack(&plain(page)));
                }
            }
            pieces.add(Chunk::new(name, Segment::Tables, text.0));
        }
    }

    /// The high bytes follow the low.
    pub(super) fn sines(&self, pieces: &mut Pieces) {
        if self.build.program.uses.sines {
            let plane =
                |byte: usize| (0..256).map(move |angle| lower::sine(angle).to_le_bytes()[byte]);
            let bytes: Vec<u8> = (0..2).flat_map(plane).collect();
            let chunk = Chunk::bytes(self.symbol(Base::Sines), Segment::Tables, &bytes);
            pieces.add(chunk.with_heat(Heat::Warm));
        }
    }

    /// By scene and then by a tileset's number, the palette that it gives to the areas that it is drawn in.
    pub(super) fn tileset_palettes(&self, text: &mut Text) {
        let build = self.build;
        if !build.has_own_palettes() {
            return;
        }
        let mut lists = indexmap::IndexSet::<Vec<u8>>::new();
        let scenes = build.cast.scenes.iter().zip(&build.art.scenes);
        let labels: Vec<String> = scenes
            .map(|(cast, art)| {
                let palette = |tileset: &usize| {
                    let mut drawn = cast.facts.tilesets.keys().zip(&art.tilesets);
                    let (_, stamps) = drawn.find(|(other, _)| *other == tileset)?;
                    let stamp = stamps.iter().flatten().next()?;
                    let is_own = build.game.tilesets[*tileset].own_palette;
                    is_own.then_some(stamp.palette * 0b0101_0101)
                };
                let tilesets = build.program.uses.tilesets.iter();
                let list = tilesets.map(|it| palette(it).unwrap_or(NO_OWN_PALETTE));
                format!("own_palettes_{}", lists.insert_full(list.collect()).0)
            })
            .collect();
        text.split_table("tileset_palettes", labels);
        for (number, list) in lists.iter().enumerate() {
            text.table(&format!("own_palettes_{number}"), ".byte", list);
        }
    }
}
