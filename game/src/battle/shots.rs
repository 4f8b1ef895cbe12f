//! What towers fire, and the harm it does.

use super::Battle;
use super::enemies::Enemy;
use crate::armoury::{ARMOURY, BEAT, LEVELS, POISON, SPLASH, SPLASH_VICTIMS, Tower};
use crate::bestiary::Foe;
use cartwright_script::prelude::*;

// Frames of `shots.png`. Bolts have one for each of eight directions.
const BOLT: u8 = 0;
const POISONED_BOLT: u8 = 8;
const SHELL: u8 = 16;
const ICICLE: u8 = 17;
const SPARK: u8 = 18;

// In sixteenths of a pixel a frame.
const BOLT_SPEED: u8 = 48;
const SHELL_SPEED: u8 = 36;

pub struct Shot {
    pub kind: Kind,
    target: RefAttr,
    weapon: Attr,
    /// The shot just fired, or nobody if the pool was full.
    fired: RefVar,
    /// Only for show, so it does not matter if one is dropped.
    pub blast: Kind,
    /// Likewise. Three in a line make a beam.
    pub spark: Kind,
    midpoint: (Var, Var),
    /// The damage of the shell that is bursting, and how many more it can hurt.
    force: Var,
    quota: Var,
    /// What the shot that is landing has hit. A variable is quicker to follow than an attribute.
    victim: RefVar,
    /// The last frames in which a tower attacked and a shot landed.
    attacked: Var,
    landed: Var,
    bolt_looks: Table,
}

impl Shot {
    pub fn declare(game: &mut GameBuilder, enemy: &Enemy) -> Shot {
        let kind = game.kind("shot").max(12).declare();
        let ballistas = &ARMOURY[..LEVELS.into()];
        let bolt_looks = ballistas.iter().map(|weapon| {
            if weapon.inflicts == POISON {
                POISONED_BOLT
            } else {
                BOLT
            }
        });
        Shot {
            kind,
            target: game.ref_attr(kind, "target", enemy.kind),
            weapon: game.attr::<u8>(kind, "weapon", 0),
            fired: game.ref_var("fired", kind),
            blast: game.kind("blast").max(3).declare(),
            spark: game.kind("spark").max(6).declare(),
            midpoint: (
                game.var::<u8>("midpoint_x", 0),
                game.var::<u8>("midpoint_y", 0),
            ),
            force: game.var::<u8>("force", 0),
            quota: game.var::<u8>("quota", 0),
            victim: game.ref_var("victim", enemy.kind),
            attacked: game.var::<u8>("attacked", 0),
            landed: game.var::<u8>("landed", 0),
            bolt_looks: game.table("bolt_look", bolt_looks),
        }
    }
}

/// The rows of the armoury that are a tower's.
fn levels(tower: Tower) -> impl Iterator<Item = u8> {
    (0..LEVELS).map(move |level| tower.weapon(level))
}

/// Fires the running tower's weapon at its target, then reloads.
pub fn fire(battle: &Battle, reload: Action) -> [Action; 2] {
    let Battle {
        world, tower, shot, ..
    } = battle;
    let flight = switch(shot.weapon)
        .cases(levels(Tower::Cannon), shell(battle))
        .otherwise(bolt(battle));
    let launch = shot
        .kind
        .spawn()
        .with_ref(shot.target, tower.target)
        .with(shot.weapon, tower.weapon)
        .remember_in(shot.fired);
    let report = switch(tower.weapon)
        .cases(levels(Tower::Ballista), play_sound(world.audio.arrow_shot))
        .cases(levels(Tower::Frost), play_sound(world.audio.frost_shot))
        .otherwise(play_sound(world.audio.cannon_shot));
    let attack = switch(tower.weapon)
        .cases(levels(Tower::Beam), actions![beam(battle), &reload])
        .otherwise([
            launch.run(flight),
            // With every shot in the air, it tries again on its next beat.
            if_else(shot.fired.exists(), [report, reload], wait_frames(BEAT)),
        ]);
    [shot.attacked.set(this_frame()), attack]
}

