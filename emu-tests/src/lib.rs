//! Plays Emberkeep on the simulator by pad input alone, and replays the result on its ROM.

pub mod balance;
pub mod bot;
pub mod meter;
pub mod monkey;
pub mod player;
pub mod siege;
pub mod sites;
pub mod wins;

/// Where the recordings and their goldens are.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

pub fn build(game: &cartwright_script::Game) -> cartwright_compile::Rom {
    cartwright_compile::build(game, &Default::default()).unwrap_or_else(|error| panic!("{error}"))
}
