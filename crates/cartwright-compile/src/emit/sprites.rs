//! The routine that draws a scene's sprites. The runtime's `picture/sprites.inc` describes the ring.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{layers::Band, layout::Pool, looks::Piece};
use cartwright_runtime::constants::OFF_SCREEN;

/// A line shows 8 sprites, so walking both ways from each of four cuts reaches all 64.
const CUTS: usize = 4;
const ENTRY_BYTES: usize = 4;
const FEWEST_UNROLLED: usize = 8;

/// The slots of one kind, as they are drawn in one scene.
struct Run<'a> {
    pool: &'a Pool,
    /// OAM entries for each slot.
    size: usize,
    plain: Option<Piece>,
    /// Its looks are single sprites that share these offsets, and whether any is animated.
    uniform: Option<(i32, i32, bool)>,
    /// The clock and the looks of its only animated sheet, as further macro arguments.
    sole_cycle: String,
    /// Its slots own no entries.
    in_turns: bool,
    /// What `draw_styled` needs to know of it, as macro arguments.
    style: Option<String>,
    /// In a game with a world, the macro that says what its positions are drawn relative to.
    view: Option<&'static str>,
    /// What must come before it is drawn by its looks.
    use_looks: String,
}

/// A tile and flags, where all the sprites of a ring have the same.
type Common = [Option<u8>; 2];

/// Drawing code being written, and what the code so far has left set.
#[derive(Default)]
struct Drawing {
    text: Text,
    /// The last `Run::view` to be set, if no label has come since.
    view: Option<&'static str>,
    /// The place in OAM is in Y, and is stored only if more code follows.
    holds_cursor: bool,
}

impl Drawing {
    /// For adding to.
    fn text(&mut self) -> &mut Text {
        if std::mem::take(&mut self.holds_cursor) {
            put!(self.text, "\tsty oam_cursor");
        }
        &mut self.text
    }

    fn set_view(&mut self, view: &'static str) {
        if self.view.replace(view) != Some(view) {
            put!(self.text(), "\t{view}");
        }
    }

    fn into_routine(mut self) -> Text {
        put!(self.text, "\trts");
        self.text
    }
}

impl Run<'_> {
    fn entries(&self) -> usize {
        self.pool.slots.len() * self.size
    }

    /// The tile and the flags that are not common, as macro arguments.
    fn bytes(&self, common: Common) -> Option<String> {
        let own = self.plain.map(|piece| [piece.tile, piece.flags])?;
        let byte = |index: usize| common[index].map_or(own[index].to_string(), |_| String::new());
        Some(format!("{}, {}", byte(0), byte(1)))
    }

    fn draw(&self, common: Common, drawing: &mut Drawing) {
        let (first, count) = (self.pool.slots.start, self.pool.slots.len());
        if let Some(view) = self.view {
            drawing.set_view(view);
        }
        let text = drawing.text();
        if self.style.is_some() || (self.plain.is_none() && self.uniform.is_none()) {
            text.0 += &self.use_looks;
        }
        if let Some(style) = &self.style {
            return put!(
                text,
                "\tdraw_styled {first}, {count}, {}, {style}",
                self.size
            );
        }
        match (self.bytes(common), self.uniform) {
            (Some(bytes), _) => put!(text, "\tdraw_plain {first}, {count}, {bytes}"),
            (_, Some((x, y, animated))) => put!(
                text,
                "\tdraw_singles{} {first}, {count}, ({x}), ({y}), {}{}",
                if self.in_turns { "_in_turn" } else { "" },
                u8::from(animated),
                self.sole_cycle
            ),
            _ => put!(text, "\tdraw_looks {first}, {count}, {}", self.size),
        }
    }

    /// `start` is its place in the ring.
    fn draw_unrolled(&self, start: usize, cuts: [usize; CUTS], bytes: &str, drawing: &mut Drawing) {
        let text = drawing.text();
        let slots: Vec<(usize, usize)> = self.pool.slots.clone().zip(start..).collect();
        let kind = self.pool.kind;
        let one_way = |spacing: &str, text: &mut Text| {
            for stretch in slots.chunk_by(|_, (_, entry)| !cuts.contains(entry)) {
                put!(
                    text,
                    "\tdraw_stretch {}, {}, {spacing}, {bytes}",
                    stretch[0].0,
                    stretch.len()
                );
            }
        };
        put!(
            text,
            "\tldy oam_cursor\n\tbit oam_step\n\tjmi $$_backward_{kind}"
        );
        one_way("4", text);
        put!(text, "\tjmp $$_drawn_{kind}\n$$_backward_{kind}:");
        one_way("(-4)", text);
        put!(text, "$$_drawn_{kind}:");
        (drawing.view, drawing.holds_cursor) = (None, true);
    }
}

fn common<'r>(runs: impl Iterator<Item = &'r Run<'r>> + Clone) -> Common {
    let shared = |byte: fn(Piece) -> u8| {
        let first = runs.clone().next()?.plain.map(byte);
        first.filter(|_| runs.clone().all(|run| run.plain.map(byte) == first))
    };
    [shared(|piece| piece.tile), shared(|piece| piece.flags)]
}

/// The table that `begin_ring` reads, for a ring of `len` entries from `start`.
fn ring_table(start: usize, len: usize, cuts: [usize; CUTS]) -> impl Iterator<Item = u8> {
    // Forward from a cut, the slot just past it takes the first entry; backward, the one just before it.
    let firsts = cuts
        .into_iter()
        .flat_map(move |cut| [len - cut, len + cut - 1]);
    let entries = firsts.map(move |entry| entry % len).chain([0, len]);
    entries.map(move |entry| ((start + entry) * ENTRY_BYTES) as u8)
}

