//! Draws sprites with as few patterns as it can, by flipping and recolouring.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::piece::Piece;
use super::sprite_palettes::{self, Placement};
use crate::colour::CLEAR;
use crate::palette::{ORDERS, Palette, Palettes};
use crate::tile::Tile;

/// The flip bits of the OAM attribute byte.
pub(super) const FLIP_X: u8 = 0x40;
pub(super) const FLIP_Y: u8 = 0x80;
const FLIPS: [u8; 4] = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y];

/// The most patterns of one outline that a piece is compared with; more would only be slow.
const MAX_PATTERNS: usize = 2048;

/// The one or two tiles of a hardware sprite.
pub(super) type Pattern = Vec<Tile>;

#[derive(Clone, Copy, Default)]
pub(super) struct Drawn {
    pub pattern: usize,
    pub attributes: u8,
}

pub(super) fn flipped(pixels: &[u8], flip: u8) -> Vec<u8> {
    let across = if flip & FLIP_X == 0 { 0 } else { 7 };
    let down = if flip & FLIP_Y == 0 {
        0
    } else {
        pixels.len() - 8
    };
    (0..pixels.len())
        .map(|index| pixels[index ^ across ^ down])
        .collect()
}

fn pixel_values(piece: &Piece, entries: Palette) -> Vec<u8> {
    piece
        .pixels
        .iter()
        .map(|&code| entries.value_of(code))
        .collect()
}

/// Returns the patterns and how each piece is drawn. Spare palette entries may be filled.
pub(super) fn share(
    pieces: &[Piece],
    placements: &[Placement],
    palettes: &mut [Palettes],
    pinned: &[Palettes],
) -> (Vec<Pattern>, Vec<Drawn>) {
    let mut placements = placements.to_vec();
    for slot in [1, 2, 3, 0, 1, 2, 3] {
        reorder(slot, pieces, &mut placements, palettes, pinned);
    }
    // A pattern can stand in for one with fewer colours, such as its own white silhouette.
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&piece| Reverse(pieces[piece].colours.len()));

    let mut patterns: Vec<Vec<u8>> = Vec::new();
    let mut by_outline: HashMap<u128, Vec<usize>> = HashMap::new();
    let mut drawn = vec![Drawn::default(); pieces.len()];
    for index in order {
        let piece = &pieces[index];
        let mut options = Vec::new();
        for flip in FLIPS {
            let pixels = flipped(&piece.pixels, flip);
            for &pattern in by_outline
                .get(&outline(&pixels))
                .into_iter()
                .flatten()
                .take(MAX_PATTERNS)
            {
                let Some(entries) = recolouring(&patterns[pattern], &pixels) else {
                    continue;
                };
                for placement in (0..4).map(|slot| Placement { slot, entries }) {
                    let cost = placement.cost(piece.scenes, palettes);
                    options.extend(cost.map(|cost| (cost, pattern, flip, placement)));
                }
            }
        }
        let (_, pattern, flip, placement) = options
            .into_iter()
            .min_by_key(|&(cost, ..)| cost)
            .unwrap_or_else(|| {
                by_outline
                    .entry(outline(&piece.pixels))
                    .or_default()
                    .push(patterns.len());
                patterns.push(pixel_values(piece, placements[index].entries));
                (0, patterns.len() - 1, 0, placements[index])
            });
        placement.apply(piece.scenes, palettes);
        drawn[index] = Drawn {
            pattern,
            attributes: flip | placement.slot as u8,
        };
    }
    let tiles = |values: &Vec<u8>| {
        values
            .chunks(64)
            .map(|tile| Tile::from_values(tile.iter().copied()))
            .collect()
    };
    (patterns.iter().map(tiles).collect(), drawn)
}

/// A bit for each opaque pixel.
fn outline(pixels: &[u8]) -> u128 {
    pixels
        .iter()
        .fold(0, |bits, &code| bits << 1 | u128::from(code != CLEAR))
}

/// The palette entries with which `pattern` shows `pixels`, which have the same outline.
fn recolouring(pattern: &[u8], pixels: &[u8]) -> Option<Palette> {
    let mut entries = Palette::default();
    for (&value, &code) in pattern.iter().zip(pixels).filter(|&(&value, _)| value != 0) {
        if *entries.0[usize::from(value) - 1].get_or_insert(code) != code {
            return None;
        }
    }
    Some(entries)
}

/// Puts the entries of palette `slot` in the order that makes the most patterns equal. Scenes are
/// reordered together when they share a sprite of that palette, and not at all if one pins it.
fn reorder(
    slot: usize,
    pieces: &[Piece],
    placements: &mut [Placement],
    palettes: &mut [Palettes],
    pinned: &[Palettes],
) {
    let users: Vec<usize> = (0..pieces.len())
        .filter(|&piece| placements[piece].slot == slot)
        .collect();
    let group_of = sprite_palettes::groups(
        palettes.len(),
        users.iter().map(|&piece| pieces[piece].scenes),
    );
    let group_of_piece = |piece: usize| group_of[pieces[piece].scenes[0]];
    for group in users
        .iter()
        .map(|&piece| group_of_piece(piece))
        .collect::<BTreeSet<_>>()
    {
        let scenes: Vec<usize> = (0..palettes.len())
            .filter(|&scene| group_of[scene] == group)
            .collect();
        if scenes.iter().any(|&scene| !pinned[scene][slot].is_empty()) {
            continue;
        }
        let (inside, outside): (Vec<usize>, Vec<usize>) = (0..pieces.len())
            .partition(|&piece| placements[piece].slot == slot && group_of_piece(piece) == group);
        let values = |piece: usize, order| {
            pixel_values(&pieces[piece], placements[piece].entries.reordered(order))
        };
        let others: HashSet<Vec<u8>> = outside
            .into_iter()
            .map(|piece| values(piece, ORDERS[0]))
            .collect();
        let shared = |order| {
            let own: HashSet<Vec<u8>> = inside.iter().map(|&piece| values(piece, order)).collect();
            own.iter()
                .filter(|own| {
                    FLIPS
                        .iter()
                        .any(|&flip| others.contains(&flipped(own, flip)))
                })
                .count()
        };
        let best = ORDERS
            .into_iter()
            .min_by_key(|&order| Reverse(shared(order)))
            .unwrap_or(ORDERS[0]);
        for piece in inside {
            placements[piece].entries = placements[piece].entries.reordered(best);
        }
        for scene in scenes {
            palettes[scene][slot] = palettes[scene][slot].reordered(best);
        }
    }
}
