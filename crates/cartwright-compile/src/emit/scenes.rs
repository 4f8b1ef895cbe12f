//! `game/scenes.s`: each scene's record, and the routines and data that it points at.

use super::{
    Emitter, screen,
    text::{Shared, Text, put},
};
use crate::{address::Base, layout::Pool, names::index_of};
use cartwright_art::game::Stamp;
use cartwright_runtime::constants::NMI_ON;

const TALL_SPRITES: u8 = 0x20;
const BACKGROUND_TABLE: u8 = 0x10;
const SPRITE_TABLE: u8 = 0x08;

#[derive(Default)]
struct Pieces {
    dispatchers: Shared,
    routines: Shared,
    screens: Shared,
    tilesets: Shared,
}

fn bytes(bytes: impl IntoIterator<Item = u8>) -> Text {
    let mut text = Text::default();
    text.rows(".byte", bytes);
    text
}

impl Emitter<'_> {
    pub(super) fn pools_in(&self, scene: usize) -> impl Iterator<Item = &Pool> {
        self.build.cast.scenes[scene]
            .kinds
            .keys()
            .filter_map(|&kind| self.layout.pools.of(kind))
    }

    /// The source, and what to jump to for the turn of the object in X.
    pub(super) fn scenes(&self) -> (Text, String) {
        let count = self.build.game.scenes.len();
        let mut pieces = Pieces::default();
        let mut records = Text::default();
        (0..count).for_each(|scene| self.record(scene, &mut pieces, &mut records));
        let dispatch = if pieces.dispatchers.len() == 1 {
            "dispatch_0"
        } else {
            "(scene_dispatch)"
        };

        let mut text = Text::default();
        pieces.dispatchers.write(&mut text);
        pieces.routines.write(&mut text);
        put!(text, ".segment \"SCREENS\"");
        text.split_table(
            "scene_records",
            (0..count).map(|scene| format!("scene_{scene}")),
        );
        text.0 += &records.0;
        pieces.screens.write(&mut text);
        put!(text, ".segment \"TILESETS\"");
        pieces.tilesets.write(&mut text);
        (text, dispatch.to_owned())
    }

    /// The runtime's `scenes.s` names the fields.
    fn record(&self, number: usize, pieces: &mut Pieces, text: &mut Text) {
        let game = self.build.game;
        let (scene, art) = (&game.scenes[number], &self.build.art.scenes[number]);
        let (draw, ring) = self.draw_routine(number);
        let addresses = [
            pieces
                .dispatchers
                .label("dispatch", self.dispatcher(number)),
            pieces.routines.label("finish", self.finish_routine(number)),
            pieces.routines.label("draw", draw),
            self.bytecode.starts[self.build.program.setups[number].0].to_string(),
            pieces
                .screens
                .label("screen", bytes(screen::pack(&art.nametable))),
            pieces.screens.label("palettes", bytes(art.palette)),
            self.tilesets(number, &mut pieces.tilesets),
        ];
        text.table(&format!("scene_{number}"), ".addr", addresses);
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
        text.rows(".byte", ring);

        for (name, rows) in &scene.grids {
            let cell = |row: &[u8], x: usize| row.get(x).copied().unwrap_or(0);
            let pairs = rows.iter().flat_map(|row| {
                (0..16)
                    .step_by(2)
                    .map(|x| cell(row, x) | cell(row, x + 1) << 4)
            });
            let label = pieces.screens.label("cells", bytes(pairs));
            let (scene, grid) = (number, index_of(&game.grids, name));
            put!(
                text,
                "{} = {label}",
                self.symbol(Base::SceneGrid { scene, grid })
            );
        }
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
                self.turn_label(pool.kind),
            )
        }));
        let mut text = Text::default();
        choose_range(&ranges, &mut text);
        text
    }

    fn tilesets(&self, scene: usize, shared: &mut Shared) -> String {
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
            let label = shared.label("frames", bytes(stamps[first..end].iter().flat_map(frame)));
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
        shared.label("tilesets", table)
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
