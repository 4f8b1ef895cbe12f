//! `game/worlds.s`: each world's record and data, and each kind's `move_body`. The runtime's `world/` describes them.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    address::Service,
    banks::{BANK_PREFIX, Chunk, Heat, Segment},
    layout::Key,
    names::index_of,
    staged::Build,
    worlds::{self, Cells, Chunks, Entry, Sleepers, Walls},
};
use cartwright_art::game::WorldArt;
use cartwright_runtime::constants::{SET_HEADER_BYTES, STAMP_BYTES};
use cartwright_script::model::{Appears, BODY_ATTRS, Optimize, SCREEN, World};
use std::collections::BTreeMap;

const SLEEPER_BYTES: usize = 6;
/// How many lines at the top a television is counted on to hide.
const HIDDEN_LINES: usize = 8;

impl Emitter<'_> {
    pub(super) fn world_constants(&self) -> Vec<(&'static str, usize)> {
        let (build, game) = (self.build, self.build.game);
        let pieces = build.looks.all.iter().flat_map(|look| &look.pieces);
        let reach = pieces.map(|piece| piece.x.abs().max(piece.y.abs()) as usize);
        vec![
            ("HAS_WORLD", game.has_world().into()),
            ("STATUS_BARS", worlds::has_status_bar(game).into()),
            ("CELL_SIDE", game.worlds.cell),
            ("CHANGED_CELLS", build.changed_cells()),
            ("WORLD_TABLE_BYTES", build.world_table_bytes()),
            ("WALL_CELLS", self.most_wall_cells()),
            ("WALL_PAGES", self.stores_walls().into()),
            (
                "MANY_SETS",
                self.chunks.values().any(|it| it.groups.len() > 1).into(),
            ),
            (
                "UNROLLED_STRIPS",
                (self.unrolls && game.settings.optimize == Optimize::Speed).into(),
            ),
            ("SLEEPERS", build.most_sleepers()),
            ("LOOK_REACH", (reach.max().unwrap_or(0) + 2).min(255)),
        ]
    }

    fn most_wall_cells(&self) -> usize {
        let game = self.build.game;
        let sides = self.build.bodies().flat_map(|kind| game.kinds[kind].hitbox);
        let cells = sides.map(|side| worlds::cells_in_line(side.into(), game.worlds.cell));
        cells.max().unwrap_or(0)
    }

    /// In 32 KB, wall bytes give way before any native code does. In banks they take no room from it.
    fn stores_walls(&self) -> bool {
        let build = self.build;
        let has_room = self.unrolls && (build.cartridge.is_banked() || !build.is_cramped);
        has_room && build.has_bodies() && build.game.settings.optimize == Optimize::Speed
    }

    /// Tells the macros that follow whether positions have 16 bits.
    pub(super) fn set_width(&self, is_wide: bool, text: &mut Text) {
        if self.build.game.has_world() {
            put!(text, "wide_positions .set {}", u8::from(is_wide));
        }
    }

    /// What must always be mapped. The rest goes to `pieces`.
    pub(super) fn worlds(&self, pieces: &mut Pieces) -> Text {
        let (game, mut text) = (self.build.game, Text::default());
        put!(text, ".pushseg\n.segment \"SCREENS\"");
        let record = |scene| match game.worlds.scenes.contains_key(&scene) {
            true => format!("world_{scene}"),
            false => "no_world".to_owned(),
        };
        text.split_table("world_records", (0..game.scenes.len()).map(record));
        put!(
            text,
            "no_world:\n\t.res WORLD_TABLE_BYTES + last_pixel - world, 0"
        );
        text.rows(".word", SCREEN.map(|side| side - 1));
        text.rows(".byte", [0, 0]);
        for (&scene, world) in &game.worlds.scenes {
            let art = self.build.art.scenes[scene].world.as_ref();
            self.world(
                scene,
                world,
                art.expect("it was requested"),
                &mut text,
                pieces,
            );
        }
        put!(text, ".popseg");
        for kind in self.build.bodies() {
            pieces.add(self.body(kind));
        }
        text
    }

    fn world(
        &self,
        scene: usize,
        world: &World,
        art: &WorldArt,
        text: &mut Text,
        pieces: &mut Pieces,
    ) {
        let game = self.build.game;
        let name = format!("world_{scene}");
        let chunks = &self.chunks[&scene];
        let (ring, [_, view]) = (worlds::ring_lines(world), world.view());
        let top = (world.bar.as_ref()).map_or(0, |bar| if bar.start == 0 { bar.end } else { 0 });
        // The view can touch one more row of blocks than fit in it.
        let slack = if top == 0 && view + 15 > ring {
            HIDDEN_LINES
        } else {
            0
        };
        let cells = [world.columns, world.cells.len() / world.columns];
        let is_banked = self.build.cartridge.is_banked();
        let bank_of = |label: &str| match is_banked {
            true => format!("{BANK_PREFIX}{label}"),
            false => "0".to_owned(),
        };
        let mut far_address = |part, data: Option<(Vec<u8>, usize)>| match data {
            Some((data, offset)) => {
                let label = pieces.bytes(part, Segment::Screens, data);
                format!("\t.addr {label} + {offset}\n\t.byte {}", bank_of(&label))
            }
            None => "\t.byte 0, 0, 0".to_owned(),
        };

        put!(text, "{name}:\n\t.addr {name}_rows, {name}_stamps");
        if self.build.has_bodies() {
            put!(text, "\t.addr {name}_wall_pages, {name}_wall_banks");
        }
        text.rows(".word", world.camera_limit());
        text.rows(".word", cells.map(|count| count * game.worlds.cell));
        let (wide, tall) = (chunks.rows[0].len(), chunks.rows.len());
        text.rows(".byte", [wide, tall, ring, slack, slack / 2, top, view]);
        let bar = world.bar.as_ref().map(|_| (bar_picture(art, ring), 0));
        put!(text, "{}", far_address("status_bar", bar));
        put!(
            text,
            "{}",
            far_address("sleeper_list", self.sleepers(scene, wide))
        );
        text.rows(".word", world.last_pixel());
        let walls = match self.stores_walls() {
            true => Walls::new(&Cells::new(game, world), [wide, tall]),
            false => Walls::default(),
        };
        text.rows(".byte", [walls.starts.len()]);
        put!(
            text,
            ".assert * - {name} = WORLD_TABLE_BYTES + WORLD_RECORD_BYTES, error"
        );
        wall_tables(&name, walls, is_banked, text, pieces);

        text.table(&format!("{name}_stamps"), ".byte", self.stamps(scene, art));
        let rows = (0..tall).map(|row| format!("{name}_row_{row}, {name}_banks_{row}"));
        text.table(&format!("{name}_rows"), ".addr", rows);
        for (row, entries) in chunks.rows.iter().enumerate() {
            let addresses = |Entry { group, offset }: &Entry| {
                let (chunk, set) = (
                    format!("({name}_group_{group} + {offset})"),
                    format!("({name}_group_{group} + {SET_HEADER_BYTES})"),
                );
                format!(">{chunk}, <{chunk}, <{set}, >{set}")
            };
            text.table(
                &format!("{name}_row_{row}"),
                ".byte",
                entries.iter().map(addresses),
            );
            put!(text, "{name}_banks_{row}:");
            if is_banked {
                let bank = |entry: &Entry| bank_of(&format!("{name}_group_{}", entry.group));
                text.rows(".byte", entries.iter().map(bank));
            }
        }
        for (group, data) in chunks.groups.iter().enumerate() {
            pieces.add(Chunk::bytes(
                format!("{name}_group_{group}"),
                Segment::Screens,
                data,
            ));
        }
    }

    /// Those that the scene's scripts cannot use are left as zeros.
    fn stamps(&self, scene: usize, art: &WorldArt) -> Vec<u8> {
        let game = self.build.game;
        let (used, cells) = (
            &self.build.cast.scenes[scene].facts.stamps,
            worlds::cell_bytes(game),
        );
        let mut table = Vec::new();
        for (&stamp, block) in used.iter().zip(&art.stamps) {
            table.resize(stamp * STAMP_BYTES, 0);
            table.push(cells[usize::from(worlds::stamp_value(game, stamp))]);
            table.extend(block.tiles);
            table.push(block.palette * 0x55);
        }
        table
    }

    /// The records and the table after them, and where that starts.
    fn sleepers(&self, scene: usize, chunks_wide: usize) -> Option<(Vec<u8>, usize)> {
        let game = self.build.game;
        let sleepers = Some(Sleepers::of(&game.scenes[scene]).all).filter(|all| !all.is_empty())?;
        let mut data = Vec::new();
        for (object, variant) in sleepers.iter().rev() {
            data.extend(object.at.iter().flat_map(|side| side.to_le_bytes()));
            data.push(self.layout.pools.numbers[index_of(&game.kinds, &object.kind)] as u8);
            data.push(2 * (*variant as u8 + 1) + u8::from(object.appears == Appears::Again));
        }
        let before =
            |column| sleepers.partition_point(|(it, _)| usize::from(it.at[0] >> 8) < column);
        data.extend((0..chunks_wide + 3).map(|column| before(column) as u8));
        Some((data, SLEEPER_BYTES * sleepers.len()))
    }

    fn body(&self, kind: usize) -> Chunk {
        let declared = &self.build.game.kinds[kind];
        let column = |(attr, _): (&str, _)| {
            let key = Key::Attr(kind, index_of(&declared.attrs, attr));
            self.layout.nth_column(key, 0)
        };
        let ([left, top], [width, height]) = (declared.hitbox_offset, declared.hitbox);
        let slots = self
            .layout
            .pools
            .of(kind)
            .map_or(0, |pool| pool.slots.len());
        let call = format!(
            "\tbody_routine {}, {slots}, ({left}), ({top}), {width}, {height}, {}\n",
            BODY_ATTRS.map(column).join(", "),
            declared.world.body.map_or(0, |body| body.max_fall),
        );
        // It gains more from the fixed bank than its kind's loop does.
        Chunk::new(Service::MoveBody(kind).label(), Segment::Kinds, call)
            .with_heat(Heat::Hot(2 * slots))
    }
}

