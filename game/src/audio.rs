//! Handles to the music and effects that `sound` composes.

use crate::sound;
use cartwright_script::prelude::*;

pub struct Audio {
    /// The themes of the assaults.
    pub battles: [Music; 3],
    pub boss: Music,
    pub title: Music,
    pub calm: Music,
    pub dawn: Music,
    pub victory: Music,
    pub defeat: Music,
    pub arrow_shot: SoundEffect,
    pub cannon_shot: SoundEffect,
    pub frost_shot: SoundEffect,
    pub beam_shot: SoundEffect,
    pub hit: SoundEffect,
    pub clink: SoundEffect,
    pub cure: SoundEffect,
    pub roar: SoundEffect,
    pub meteor: SoundEffect,
    pub winter: SoundEffect,
    pub star: SoundEffect,
    pub explosion: SoundEffect,
    pub foe_death: SoundEffect,
    pub build: SoundEffect,
    pub upgrade: SoundEffect,
    pub sale: SoundEffect,
    pub refusal: SoundEffect,
    pub leak: SoundEffect,
    pub cursor: SoundEffect,
    pub confirm: SoundEffect,
    pub wave_start: SoundEffect,
    pub pause: SoundEffect,
}

impl Audio {
    pub fn declare(game: &mut GameBuilder) -> Audio {
        Audio {
            battles: [
                game.music("gallop", sound::gallop()),
                game.music("reel", sound::reel()),
                game.music("siege", sound::siege()),
            ],
            boss: game.music("boss", sound::boss()),
            calm: game.music("calm", sound::calm()),
            dawn: game.music("dawn", sound::dawn()),
            title: game.music("title", sound::title()),
            victory: game.music("victory", sound::victory()),
            defeat: game.music("defeat", sound::defeat()),
            arrow_shot: game.sound("arrow_shot", sound::arrow_shot()),
            cannon_shot: game.sound("cannon_shot", sound::cannon_shot()),
            frost_shot: game.sound("frost_shot", sound::frost_shot()),
            beam_shot: game.sound("beam_shot", sound::beam_shot()),
            hit: game.sound("hit", sound::hit()),
            clink: game.sound("clink", sound::clink()),
            cure: game.sound("cure", sound::cure()),
            roar: game.sound("roar", sound::roar()),
            meteor: game.sound("meteor", sound::meteor()),
            winter: game.sound("winter", sound::winter()),
            star: game.sound("star", sound::star()),
            explosion: game.sound("explosion", sound::explosion()),
            foe_death: game.sound("foe_death", sound::foe_death()),
            build: game.sound("build", sound::build()),
            upgrade: game.sound("upgrade", sound::upgrade()),
            sale: game.sound("sale", sound::sale()),
            refusal: game.sound("refusal", sound::refusal()),
            leak: game.sound("leak", sound::leak()),
            cursor: game.sound("cursor", sound::cursor()),
            confirm: game.sound("confirm", sound::confirm()),
            wave_start: game.sound("wave_start", sound::wave_start()),
            pause: game.sound("pause", sound::pause()),
        }
    }
}
