//! The attract mode: a real battle on the first map, with a list of purchases in place of the player.

use super::{Battle, shop};
use crate::armoury::Family::{self, *};
use crate::armoury::Rank;
use crate::maps::{Cell, centre};
use cartwright_script::prelude::*;

/// A cell, and what to buy there as soon as there is gold.
const PLAN: [(Cell, Family, Rank); 8] = [
    ((4, 6), Ballista, Rank::First),
    ((3, 7), Cannon, Rank::First),
    ((4, 4), Frost, Rank::First),
    ((6, 3), Beam, Rank::First),
    ((4, 6), Ballista, Rank::Second),
    ((3, 5), Banner, Rank::First),
    ((4, 6), Ballista, Rank::Left),
    ((3, 7), Cannon, Rank::Second),
];

/// The title returns when this wave sets out.
const LAST_WAVE: u8 = 6;

pub struct Demo {
    x: Table,
    y: Table,
    weapon: Table,
}

impl Demo {
    pub fn declare(game: &mut GameBuilder) -> Demo {
        Demo {
            x: game.table("demo_x", PLAN.map(|(cell, ..)| centre(cell).0)),
            y: game.table("demo_y", PLAN.map(|(cell, ..)| centre(cell).1)),
            weapon: game.table(
                "demo_weapon",
                PLAN.map(|(_, family, rank)| family.weapon(rank)),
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
    // No menu opens in a demonstration, so the item pointed at can count the purchases.
    let step = battle.menus.item;
    let weapon = demo.weapon.at(step);
    let purchase = [
        repeat_while(world.gold.lt(tower.stats.cost.at(&weapon)), wait_frames(30)),
        move_toward((demo.x.at(step), demo.y.at(step)), 32),
        wait_frames(15),
        shop::select_tower(battle),
        shop.buy.call(&weapon),
        shop.draw_cell.call(()),
        shop.selected.set(nobody()),
        wait_frames(15),
        step.add(1),
    ];
    let play = [
        repeat_while(step.lt(PLAN.len()), purchase),
        wait_until(world.wave.ge(LAST_WAVE)),
    ];
    actions![
        show(world.art.cursor, 0),
        step.set(0),
        race([wait_until(pressed(Buttons::ANY)), sequence(play)]),
        enter_scene(world.scenes.title),
    ]
}
