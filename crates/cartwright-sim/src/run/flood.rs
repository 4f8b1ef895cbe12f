//! Floods over a grid, a few cells a frame.

use super::Frame;
use super::control::Flow;
use crate::Direction;
use crate::program::{Flood, GridSize, Range};
use crate::world::{Grid, Ring};

const UNITS_A_FRAME: usize = 8;

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn flood(&mut self, flood: &Flood, fresh: bool) -> Flow {
        let index = flood.from.grid;
        if fresh {
            let from = self.cell_index(&flood.from);
            let below = self.within(&flood.below, Range::new(0, 16)) as u8;
            start(&mut self.world.grids[index], from, below, flood.steer);
            return Flow::Yielded;
        }
        let (grid, size) = (&mut self.world.grids[index], self.program.grids[index]);
        Flow::ended_if(!(0..UNITS_A_FRAME).all(|_| work(grid, size)))
    }
}

fn start(grid: &mut Grid, from: usize, below: u8, steer: bool) {
    (grid.below, grid.steer) = (below, steer);
    for (index, cell) in grid.cells.iter_mut().enumerate() {
        cell.reached = index == from;
        cell.ring = if cell.reached {
            Ring::Current
        } else {
            Ring::Neither
        };
    }
    if steer {
        grid.cells[from].direction = 0;
    }
}

/// Does one unit of work, and tells whether the flood goes on.
fn work(grid: &mut Grid, GridSize { width, height }: GridSize) -> bool {
    let Some(index) = grid
        .cells
        .iter()
        .position(|cell| cell.ring == Ring::Current)
    else {
        let next = grid.cells.iter_mut().filter(|cell| cell.ring == Ring::Next);
        return next.map(|cell| cell.ring = Ring::Current).count() > 0;
    };
    grid.cells[index].ring = Ring::Neither;
    let (x, y) = (index % width, index / width);
    let neighbours = [
        (x > 0).then(|| (index - 1, Direction::Right)),
        (y > 0).then(|| (index - width, Direction::Down)),
        (x + 1 < width).then(|| (index + 1, Direction::Left)),
        (y + 1 < height).then(|| (index + width, Direction::Up)),
    ];
    for (neighbour, way_back) in neighbours.into_iter().flatten() {
        let cell = &mut grid.cells[neighbour];
        if !cell.reached && cell.value < grid.below {
            cell.reached = true;
            cell.ring = Ring::Next;
            if grid.steer {
                cell.direction = way_back as u8;
            }
        }
    }
    true
}
