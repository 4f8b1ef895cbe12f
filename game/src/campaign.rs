//! The waves of each map, and what winning it earns.

use crate::bestiary::Foe::{self, *};

/// A file of like foes, and how many they are.
pub type Group = (Foe, u8);

pub struct Stage {
    /// Four letters that open this map and those before it. Players keep these: never change one.
    pub password: &'static str,
    pub gold: u16,
    /// What each wave adds to the toughness, which is health in sixteenths of the bestiary's.
    pub growth: u8,
    /// Each is up to [`GROUPS`] groups, one after another. The boss leads the last.
    pub waves: [&'static [Group]; WAVES as usize],
}

impl Stage {
    pub fn boss(&self) -> Foe {
        self.waves[WAVES as usize - 1][0].0
    }
}

pub const WAVES: u8 = 10;
pub const GROUPS: usize = 3;
pub const LIVES: u8 = 10;
/// The lives that a win needs for its second star and its third.
pub const STAR_LIVES: [u8; 2] = [6, LIVES];
/// The toughness of a first wave.
pub const TOUGHNESS: u8 = 16;
/// The gold for seeing a wave off.
pub const WAGES: u8 = 25;
/// Seconds between two waves. Calling the next pays a coin for each one left.
pub const BREAK: u8 = 8;
/// Waves come in assaults of this many, each after a longer lull.
pub const ASSAULT: u8 = 3;
pub const LULL: u8 = 20;

/// How a map is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Normal,
    /// Foes are a quarter tougher.
    Hard,
    /// The waves go round again until the keep falls.
    Endless,
    /// The game plays itself.
    Demo,
}