fn this_frame() -> Value {
    frame_number() & 255
}

/// Flies to the target and, unless that is dying or gone, does `harm`.
///
/// The console has time for one landing a frame, so a shot rides its target while `busy` holds.
fn fly(battle: &Battle, speed: u8, busy: Cond, harm: impl Actions) -> Vec<Action> {
    let Battle { enemy, shot, .. } = battle;
    // An empty reference reads as 0, a corpse.
    let target_lives = enemy.foe.of(shot.target).ne(Foe::Corpse as u8);
    actions![
        home_on(shot.target, speed),
        repeat_while(busy, home_on(shot.target, speed)),
        when(target_lives, actions![shot.landed.set(this_frame()), harm]),
        despawn(),
    ]
}

/// An arrow or an icicle.
fn bolt(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        enemy,
        tower,
        shot,
        ..
    } = battle;
    let damage =
        tower.stats.damage.at(shot.weapon) >> enemy.stats.armour.at(enemy.foe.of(shot.victim));
    let ailments = enemy.ailments.of(shot.victim);
    let hit = [
        shot.victim.set(shot.target),
        enemy.health.of(shot.victim).sub(damage),
        enemy.struck.of(shot.victim).set(1),
        ailments.set(&ailments | tower.stats.inflicts.at(shot.weapon)),
        play_sound(world.audio.hit),
    ];
    let eighth = ((angle_to(shot.target) / 16 + 1) / 2) & 7;
    actions![
        switch(shot.weapon)
            .cases(levels(Tower::Frost), show(world.art.shots, ICICLE))
            .otherwise(show(
                world.art.shots,
                shot.bolt_looks.at(shot.weapon) + eighth
            )),
        fly(battle, BOLT_SPEED, shot.landed.eq(this_frame()), hit),
    ]
}

fn shell(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        enemy,
        tower,
        shot,
        ..
    } = battle;
    let burst = [
        shot.quota.set(SPLASH_VICTIMS),
        shot.force.set(tower.stats.damage.at(shot.weapon)),
        for_each(
            enemy
                .kind
                .within(SPLASH)
                .filter(shot.quota.ne(0) & enemy.foe.ge(Foe::FIRST_WALKER as u8)),
            [
                enemy
                    .health
                    .sub(shot.force >> enemy.stats.armour.at(enemy.foe)),
                // The flinch ripples through a crowd, since the console cannot afford it all at once.
                enemy.struck.set(shot.quota),
                shot.quota.sub(1),
            ],
        ),
        play_sound(world.audio.explosion),
        spawn(shot.blast, [animate(world.art.blast, 0..3, 4), despawn()]),
    ];
    // A burst is too much work to share a frame with a tower's attack, too.
    let busy = shot.landed.eq(this_frame()) | shot.attacked.eq(this_frame());
    actions![
        show(world.art.shots, SHELL),
        fly(battle, SHELL_SPEED, busy, burst),
    ]
}

/// A beam hurts at once, and ignores armour.
fn beam(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        enemy,
        tower,
        shot,
        ..
    } = battle;
    let (target, (middle_x, middle_y)) = (tower.target, shot.midpoint);
    let spark = |x: Value, y: Value| {
        shot.spark
            .spawn()
            .at((x, y))
            .run([show(world.art.shots, SPARK), wait_frames(8), despawn()])
    };
    actions![
        enemy
            .health
            .of(target)
            .sub(tower.stats.damage.at(tower.weapon)),
        enemy.struck.of(target).set(1),
        play_sound(world.audio.beam_shot),
        middle_x.set(halfway(X, target.x())),
        middle_y.set(halfway(Y, target.y())),
        spark(halfway(X, middle_x), halfway(Y, middle_y)),
        spark(middle_x.into(), middle_y.into()),
        spark(halfway(middle_x, target.x()), halfway(middle_y, target.y())),
    ]
}

/// Halving first keeps the sum in a byte, which the console is quicker at.
fn halfway(from: impl Into<Value>, to: impl Into<Value>) -> Value {
    from.into() / 2 + to.into() / 2
}
