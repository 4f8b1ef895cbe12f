//! The wall bytes that the runtime's `world/walls.inc` describes.

use super::Cells;
use cartwright_runtime::constants::{CELL_FLOOR, CELL_SOLID, LINE_CELLS};

/// In cells.
const PAGE_SIDE: usize = 16;
/// What an index into a world's table of pages can reach.
const TABLE_BYTES: usize = 256;

/// From a wall byte's highest bit down: how far across and down its cell is, and which bit of that cell it copies.
const WALL_BITS: [(usize, usize, u8); 8] = [
    (0, 0, CELL_SOLID),
    (0, 0, CELL_FLOOR),
    (1, 0, CELL_SOLID),
    (1, 0, CELL_FLOOR),
    (2, 0, CELL_SOLID),
    (2, 0, CELL_FLOOR),
    (0, 1, CELL_SOLID),
    (0, 2, CELL_SOLID),
];

/// How many cells of a line a hitbox's side can need.
pub(crate) fn cells_in_line(pixels: usize, cell_side: usize) -> usize {
    ((pixels - 1).div_ceil(cell_side) + 1).min(LINE_CELLS)
}

/// A world's stored wall bytes, for as many rows of chunks as its table can list.
#[derive(Default)]
pub(crate) struct Walls {
    /// The start of the table. For each row, where its pages are listed, counted in chunks.
    pub starts: Vec<usize>,
    /// How much of the table comes before the pages.
    pub first_page: usize,
    pub pages: Vec<Vec<u8>>,
}

impl Walls {
    /// `wide` and `tall` are in chunks.
    pub fn new(cells: &Cells, [wide, tall]: [usize; 2]) -> Walls {
        let per_side = cells.per_block();
        let per_chunk = per_side * per_side;
        let fits =
            |rows: &usize| (rows.div_ceil(per_chunk) + rows * wide) * per_chunk <= TABLE_BYTES;
        let rows = (1..=tall).take_while(fits).count();
        let first = rows.div_ceil(per_chunk);
        let page = |number: usize| {
            let (chunk, quarter) = (number / per_chunk, number % per_chunk);
            let left = (chunk % wide * per_side + quarter / 2) * PAGE_SIDE;
            let top = (chunk / wide * per_side + quarter % 2) * PAGE_SIDE;
            (0..PAGE_SIDE * PAGE_SIDE)
                .map(|cell| wall_byte(cells, left + cell % PAGE_SIDE, top + cell / PAGE_SIDE))
                .collect()
        };
        Walls {
            starts: (0..rows).map(|row| first + row * wide).collect(),
            first_page: first * per_chunk,
            pages: (0..rows * wide * per_chunk).map(page).collect(),
        }
    }
}

fn wall_byte(cells: &Cells, x: usize, y: usize) -> u8 {
    WALL_BITS.iter().fold(0, |byte, &(across, down, bit)| {
        byte << 1 | u8::from(cells.byte(x + across, y + down) & bit != 0)
    })
}
