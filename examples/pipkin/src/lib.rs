//! Pipkin: an acorn runs through a meadow, a cave and the treetops, to face a stag beetle.

mod boss;
mod cells;
mod enemies;
mod hero;
mod levels;
mod screens;
mod shared;
mod sound;

use cartwright_script::prelude::*;

pub fn game() -> Game {
    let mut game = GameBuilder::new();
    game.tall_sprites();
    game.save_id("pipkin");
    game.changed_cells(64);

    let shared = shared::Shared::declare(&mut game);
    let hero = hero::declare(&mut game, &shared);
    let mut actors = vec![hero.kind, shared.spark];
    actors.extend(enemies::declare(&mut game, &shared, &hero));
    actors.extend(boss::declare(&mut game, &shared, &hero));
    levels::define(&mut game, &shared, &hero, &actors);
    screens::define(&mut game, &shared, &hero);
    game.build()
}
