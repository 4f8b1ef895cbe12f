//! A toolchain for NES games: the library behind the `cartwright` command.
//!
//! ```no_run
//! # fn main() -> anyhow::Result<()> {
//! let project = cartwright::Project::locate("mygame")?;
//! let rom = project.build()?;
//! project.write_rom(&rom, project.rom_path())?;
//! println!("{} bytes of RAM", rom.budget().ram.used);
//! # Ok(()) }
//! ```

mod export;
mod files;
mod game_crate;
mod guard;
mod output;
#[doc(hidden)]
pub mod profile;
mod project;

pub use cartwright_art as art;
pub use cartwright_compile as compile;
pub use cartwright_emu as emu;
pub use cartwright_script as script;
pub use cartwright_sim as sim;
#[doc(hidden)]
pub use export::json_for_file;
#[doc(hidden)]
pub use files::write_atomically;
#[doc(hidden)]
pub use guard::{FileKind, Guard};
pub use project::Project;
