//! Records the tracks of an NSF, and packs them for cartwright's sound driver.
//!
//! A track is run on a 6502 until it repeats itself. What it told the sound chip in each frame
//! becomes a [`Track`], which [`pack`] turns into byte codes. `docs/sound-driver.md` has the design.
//!
//! This crate is a part of the compiler, and has no stable API.

#![doc(hidden)]

mod apu;
mod drift;
mod file;
mod frame;
mod looping;
mod machine;
pub mod pack;
mod processor;
mod record;
mod refusal;
mod tuning;

pub use file::{LARGEST_FILE, Nsf};
pub use frame::Track;
pub use record::{Looping, effect, song};
pub use refusal::Refusal;
pub use tuning::pal_corrections;
