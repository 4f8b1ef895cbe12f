//! Towers pick a target and fire, or rally their neighbours. They are drawn on the background.

use super::{Battle, boss, shots};
use crate::armoury::{ARMOURY, Aim, Delivery, MAX_TOWERS, Weapon};
use crate::bestiary::Foe;
use cartwright_script::prelude::*;

/// The `weapon` of a tower that is not built. All sixteen wait off the field until they are bought.
pub const UNBUILT: u8 = ARMOURY.len() as u8;
/// Frames until a tower with nothing to shoot at looks again.
const GLANCE: u8 = 11;

pub struct Towers {
    pub kind: Kind,
    /// Its row in the armoury.
    pub weapon: Attr,
    pub aim: Attr,
    /// The sixteenths that a banner takes off its reloading.
    pub zeal: Attr,
    /// What the latest search has picked.
    pub target: RefVar,
    pub stats: Columns,
}

/// The armoury, as a table for each column.
pub struct Columns {
    pub cost: Table,
    pub power: Table,
    pub range: Table,
    reload: Table,
    pub splash: Table,
    pub delivery: Table,
    pub effect: Table,
    /// The first row of the bestiary that it can hit.
    pub reach: Table,
}

impl Towers {
    pub fn declare(game: &mut GameBuilder, foe: Kind) -> Towers {
        let kind = game.kind("tower").max(MAX_TOWERS).declare();
        let mut column =
            |name, entry: fn(&Weapon) -> u8| game.table(name, ARMOURY.iter().map(entry));
        let stats = Columns {
            cost: column("weapon_cost", |weapon| weapon.cost),
            power: column("weapon_power", |weapon| weapon.power),
            range: column("weapon_range", |weapon| weapon.range),
            reload: column("weapon_reload", |weapon| weapon.reload),
            splash: column("weapon_splash", |weapon| weapon.splash),
            delivery: column("weapon_delivery", |weapon| weapon.delivery as u8),
            effect: column("weapon_effect", |weapon| weapon.effect as u8),
            reach: column("weapon_reach", |weapon| match weapon.delivery {
                Delivery::Shell => Foe::FIRST_WALKER as u8,
                _ => Foe::FIRST_FLIER as u8,
            }),
        };
        Towers {
            kind,
            weapon: game.attr::<u8>(kind, "weapon", UNBUILT),
            aim: game.attr::<u8>(kind, "aim", Aim::First as u8),
            zeal: game.attr::<u8>(kind, "zeal", 0),
            target: game.ref_var("target", foe),
            stats,
        }
    }

    pub fn is_built(&self) -> Cond {
        self.weapon.ne(UNBUILT)
    }
}

pub fn run(battle: &Battle) -> Action {
    let Battle { tower, shot, .. } = battle;
    let reload = tower.stats.reload.at(tower.weapon);
    let (zeal, rest) = (battle.scratch, battle.scratch);
    let rally = [
        zeal.set(tower.stats.power.at(tower.weapon)),
        for_each(
            tower.kind.within(tower.stats.range.at(tower.weapon)),
            tower.zeal.set(max(tower.zeal, zeal)),
        ),
        rest.set(&reload),
    ];
    let hastened = &reload - &reload * tower.zeal / 16;
    let fight = actions![
        pick_target(battle),
        shot.fired.set(nobody()),
        when(
            tower.target.exists() & !boss::stuns(battle),
            shots::fire(battle)
        ),
        // With every shot in the air, it tries again soon.
        rest.set(choose(shot.fired.exists(), hastened, GLANCE)),
    ];
    let rallies = tower
        .stats
        .delivery
        .at(tower.weapon)
        .eq(Delivery::Rally as u8);
    forever([
        wait_until(tower.is_built()),
        if_else(rallies, rally, fight),
        wait_frames(rest.at_least(1)),
    ])
}

fn pick_target(battle: &Battle) -> [Action; 2] {
    let Battle { tower, foe, .. } = battle;
    let reach = battle.scratch;
    let range = boss::dims(battle, tower.stats.range.at(tower.weapon));
    let in_range = foe.in_reach(range, reach);
    let pick = |best: Ref| tower.target.set(best);
    [
        reach.set(tower.stats.reach.at(tower.weapon)),
        switch(tower.aim)
            .case(Aim::First as u8, pick(in_range.highest(foe.progress)))
            .case(Aim::Last as u8, pick(in_range.lowest(foe.progress)))
            .case(Aim::Closest as u8, pick(in_range.nearest()))
            .case(Aim::Strongest as u8, pick(in_range.highest(foe.health)))
            .otherwise(pick(in_range.lowest(foe.health))),
    ]
}
