//! The PPU's 8x8 tile.

use std::collections::HashMap;
use std::hash::Hash;

/// Tiles in one pattern table.
pub(crate) const TABLE_TILES: usize = 256;

/// Two bit planes of eight rows, as stored in CHR.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile(pub [u8; 16]);

impl Tile {
    /// From 64 pixel values of 0 to 3, row by row.
    pub fn from_values(values: impl IntoIterator<Item = u8>) -> Self {
        let mut planes = [0; 16];
        for (index, value) in values.into_iter().enumerate() {
            let (row, shift) = (index / 8, 7 - index % 8);
            planes[row] |= (value & 1) << shift;
            planes[row + 8] |= (value >> 1) << shift;
        }
        Self(planes)
    }

    pub fn value(self, x: usize, y: usize) -> u8 {
        let bit = |plane: usize| self.0[plane + y] >> (7 - x) & 1;
        bit(0) | bit(8) << 1
    }

    pub fn differing_pixels(self, other: Self) -> u32 {
        let difference = u128::from_le_bytes(self.0) ^ u128::from_le_bytes(other.0);
        (difference as u64 | (difference >> 64) as u64).count_ones()
    }
}

/// Numbers values in the order they are first seen.
pub(crate) struct Numbering<T> {
    pub values: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            numbers: HashMap::new(),
        }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }
}

impl<T: Clone + Eq + Hash> FromIterator<T> for Numbering<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut numbering = Self::default();
        for value in values {
            numbering.number(value);
        }
        numbering
    }
}
