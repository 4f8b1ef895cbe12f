//! What every scene shares.

use crate::art::Art;
use crate::audio::Audio;
use crate::campaign::LIVES;
use crate::maps::MAPS;
use cartwright_script::prelude::*;

/// The values of [`World::mode`].
pub mod mode {
    pub const CAMPAIGN: u8 = 0;
    pub const ENDLESS: u8 = 1;
    /// The game plays itself.
    pub const DEMO: u8 = 2;
}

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
}

pub struct Scenes {
    pub title: Scene,
    pub select: Scene,
    pub maps: [Scene; MAPS.len()],
    pub victory: Scene,
    pub defeat: Scene,
}

impl World {
    pub fn declare(game: &mut GameBuilder) -> World {
        World {
            art: Art::declare(game),
            audio: Audio::declare(game),
            scenes: Scenes {
                title: game.scene("title"),
                select: game.scene("select"),
                maps: std::array::from_fn(|map| game.scene(&format!("map{}", map + 1))),
                victory: game.scene("victory"),
                defeat: game.scene("defeat"),
            },
            gold: game.state::<u16>("gold", 0),
            lives: game.state::<u8>("lives", LIVES),
            wave: game.state::<u8>("wave", 0),
            mode: game.var::<u8>("mode", mode::CAMPAIGN),
            map: game.var::<u8>("map", 0),
            unlocked: game.var::<u8>("unlocked", 0),
        }
    }
}
