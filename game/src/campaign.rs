//! The waves of each map, and the passwords between them.

use crate::bestiary::Foe::{self, *};

/// A file of like enemies. A wave is up to three of them, one after another.
pub struct Group {
    pub foe: Foe,
    pub count: u8,
    /// Frames from one enemy to the next.
    pub interval: u8,
    /// Frames before the first.
    pub delay: u8,
}

pub struct Stage {
    /// Four letters that unlock this map and those before it. Players keep these: never change one.
    pub password: &'static str,
    pub gold: u8,
    /// Enemy health in the first wave, in sixteenths of the bestiary's.
    pub toughness: u8,
    /// What each wave adds to the toughness.
    pub growth: u8,
    pub waves: [&'static [Group]; WAVES as usize],
}

pub const WAVES: u8 = 10;
pub const LIVES: u8 = 10;
/// Seconds before the first wave.
pub const FIRST_BREAK: u8 = 20;
/// Seconds from the last enemy of a wave to the next wave. Calling it pays a coin for each one left.
pub const BREAK: u8 = 15;

const fn group(foe: Foe, count: u8, interval: u8, delay: u8) -> Group {
    Group {
        foe,
        count,
        interval,
        delay,
    }
}

/// One for each of [`MAPS`](crate::maps::MAPS).
#[rustfmt::skip]
pub const STAGES: [Stage; 5] = [
    Stage { password: "GATE", gold: 90, toughness: 16, growth: 3, waves: [
        &[group(Goblin, 5, 60, 0)],
        &[group(Goblin, 8, 40, 0)],
        &[group(Imp, 8, 35, 0)],
        &[group(Slime, 16, 14, 0)],
        &[group(Bat, 5, 40, 0), group(Goblin, 5, 35, 40)],
        &[group(Knight, 3, 70, 0)],
        &[group(Goblin, 7, 30, 0), group(Imp, 7, 25, 40)],
        &[group(Bat, 7, 30, 0), group(Slime, 16, 14, 20)],
        &[group(Knight, 4, 55, 0), group(Goblin, 8, 28, 20)],
        &[group(Ogre, 1, 60, 0), group(Goblin, 6, 35, 30), group(Imp, 6, 25, 30)],
    ] },
    Stage { password: "DUNE", gold: 110, toughness: 16, growth: 4, waves: [
        &[group(Goblin, 7, 45, 0)],
        &[group(Imp, 10, 30, 0)],
        &[group(Slime, 20, 13, 0)],
        &[group(Knight, 3, 60, 0), group(Imp, 5, 25, 40)],
        &[group(Bat, 10, 32, 0)],
        &[group(Goblin, 8, 26, 0), group(Slime, 14, 13, 20)],
        &[group(Knight, 6, 50, 0)],
        &[group(Imp, 10, 20, 0), group(Bat, 7, 26, 20)],
        &[group(Knight, 5, 40, 0), group(Slime, 20, 12, 20)],
        &[group(Scorpion, 1, 60, 0), group(Knight, 4, 45, 20), group(Imp, 10, 20, 30)],
    ] },
    Stage { password: "RIME", gold: 130, toughness: 13, growth: 5, waves: [
        &[group(Goblin, 8, 40, 0)],
        &[group(Bat, 9, 35, 0)],
        &[group(Slime, 20, 13, 0)],
        &[group(Knight, 6, 50, 0)],
        &[group(Imp, 8, 22, 0), group(Slime, 16, 12, 20)],
        &[group(Goblin, 7, 28, 0), group(Bat, 7, 28, 20)],
        &[group(Knight, 9, 36, 0)],
        &[group(Slime, 36, 10, 0)],
        &[group(Knight, 6, 36, 0), group(Bat, 8, 24, 20)],
        &[group(Troll, 1, 60, 0), group(Knight, 7, 36, 20), group(Slime, 28, 10, 20)],
    ] },
    Stage { password: "SLAG", gold: 160, toughness: 15, growth: 5, waves: [
        &[group(Goblin, 5, 40, 0), group(Imp, 4, 30, 40)],
        &[group(Bat, 9, 35, 0)],
        &[group(Slime, 24, 12, 0)],
        &[group(Knight, 7, 45, 0)],
        &[group(Imp, 9, 22, 0), group(Bat, 6, 28, 20)],
        &[group(Goblin, 7, 26, 0), group(Slime, 18, 11, 20)],
        &[group(Knight, 10, 34, 0)],
        &[group(Bat, 7, 26, 0), group(Slime, 30, 10, 20)],
        &[group(Knight, 8, 32, 0), group(Imp, 8, 22, 20)],
        &[group(Drake, 1, 60, 0), group(Knight, 7, 34, 20), group(Slime, 20, 11, 20)],
    ] },
    // In the maze, no interval is the time that its foe takes to cross a cell (26 frames for a
    // knight), or the whole file would choose its next step in the same frame.
    Stage { password: "WARD", gold: 180, toughness: 12, growth: 5, waves: [
        &[group(Goblin, 8, 45, 0)],
        &[group(Slime, 26, 13, 0)],
        &[group(Imp, 14, 24, 0)],
        &[group(Knight, 7, 50, 0)],
        &[group(Goblin, 6, 32, 0), group(Bat, 6, 40, 20)],
        &[group(Imp, 7, 26, 0), group(Slime, 24, 12, 20)],
        &[group(Knight, 10, 38, 0)],
        &[group(Slime, 24, 12, 0), group(Bat, 12, 20, 20)],
        &[group(Knight, 14, 27, 0), group(Imp, 8, 24, 20)],
        &[group(Lich, 1, 60, 0), group(Knight, 14, 28, 20), group(Slime, 16, 12, 20)],
    ] },
];
