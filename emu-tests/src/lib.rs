//! Plays Emberkeep on the simulator, by pad input alone.

pub mod balance;
pub mod bot;
pub mod monkey;
pub mod player;
pub mod wins;

/// Where the recordings and their goldens are.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
