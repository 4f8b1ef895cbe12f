//! Emberkeep's music and sound effects.
//!
//! Melodies are on pulse 1, which the effects of battle leave alone.

mod band;
mod battle;
mod effects;
mod jingles;
mod themes;

pub use battle::{boss, gallop, reel, siege};
pub use effects::*;
pub use jingles::{defeat, victory};
pub use themes::{calm, dawn, title};
