//! An enemy's life: it marches, flinches and ails, all at once, until it leaks or dies.

use super::Battle;
use super::field::{self, MAZE};
use crate::armoury::{CHILL, POISON, POISON_DAMAGE, TICK_FRAMES};
use crate::bestiary::{BESTIARY, Foe, Stats};
use crate::maps::MAPS;
use cartwright_script::prelude::*;

pub const MAX_ENEMIES: u8 = 24;

// Each row of `enemies.png` and `bosses.png` has three walk cycles.
pub const LOOKS: u8 = 3;
pub const HIT_LOOK: u8 = 1;
const CHILLED_LOOK: u8 = 2;
/// The row of `enemies.png` for a boss, whose body is another object.
const INVISIBLE: u8 = 5;
pub const FLASH_FRAMES: u8 = 4;
/// The pixels that a flier saves over a finished maze. It counts them as travelled, so that towers
/// aiming at the first enemy see it as the threat it is.
const FLIERS_HEAD_START: u16 = 600;

/// One kind stands for every foe, so that they share one pool.
pub struct Enemy {
    pub kind: Kind,
    /// Its row in the bestiary.
    pub foe: Attr,
    pub health: Attr,
    speed: Attr,
    /// Pixels travelled.
    pub progress: Attr,
    /// Whatever hurts it sets this, and it does the rest itself, half as many frames later.
    pub struck: Attr,
    pub ailments: Attr,
    /// How many take up room in the pool, the dying included.
    pub living: State,
    pub stats: Columns,
    /// Brings its speed and look into line with its ailments.
    recover: Script,
}

/// The bestiary, as a table for each column.
pub struct Columns {
    pub health: Table,
    speed: Table,
    chilled_speed: Table,
    pub armour: Table,
    bounty: Table,
    pub boss: Table,
    look: Table,
}

impl Enemy {
    pub fn declare(game: &mut GameBuilder) -> Enemy {
        let kind = game.kind("enemy").max(MAX_ENEMIES).declare();
        let mut column =
            |name, entry: fn(&Stats) -> u16| game.table(name, BESTIARY.iter().map(entry));
        let stats = Columns {
            health: column("foe_health", |foe| foe.health),
            speed: column("foe_speed", |foe| foe.speed.into()),
            chilled_speed: column("foe_chilled_speed", |foe| (foe.speed / 2).into()),
            armour: column("foe_armour", |foe| foe.armour.into()),
            bounty: column("foe_bounty", |foe| foe.bounty.into()),
            boss: column("foe_is_boss", |foe| foe.boss.into()),
            look: column("foe_look", |foe| {
                (LOOKS * if foe.boss { INVISIBLE } else { foe.picture }).into()
            }),
        };
        Enemy {
            kind,
            foe: game.attr::<u8>(kind, "foe", 0),
            health: game.attr::<u16>(kind, "health", 0),
            speed: game.attr::<u8>(kind, "speed", 0),
            progress: game.attr::<u16>(kind, "progress", 0),
            struck: game.attr::<u8>(kind, "struck", 0),
            ailments: game.attr::<u8>(kind, "ailments", 0),
            living: game.state::<u8>("enemies", 0),
            stats,
            recover: game.script_for(kind, "recover"),
        }
    }
}

/// 1 while chilled, else 0.
fn chilled(ailments: impl Into<Value>) -> Value {
    ailments.into() & 1
}

/// The look of an enemy that is not flashing.
pub fn resting_look(ailments: impl Into<Value>) -> Value {
    chilled(ailments) * CHILLED_LOOK
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    let Battle { world, enemy, .. } = battle;
    let adopt = |speeds: Table, look: u8| {
        [
            enemy.speed.set(speeds.at(enemy.foe)),
            show(world.art.enemies, enemy.stats.look.at(enemy.foe) + look),
        ]
    };
    game.define_script(
        enemy.recover,
        if_else(
            chilled(enemy.ailments).eq(0),
            adopt(enemy.stats.speed, 0),
            adopt(enemy.stats.chilled_speed, CHILLED_LOOK),
        ),
    );
}

