//! What every scene shares.

use crate::art::Art;
use crate::audio::Audio;
use crate::campaign::{LIVES, Mode};
use crate::maps::MAPS;
use cartwright_script::cartridge::save;
use cartwright_script::prelude::*;

pub struct World {
    pub art: Art,
    pub audio: Audio,
    pub scenes: Scenes,
    pub gold: State,
    pub lives: State,
    /// The number of the latest wave to set out, from 1.
    pub wave: State,
    pub mode: Var,
    /// The map being played or pointed at, from 0.
    pub map: Var,
    /// The last map that may be played.
    pub unlocked: Var,
    /// For each mode in turn, each map's stars, or for the endless mode its most waves seen off.
    records: Array,
}

pub struct Scenes {
    pub title: Scene,
    pub atlas: Scene,
    pub maps: [Scene; MAPS.len()],
    pub victory: Scene,
    pub defeat: Scene,
    pub ending: Scene,
}

/// The modes that a player can choose, and that keep records.
pub const MODES: u8 = Mode::Demo as u8;

impl World {
    pub fn declare(game: &mut GameBuilder) -> World {
        let world = World {
            art: Art::declare(game),
            audio: Audio::declare(game),
            scenes: Scenes {
                title: game.scene("title"),
                atlas: game.scene("world"),
                maps: std::array::from_fn(|map| game.scene(&format!("map{}", map + 1))),
                victory: game.scene("victory"),
                defeat: game.scene("defeat"),
                ending: game.scene("ending"),
            },
            gold: game.state::<u16>("gold", 0),
            lives: game.state::<u8>("lives", LIVES),
            wave: game.state::<u8>("wave", 0),
            mode: game.var::<u8>("mode", Mode::Normal as u8),
            map: game.var::<u8>("map", 0),
            unlocked: game.var::<u8>("unlocked", 0),
            records: game.array::<u8>("records", u16::from(MODES) * MAPS.len() as u16, 0),
        };
        game.saved(world.unlocked);
        game.saved(world.records);
        world
    }

    pub fn plays(&self, mode: Mode) -> Cond {
        self.mode.eq(mode as u8)
    }

    pub fn play(&self, mode: Mode) -> Action {
        self.mode.set(mode as u8)
    }

    pub fn next_mode(&self) -> Action {
        self.mode.set((self.mode + 1) % MODES)
    }

    pub fn record(&self, mode: Mode, map: impl Into<Value>) -> Place {
        self.records.at(map.into() + mode as usize * MAPS.len())
    }

    /// Keeps a result on this map and in this mode, if it is the best yet.
    pub fn keep_record(&self, result: impl Into<Value>) -> [Action; 2] {
        let record = self.records.at(self.mode * MAPS.len() + self.map);
        [record.set(max(&record, result)), save()]
    }
}
