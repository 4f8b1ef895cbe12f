//! Packs sprite palettes for all scenes at once.
//!
//! A sheet has one set of metasprites, so a sprite's palette number and pixel values must work in
//! every scene that shows it, while the entries it does not use may differ between those scenes.

use std::cmp::Reverse;

use super::library;
use super::piece::Piece;
use super::types::SceneRequest;
use crate::colour::CLEAR;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::palette::{self, ColourSet, ORDERS, Palette, Palettes};
use crate::tile::Numbering;

/// How many placements the search may try for one group of scenes.
const EFFORT: usize = 50_000;

/// Where a sprite's colours are: a palette, and the entries of it that the sprite uses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub slot: usize,
    pub entries: Palette,
}

impl Placement {
    /// How many empty entries of `scenes` this would take, or `None` if it clashes with them.
    pub fn cost(self, scenes: &[usize], palettes: &[Palettes]) -> Option<usize> {
        let mut taken = 0;
        for &scene in scenes {
            for (held, wanted) in palettes[scene][self.slot].0.into_iter().zip(self.entries.0) {
                match (held, wanted) {
                    (None, Some(_)) => taken += 1,
                    (Some(held), Some(wanted)) if held != wanted => return None,
                    _ => {}
                }
            }
        }
        Some(taken)
    }

    pub fn apply(self, scenes: &[usize], palettes: &mut [Palettes]) {
        for &scene in scenes {
            for (held, wanted) in palettes[scene][self.slot].0.iter_mut().zip(self.entries.0) {
                *held = held.or(wanted);
            }
        }
    }
}

/// Colours that must be in one palette of each of some scenes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Demand<'a> {
    colours: ColourSet,
    scenes: &'a [usize],
}

/// Returns the palettes of each scene and the placement of each piece.
pub(super) fn pack(
    pieces: &[Piece],
    pinned: &[Palettes],
    scenes: &[SceneRequest],
) -> Result<(Vec<Palettes>, Vec<Placement>), Vec<Problem>> {
    library::all(
        (0..scenes.len())
            .map(|scene| check_alone(pieces, scene, pinned[scene], &scenes[scene].name)),
    )?;
    let mut demands = Numbering::default();
    let demand_of_piece: Vec<usize> = pieces
        .iter()
        .map(|piece| {
            demands.number(Demand {
                colours: piece.colours,
                scenes: piece.scenes,
            })
        })
        .collect();
    let demands = demands.values;

    let mut palettes = pinned.to_vec();
    let mut placements = vec![Placement::default(); demands.len()];
    let group_of = groups(scenes.len(), demands.iter().map(|demand| demand.scenes));
    for group in 0..scenes.len() {
        let members: Vec<usize> = (0..scenes.len())
            .filter(|&scene| group_of[scene] == group)
            .collect();
        let open: Vec<usize> = (0..demands.len())
            .filter(|&demand| group_of[demands[demand].scenes[0]] == group)
            .collect();
        let mut search = Search {
            demands: &demands,
            members: &members,
            placements: &mut placements,
            effort: EFFORT,
        };
        palettes = search
            .extend(palettes, open)
            .ok_or_else(|| vec![no_common_places(pieces, &members, scenes)])?;
    }
    Ok((
        palettes,
        demand_of_piece
            .into_iter()
            .map(|demand| placements[demand])
            .collect(),
    ))
}

/// Labels each of `count` scenes with the lowest scene that `links` join it to.
pub(super) fn groups<'a>(count: usize, links: impl Iterator<Item = &'a [usize]>) -> Vec<usize> {
    let mut labels: Vec<usize> = (0..count).collect();
    for pair in links.flat_map(|link| link.windows(2)) {
        let (a, b) = (labels[pair[0]], labels[pair[1]]);
        labels
            .iter_mut()
            .filter(|label| **label == a.max(b))
            .for_each(|label| *label = a.min(b));
    }
    labels
}

fn check_alone(
    pieces: &[Piece],
    scene: usize,
    pinned: Palettes,
    name: &str,
) -> Result<(), Problem> {
    let shown = || pieces.iter().filter(|piece| piece.scenes.contains(&scene));
    let sets = palette::distinct(shown().map(|piece| piece.colours));
    if palette::pack(&sets, pinned).is_some() {
        return Ok(());
    }
    let mut regions: Vec<Region> = Vec::new();
    // A mirrored sheet repeats its original's places.
    let mut places = Numbering::default();
    for piece in shown() {
        if places.number(piece.region.place()) == regions.len() {
            regions.push(piece.region);
        }
    }
    let headline = format!(
        "the sprites of scene `{name}` need more than the NES's 4 palettes{}",
        palette::pinned_remark(&pinned)
    );
    Err(explain::left_over(
        headline,
        &regions,
        CLEAR,
        &palette::pack_most(&sets, pinned),
    ))
}

