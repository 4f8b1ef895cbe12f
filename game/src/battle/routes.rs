//! The ways from the gates to the keep.
//!
//! Every road of every map is a run of legs in one table. A foe keeps the number of the leg that it
//! is on, so the slimes of an ooze can go on from where it fell.

use crate::maps::{Cell, MAPS, centre};
use crate::world::World;
use cartwright_script::prelude::*;

/// The leg of a walker in a maze, which follows the flow field instead.
pub const IN_MAZE: u8 = 0;
/// A foe's progress on reaching the keep, so that foes on roads of different lengths compare.
const FULL_PROGRESS: u16 = 1000;

pub struct Routes {
    /// By leg: where it ends, the leg after it, and for a gate the progress to start with.
    x: Table,
    y: Table,
    pub next: Table,
    pub head_start: Table,
    /// By road, its first leg, which ends at its gate.
    gates: Table,
    /// By map: its first road, how many it has, and the first leg of its flyway or else 0.
    first_road: Table,
    roads: Table,
    flyway: Table,
}

struct Leg {
    end: (u8, u8),
    next: u8,
    head_start: u16,
}

/// Adds a road's legs, and gives the number of the first.
fn lay(legs: &mut Vec<Leg>, road: &[Cell]) -> u8 {
    let first = legs.len() as u8;
    let steps = |pair: &[Cell]| {
        pair[0]
            .0
            .abs_diff(pair[1].0)
            .max(pair[0].1.abs_diff(pair[1].1))
    };
    let length: u16 = road
        .windows(2)
        .map(|pair| u16::from(steps(pair)) * 16)
        .sum();
    let (is_maze, last) = (road.len() == 1, first + road.len() as u8 - 1);
    legs.extend((first..).zip(road).map(|(leg, &corner)| Leg {
        end: centre(corner),
        next: if is_maze { IN_MAZE } else { last.min(leg + 1) },
        head_start: if is_maze { 0 } else { FULL_PROGRESS - length },
    }));
    first
}

impl Routes {
    pub fn declare(game: &mut GameBuilder) -> Routes {
        let mut legs = Vec::new();
        lay(&mut legs, &[(0, 0)]);
        let (mut gates, mut first_road, mut flyways) = (Vec::new(), Vec::new(), Vec::new());
        for map in &MAPS {
            first_road.push(gates.len() as u8);
            gates.extend(map.roads.iter().map(|road| lay(&mut legs, road)));
            flyways.push(map.flyway.map_or(0, |way| lay(&mut legs, way)));
        }
        Routes {
            x: game.table("leg_x", legs.iter().map(|leg| leg.end.0)),
            y: game.table("leg_y", legs.iter().map(|leg| leg.end.1)),
            next: game.table("leg_next", legs.iter().map(|leg| leg.next)),
            head_start: game.table("leg_head_start", legs.iter().map(|leg| leg.head_start)),
            gates: game.table("road_first_leg", gates),
            first_road: game.table("map_first_road", first_road),
            roads: game.table("map_roads", MAPS.iter().map(|map| map.roads.len() as u8)),
            flyway: game.table("map_flyway", flyways),
        }
    }

    pub fn end(&self, leg: impl Into<Value>) -> (Value, Value) {
        let leg = leg.into();
        (self.x.at(&leg), self.y.at(&leg))
    }

    /// Puts the running object at the end of a leg.
    pub fn go_to(&self, leg: impl Into<Value>) -> [Action; 2] {
        let (x, y) = self.end(leg);
        [X.set(x), Y.set(y)]
    }

    /// The first leg of one of this map's roads, counting round them.
    pub fn gate(&self, world: &World, turn: impl Into<Value>) -> Value {
        let road = turn.into() % self.roads.at(world.map);
        self.gates.at(self.first_road.at(world.map) + road)
    }

    /// The first leg of a foe that may be a flier.
    pub fn first_leg(&self, world: &World, flies: Cond, turn: impl Into<Value>) -> Value {
        let flyway = self.flyway.at(world.map);
        choose(flies & flyway.ne(0), &flyway, self.gate(world, turn))
    }
}
