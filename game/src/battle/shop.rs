//! Building, upgrading and selling, on the cell under the running object.

use super::Battle;
use super::field::{self, FREE, MAZE, TOWER};
use super::towers::{self, FACING_DOWN, Towers, UNBUILT};
use crate::armoury::{self, Aim, LEVELS};
use crate::bestiary::Foe;
use crate::maps::MAPS;
use cartwright_script::prelude::*;

/// The values of [`Shop::refusal`].
pub mod refusal {
    pub const NONE: u8 = 0;
    pub const TOO_DEAR: u8 = 1;
    pub const NO_TOWER_LEFT: u8 = 2;
    pub const CELL_TAKEN: u8 = 3;
    pub const BLOCKS_THE_WAY: u8 = 4;
    pub const FULLY_UPGRADED: u8 = 5;
}

pub struct Shop {
    /// The weapon to be bought.
    pub offer: Var,
    /// The tower that is being dealt with.
    pub selected: RefVar,
    /// Why the last purchase failed.
    pub refusal: Var,
    pub refund: Table,
    /// By weapon, from 0.
    level: Table,
    /// Builds the offer, or says why not.
    pub build: Script,
    /// Upgrades the selected tower to the offer, or says why not.
    pub upgrade: Script,
    /// Pays for the offer and arms the selected tower with it.
    buy: Script,
}

impl Shop {
    pub fn declare(game: &mut GameBuilder, tower: &Towers) -> Shop {
        Shop {
            offer: game.var::<u8>("offer", 0),
            selected: game.ref_var("selected", tower.kind),
            refusal: game.var::<u8>("refusal", refusal::NONE),
            refund: game.table("weapon_refund", (0..UNBUILT).map(armoury::refund)),
            level: game.table("weapon_level", (0..=UNBUILT).map(|weapon| weapon % LEVELS)),
            build: game.script("build"),
            upgrade: game.script("upgrade"),
            buy: game.script("buy"),
        }
    }

    /// Holds if the offer is a tower's first level. One past a tower's last level counts as that too.
    pub fn offers_no_upgrade(&self) -> Cond {
        self.level.at(self.offer).eq(0)
    }

    fn refuse_if(&self, cond: Cond, reason: u8) -> Action {
        when(cond, self.refusal.set(reason))
    }

    fn agreed(&self) -> Cond {
        self.refusal.eq(refusal::NONE)
    }
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    let Battle {
        world,
        shop,
        tower,
        field,
        ..
    } = battle;
    let cost = tower.stats.cost.at(shop.offer);
    let check_gold = shop.refuse_if(world.gold.lt(&cost), refusal::TOO_DEAR);
    let refuse = play_sound(world.audio.refusal);
    let raise = [
        shop.selected.x().set(X),
        shop.selected.y().set(Y),
        tower.aim.of(shop.selected).set(Aim::First as u8),
        tower.facing.of(shop.selected).set(FACING_DOWN),
        field.here().set(TOWER),
        shop.buy.call(()),
        play_sound(world.audio.build),
    ];
    game.define_script(
        shop.build,
        [
            check_gold.clone(),
            shop.selected
                .set(tower.kind.filter(tower.weapon.eq(UNBUILT)).oldest()),
            shop.refuse_if(!shop.selected.exists(), refusal::NO_TOWER_LEFT),
            shop.refuse_if(field.here().ne(FREE), refusal::CELL_TAKEN),
            when(world.map.eq(MAZE) & shop.agreed(), wall_off(battle)),
            if_else(shop.agreed(), raise, &refuse),
        ],
    );
    game.define_script(
        shop.upgrade,
        [
            check_gold,
            shop.refuse_if(shop.offers_no_upgrade(), refusal::FULLY_UPGRADED),
            if_else(
                shop.agreed(),
                [shop.buy.call(()), play_sound(world.audio.upgrade)],
                refuse,
            ),
        ],
    );
    game.define_script(
        shop.buy,
        [
            trigger_state_change(world.gold.sub(cost)),
            tower.weapon.of(shop.selected).set(shop.offer),
            towers::picture(battle, shop.offer, tower.facing.of(shop.selected)),
        ],
    );
}

/// Routes the maze around this cell, unless that would cut off the entrance or an enemy.
fn wall_off(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        shop,
        enemy,
        field,
        ..
    } = battle;
    let is_walker = enemy.foe.ge(Foe::FIRST_WALKER as u8);
    let (entrance_x, entrance_y) = field::landmark(&MAPS[MAZE], 'S');
    let sealed = !field.grid.reached((entrance_x / 16, entrance_y / 16));
    let trapped = enemy.kind.filter(&is_walker).filter(
        !field
            .grid
            .reached(field::cell_at((enemy.kind.x(), enemy.kind.y()))),
    );
    let try_it = [
        field.here().set(TOWER),
        field.reroute(world),
        wait_frames(1),
        when(
            sealed | trapped.count().ne(0),
            [
                shop.refusal.set(refusal::BLOCKS_THE_WAY),
                field.here().set(FREE),
                field.reroute(world),
            ],
        ),
    ];
    // A walker up to a cell away may already be stepping in.
    let underfoot = enemy.kind.within(16).filter(is_walker).count().ne(0);
    actions![if_else(
        underfoot,
        shop.refusal.set(refusal::CELL_TAKEN),
        try_it
    )]
}

pub fn select_tower(battle: &Battle) -> Action {
    battle
        .shop
        .selected
        .set(battle.tower.kind.within(0).oldest())
}

pub fn sell(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        shop,
        tower,
        field,
        ..
    } = battle;
    let weapon = tower.weapon.of(shop.selected);
    actions![
        trigger_state_change(world.gold.add(shop.refund.at(&weapon))),
        weapon.set(UNBUILT),
        // Off the field, where the cursor cannot find it.
        shop.selected.y().set(0),
        field.here().set(FREE),
        draw(world.art.ground, 0, (X / 8, Y / 8)),
        play_sound(world.audio.sale),
        field.reroute(world),
    ]
}
