//! Stores a run's pictures without loss, as 8x8 cells that are each kept once.

use std::collections::HashMap;

use super::stream::Stream;

const WIDTH: usize = 256;
const COLUMNS: usize = 32;
const PLACES: usize = COLUMNS * 30;

/// A change's cell is the next one in `cells`.
const NEW: usize = 0;
/// A change's cell is the one that last replaced the old cell: objects retrace each other's steps.
const AS_BEFORE: usize = 1;
/// Any other cell is written as its number plus this.
const NUMBERED: usize = 2;

type Cell = [u8; 64];

pub struct Film {
    /// The palette indices of each distinct cell. Cell 0, which fills the screen at first, is zeros.
    pub cells: Stream,
    /// For each picture, `(distance from the last place, cell)` of every change, then 0.
    pub changes: Stream,
    numbers: HashMap<Cell, usize>,
    successors: Vec<usize>,
    screen: Vec<usize>,
}

impl Film {
    pub fn new() -> Film {
        Film {
            cells: Stream(vec![0; 64]),
            changes: Stream::default(),
            numbers: HashMap::from([([0; 64], 0)]),
            successors: vec![0],
            screen: vec![0; PLACES],
        }
    }

    /// Adds a 256x240 picture of palette indices.
    pub fn push(&mut self, pixels: &[u8]) {
        let mut last_end = 0;
        for place in 0..PLACES {
            let (old, cell) = (self.screen[place], cell_at(pixels, place));
            if self.cells.0[old * 64..][..64] == cell {
                continue;
            }
            let number = *self.numbers.entry(cell).or_insert(self.successors.len());
            let code = if number == self.successors.len() {
                self.cells.0.extend_from_slice(&cell);
                self.successors.push(0);
                NEW
            } else if number == self.successors[old] {
                AS_BEFORE
            } else {
                NUMBERED + number
            };
            self.changes.unsigned(place + 1 - last_end);
            self.changes.unsigned(code);
            self.successors[old] = number;
            self.screen[place] = number;
            last_end = place + 1;
        }
        self.changes.unsigned(0);
    }
}

fn cell_at(pixels: &[u8], place: usize) -> Cell {
    let corner = place / COLUMNS * 8 * WIDTH + place % COLUMNS * 8;
    let mut cell = [0; 64];
    for (y, row) in cell.chunks_exact_mut(8).enumerate() {
        row.copy_from_slice(&pixels[corner + y * WIDTH..][..8]);
    }
    cell
}
