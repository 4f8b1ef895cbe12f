//! Blasts, beams and cures. They are only for show, so it does not matter if one is dropped.

use super::Battle;
use crate::art::Art;
use cartwright_script::prelude::*;

// Frames of `flares.png`, which starts with a length of beam at each of eight slopes.
const FIRST_BURST: u8 = 8;
pub const BURST_FRAMES: u8 = 3;
pub const METEOR: u8 = 17;
const CURE: u8 = 18;

/// The colours that a burst comes in.
#[derive(Clone, Copy)]
pub enum Burst {
    Fire,
    Ice,
    Magic,
}

impl Burst {
    pub const fn first_frame(self) -> u8 {
        FIRST_BURST + self as u8 * BURST_FRAMES
    }
}

pub struct Flares {
    pub kind: Kind,
    frame: Attr,
    /// Shows a burst where the caller stands: takes its first frame.
    pub burst: Script,
}

impl Flares {
    pub fn declare(game: &mut GameBuilder) -> Flares {
        let kind = game.kind("flare").max(6).declare();
        Flares {
            kind,
            frame: game.attr::<u8>(kind, "frame", 0),
            burst: game.script("burst"),
        }
    }

    pub fn burst(&self, colour: Burst) -> Action {
        self.burst.call(colour.first_frame())
    }

    pub fn cure(&self, at: (impl Into<Value>, impl Into<Value>), art: &Art) -> Action {
        let glow = [show(art.flares, CURE), wait_frames(12), despawn()];
        self.kind.spawn().at(at).run(glow)
    }

    /// Joins the running object to another, with three lengths of beam end to end.
    pub fn beam(&self, target: RefVar, slope: Var, art: &Art) -> Vec<Action> {
        let length = |quarters: u8| {
            let part_way = |from: Attr, to: Place| match quarters {
                1 => from + ((to - from) >> 2),
                2 => (from + to) >> 1,
                _ => &to + ((from - &to) >> 2),
            };
            let flare = self
                .kind
                .spawn()
                .at((part_way(X, target.x()), part_way(Y, target.y())));
            let shine = [show(art.flares, self.frame), wait_frames(8), despawn()];
            flare.with(self.frame, slope).run(shine)
        };
        actions![
            slope.set((angle_to(target) / 16) & 7),
            [1, 2, 3].map(length)
        ]
    }
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    let Battle { world, flare, .. } = battle;
    let first = game.arg::<u8>(flare.burst, "first_frame");
    let stage = |step| sequence([show(world.art.flares, flare.frame + step), wait_frames(4)]);
    let bloom = actions![(0..BURST_FRAMES).map(stage), despawn()];
    game.define_script(
        flare.burst,
        flare.kind.spawn().with(flare.frame, first).run(bloom),
    );
}
