//! Bots that spend their gold by a fixed strategy, as soon as they have it.

use crate::player::{Cell, Player};
use cartwright_script::{Buttons, Status};
use emberkeep::armoury::Tower::{self, *};
use emberkeep::armoury::{ARMOURY, Aim, LEVELS};
use emberkeep::maps::{MAPS, Map};

const MAX_TOWERS: usize = 16;

/// Two walls that bend the maze's route into an S, from the middle outwards.
#[rustfmt::skip]
const MAZE_WALLS: [Cell; MAX_TOWERS] = [
    (8, 5), (8, 7), (7, 5), (9, 7), (9, 4), (7, 8), (9, 3), (9, 2),
    (9, 1), (7, 9), (7, 10), (6, 5), (10, 7), (5, 5), (11, 7), (4, 5),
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

    /// Each tower alone: few and tall, middling, and many and low; then middling with another aim.
    pub fn single_minded() -> impl Iterator<Item = Strategy> {
        Tower::ALL.as_slice().chunks(1).flat_map(|tower| {
            let other_aim = Strategy {
                aim: Aim::Strongest,
                ..Strategy::new(tower, 5)
            };
            [
                Strategy::new(tower, 2),
                Strategy::new(tower, 5),
                Strategy::new(tower, MAX_TOWERS),
                other_aim,
            ]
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
    Strategy::new(&[Ballista, Ballista, Cannon, Beam, Frost], 5),
    Strategy::new(&[Ballista, Ballista, Cannon, Beam, Frost], 5),
    Strategy::new(&[Ballista, Cannon, Ballista, Beam, Frost, Beam], 6),
    Strategy::new(&[Ballista, Ballista, Cannon, Beam, Frost, Beam], 6),
    Strategy::new(&[Ballista, Cannon, Ballista, Beam, Frost, Beam], 6),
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
