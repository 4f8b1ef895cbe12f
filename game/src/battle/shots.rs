//! What towers fire. Every blow is a shot, even one that has no way to go.

use super::Battle;
use super::flares::Burst;
use crate::armoury::{ARMOURY, Delivery, Effect};
use cartwright_script::prelude::*;

// Frames of `shots.png`, which starts with a bolt in each of eight directions.
const SHELL: u8 = 8;
const ICICLE: u8 = 9;
const CLINK: u8 = 10;

// In sixteenths of a pixel a frame.
const BOLT_SPEED: u8 = 56;
const SHELL_SPEED: u8 = 40;

pub struct Shots {
    pub kind: Kind,
    target: RefAttr,
    weapon: Attr,
    /// The shot just fired, or nobody if the pool was full.
    pub fired: RefVar,
    /// By weapon, the first frame of its burst.
    bursts: Table,
}

impl Shots {
    pub fn declare(game: &mut GameBuilder, foe: Kind) -> Shots {
        let kind = game.kind("shot").max(12).declare();
        let bursts = ARMOURY.iter().map(|weapon| match weapon.effect {
            Effect::Chill => Burst::Ice.first_frame(),
            Effect::Pierce => Burst::Magic.first_frame(),
            _ => Burst::Fire.first_frame(),
        });
        Shots {
            kind,
            target: game.ref_attr(kind, "target", foe),
            weapon: game.attr::<u8>(kind, "weapon", 0),
            fired: game.ref_var("fired", kind),
            bursts: game.table("weapon_burst", bursts),
        }
    }
}

/// Fires the running tower's weapon at its target.
pub fn fire(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        tower,
        shot,
        flare,
        ..
    } = battle;
    let audio = &world.audio;
    let launch = shot
        .kind
        .spawn()
        .with_ref(shot.target, tower.target)
        .with(shot.weapon, tower.weapon)
        .remember_in(shot.fired);
    let ray = actions![
        play_sound(audio.beam_shot),
        flare.beam(tower.target, battle.scratch, &world.art),
        shot.fired.x().set(tower.target.x()),
        shot.fired.y().set(tower.target.y()),
    ];
    let report = switch(tower.stats.delivery.at(tower.weapon))
        .case(Delivery::Bolt as u8, play_sound(audio.arrow_shot))
        .cases(
            [Delivery::Shell as u8, Delivery::Flak as u8],
            play_sound(audio.cannon_shot),
        )
        .case(Delivery::Ray as u8, ray)
        .otherwise(play_sound(audio.frost_shot));
    [
        launch.run(actions![fly(battle), land(battle), despawn()]),
        when(shot.fired.exists(), report),
    ]
}

fn fly(battle: &Battle) -> Action {
    let Battle {
        world, tower, shot, ..
    } = battle;
    let flight = |frame: Value, speed| [show(world.art.shots, frame), home_on(shot.target, speed)];
    let eighth = ((angle_to(shot.target) / 16 + 1) / 2) & 7;
    switch(tower.stats.delivery.at(shot.weapon))
        .case(Delivery::Bolt as u8, flight(eighth, BOLT_SPEED))
        .case(Delivery::Icicle as u8, flight(ICICLE.into(), BOLT_SPEED))
        .cases(
            [Delivery::Shell as u8, Delivery::Flak as u8],
            flight(SHELL.into(), SHELL_SPEED),
        )
        .end()
}

fn land(battle: &Battle) -> [Action; 3] {
    let Battle {
        world,
        foe,
        tower,
        shot,
        flare,
        ..
    } = battle;
    let (stats, weapon) = (&tower.stats, battle.scratch);
    let hurt = |victim: Ref| {
        foe.hurt
            .call((victim, stats.power.at(weapon), stats.effect.at(weapon)))
    };
    let caught = foe.in_reach(stats.splash.at(weapon), stats.reach.at(weapon));
    let burst = [
        for_each(caught, hurt(candidate())),
        flare.burst.call(shot.bursts.at(weapon)),
        when(
            stats.effect.at(weapon).eq(Effect::Plain as u8),
            play_sound(world.audio.explosion),
        ),
    ];
    let strike = [hurt(shot.target.into()), play_sound(world.audio.hit)];
    let glance_off = [
        play_sound(world.audio.clink),
        show(world.art.shots, CLINK),
        wait_frames(5),
    ];
    [
        sequence([weapon.set(shot.weapon), foe.clinked.set(0)]),
        if_else(stats.splash.at(weapon).eq(0), strike, burst),
        when(foe.clinked.ne(0), glance_off),
    ]
}