pub fn live(battle: &Battle) -> Vec<Action> {
    let Battle { world, enemy, .. } = battle;
    actions![
        enemy.recover.call(()),
        race([flinch_until_dead(battle), ail(enemy), march(battle)]),
        trigger_state_change(world.gold.add(enemy.stats.bounty.at(enemy.foe))),
        enemy.foe.set(Foe::Corpse as u8),
        play_sound(world.audio.enemy_death),
        animate(world.art.puff, 0..3, 4),
        leave(enemy),
    ]
}

fn leave(enemy: &Enemy) -> [Action; 2] {
    [trigger_state_change(enemy.living.sub(1)), despawn()]
}

fn flinch_until_dead(battle: &Battle) -> Action {
    let Battle { world, enemy, .. } = battle;
    let next_blow = sequence([
        wait_until(enemy.struck.ne(0)),
        wait_frames(enemy.struck / 2),
    ]);
    let flinch = [
        enemy.struck.set(0),
        show(world.art.enemies, enemy.stats.look.at(enemy.foe) + HIT_LOOK),
        wait_frames(FLASH_FRAMES),
        enemy.recover.call(()),
        next_blow.clone(),
    ];
    sequence([next_blow, repeat_while(enemy.health.ne(0), flinch)])
}

fn ail(enemy: &Enemy) -> Action {
    // The shift would otherwise push the last bit of the poison into the chill.
    const AGED: u8 = (POISON & POISON >> 1) | (CHILL & CHILL >> 1);
    forever([
        wait_until(enemy.ailments.ne(0)),
        wait_frames(TICK_FRAMES),
        when(
            enemy.ailments.gt(CHILL),
            [enemy.health.sub(POISON_DAMAGE), enemy.struck.set(1)],
        ),
        enemy.ailments.set(enemy.ailments >> 1 & AGED),
        when(enemy.ailments.eq(0), enemy.recover.call(())),
    ])
}

fn march(battle: &Battle) -> Action {
    let Battle {
        world,
        enemy,
        field,
        ..
    } = battle;
    let roads = field.roads.iter().zip(0..);
    let travel = roads.fold(switch(world.map), |maps, (&road, map)| {
        maps.case(map, follow(road, pace(enemy)))
    });
    let (entrance_x, entrance_y) = field.entrance(world);
    let leak = actions![
        trigger_state_change(world.lives.sub(1)),
        play_sound(world.audio.leak),
        when(enemy.stats.boss.at(enemy.foe).eq(0), leave(enemy)),
        X.set(entrance_x),
        Y.set(entrance_y),
        enemy.progress.set(0),
    ];
    // One that is killed on the threshold has not leaked.
    forever([
        travel.otherwise(cross_maze(battle)),
        when(enemy.health.ne(0), leak),
    ])
}

fn pace(enemy: &Enemy) -> Pace {
    counting(enemy.speed, enemy.progress)
}

/// Walkers take the flow field a cell at a time. Fliers go straight over the towers.
fn cross_maze(battle: &Battle) -> [Action; 2] {
    let Battle { enemy, field, .. } = battle;
    let keep = field::landmark(&MAPS[MAZE], 'K');
    let step = switch(field.grid.direction(field::cell_at((X, Y))))
        .case(Direction::Right, move_toward((X + 16, Y), pace(enemy)))
        .case(Direction::Left, move_toward((X - 16, Y), pace(enemy)))
        .case(Direction::Up, move_toward((X, Y - 16), pace(enemy)))
        .otherwise(move_toward((X, Y + 16), pace(enemy)));
    [
        // Only the gate is open on the keep's row.
        if_else(
            enemy.foe.ge(Foe::FIRST_WALKER as u8),
            repeat_while(Y.lt(keep.1), step),
            enemy.progress.set(FLIERS_HEAD_START),
        ),
        move_toward(keep, pace(enemy)),
    ]
}
