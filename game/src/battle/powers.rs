//! The meteor and the winter, which come back as the fighting goes on.

use super::flares::{self, Burst};
use super::shop::Notice;
use super::{Battle, foes, panel};
use crate::armoury::{Effect, METEOR_DAMAGE, METEOR_RADIUS, Power};
use crate::bestiary::Foe;
use crate::maps::centre;
use cartwright_script::prelude::*;

/// In sixteenths of a pixel a frame.
const FALL_SPEED: u8 = 112;

pub struct Powers {
    pub meteor: Kind,
    /// For each power, the seconds until it is back.
    waits: [Var; 2],
}

impl Powers {
    pub fn declare(game: &mut GameBuilder) -> Powers {
        Powers {
            meteor: game.kind("meteor").declare(),
            waits: ["meteor_wait", "winter_wait"].map(|name| game.var::<u8>(name, 0)),
        }
    }

    pub fn wait(&self, power: Power) -> Var {
        self.waits[power as usize]
    }

    pub fn restore(&self) -> [Action; 2] {
        self.waits.map(|wait| wait.set(0))
    }
}

pub fn recharge(battle: &Battle) -> Action {
    let tick = |wait: Var| when(wait.ne(0), [wait.sub(1), battle.panel.mark(panel::GAUGES)]);
    forever(actions![wait_frames(60), battle.powers.waits.map(tick)])
}

/// Calls a power down on the running object, or says why not.
pub fn cast(battle: &Battle, power: Power) -> Action {
    let Battle {
        world,
        powers,
        shop,
        waves,
        panel,
        menus,
        flare,
        ..
    } = battle;
    let deed = match power {
        Power::Meteor => actions![
            play_sound(world.audio.meteor),
            spawn(powers.meteor, fall(battle))
        ],
        Power::Winter => actions![
            play_sound(world.audio.winter),
            flare.burst(Burst::Ice),
            foes::freeze_all(battle),
        ],
    };
    let wait = powers.wait(power);
    let use_it = actions![
        deed,
        wait.set(power.cooldown()),
        panel.mark(panel::GAUGES),
        menus.close()
    ];
    if_else(
        wait.ne(0),
        shop.refuse(battle, Notice::NotReady),
        if_else(
            waves.is_break(),
            shop.refuse(battle, Notice::NoFoes),
            use_it,
        ),
    )
}

fn fall(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        foe,
        flare,
        waves,
        ..
    } = battle;
    let ground = battle.scratch;
    let damage = waves.toughness() * (METEOR_DAMAGE / 16);
    let caught = foe.in_reach(METEOR_RADIUS, Foe::FIRST_FLIER as u8);
    let blast =
        |(x, y): (i8, i8)| sequence([X.add(x), Y.add(y), flare.burst(Burst::Fire), wait_frames(2)]);
    actions![
        ground.set(Y),
        Y.set(centre((0, 0)).1),
        show(world.art.flares, flares::METEOR),
        move_toward((X, ground), FALL_SPEED),
        for_each(
            caught,
            foe.hurt.call((candidate(), damage, Effect::Pierce as u8))
        ),
        play_sound(world.audio.explosion),
        hide(),
        [(0, 0), (-12, -4), (24, 0), (-12, 16)].map(blast),
        despawn(),
    ]
}
