//! Building, upgrading and selling, on the cell under the running object.

use super::field::{GROUND, ROAD, TOWER, UNPROVEN};
use super::towers::UNBUILT;
use super::{Battle, foes, maze, panel};
use crate::armoury::{self, Aim};
use cartwright_script::prelude::*;

/// Why the last order failed. The panel shows it until the next press.
#[derive(Clone, Copy)]
pub enum Notice {
    None,
    TooDear,
    NoTowerLeft,
    FoeInTheWay,
    BlocksTheWay,
    NotReady,
    NoFoes,
}

pub struct Shop {
    /// The tower under the cursor.
    pub selected: RefVar,
    /// The tower that `demolish` takes away.
    pub doomed: RefVar,
    pub notice: Var,
    pub spent: Table,
    pub refund: Table,
    /// Builds a weapon, or upgrades the selected tower to it, or says why not.
    pub buy: Script,
    pub demolish: Script,
    /// Draws what a menu offers for the cell, or else what stands on it.
    pub draw_cell: Script,
}

impl Shop {
    pub fn declare(game: &mut GameBuilder, tower: Kind) -> Shop {
        Shop {
            selected: game.ref_var("selected", tower),
            doomed: game.ref_var("doomed", tower),
            notice: game.var::<u8>("notice", Notice::None as u8),
            spent: game.table("weapon_spent", (0..UNBUILT).map(armoury::spent)),
            refund: game.table("weapon_refund", (0..UNBUILT).map(armoury::refund)),
            buy: game.script("buy"),
            demolish: game.script("demolish"),
            draw_cell: game.script("draw_cell"),
        }
    }

    pub fn refuse(&self, battle: &Battle, reason: Notice) -> Action {
        sequence([
            self.notice.set(reason as u8),
            play_sound(battle.world.audio.refusal),
            battle.panel.mark(panel::DETAILS),
        ])
    }
}

pub fn select_tower(battle: &Battle) -> Action {
    battle
        .shop
        .selected
        .set(battle.tower.kind.within(0).oldest())
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    let Battle {
        world,
        shop,
        tower,
        field,
        menus,
        panel,
        ..
    } = battle;
    define_buy(game, battle);

    let draw_tower = |weapon: Value| draw(world.art.towers, weapon, (X / 8, Y / 8));
    let what_stands = if_else(
        shop.selected.exists(),
        draw_tower(tower.weapon.of(shop.selected).into()),
        when(field.here().lt(ROAD), field.draw_ground(world)),
    );
    game.define_script(
        shop.draw_cell,
        [
            if_else(menus.has_offer(), draw_tower(menus.offer()), what_stands),
            panel.borrow_pen(),
        ],
    );

    game.define_script(
        shop.demolish,
        [
            tower.weapon.of(shop.doomed).set(UNBUILT),
            // Off the field, where neither the cursor nor a banner finds it.
            shop.doomed.y().set(0),
            when(shop.selected.is(shop.doomed), shop.selected.set(nobody())),
            // The banners that are left soon rally their neighbours again.
            for_each(tower.kind, tower.zeal.set(0)),
            field.here().set(GROUND),
            field.draw_ground(world),
        ],
    );
}

fn define_buy(game: &mut GameBuilder, battle: &Battle) {
    let Battle {
        world,
        shop,
        tower,
        foe,
        field,
        menus,
        maze,
        ..
    } = battle;
    let weapon = game.arg::<u8>(shop.buy, "weapon");
    let cost = tower.stats.cost.at(weapon);
    let pay = |sound| {
        [
            trigger_state_change(world.gold.sub(&cost)),
            tower.weapon.of(shop.selected).set(weapon),
            play_sound(sound),
            menus.close(),
        ]
    };
    let raise = actions![
        shop.selected.x().set(X),
        shop.selected.y().set(Y),
        tower.aim.of(shop.selected).set(Aim::First as u8),
        tower.zeal.of(shop.selected).set(0),
        field
            .here()
            .set(choose(maze.is_here(world), UNPROVEN, TOWER)),
        maze.resurvey(world),
        pay(world.audio.build),
    ];
    let build = [
        shop.selected
            .set(tower.kind.filter(!tower.is_built()).oldest()),
        if_else(
            shop.selected.exists(),
            raise,
            shop.refuse(battle, Notice::NoTowerLeft),
        ),
    ];
    let underfoot = foe
        .kind
        .within(maze::UNDERFOOT)
        .filter(!foes::flies(foe.species));
    let build = if_else(
        maze.is_here(world) & underfoot.count().ne(0),
        shop.refuse(battle, Notice::FoeInTheWay),
        build,
    );
    game.define_script(
        shop.buy,
        if_else(
            world.gold.lt(&cost),
            shop.refuse(battle, Notice::TooDear),
            if_else(shop.selected.exists(), pay(world.audio.upgrade), build),
        ),
    );
}

pub fn sell(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        shop,
        tower,
        menus,
        maze,
        ..
    } = battle;
    actions![
        trigger_state_change(
            world
                .gold
                .add(shop.refund.at(tower.weapon.of(shop.selected)))
        ),
        shop.doomed.set(shop.selected),
        shop.demolish.call(()),
        maze.resurvey(world),
        play_sound(world.audio.sale),
        menus.close(),
    ]
}
