//! Chooses the sets of three colours that off-grid and stacked sprites are cut by.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::palette::{self, ColourSet, Palette, Palettes};

/// More than the ways to share twelve colours among four palettes.
const MOST_PACKINGS: usize = 20_000;

/// The colours of one cell of the grid, and whether it may be shown by several sprites.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub colours: ColourSet,
    pub stacks: bool,
}

/// The fewest of `palettes` that have all of `colours` between them.
pub(super) fn layers(colours: ColourSet, palettes: &[ColourSet]) -> Option<Vec<ColourSet>> {
    let chosen = |mask: u32| {
        let slots = (0..palettes.len()).filter(move |slot| mask >> slot & 1 == 1);
        slots.map(|slot| palettes[slot])
    };
    let mask = (0..1 << palettes.len())
        .filter(|&mask| chosen(mask).fold(colours, ColourSet::minus).is_empty())
        .min_by_key(|mask| mask.count_ones())?;
    let mut left = colours;
    let take = |palette: ColourSet| {
        let taken = left.minus(left.minus(palette));
        left = left.minus(palette);
        taken
    };
    Some(chosen(mask).map(take).collect())
}

/// Up to four palettes, from `pinned` on, that show all `cells` with the fewest sprites. A cell of
/// three colours or fewer is split only if there is no other way.
pub(super) fn palettes(cells: &[Cell], pinned: Palettes) -> Option<Vec<ColourSet>> {
    let mut counts: BTreeMap<ColourSet, usize> = BTreeMap::new();
    for cell in cells.iter().filter(|cell| cell.stacks) {
        *counts.entry(cell.colours).or_default() += 1;
    }
    [3, 1].into_iter().find_map(|most_kept_whole| {
        let sets = palette::distinct(cells.iter().flat_map(|cell| {
            if cell.stacks && cell.colours.len() > most_kept_whole {
                let alone = |code| ColourSet::from_iter([code]);
                cell.colours.iter().map(alone).collect()
            } else {
                vec![cell.colours]
            }
        }));
        palette::pack(&sets, pinned)?;
        let (mut best, mut tried) = (None, 0);
        let _ = palette::each_packing(&sets, pinned, &mut |packing| {
            let mut held = packing.map(Palette::colours).to_vec();
            held.retain(|colours| !colours.is_empty());
            let sprites = |(&colours, count): (&ColourSet, &usize)| {
                count * layers(colours, &held).map_or(0, |layers| layers.len())
            };
            let cost = (counts.iter().map(sprites).sum::<usize>(), held.len());
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, held));
            }
            tried += 1;
            if tried < MOST_PACKINGS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        best.map(|(_, held)| held)
    })
}
