//! Splits a scene's hardware sprites into bands, front to back.

use cartwright_script::Game;
use std::{cmp::Reverse, collections::BTreeMap};

pub(crate) const HARDWARE_SPRITES: usize = 64;
const SPRITES_ON_A_LINE: usize = 8;

/// A run of OAM entries, and the kinds that are drawn in it.
pub(crate) struct Band {
    pub kinds: Vec<usize>,
    pub entries: usize,
    /// Its order changes from frame to frame.
    pub rotates: bool,
}

/// `sizes` has the sprites of one object of each kind. If the scene has too many, the bands that rotate share
/// what the others leave, and one may get no entry.
pub(crate) fn bands(game: &Game, sizes: &BTreeMap<usize, usize>) -> Vec<Band> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for &kind in sizes.keys() {
        let declared = &game.kinds[kind];
        let key = (Reverse(declared.drawing.layer), !declared.never_flickers);
        groups.entry(key).or_default().push(kind);
    }
    let mut bands = Vec::new();
    let mut ahead = 0;
    for ((_, may_flicker), mut kinds) in groups {
        let sprites = |kind: &usize| sizes[kind] * usize::from(game.kinds[*kind].max);
        let entries = kinds.iter().map(sprites).sum();
        ahead += entries;
        // No line can hide any of the first eight, so they need not take turns.
        let rotates = may_flicker && ahead > SPRITES_ON_A_LINE;
        if may_flicker && !rotates {
            kinds.reverse();
        }
        bands.push(Band {
            kinds,
            entries,
            rotates,
        });
    }
    share_out(&mut bands);
    bands
}

/// Gives the smallest of the rotating bands all that it needs, or else an equal part of what is left.
fn share_out(bands: &mut [Band]) {
    let steady = bands.iter().filter(|band| !band.rotates);
    let mut left = HARDWARE_SPRITES.saturating_sub(steady.map(|band| band.entries).sum());
    let mut rotating: Vec<&mut Band> = bands.iter_mut().filter(|band| band.rotates).collect();
    rotating.sort_by_key(|band| band.entries);
    let count = rotating.len();
    for (band, sharers) in rotating.into_iter().zip((1..=count).rev()) {
        band.entries = band.entries.min(left / sharers);
        left -= band.entries;
    }
}