impl Emitter<'_> {
    fn run(&self, scene: usize, kind: usize, pieces: &mut Pieces) -> Run<'_> {
        let build = self.build;
        let pool = self.layout.pools.of(kind).expect("the kind is in a scene");
        let sheet = build.sheets.first_shown[kind].filter(|_| !pool.has_looks);
        let plain = sheet.and_then(|sheet| build.looks.plain(sheet));
        let drawing = &build.game.kinds[kind].drawing;
        let style = || {
            let flags = [drawing.behind, build.plays(kind)];
            let flags = flags.map(|flag| u8::from(flag).to_string());
            let column = |name: &String| self.attr_column(kind, name);
            let columns = [&drawing.facing, &drawing.palette]
                .map(|attr| attr.as_ref().map(column).unwrap_or_default());
            [flags, columns].concat().join(", ")
        };
        let sheets = &build.cast.scenes[scene].kinds[&kind];
        let uniform = build.looks.uniform(sheets);
        let looks = build.looks.all.iter();
        let cycling = Vec::from_iter(looks.filter(|it| it.clock > 0 && sheets.contains(&it.sheet)));
        let sole_cycle = (cycling.first())
            .filter(|first| cycling.iter().all(|look| look.sheet == first.sheet))
            .map(|first| format!(", {}, {}, {}", first.clock, first.number, cycling.len()));
        Run {
            pool,
            size: if plain.is_some() {
                1
            } else {
                build.looks.sizes[scene][&kind]
            },
            plain,
            uniform: uniform
                .filter(|_| self.unrolls && pool.slots.len() > 2 && !build.is_wide(kind)),
            sole_cycle: sole_cycle.unwrap_or_default(),
            in_turns: build.looks.rotates,
            view: build
                .game
                .has_world()
                .then_some(match build.game.kinds[kind].world.fixed {
                    true => "view_from_screen",
                    false => "view_from_camera",
                }),
            use_looks: self.use_looks(scene, kind, pieces),
            style: build.is_styled(kind).then(style),
        }
    }

    /// The routine, and what every OAM entry starts as.
    pub(super) fn draw_routine(&self, scene: usize, pieces: &mut Pieces) -> (Text, Vec<u8>) {
        let in_turns = self.build.looks.rotates;
        let mut runs = |band: &Band| {
            band.kinds
                .iter()
                .map(|&kind| self.run(scene, kind, pieces))
                .collect()
        };
        let bands = self.build.looks.bands[scene].iter();
        let bands: Vec<(&Band, Vec<Run>)> = bands.map(|band| (band, runs(band))).collect();
        let flickering = bands.iter().flat_map(|(_, runs)| runs);
        let never_flickers = |run: &Run| self.build.game.kinds[run.pool.kind].never_flickers;
        let common = common(flickering.filter(|run| !never_flickers(run)));

        let (mut drawing, mut after) = (Drawing::default(), Text::default());
        let (mut start, mut rings) = (0, 0);
        if in_turns {
            put!(drawing.text(), "\tjsr hide_all_entries");
        }
        for (band, runs) in &bands {
            let len = if in_turns {
                band.entries
            } else {
                runs.iter().map(Run::entries).sum()
            };
            if band.rotates {
                let cuts: [usize; CUTS] = std::array::from_fn(|cut| cut * len / CUTS);
                let table = format!("$$_ring_{rings}");
                after.table(&table, ".byte", ring_table(start, len, cuts));
                put!(
                    drawing.text(),
                    "\tlda #<{table}\n\tldx #>{table}\n\tjsr begin_ring"
                );
                if in_turns {
                    let pass = format!("$$_pass_{rings}");
                    put!(
                        drawing.text(),
                        "\tdraw_in_turns {len}, {pass}, turn_starts + {rings}"
                    );
                    let mut each_pass = Drawing::default();
                    runs.iter().for_each(|run| run.draw(common, &mut each_pass));
                    put!(after, "{pass}:");
                    after.0 += &each_pass.into_routine().0;
                    // The pass may leave another view.
                    drawing.view = None;
                } else {
                    self.draw_ring(runs, cuts, common, &mut drawing);
                }
                rings += 1;
            } else {
                put!(
                    drawing.text(),
                    "\tbegin_steady_sprites {}",
                    start * ENTRY_BYTES
                );
                if in_turns {
                    put!(drawing.text(), "\topen_turn {len}, #0");
                }
                for run in runs {
                    run.draw(
                        if never_flickers(run) {
                            [None; 2]
                        } else {
                            common
                        },
                        &mut drawing,
                    );
                }
                if in_turns {
                    put!(drawing.text(), "\tend_steady_turn");
                }
            }
            start += len;
        }
        let mut text = drawing.into_routine();
        text.0 += &after.0;
        let [tile, flags] = common.map(Option::unwrap_or_default);
        (text, vec![OFF_SCREEN, tile, flags, 0])
    }

    fn draw_ring(&self, runs: &[Run], cuts: [usize; CUTS], common: Common, drawing: &mut Drawing) {
        let mut entry = 0;
        for run in runs {
            let pays = self.unrolls && run.entries() >= FEWEST_UNROLLED;
            match run.bytes(common).filter(|_| pays) {
                Some(bytes) => run.draw_unrolled(entry, cuts, &bytes, drawing),
                None => run.draw(common, drawing),
            }
            entry += run.entries();
        }
    }
}
