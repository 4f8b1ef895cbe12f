//! Emulators, recordings and golden frames for NES ROMs.

mod capture;
mod cartridge;
mod console;
mod error;
mod fault;
mod files;
mod input;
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
pub use console::{ApuWrite, Console, Cost, Instruction, Options, Region};
pub use error::{Error, Result};
pub use fault::{Check, Fault};
pub use input::Input;
pub use libretro::Core;
pub use movie::Movie;
pub use picture::Picture;
#[doc(hidden)]
pub use progress::Progress;
pub use recording::{Recording, RecordingBuilder};
pub use suite::{Failure, Outcome, Pending, Suite, TestResult};
