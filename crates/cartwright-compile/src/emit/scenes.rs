//! Each scene's record, and the routines and data that it points at.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::{BANK_PREFIX, Chunk, Entry, Heat, Segment, gate},
    ir::{grid_bytes, grid_stride},
    layout::Pool,
    names::index_of,
};
use cartwright_art::game::Stamp;
use cartwright_runtime::constants::NMI_ON;

const TALL_SPRITES: u8 = 0x20;
const BACKGROUND_TABLE: u8 = 0x10;
const SPRITE_TABLE: u8 = 0x08;

impl Emitter<'_> {
    pub(super) fn pools_in(&self, scene: usize) -> impl Iterator<Item = &Pool> {
        self.build.cast.scenes[scene]
            .kinds
            .keys()
            .filter_map(|&kind| self.layout.pools.of(kind))
    }

    pub(super) fn scenes(&self, pieces: &mut Pieces) {
        for scene in 0..self.build.game.scenes.len() {
            let record = self.record(scene, pieces);
            let chunk = Chunk::new(format!("scene_{scene}"), Segment::Screens, record.0);
            pieces.add(chunk.with_heat(Heat::Warm).with_entry(Entry::Scene));
        }
    }

    /// Where each scene's record is.
    pub(super) fn scene_list(&self, text: &mut Text) {
        let labels = (0..self.build.game.scenes.len()).map(|scene| format!("scene_{scene}"));
        text.split_table("scene_records", labels.clone());
        if self.build.cartridge.is_banked() {
            text.table(
                "scene_banks",
                ".byte",
                labels.map(|it| format!("{BANK_PREFIX}{it}")),
            );
        }
    }

    /// The runtime's `scenes.s` names the fields.
    fn record(&self, number: usize, pieces: &mut Pieces) -> Text {
        let game = self.build.game;
        let (scene, art) = (&game.scenes[number], &self.build.art.scenes[number]);
        let (draw, first_entry) = self.draw_routine(number, pieces);
        let finish = self.finish_routine(number, pieces);
        let dispatcher = Chunk::new("", Segment::Kinds, self.dispatcher(number).0);
        let screen = self.screens.label(&art.nametable, pieces);
        let addresses = [
            pieces.share("dispatch", dispatcher.with_heat(Heat::Dispatcher)),
            pieces.code("finish", Segment::Kinds, finish),
            pieces.code("draw", Segment::Kinds, draw),
            format!("setup_{number}"),
            screen.clone(),
            pieces.bytes("palettes", Segment::Screens, art.palette),
            self.tilesets(number, pieces),
        ];
        let mut text = Text::default();
        text.rows(".addr", addresses);
        let sprites = if game.settings.tall_sprites {
            TALL_SPRITES
        } else {
            SPRITE_TABLE * art.sprite_table
        };
        let control = NMI_ON | (BACKGROUND_TABLE * art.background_table) | sprites;
        put!(
            text,
            "\t.byte {control}, {}, {}",
            art.bank,
            if scene.fade { "DARKEST" } else { "0" }
        );
        text.rows(".byte", first_entry);
        if let Some(pages) = &art.pages {
            put!(text, "\t.addr {}", self.scene_tiles(pages, pieces));
        }
        if self.build.cartridge.is_banked() {
            put!(
                text,
                "\t.byte {BANK_PREFIX}setup_{number}, {BANK_PREFIX}{screen}"
            );
        }

        for (name, rows) in &scene.grids {
            let (grid, stride) = (&game.grids[name], grid_stride(&game.grids[name]));
            let cell = |at: usize| {
                *rows
                    .get(at / stride)
                    .and_then(|row| row.get(at % stride))
                    .unwrap_or(&0)
            };
            let pairs = (0..grid_bytes(grid))
                .step_by(2)
                .map(|at| cell(at) | cell(at + 1) << 4);
            let (scene, grid) = (number, index_of(&game.grids, name));
            let label = self.symbol(Base::SceneGrid { scene, grid });
            pieces.once(label, Segment::Screens, || pairs.collect());
        }
        text
    }

    /// Finds the kind of slot X, the pools that are likeliest first.
    fn dispatcher(&self, scene: usize) -> Text {
        let mut pools: Vec<&Pool> = self.pools_in(scene).collect();
        pools.sort_by_key(|pool| pool.slots.start);
        let mut ranges = vec![(0, 1, "objects_done".to_owned())];
        ranges.extend(pools.iter().map(|pool| {
            (
                pool.slots.start,
                pool.slots.len(),
                gate(&self.kind_label(pool.kind)),
            )
        }));
        let mut text = Text::default();
        choose_range(&ranges, &mut text);
        text
    }

    fn tilesets(&self, scene: usize, pieces: &mut Pieces) -> String {
        let build = self.build;
        let mut labels = vec!["0".to_owned(); build.program.uses.tilesets.len()];
        for (tileset, stamps) in build.cast.scenes[scene]
            .facts
            .tilesets
            .keys()
            .zip(&build.art.scenes[scene].tilesets)
        {
            let [width, height] = build.game.tilesets[*tileset]
                .frame
                .map(|side| usize::from(side) / 8);
            let is_block = width % 2 == 0 && height % 2 == 0;
            let size = width * height + usize::from(is_block);
            let frame = |stamp: &Option<Stamp>| match stamp {
                Some(stamp) => stamp
                    .tiles
                    .iter()
                    .copied()
                    .chain(is_block.then_some(stamp.palette * 0b0101_0101))
                    .collect(),
                None => vec![0; size],
            };
            // The frames before the first that is drawn and after the last take no room.
            let first = stamps.iter().position(Option::is_some).unwrap_or(0);
            let end = stamps
                .iter()
                .rposition(Option::is_some)
                .map_or(0, |last| last + 1);
            let label = pieces.bytes(
                "frames",
                Segment::Tilesets,
                stamps[first..end].iter().flat_map(frame),
            );
            let number = build
                .program
                .uses
                .tilesets
                .get_index_of(tileset)
                .expect("it is drawn");
            labels[number] = format!(".loword({label} - {})", first * size);
        }
        labels.truncate(
            labels
                .iter()
                .rposition(|label| label != "0")
                .map_or(0, |last| last + 1),
        );
        let mut table = Text::default();
        table.rows(".addr", labels);
        pieces.code("tilesets", Segment::Tilesets, table)
    }
}

/// Jumps to the label of the range that X is in. Each is a start, a weight and a label.
fn choose_range(ranges: &[(usize, usize, String)], text: &mut Text) {
    if let [(_, _, label)] = ranges {
        return put!(text, "\tjmp {label}");
    }
    let weight =
        |ranges: &[(usize, usize, String)]| ranges.iter().map(|range| range.1).sum::<usize>();
    let imbalance = |&split: &usize| weight(&ranges[..split]).abs_diff(weight(&ranges[split..]));
    let (below, above) = ranges.split_at(
        (1..ranges.len())
            .min_by_key(imbalance)
            .expect("there are two or more"),
    );
    let start = above[0].0;
    put!(text, "\tcpx #{start}");
    // A range takes at most 7 bytes, so a plain branch reaches over 16 of them.
    put!(
        text,
        "\t{} $$_from_{start}",
        if below.len() <= 16 { "bcs" } else { "jcs" }
    );
    choose_range(below, text);
    put!(text, "$$_from_{start}:");
    choose_range(above, text);
}
