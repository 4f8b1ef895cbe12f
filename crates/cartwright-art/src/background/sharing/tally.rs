//! Counts the different tiles of an arrangement as units come and go.

use std::ops::Range;
use std::rc::Rc;

/// The tile that every cell becomes under each of four palettes: its shape, then two bits for the
/// pixel value of each part.
pub(super) struct Keys {
    pub by_slot: [Rc<[u32]>; 4],
    /// Where each unit's cells are.
    pub spans: Rc<[Range<usize>]>,
}

impl Keys {
    pub fn of(&self, unit: usize, slot: u8) -> &[u32] {
        &self.by_slot[usize::from(slot)][self.spans[unit].clone()]
    }
}

/// How many cells use each possible tile.
pub(super) struct Tally {
    uses: Vec<u32>,
    touched: Vec<u32>,
    pub tiles: usize,
    pub cells_scored: usize,
}

impl Tally {
    pub fn new(shapes: usize) -> Tally {
        Tally {
            uses: vec![0; shapes << 8],
            touched: Vec::new(),
            tiles: 0,
            cells_scored: 0,
        }
    }

    pub fn uses(&self, key: u32) -> u32 {
        self.uses[key as usize]
    }

    pub fn clear(&mut self) {
        for key in self.touched.drain(..) {
            self.uses[key as usize] = 0;
        }
        self.tiles = 0;
    }

    pub fn add(&mut self, keys: &[u32]) {
        self.cells_scored += keys.len();
        for &key in keys {
            let uses = &mut self.uses[key as usize];
            self.tiles += usize::from(*uses == 0);
            *uses += 1;
        }
        self.touched.extend(keys);
    }

    pub fn remove(&mut self, keys: &[u32]) {
        for &key in keys {
            let uses = &mut self.uses[key as usize];
            *uses -= 1;
            self.tiles -= usize::from(*uses == 0);
        }
    }

    /// The palette among the bits of `choices` that adds the fewest tiles, and whether another
    /// adds as few.
    pub fn favourite(&mut self, unit: usize, choices: u8, keys: &Keys) -> (u8, bool) {
        let (mut best, mut fewest, mut tied) = (0, usize::MAX, false);
        for slot in (0..4).filter(|slot| choices >> slot & 1 == 1) {
            let keys = keys.of(unit, slot);
            self.cells_scored += keys.len();
            let added = keys.iter().filter(|&&key| self.uses(key) == 0).count();
            if added < fewest {
                (best, fewest, tied) = (slot, added, false);
            } else if added == fewest {
                tied = added > 0;
            }
        }
        (best, tied)
    }
}