/// The tables of `world/walls.s`. Equal pages are stored once, whatever their worlds.
fn wall_tables(
    name: &str,
    mut walls: Walls,
    is_banked: bool,
    text: &mut Text,
    pieces: &mut Pieces,
) {
    let store = |page| pieces.bytes("walls", Segment::Walls, page);
    let pages: Vec<String> = walls.pages.into_iter().map(store).collect();
    walls.starts.resize(walls.first_page, 0);
    text.table(&format!("{name}_wall_pages"), ".byte", walls.starts);
    for page in &pages {
        put!(text, "\tlist_wall_page {page}");
    }
    put!(text, "{name}_wall_banks = * - {}", walls.first_page);
    for page in pages.iter().filter(|_| is_banked) {
        put!(text, "\tlist_wall_bank {page}, {BANK_PREFIX}{page}");
    }
}

/// Each world's chunks, by scene.
pub(super) fn cut_into_chunks(build: &Build) -> BTreeMap<usize, Chunks> {
    let cut = |(&scene, world): (&usize, &std::sync::Arc<World>)| {
        let art = build.art.scenes[scene].world.as_ref();
        (
            scene,
            Chunks::new(
                &Cells::new(build.game, world),
                art.expect("it was requested"),
            ),
        )
    };
    build.game.worlds.scenes.iter().map(cut).collect()
}

/// The last two rows of `colours`, then the tiles below the ring in each nametable.
fn bar_picture(art: &WorldArt, ring: usize) -> Vec<u8> {
    const FIRST_COLOUR_ROW: usize = 6;
    let (first_row, rows_in_half) = (ring / 16, (240 - ring) / 16);
    let (mut colours, mut tiles) = ([0; 32], vec![0; 2 * rows_in_half * 64]);
    for (index, block) in art.bar.iter().enumerate() {
        let (column, row) = (index % 16, index / 16);
        let (half, place) = (row / rows_in_half, first_row + row % rows_in_half);
        colours[(place / 2 - FIRST_COLOUR_ROW) * 16 + half * 8 + column / 2] |=
            block.palette << (place % 2 * 4 + column % 2 * 2);
        for (corner, &tile) in block.tiles.iter().enumerate() {
            tiles[(row * 2 + corner / 2) * 32 + column * 2 + corner % 2] = tile;
        }
    }
    [&colours[..], &tiles].concat()
}