fn no_common_places(pieces: &[Piece], members: &[usize], scenes: &[SceneRequest]) -> Problem {
    let mut problem = Problem::new(
        "no sprite palettes were found that suit every scene; a sheet keeps its palette numbers in all scenes that show it",
    );
    let shared = pieces
        .iter()
        .filter(|piece| piece.scenes.len() > 1 && members.contains(&piece.scenes[0]));
    let shared: Numbering<_> = shared
        .map(|piece| (&piece.region.source.picture.name, piece.scenes))
        .collect();
    for (file, users) in shared.values {
        let names: Vec<_> = users
            .iter()
            .map(|&scene| format!("`{}`", scenes[scene].name))
            .collect();
        problem = problem
            .place(file)
            .detail(format!("shown in {}", names.join(", ")));
    }
    problem
        .help("pin the same palettes in these scenes, or give one of them its own copy of a sheet")
}

struct Search<'a> {
    demands: &'a [Demand<'a>],
    members: &'a [usize],
    placements: &'a mut [Placement],
    effort: usize,
}

impl Search<'_> {
    /// Places the `open` demands, always branching on the one with the fewest options.
    fn extend(&mut self, palettes: Vec<Palettes>, open: Vec<usize>) -> Option<Vec<Palettes>> {
        let mut unmet = Vec::new();
        for demand in open {
            let options = self.options(self.demands[demand], &palettes);
            match *options.first()? {
                (0, met) => self.placements[demand] = met,
                _ => unmet.push((demand, options)),
            }
        }
        unmet.sort_by_key(|(demand, options)| {
            let Demand { colours, scenes } = self.demands[*demand];
            (
                options.len() > 1,
                Reverse(colours.len()),
                options.len(),
                Reverse(scenes.len()),
            )
        });
        let Some(((demand, options), rest)) = unmet.split_first() else {
            return Some(palettes);
        };
        for &(_, placement) in options {
            self.effort = self.effort.checked_sub(1)?;
            let scenes = self.demands[*demand].scenes;
            let mut next = palettes.clone();
            placement.apply(scenes, &mut next);
            self.placements[*demand] = placement;
            if scenes
                .iter()
                .all(|&scene| self.can_finish(scene, next[scene]))
                && let Some(done) =
                    self.extend(next, rest.iter().map(|(demand, _)| *demand).collect())
            {
                return Some(done);
            }
        }
        None
    }

    /// Whether a scene could still be packed on its own. For a lone scene this makes the search exact.
    fn can_finish(&self, scene: usize, palettes: Palettes) -> bool {
        let shown = self
            .demands
            .iter()
            .filter(|demand| demand.scenes.contains(&scene));
        palette::pack(
            &shown.map(|demand| demand.colours).collect::<Vec<_>>(),
            palettes,
        )
        .is_some()
    }

    /// The placements open to `demand` and their costs, cheapest first, less those that differ
    /// only in which untouched palette or entry they take.
    fn options(&self, demand: Demand, palettes: &[Palettes]) -> Vec<(usize, Placement)> {
        let untouched = |slot: usize| {
            [0, 1, 2].map(|entry| {
                self.members
                    .iter()
                    .all(|&scene| palettes[scene][slot].0[entry].is_none())
            })
        };
        let first_spare = (0..4).find(|&slot| untouched(slot) == [true; 3]);
        let colours = Palette::default().with(demand.colours).unwrap_or_default();
        let mut options = Vec::new();
        for slot in 0..4 {
            let untouched = untouched(slot);
            if untouched == [true; 3] && Some(slot) != first_spare {
                continue;
            }
            for entries in ORDERS.map(|order| colours.reordered(order)) {
                let fresh = (0..3).filter(|&entry| untouched[entry]);
                let placement = Placement { slot, entries };
                if fresh.is_sorted_by_key(|entry| entries.0[entry].unwrap_or(u8::MAX))
                    && let Some(cost) = placement.cost(demand.scenes, palettes)
                    && !options.contains(&(cost, placement))
                {
                    options.push((cost, placement));
                }
            }
        }
        options.sort_by_key(|&(cost, _)| cost);
        options
    }
}
