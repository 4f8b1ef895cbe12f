//! Embers that drift up from the fires of a picture.

use crate::art::Art;
use cartwright_script::prelude::*;

pub struct Embers {
    pub fire: Kind,
    /// What a fire does.
    pub burn: Script,
}

impl Embers {
    pub fn declare(game: &mut GameBuilder, art: &Art) -> Embers {
        let ember = game.kind("ember").max(8).declare();
        let drift = [
            parallel([
                move_by((random(32) - 12, -28), 60),
                animate(art.embers, 0..3, 20),
            ]),
            despawn(),
        ];
        let burn = forever([spawn(ember, drift), wait_frames(random(16) + 16)]);
        Embers {
            fire: game.kind("fire").max(2).declare(),
            burn: game.script_with("burn", burn),
        }
    }
}
