//! Towers pick a target, turn to it and fire. They are drawn on the background.

use super::enemies::Enemy;
use super::{Battle, shots};
use crate::armoury::{ARMOURY, Aim, BEAT, LEVELS, Tower, Weapon};
use crate::bestiary::Foe;
use cartwright_script::prelude::*;

/// The `weapon` of a tower that is not built.
pub const UNBUILT: u8 = ARMOURY.len() as u8;
pub const FACING_DOWN: u8 = 1;

pub struct Towers {
    pub kind: Kind,
    /// Its row in the armoury.
    pub weapon: Attr,
    pub aim: Attr,
    /// Right, down, left or up, from 0.
    pub facing: Attr,
    /// What the tower whose turn it is has picked.
    pub target: RefVar,
    /// The first row of the bestiary that it can hit.
    reach: Var,
    /// The facing that it needs.
    bearing: Var,
    pub stats: Columns,
}

/// The armoury, as a table for each column.
pub struct Columns {
    pub cost: Table,
    pub damage: Table,
    pub range: Table,
    reload: Table,
    pub inflicts: Table,
    reach: Table,
}

impl Towers {
    pub fn declare(game: &mut GameBuilder, enemy: &Enemy) -> Towers {
        let kind = game.kind("tower").max(BEAT).declare();
        let reach = |tower| {
            if tower == Tower::Cannon {
                Foe::FIRST_WALKER
            } else {
                Foe::FIRST_FLIER
            }
        };
        let mut column =
            |name, entry: fn(&Weapon) -> u8| game.table(name, ARMOURY.iter().map(entry));
        let stats = Columns {
            cost: column("weapon_cost", |weapon| weapon.cost),
            damage: column("weapon_damage", |weapon| weapon.damage),
            range: column("weapon_range", |weapon| weapon.range),
            reload: column("weapon_reload", |weapon| weapon.reload),
            inflicts: column("weapon_inflicts", |weapon| weapon.inflicts),
            reach: game.table(
                "weapon_reach",
                Tower::ALL
                    .into_iter()
                    .flat_map(|tower| [reach(tower) as u8; LEVELS as usize]),
            ),
        };
        Towers {
            kind,
            weapon: game.attr::<u8>(kind, "weapon", UNBUILT),
            aim: game.attr::<u8>(kind, "aim", Aim::First as u8),
            facing: game.attr::<u8>(kind, "facing", FACING_DOWN),
            target: game.ref_var("target", enemy.kind),
            reach: game.var::<u8>("reach", 0),
            bearing: game.var::<u8>("bearing", 0),
            stats,
        }
    }
}

/// Draws a tower on the cell under the running object.
pub fn picture(battle: &Battle, weapon: impl Into<Value>, facing: impl Into<Value>) -> Action {
    // The bounds keep the sum in a byte, which the console is quicker at.
    let frame = weapon.into().at_most(UNBUILT) * 4 + (facing.into() & 3);
    draw(battle.world.art.towers, frame, (X / 8, Y / 8))
}

/// Spawns every tower there can be, unbuilt, a frame apart.
///
/// The console can afford about one search a frame. Towers only ever wait whole beats, so each keeps
/// the frame of the beat in which it was born, and no two search together.
pub fn muster(battle: &Battle) -> Action {
    repeat(
        BEAT,
        [
            spawn(battle.tower.kind, stand_guard(battle)),
            wait_frames(1),
        ],
    )
}

fn stand_guard(battle: &Battle) -> Action {
    let Battle { tower, enemy, .. } = battle;
    let attack = actions![
        turn(battle),
        shots::fire(
            battle,
            wait_frames(tower.stats.reload.at(tower.weapon).at_least(BEAT)),
        ),
    ];
    forever(if_else(
        tower.weapon.ne(UNBUILT) & enemy.living.ne(0),
        actions![
            pick_target(battle),
            if_else(tower.target.exists(), attack, wait_frames(BEAT))
        ],
        wait_frames(BEAT),
    ))
}

fn pick_target(battle: &Battle) -> [Action; 2] {
    let Battle { tower, enemy, .. } = battle;
    let in_range = enemy
        .kind
        .within(tower.stats.range.at(tower.weapon))
        .filter(enemy.foe.ge(tower.reach));
    [
        tower.reach.set(tower.stats.reach.at(tower.weapon)),
        switch(tower.aim)
            .case(
                Aim::First as u8,
                tower.target.set(in_range.highest(enemy.progress)),
            )
            .case(
                Aim::Last as u8,
                tower.target.set(in_range.lowest(enemy.progress)),
            )
            .case(Aim::Closest as u8, tower.target.set(in_range.nearest()))
            .case(
                Aim::Strongest as u8,
                tower.target.set(in_range.highest(enemy.health)),
            )
            .otherwise(tower.target.set(in_range.lowest(enemy.health))),
    ]
}

fn turn(battle: &Battle) -> Action {
    let tower = &battle.tower;
    sequence([
        tower
            .bearing
            .set(((angle_to(tower.target) / 32 + 1) / 2) & 3),
        when(
            tower.bearing.ne(tower.facing),
            [
                tower.facing.set(tower.bearing),
                picture(battle, tower.weapon, tower.facing),
            ],
        ),
    ])
}
