//! A boss is an unseen foe like any other, and a large body that follows it and works its ability.
//!
//! Each map's scene has a body of its own, so only that boss's art is loaded.

use super::flares::Burst;
use super::foes::{self, STRUCK};
use super::{Battle, panel};
use crate::art::centred;
use crate::bestiary::Foe;
use crate::campaign::STAGES;
use crate::maps::centre;
use cartwright_script::prelude::*;
use std::collections::BTreeMap;

// The first frame of each walk of a `boss-*.png`. An animated sheet takes RAM for its clock, and there
// are seven, so the body picks its own step.
const WALKING: u8 = 0;
const HIT: u8 = 2;
const CASTING: u8 = 4;
const STEP_FRAMES: u8 = 16;

/// The frame of `spoils.png` for a boss's gold.
const PRIZE: u8 = 10;

/// Frames from the end of one use of an ability to the next, and that a use lasts.
const REST_FRAMES: u8 = 200;
const CAST_FRAMES: u8 = 80;
/// The health bar's half tiles.
pub const NOTCHES: u8 = 40;
const STOMP_RADIUS: u8 = 40;
const LICH_SHIELD: u8 = 6;
const SWOOP_SPEED: u8 = 20;

/// The value of [`Boss::spell`] while no ability is at work.
const NO_SPELL: u8 = u8::MAX;

pub struct Boss {
    pub body: Kind,
    /// The foe that the body belongs to.
    pub walker: RefVar,
    /// The boss whose ability is at work.
    spell: Var,
    /// What is left of its health bar.
    pub notches: Var,
    sheets: BTreeMap<Foe, Sheet>,
}

impl Boss {
    pub fn declare(game: &mut GameBuilder, foe: Kind) -> Boss {
        let mut sheets = BTreeMap::new();
        for boss in STAGES.iter().map(|stage| stage.boss()) {
            sheets.entry(boss).or_insert_with(|| {
                let name = format!("boss-{}", boss.stats().name.to_lowercase());
                centred(game, &name, 24, 32).origin(12, 25).declare()
            });
        }
        Boss {
            body: game.kind("boss").declare(),
            walker: game.ref_var("boss", foe),
            spell: game.var::<u8>("spell", NO_SPELL),
            notches: game.var::<u8>("notches", 0),
            sheets,
        }
    }
}

/// Holds if the ogre's stomp keeps the running tower from firing.
pub fn stuns(battle: &Battle) -> Cond {
    battle.boss.spell.eq(Foe::Ogre as u8) & battle.boss.walker.is_within(STOMP_RADIUS)
}

/// A tower's range, which Umbra's darkness halves.
pub fn dims(battle: &Battle, range: Value) -> Value {
    choose(battle.boss.spell.eq(Foe::Umbra as u8), &range / 2, range)
}

pub fn run(battle: &Battle, species: Foe) -> [Action; 2] {
    let Battle {
        world,
        foe,
        boss,
        flare,
        panel,
        ..
    } = battle;
    let health = foe.health.of(boss.walker);
    let is_casting = match species {
        Foe::Lich => foe.shield.of(boss.walker).ne(0),
        _ => boss.spell.ne(NO_SPELL),
    };
    let look = choose(
        is_casting,
        CASTING,
        choose(foe.news.of(boss.walker).eq(STRUCK), HIT, WALKING),
    );
    let notches = battle.scratch;
    let measure = [
        notches.set(&health * (NOTCHES - 1) / foes::full_health(battle, species as u8) + 1),
        when(
            notches.ne(boss.notches),
            [boss.notches.set(notches), panel.mark(panel::CLOCK)],
        ),
    ];
    let shadow = [
        X.set(boss.walker.x()),
        // Any higher, its head would cover the gold and the lives.
        Y.set(boss.walker.y().at_least(centre((0, 1)).1)),
        show(
            boss.sheets[&species],
            look + frame_number() / STEP_FRAMES % 2,
        ),
        when((frame_number() & 7).eq(0), measure),
        wait_frames(1),
    ];
    let cast = actions![
        wait_frames(REST_FRAMES),
        boss.spell.set(species as u8),
        play_sound(world.audio.roar),
        ability(battle, species),
        boss.spell.set(NO_SPELL),
    ];
    let jolt = |by: i8| sequence([X.add(by), flare.burst(Burst::Fire), wait_frames(7)]);
    let appearance = actions![
        wait_until(boss.walker.exists()),
        play_music(world.audio.boss),
        boss.notches.set(NOTCHES),
        panel.mark(panel::HEAD),
        race([repeat_while(health.ne(0), shadow), forever(cast)]),
        boss.spell.set(NO_SPELL),
        boss.walker.set(nobody()),
        panel.mark(panel::HEAD),
        show(boss.sheets[&species], HIT),
        repeat(3, [play_sound(world.audio.explosion), jolt(-4), jolt(4)]),
        show(world.art.spoils, PRIZE),
        repeat(10, [Y.sub(1), wait_frames(4)]),
        hide(),
    ];
    [boss.spell.set(NO_SPELL), forever(appearance)]
}

fn ability(battle: &Battle, species: Foe) -> Vec<Action> {
    let Battle {
        world,
        foe,
        boss,
        flare,
        ..
    } = battle;
    let [health, speed, leg, progress] =
        [foe.health, foe.speed, foe.leg, foe.progress].map(|attr| attr.of(boss.walker));
    let four_times = |deed: Action| repeat(4, [deed, wait_frames(CAST_FRAMES / 4)]);
    // The walker sets its own speed while it is chilled, so this keeps setting it.
    let go_at = |pace: u8| {
        actions![
            repeat(CAST_FRAMES, [speed.set(pace), wait_frames(1)]),
            speed.set(species.stats().speed),
        ]
    };
    let full = foes::full_health(battle, species as u8);
    match species {
        Foe::Ogre => actions![flare.burst(Burst::Magic), go_at(0)],
        Foe::Drake => go_at(SWOOP_SPEED),
        Foe::Glob => actions![four_times(foe.summon.call((
            Foe::Slime as u8,
            leg,
            progress
        )))],
        Foe::Scarab => actions![
            foe.species.of(boss.walker).set(Foe::Burrowed as u8),
            go_at(Foe::Burrowed.stats().speed),
            foe.species.of(boss.walker).set(species as u8),
        ],
        Foe::Troll => actions![four_times(sequence([
            health.set(min(&health + &full / 32, full)),
            flare.cure((X, Y - 12), &world.art),
        ]))],
        Foe::Lich => actions![
            foe.shield.of(boss.walker).set(LICH_SHIELD),
            flare.burst(Burst::Ice)
        ],
        Foe::Umbra => actions![repeat(2, four_times(flare.burst(Burst::Magic)))],
        _ => unreachable!("{species:?} is no boss"),
    }
}
