//! The defence of a map. All twelve run the same scripts, which look up what differs in tables.

mod boss;
mod cursor;
mod demo;
mod field;
mod flares;
mod foes;
mod hud;
mod lines;
mod maze;
mod menus;
mod panel;
mod powers;
mod routes;
mod shop;
mod shots;
mod towers;
mod waves;
mod wording;

use crate::armoury::MAX_TOWERS;
use crate::art::{RIPPLE_FRAMES, SPRITE_PALETTES, picture};
use crate::campaign::{LIVES, Mode, STAGES};
use crate::maps::MAPS;
use crate::world::World;
use cartwright_script::prelude::*;

/// The handles of every part of a battle. Each part's module declares its own.
struct Battle<'a> {
    world: &'a World,
    field: field::Field,
    routes: routes::Routes,
    maze: maze::Maze,
    foe: foes::Foes,
    boss: boss::Boss,
    tower: towers::Towers,
    shot: shots::Shots,
    flare: flares::Flares,
    powers: powers::Powers,
    waves: waves::Waves,
    cursor: cursor::Cursor,
    menus: menus::Menus,
    shop: shop::Shop,
    panel: panel::Panel,
    hud: hud::Hud,
    demo: demo::Demo,
    /// Holds a value for any script that needs one between two yields.
    scratch: Var,
}

pub fn define(game: &mut GameBuilder, world: &World) {
    let foe = foes::Foes::declare(game);
    let tower = towers::Towers::declare(game, foe.kind);
    let panel = panel::Panel::declare(game, world.art.font);
    let battle = Battle {
        world,
        field: field::Field::declare(game),
        routes: routes::Routes::declare(game),
        maze: maze::Maze::declare(game),
        boss: boss::Boss::declare(game, foe.kind),
        shot: shots::Shots::declare(game, foe.kind),
        flare: flares::Flares::declare(game),
        powers: powers::Powers::declare(game),
        waves: waves::Waves::declare(game),
        cursor: cursor::Cursor::declare(game),
        menus: menus::Menus::declare(game),
        shop: shop::Shop::declare(game, tower.kind),
        hud: hud::Hud::declare(game, panel.kind),
        demo: demo::Demo::declare(game),
        scratch: game.var::<u8>("scratch", 0),
        panel,
        foe,
        tower,
    };
    foes::define_scripts(game, &battle);
    flares::define_scripts(game, &battle);
    shop::define_scripts(game, &battle);
    waves::define_scripts(game, &battle);

    let purses = game.table("starting_gold", STAGES.iter().map(|stage| stage.gold));
    let begin = game.script_with("begin_battle", set_up(&battle, purses));
    let survey = game.script_with("survey", spawn(battle.maze.surveyor, maze::run(&battle)));

    for (index, (map, stage)) in MAPS.iter().zip(&STAGES).enumerate() {
        let opening = actions![
            begin.call(()),
            map.is_maze().then(|| survey.call(())),
            boss::run(&battle, stage.boss()),
        ];
        game.define_scene(world.scenes.maps[index])
            .background(&picture(&format!("map{}", index + 1)))
            .tileset(world.art.ground, &picture(&format!("ground-{}", map.land)))
            .animate(&picture("moving"), (8, 8), RIPPLE_FRAMES)
            .sprite_palettes(SPRITE_PALETTES)
            .grid(battle.field.grid, field::cells(map))
            .fade()
            .place(battle.boss.body, (0, 0), opening);
    }
}

/// Starts everything afresh, and brings on the objects that last the whole battle.
fn set_up(battle: &Battle, purses: Table) -> Vec<Action> {
    let Battle { world, cursor, .. } = battle;
    let hand = cursor
        .kind
        .spawn()
        .at(cursor::START)
        .remember_in(cursor.hand);
    actions![
        trigger_state_change(world.gold.set(purses.at(world.map))),
        trigger_state_change(world.lives.set(LIVES)),
        trigger_state_change(world.wave.set(0)),
        battle.menus.close(),
        battle.maze.forget(),
        battle.powers.restore(),
        battle.shop.notice.set(shop::Notice::None as u8),
        hand.run(if_else(
            world.plays(Mode::Demo),
            demo::run(battle),
            cursor::run(battle),
        )),
        spawn(battle.panel.kind, panel::run(battle)),
        spawn(battle.waves.herald, waves::run(battle)),
        repeat(MAX_TOWERS, spawn(battle.tower.kind, towers::run(battle))),
    ]
}

impl Battle<'_> {
    /// The kinds that stand still while a menu is open.
    fn combatants(&self) -> [Kind; 7] {
        [
            self.foe.kind,
            self.boss.body,
            self.tower.kind,
            self.shot.kind,
            self.flare.kind,
            self.powers.meteor,
            self.waves.herald,
        ]
    }
}
