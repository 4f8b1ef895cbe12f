//! Bots that spend their gold by a fixed strategy, as soon as they have it.

use crate::player::{Cell, Player};
use cartwright_script::{Buttons, Status};
use emberkeep::armoury::Tower::{self, *};
use emberkeep::armoury::{ARMOURY, Aim, LEVELS};
use emberkeep::maps::{MAPS, Map};

const MAX_TOWERS: usize = 16;

/// The breaches of the maze's four walls, from the entrance on, and then four cells in its lanes.
#[rustfmt::skip]
const MAZE_WALLS: [Cell; MAX_TOWERS] = [
    (3, 4), (3, 3), (3, 7), (6, 6), (6, 8), (6, 5), (9, 7), (9, 4),
    (9, 3), (12, 6), (12, 5), (12, 8), (8, 6), (5, 4), (10, 7), (7, 3),
];

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// The towers to build, in turn. With none, the bot does nothing at all.
    pub towers: &'static [Tower],
    /// How many it builds before it upgrades them.
    pub width: usize,
    pub aim: Aim,
}

impl Strategy {
    pub const IDLE: Strategy = Strategy::new(&[], 0);

    pub const fn new(towers: &'static [Tower], width: usize) -> Strategy {
        Strategy {
            towers,
            width,
            aim: Aim::First,
        }
    }

    /// One tower alone, from a single tall one to sixteen low ones, with every aim.
    pub fn single_minded(tower: Tower) -> impl Iterator<Item = Strategy> {
        let alone = &[[Ballista], [Cannon], [Frost], [Beam]][tower as usize];
        Aim::ALL.into_iter().flat_map(move |aim| {
            [1, 2, 3, 4, 6, 8, 12, MAX_TOWERS].map(|width| Strategy {
                aim,
                ..Strategy::new(alone, width)
            })
        })
    }

    /// Every purchase that it would make with gold enough, as a cell, a tower and a level.
    pub fn plan(&self, map: &Map) -> Vec<(Cell, Tower, u8)> {
        let sites: Vec<_> = best_cells(map)
            .into_iter()
            .zip(self.towers.iter().copied().cycle())
            .collect();
        let (first, later) = sites.split_at(self.width);
        let level_by_level = (0..LEVELS)
            .flat_map(|level| first.iter().map(move |&(cell, tower)| (cell, tower, level)));
        let one_by_one = later
            .iter()
            .flat_map(|&(cell, tower)| (0..LEVELS).map(move |level| (cell, tower, level)));
        level_by_level.chain(one_by_one).collect()
    }
}

/// A mixed strategy that wins each map. These are the recorded wins.
pub const WINNERS: [Strategy; 5] = [
    Strategy::new(&[Ballista, Ballista, Cannon, Ballista, Beam, Frost], 11),
    Strategy::new(&[Ballista, Ballista, Cannon, Beam, Frost], 5),
    Strategy::new(&[Ballista, Beam, Frost, Beam, Cannon, Frost], 8),
    Strategy::new(&[Cannon, Ballista, Beam, Frost, Beam, Beam], 10),
    Strategy::new(&[Ballista, Beam, Cannon, Beam, Beam, Frost], 10),
];

/// The buildable cells with the most road in reach.
pub fn best_cells(map: &Map) -> Vec<Cell> {
    if map.corners.is_empty() {
        return MAZE_WALLS.into();
    }
    let marked = |mark: u8| {
        let cells = (0..12).flat_map(|row| (0..16).map(move |column| (column, row)));
        cells.filter(move |&(column, row): &Cell| {
            map.cells[usize::from(row)].as_bytes()[usize::from(column)] == mark
        })
    };
    let road_in_reach = |cell: &Cell| -> u32 {
        let squared = marked(b'=').map(|road| {
            u32::from(road.0.abs_diff(cell.0)).pow(2) + u32::from(road.1.abs_diff(cell.1)).pow(2)
        });
        // A cell at the edge of the longer ranges counts for half.
        squared
            .map(|distance| u32::from(distance <= 5) + u32::from(distance <= 9))
            .sum()
    };
    let mut cells: Vec<Cell> = marked(b'.').collect();
    cells.sort_by_cached_key(|cell| std::cmp::Reverse(road_in_reach(cell)));
    cells.truncate(MAX_TOWERS);
    cells
}

#[derive(Debug)]
pub struct Report {
    pub won: bool,
    pub lives: i32,
    pub wave: i32,
    pub frames: u64,
    /// The frames spent waiting for the gold for the next purchase.
    pub frames_short: u64,
    pub built: Vec<Tower>,
}

/// Plays the battle that `player` is in to its end. `watch` is called between moves, with no menu open.
pub fn play(player: &mut Player, strategy: Strategy, mut watch: impl FnMut(&mut Player)) -> Report {
    let mut plan = strategy
        .plan(&MAPS[player.var("map") as usize])
        .into_iter()
        .peekable();
    let (start, mut frames_short, mut built) = (player.sim.frame(), 0, Vec::new());
    while player.in_battle() {
        let cost = |&(_, tower, level): &(Cell, Tower, u8)| {
            i32::from(ARMOURY[usize::from(tower.weapon(level))].cost)
        };
        match plan.peek().copied() {
            Some(next @ (cell, tower, level)) if cost(&next) <= player.state("gold") => {
                let bought = if level == 0 {
                    player.build(tower, cell)
                } else {
                    player.upgrade(cell)
                };
                if bought.is_err() {
                    // An enemy of the maze is in the way.
                    player.wait(45);
                    continue;
                }
                plan.next();
                if level == 0 {
                    built.push(tower);
                    if strategy.aim != Aim::First {
                        player.aim(cell, strategy.aim);
                    }
                }
            }
            Some(_) if player.state("enemies") == 0 && player.var("countdown") > 0 => {
                player.press(Buttons::SELECT)
            }
            next => {
                player.wait(4);
                frames_short += if next.is_some() { 4 } else { 0 };
            }
        }
        watch(player);
    }
    Report {
        won: player.sim.status() == Status::Won,
        lives: player.state("lives"),
        wave: player.state("wave"),
        frames: player.sim.frame() - start,
        frames_short,
        built,
    }
}
