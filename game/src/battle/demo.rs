//! The attract mode: a real battle on the first map, with a list of purchases in place of the player.

use super::field;
use super::{Battle, shop};
use crate::armoury::Tower::{self, *};
use cartwright_script::prelude::*;

/// A cell, and the tower and level to buy there as soon as there is gold.
const PLAN: [((u8, u8), Tower, u8); 7] = [
    ((4, 7), Ballista, 0),
    ((3, 8), Cannon, 0),
    ((4, 5), Frost, 0),
    ((6, 3), Beam, 0),
    ((4, 7), Ballista, 1),
    ((3, 5), Ballista, 0),
    ((3, 8), Cannon, 1),
];

/// The title returns when this wave sets out.
const LAST_WAVE: u8 = 6;

pub struct Demo {
    step: Var,
    x: Table,
    y: Table,
    weapon: Table,
}

impl Demo {
    pub fn declare(game: &mut GameBuilder) -> Demo {
        Demo {
            step: game.var::<u8>("demo_step", 0),
            x: game.table("demo_x", PLAN.map(|(cell, ..)| field::centre(cell).0)),
            y: game.table("demo_y", PLAN.map(|(cell, ..)| field::centre(cell).1)),
            weapon: game.table(
                "demo_weapon",
                PLAN.map(|(_, tower, level)| tower.weapon(level)),
            ),
        }
    }
}

pub fn run(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        demo,
        shop,
        tower,
        ..
    } = battle;
    let purchase = [
        shop.offer.set(demo.weapon.at(demo.step)),
        repeat_while(
            world.gold.lt(tower.stats.cost.at(shop.offer)),
            wait_frames(30),
        ),
        move_toward((demo.x.at(demo.step), demo.y.at(demo.step)), 32),
        wait_frames(15),
        if_else(
            shop.offers_no_upgrade(),
            shop.build.call(()),
            [shop::select_tower(battle), shop.upgrade.call(())],
        ),
        wait_frames(15),
        demo.step.add(1),
    ];
    actions![
        show(world.art.cursor, 0),
        demo.step.set(0),
        shop.refusal.set(shop::refusal::NONE),
        race([
            wait_until(pressed(Buttons::ANY)),
            sequence([
                repeat_while(demo.step.lt(PLAN.len()), purchase),
                wait_until(world.wave.ge(LAST_WAVE))
            ]),
        ]),
        enter_scene(world.scenes.title),
    ]
}
