//! Emberkeep's music and sound effects.
//!
//! Melodies are on pulse 1, which the effects of battle leave alone.

mod band;
mod effects;
mod jingles;
mod themes;

pub use effects::*;
pub use jingles::{defeat, victory};
pub use themes::{battle, boss, title};
