//! The routine that draws a scene's sprites. The runtime's `picture/sprites.inc` describes the ring.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    layout::Pool,
    looks::{HARDWARE_SPRITES, Piece},
};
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
}

/// A tile and flags, where all the sprites of a ring have the same.
type Common = [Option<u8>; 2];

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

    fn draw(&self, common: Common, text: &mut Text) {
        let (first, count) = (self.pool.slots.start, self.pool.slots.len());
        match (self.bytes(common), self.uniform) {
            (Some(bytes), _) => put!(text, "\tdraw_plain {first}, {count}, {bytes}"),
            (_, Some((x, y, animated))) => put!(
                text,
                "\tdraw_singles {first}, {count}, ({x}), ({y}), {}",
                u8::from(animated)
            ),
            _ => put!(text, "\tdraw_looks {first}, {count}, {}", self.size),
        }
    }

    /// `start` is its place in the ring.
    fn draw_unrolled(&self, start: usize, cuts: [usize; CUTS], bytes: &str, text: &mut Text) {
        let slots: Vec<(usize, usize)> = self.pool.slots.clone().zip(start..).collect();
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
            "\tldy oam_cursor\n\tbit oam_step\n\tjmi $$_backward_{start}"
        );
        one_way("4", text);
        put!(text, "\tjmp $$_drawn_{start}\n$$_backward_{start}:");
        one_way("(-4)", text);
        put!(text, "$$_drawn_{start}:\n\tsty oam_cursor");
    }
}

fn entries(runs: &[Run]) -> usize {
    runs.iter().map(Run::entries).sum()
}

fn common(runs: &[Run]) -> Common {
    let shared = |byte: fn(Piece) -> u8| {
        let first = runs.first()?.plain.map(byte);
        first.filter(|_| runs.iter().all(|run| run.plain.map(byte) == first))
    };
    [shared(|piece| piece.tile), shared(|piece| piece.flags)]
}

impl Emitter<'_> {
    /// The routine, and the bytes of the scene's record from `SCENE_OAM` on.
    pub(super) fn draw_routine(&self, scene: usize) -> (Text, Vec<u8>) {
        let build = self.build;
        let runs = self.pools_in(scene).filter_map(|pool| {
            let sheet = build.sheets.first_shown[pool.kind].filter(|_| !pool.has_looks);
            let plain = sheet.and_then(|sheet| build.looks.plain(sheet));
            let size = *build.looks.sizes[scene].get(&pool.kind)?;
            Some(Run {
                pool,
                size: if plain.is_some() { 1 } else { size },
                plain,
                uniform: build
                    .looks
                    .uniform(&build.cast.scenes[scene].kinds[&pool.kind])
                    .filter(|_| self.unrolls && pool.slots.len() > 2),
            })
        });
        let (steady, flickering): (Vec<_>, Vec<_>) =
            runs.partition(|run| build.game.kinds[run.pool.kind].never_flickers);
        let start = entries(&steady);
        let ring = entries(&flickering).min(HARDWARE_SPRITES - start);
        let cuts: [usize; CUTS] = std::array::from_fn(|cut| cut * ring / CUTS);
        let common = common(&flickering);

        let mut text = Text::default();
        if start > 0 {
            put!(text, "\tbegin_steady_sprites");
            if build.looks.rotates {
                put!(text, "\tlda #{start}\n\tldx #0\n\tjsr open_turn");
            }
            steady.iter().for_each(|run| run.draw([None; 2], &mut text));
            if build.looks.rotates {
                put!(text, "\tjsr close_steady_turn");
            }
        }
        if ring > 0 {
            put!(text, "\tjsr begin_ring");
            if build.looks.rotates {
                put!(text, "\tdraw_in_turns {ring}, $$_pass\n\trts\n$$_pass:");
            }
            let mut entry = 0;
            for run in &flickering {
                match run
                    .bytes(common)
                    .filter(|_| self.unrolls && run.entries() >= FEWEST_UNROLLED)
                {
                    Some(bytes) => run.draw_unrolled(entry, cuts, &bytes, &mut text),
                    None => run.draw(common, &mut text),
                }
                entry += run.entries();
            }
        }
        put!(text, "\trts");

        // Forward from a cut, the slot just past it takes the first entry; backward, the one just before it.
        let modulus = ring.max(1);
        let firsts = cuts
            .into_iter()
            .flat_map(|cut| [modulus - cut, modulus + cut - 1])
            .map(|entry| entry % modulus);
        let offsets = firsts
            .chain([0, ring])
            .map(|entry| ((start + entry) * ENTRY_BYTES) as u8);
        let [tile, flags] = common.map(Option::unwrap_or_default);
        (
            text,
            [OFF_SCREEN, tile, flags, 0]
                .into_iter()
                .chain(offsets)
                .collect(),
        )
    }
}
