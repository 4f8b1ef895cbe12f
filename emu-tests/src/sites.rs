//! Where a sensible player puts towers.

use emberkeep::armoury::{self, Family};
use emberkeep::maps::{Cell, Map};
use std::collections::{BTreeMap, VecDeque};

/// The breaches that turn each maze into a snake, from the gates on.
fn breaches(map: &Map) -> &'static [Cell] {
    match map.name {
        "THORNWOOD" => &[(3, 3), (3, 6), (6, 7), (6, 4), (9, 3), (9, 6)],
        "THE BAILEY" => &[(6, 5), (6, 4), (3, 3), (6, 8), (9, 3)],
        _ => &[],
    }
}

/// The cells of a shortest walk from a gate to the keep, round some towers.
pub fn shortest_walk(map: &Map, gate: Cell, towers: &[Cell]) -> Option<Vec<Cell>> {
    let open: Vec<Cell> = map.marked(b'.').chain([gate]).collect();
    let mut onward = BTreeMap::from([(map.keep(), None)]);
    let mut front = VecDeque::from([map.keep()]);
    while let Some(cell) = front.pop_front() {
        for &next in open.iter().filter(|&&other| apart(cell, other) == 1) {
            if !towers.contains(&next) && !onward.contains_key(&next) {
                onward.insert(next, Some(cell));
                front.push_back(next);
            }
        }
    }
    let walk = std::iter::successors(Some(gate), |cell| onward[cell]);
    onward.contains_key(&gate).then(|| walk.collect())
}

/// The cells that a way passes, from its corners.
pub fn cells_along(corners: &[Cell]) -> Vec<Cell> {
    let mut cells = vec![corners[0]];
    let nearer = |from: u8, to: u8| from.saturating_add_signed(to.cmp(&from) as i8);
    for &corner in corners {
        while let Some(&at) = cells.last().filter(|&&at| at != corner) {
            cells.push((nearer(at.0, corner.0), nearer(at.1, corner.1)));
        }
    }
    cells
}

/// The square of the distance, in cells.
fn apart(a: Cell, b: Cell) -> u32 {
    u32::from(a.0.abs_diff(b.0)).pow(2) + u32::from(a.1.abs_diff(b.1)).pow(2)
}

/// A cell for each weapon in turn, as long as the ground lasts. Each goes where it adds most to the
/// ways that are least guarded, and a banner goes beside the most towers.
pub fn choose(map: &Map, weapons: impl IntoIterator<Item = u8>) -> Vec<(Cell, u8)> {
    let walk = |road: &&[Cell]| match map.is_maze() {
        true => shortest_walk(map, road[0], breaches(map)).expect("the breaches leave a way"),
        false => cells_along(road),
    };
    let roads: Vec<Vec<Cell>> = map.roads.iter().map(walk).collect();
    let mut free: Vec<Cell> = map.marked(b'.').collect();
    free.retain(|cell| roads.iter().all(|road| !road.contains(cell)));
    let ways: Vec<Vec<Cell>> = roads
        .into_iter()
        .chain(map.flyway.map(cells_along))
        .collect();

    let (mut guard, mut sites) = (vec![0.0_f64; ways.len()], Vec::<(Cell, u8)>::new());
    for weapon in weapons {
        let range = u32::from(armoury::stats(weapon).range).pow(2) / 256;
        // What only the final form reaches counts for half.
        let cover = |cell: Cell, way: &Vec<Cell>| -> f64 {
            let reaches = |&other: &Cell| [5, range].map(|reach| apart(cell, other) <= reach);
            way.iter().flat_map(reaches).map(f64::from).sum()
        };
        let worth = |&cell: &Cell| -> u64 {
            if Family::of(weapon) == Family::Banner {
                let beside = |(other, _): &&(Cell, u8)| apart(cell, *other) <= 2;
                return sites.iter().filter(beside).count() as u64;
            }
            let guarded = ways
                .iter()
                .zip(&guard)
                .map(|(way, guard)| (guard + cover(cell, way)).sqrt());
            (guarded.sum::<f64>() * 1000.0) as u64
        };
        let breach = breaches(map).get(sites.len()).copied();
        let Some(cell) = breach.or_else(|| free.iter().copied().max_by_key(worth)) else {
            break;
        };
        ways.iter()
            .zip(&mut guard)
            .for_each(|(way, guard)| *guard += cover(cell, way));
        free.retain(|&other| other != cell);
        sites.push((cell, weapon));
    }
    sites
}
