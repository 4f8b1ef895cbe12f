//! Plays Emberkeep on the simulator, by pad input alone.

pub mod bot;
pub mod player;
