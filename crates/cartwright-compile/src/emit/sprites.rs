//! The routine that draws a scene's sprites. The runtime's `picture/sprites.inc` describes the ring.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    layout::Pool,
    looks::{HARDWARE_SPRITES, Piece},
};

const CUTS: usize = 4;
/// A line shows 8 sprites, so walking both ways from the cuts reaches all of a stretch of 16.
const LONGEST_STRETCH: usize = 16;
const GROUP: usize = 4;
const ENTRY_BYTES: usize = 4;

/// The slots of one kind, as they are drawn in one scene.
struct Run<'a> {
    pool: &'a Pool,
    /// OAM entries for each slot.
    size: usize,
    plain: Option<Piece>,
}

impl Run<'_> {
    fn entries(&self) -> usize {
        self.pool.slots.len() * self.size
    }

    /// How many of its first slots could be drawn in groups.
    fn groupable(&self) -> usize {
        let slots = self.pool.slots.len();
        if self.plain.is_some() && slots >= 2 * GROUP {
            slots - slots % GROUP
        } else {
            0
        }
    }

    fn draw(&self, in_groups: bool, text: &mut Text) {
        let (first, count) = (self.pool.slots.start, self.pool.slots.len());
        let Some(Piece { tile, flags, .. }) = self.plain else {
            return put!(text, "\tdraw_looks {first}, {count}, {}", self.size);
        };
        let grouped = if in_groups { self.groupable() } else { 0 };
        if grouped > 0 {
            put!(
                text,
                "\tdraw_groups {first}, {grouped}, {GROUP}, {tile}, {flags}"
            );
        }
        if count > grouped {
            put!(
                text,
                "\tdraw_plain {}, {}, {tile}, {flags}",
                first + grouped,
                count - grouped
            );
        }
    }
}

fn entries(runs: &[Run]) -> usize {
    runs.iter().map(Run::entries).sum()
}

fn even_cuts(ring: usize) -> [usize; CUTS] {
    std::array::from_fn(|cut| cut * ring / CUTS)
}

/// Cuts that fall inside no group, if such can leave every stretch short enough.
fn cuts_between_groups(runs: &[Run]) -> Option<[usize; CUTS]> {
    let ring = entries(runs);
    let cuts = even_cuts(ring).map(|cut| {
        let mut start = 0;
        for run in runs {
            if (start..start + run.groupable()).contains(&cut) {
                return cut - (cut - start) % GROUP;
            }
            start += run.entries();
        }
        cut
    });
    let ends = cuts[1..].iter().chain([&ring]);
    cuts.iter()
        .zip(ends)
        .all(|(start, end)| end - start <= LONGEST_STRETCH)
        .then_some(cuts)
}

impl Emitter<'_> {
    /// The routine, and the ring's bytes of the scene's record.
    pub(super) fn draw_routine(&self, scene: usize) -> (Text, Vec<usize>) {
        let build = self.build;
        let runs = self.pools_in(scene).filter_map(|pool| {
            let sheet = build.sheets.first_shown[pool.kind].filter(|_| !pool.has_looks);
            let plain = sheet.and_then(|sheet| build.looks.plain(sheet));
            let size = *build.looks.sizes[scene].get(&pool.kind)?;
            Some(Run {
                pool,
                size: if plain.is_some() { 1 } else { size },
                plain,
            })
        });
        let (steady, flickering): (Vec<_>, Vec<_>) =
            runs.partition(|run| build.game.kinds[run.pool.kind].never_flickers);
        let start = entries(&steady);
        let ring = entries(&flickering).min(HARDWARE_SPRITES - start);
        let grouped_cuts = cuts_between_groups(&flickering).filter(|_| steady.is_empty());

        let mut text = Text::default();
        if start > 0 {
            put!(text, "\tbegin_steady_sprites");
            if build.looks.rotates {
                put!(text, "\tlda #{start}\n\tldx #0\n\tjsr open_turn");
            }
            steady.iter().for_each(|run| run.draw(false, &mut text));
            if build.looks.rotates {
                put!(text, "\tjsr close_steady_turn");
            }
        }
        if ring > 0 {
            put!(text, "\tjsr begin_ring");
            if build.looks.rotates {
                put!(text, "\tdraw_in_turns {ring}, $$_pass\n\trts\n$$_pass:");
            }
            flickering
                .iter()
                .for_each(|run| run.draw(grouped_cuts.is_some(), &mut text));
        }
        put!(text, "\trts");

        // Forward from a cut, the slot just past it takes the first entry; backward, the one just before it.
        let cuts = grouped_cuts
            .filter(|_| !build.looks.rotates)
            .unwrap_or(even_cuts(ring));
        let modulus = ring.max(1);
        let firsts = cuts
            .into_iter()
            .flat_map(|cut| [modulus - cut, modulus + cut - 1])
            .map(|entry| entry % modulus);
        let offsets = firsts
            .chain([0, ring])
            .map(|entry| (start + entry) * ENTRY_BYTES % 256);
        (text, offsets.collect())
    }
}
