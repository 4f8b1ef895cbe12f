//! Emberkeep, a tower-defense game for the NES.
//!
//! The public modules are plain data. `battle` and `screens` turn them into actions, using the
//! handles that `world` gathers.

pub mod armoury;
pub mod bestiary;
pub mod campaign;
pub mod maps;

mod art;
mod audio;
mod battle;
mod screens;
mod sound;
mod world;

use cartwright_script::{Game, GameBuilder};

/// The whole game.
pub fn game() -> Game {
    let mut game = GameBuilder::new();
    game.tall_sprites();
    game.rotate_excess_sprites();
    let world = world::World::declare(&mut game);
    screens::define(&mut game, &world);
    battle::define(&mut game, &world);
    game.build().with_base(env!("CARGO_MANIFEST_DIR"))
}