/// One for each of [`MAPS`](crate::maps::MAPS).
#[rustfmt::skip]
pub const STAGES: [Stage; 12] = [
    Stage { password: "GATE", gold: 110, growth: 4, waves: [
        &[(Goblin, 5)],
        &[(Goblin, 8)],
        &[(Imp, 8)],
        &[(Goblin, 6), (Imp, 5)],
        &[(Slime, 16)],
        &[(Goblin, 8), (Slime, 10)],
        &[(Imp, 8), (Goblin, 8)],
        &[(Slime, 16), (Imp, 8)],
        &[(Goblin, 12), (Imp, 8), (Slime, 12)],
        &[(Ogre, 1), (Goblin, 8), (Imp, 6)],
    ] },
    Stage { password: "MILL", gold: 130, growth: 6, waves: [
        &[(Goblin, 8)],
        &[(Imp, 10)],
        &[(Bat, 6)],
        &[(Slime, 18), (Goblin, 5)],
        &[(Bat, 8), (Imp, 6)],
        &[(Goblin, 10), (Slime, 14)],
        &[(Bat, 10), (Goblin, 8)],
        &[(Imp, 12), (Slime, 16)],
        &[(Bat, 10), (Goblin, 10), (Imp, 8)],
        &[(Glob, 1), (Bat, 8), (Goblin, 8)],
    ] },
    Stage { password: "DUNE", gold: 130, growth: 7, waves: [
        &[(Goblin, 8)],
        &[(Imp, 10)],
        &[(Knight, 3)],
        &[(Slime, 18), (Goblin, 6)],
        &[(Bat, 10)],
        &[(Knight, 5), (Imp, 8)],
        &[(Goblin, 10), (Slime, 16)],
        &[(Knight, 6), (Bat, 8)],
        &[(Knight, 7), (Imp, 10), (Slime, 16)],
        &[(Scarab, 1), (Knight, 5), (Imp, 10)],
    ] },
    Stage { password: "TOMB", gold: 200, growth: 5, waves: [
        &[(Goblin, 8)],
        &[(Imp, 10), (Goblin, 4)],
        &[(Shaman, 2), (Goblin, 8)],
        &[(Knight, 4), (Slime, 14)],
        &[(Bat, 10), (Imp, 6)],
        &[(Shaman, 2), (Knight, 6)],
        &[(Slime, 20), (Imp, 10)],
        &[(Bat, 10), (Goblin, 10), (Shaman, 3)],
        &[(Knight, 8), (Shaman, 3), (Imp, 10)],
        &[(Ogre, 1), (Shaman, 3), (Knight, 6)],
    ] },
    Stage { password: "MIRE", gold: 150, growth: 6, waves: [
        &[(Goblin, 8)],
        &[(Ooze, 4)],
        &[(Bat, 10)],
        &[(Knight, 5), (Goblin, 6)],
        &[(Ooze, 6), (Imp, 8)],
        &[(Shaman, 2), (Goblin, 10), (Bat, 6)],
        &[(Ooze, 7), (Knight, 5)],
        &[(Bat, 12), (Slime, 18)],
        &[(Ooze, 8), (Shaman, 3), (Knight, 6)],
        &[(Glob, 1), (Ooze, 6), (Bat, 10)],
    ] },
    Stage { password: "VINE", gold: 180, growth: 7, waves: [
        &[(Goblin, 9)],
        &[(Imp, 12)],
        &[(Warden, 4)],
        &[(Ooze, 5), (Slime, 12)],
        &[(Bat, 8), (Goblin, 8)],
        &[(Warden, 6), (Knight, 5)],
        &[(Shaman, 3), (Goblin, 10), (Imp, 8)],
        &[(Ooze, 6), (Bat, 10)],
        &[(Warden, 8), (Knight, 7), (Slime, 16)],
        &[(Troll, 1), (Warden, 6), (Ooze, 5)],
    ] },
    Stage { password: "RIME", gold: 140, growth: 8, waves: [
        &[(Goblin, 10)],
        &[(Yeti, 3)],
        &[(Bat, 10), (Imp, 8)],
        &[(Knight, 7), (Slime, 14)],
        &[(Yeti, 5), (Shaman, 2)],
        &[(Warden, 8), (Imp, 10)],
        &[(Ooze, 7), (Bat, 10)],
        &[(Knight, 9), (Shaman, 3), (Slime, 18)],
        &[(Yeti, 7), (Warden, 8), (Bat, 10)],
        &[(Troll, 1), (Yeti, 5), (Knight, 8)],
    ] },
    Stage { password: "CROW", gold: 240, growth: 3, waves: [
        &[(Goblin, 9)],
        &[(Bat, 8)],
        &[(Yeti, 3), (Slime, 14)],
        &[(Wraith, 4)],
        &[(Warden, 7), (Bat, 8)],
        &[(Knight, 6), (Wraith, 6)],
        &[(Ooze, 7), (Warden, 9)],
        &[(Wraith, 7), (Bat, 10)],
        &[(Yeti, 5), (Warden, 12), (Wraith, 6)],
        &[(Drake, 1), (Wraith, 6), (Warden, 9)],
    ] },
    Stage { password: "SLAG", gold: 270, growth: 5, waves: [
        &[(Goblin, 6), (Imp, 5)],
        &[(Slime, 20)],
        &[(Knight, 5)],
        &[(Warden, 6), (Imp, 8)],
        &[(Bat, 8), (Wraith, 5)],
        &[(Ooze, 7), (Shaman, 3)],
        &[(Wraith, 8), (Slime, 24)],
        &[(Warden, 12), (Wraith, 7)],
        &[(Yeti, 5), (Knight, 7), (Warden, 9)],
        &[(Drake, 1), (Wraith, 8), (Warden, 9)],
    ] },
    Stage { password: "IRON", gold: 260, growth: 4, waves: [
        &[(Goblin, 10)],
        &[(Knight, 4), (Imp, 6)],
        &[(Warden, 6), (Slime, 12)],
        &[(Bat, 8), (Wraith, 4)],
        &[(Ooze, 6), (Knight, 6)],
        &[(Wraith, 8), (Warden, 9)],
        &[(Yeti, 6), (Shaman, 3), (Imp, 10)],
        &[(Wraith, 9), (Slime, 24)],
        &[(Warden, 12), (Wraith, 8), (Ooze, 6)],
        &[(Scarab, 1), (Knight, 8), (Warden, 10)],
    ] },
    Stage { password: "WARD", gold: 260, growth: 3, waves: [
        &[(Goblin, 10)],
        &[(Slime, 24)],
        &[(Warden, 6), (Imp, 8)],
        &[(Knight, 6), (Wraith, 3)],
        &[(Bat, 8), (Ooze, 6)],
        &[(Yeti, 5), (Shaman, 3), (Warden, 8)],
        &[(Wraith, 8), (Warden, 12)],
        &[(Knight, 10), (Slime, 24)],
        &[(Warden, 14), (Wraith, 8), (Imp, 9)],
        &[(Lich, 1), (Wraith, 8), (Warden, 12)],
    ] },
    Stage { password: "DAWN", gold: 440, growth: 5, waves: [
        &[(Goblin, 9), (Imp, 6)],
        &[(Slime, 21), (Bat, 6)],
        &[(Knight, 3), (Warden, 6)],
        &[(Ooze, 6), (Imp, 12)],
        &[(Wraith, 6), (Yeti, 3)],
        &[(Shaman, 3), (Knight, 12), (Goblin, 9)],
        &[(Warden, 12), (Bat, 12)],
        &[(Ooze, 6), (Wraith, 15)],
        &[(Yeti, 6), (Wraith, 15), (Warden, 9)],
        &[(Umbra, 1), (Warden, 9), (Wraith, 12)],
    ] },
];
