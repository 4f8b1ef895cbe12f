//! A toolchain for NES games: the library behind the `cartwright` command.

mod files;
mod project;

pub use cartwright_art as art;
pub use cartwright_compile as compile;
pub use cartwright_emu as emu;
pub use cartwright_script as script;
pub use cartwright_sim as sim;
#[doc(hidden)]
pub use files::write_atomically;
pub use project::Project;
