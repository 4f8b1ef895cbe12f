//! Emulators, recordings and golden frames for NES ROMs.

mod capture;
mod cartridge;
mod console;
mod error;
mod files;
mod libretro;
mod movie;
mod picture;
mod progress;
mod recording;
mod sound;
mod suite;

pub use capture::{Gif, wav};
pub use cartridge::read_rom;
#[doc(hidden)]
pub use console::Sprite;
pub use console::{ApuWrite, Check, Console, Cost, Fault, Instruction, Options, Region};
pub use error::{Error, Result};
pub use libretro::Core;
pub use movie::Movie;
pub use picture::Picture;
#[doc(hidden)]
pub use progress::Progress;
pub use recording::{Input, Recording, RecordingBuilder};
pub use suite::{Failure, Outcome, Pending, Suite, TestResult};
