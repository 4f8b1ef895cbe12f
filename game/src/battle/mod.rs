//! The defence of a map. All five run the same scripts, which look up what differs in tables.

mod boss;
mod cursor;
mod demo;
mod enemies;
mod field;
mod hud;
mod panel;
mod shop;
mod shots;
mod towers;
mod waves;

use crate::art::picture;
use crate::campaign::{LIVES, STAGES};
use crate::maps::MAPS;
use crate::world::{World, mode};
use cartwright_script::prelude::*;

/// The handles of every part of a battle. Each part's module declares its own.
struct Battle<'a> {
    world: &'a World,
    field: field::Field,
    enemy: enemies::Enemy,
    boss: boss::Boss,
    tower: towers::Towers,
    shot: shots::Shot,
    waves: waves::Waves,
    cursor: cursor::Cursor,
    shop: shop::Shop,
    panel: panel::Panel,
    demo: demo::Demo,
    hud: hud::Hud,
}

pub fn define(game: &mut GameBuilder, world: &World) {
    let enemy = enemies::Enemy::declare(game);
    let tower = towers::Towers::declare(game, &enemy);
    let battle = Battle {
        world,
        field: field::Field::declare(game),
        boss: boss::Boss::declare(game, &enemy),
        shot: shots::Shot::declare(game, &enemy),
        waves: waves::Waves::declare(game, &enemy),
        shop: shop::Shop::declare(game, &tower),
        panel: panel::Panel::declare(game),
        demo: demo::Demo::declare(game),
        hud: hud::Hud::declare(game),
        enemy,
        cursor: cursor::Cursor::declare(game),
        tower,
    };
    enemies::define_scripts(game, &battle);
    shop::define_scripts(game, &battle);

    let purses = game.table("starting_gold", STAGES.iter().map(|stage| stage.gold));
    let begin = game.script_for(battle.hud.kind, "begin_battle");
    game.define_script(begin, actions![set_up(&battle, purses), hud::run(&battle)]);

    for (index, map) in MAPS.iter().enumerate() {
        game.define_scene(world.scenes.maps[index])
            .background(&picture(&format!("map{}", index + 1)))
            .tileset(world.art.ground, &picture(&format!("ground{}", index + 1)))
            .grid(battle.field.grid, field::cells(map))
            .fade()
            .place(battle.hud.kind, (0, 0), begin.call(()));
    }
}

/// Starts everything afresh, and brings on the objects that last the whole battle.
fn set_up(battle: &Battle, purses: Table) -> Vec<Action> {
    let Battle { world, .. } = battle;
    actions![
        trigger_state_change(world.gold.set(purses.at(world.map))),
        trigger_state_change(world.lives.set(LIVES)),
        trigger_state_change(world.wave.set(0)),
        trigger_state_change(battle.enemy.living.set(0)),
        battle.cursor.menu.set(cursor::menu::CLOSED),
        play_music(world.audio.battle),
        hud::labels(battle),
        towers::muster(battle),
        battle.field.reroute(world),
        spawn(battle.waves.kind, waves::run(battle)),
        battle.cursor.kind.spawn().at(cursor::START).run(if_else(
            world.mode.eq(mode::DEMO),
            demo::run(battle),
            cursor::run(battle),
        )),
        spawn(battle.panel.kind, panel::run(battle)),
    ]
}

impl Battle<'_> {
    /// The kinds that stand still while a menu is open.
    fn combatants(&self) -> [Kind; 7] {
        let Battle {
            enemy,
            boss,
            tower,
            shot,
            waves,
            ..
        } = self;
        [
            enemy.kind, boss.body, tower.kind, shot.kind, shot.blast, shot.spark, waves.kind,
        ]
    }
}
