//! How cartwright reads text, replaces files and keeps temporary folders. Internal to its crates.

#[cfg(feature = "write")]
mod temporary;
mod text;
#[cfg(feature = "write")]
mod write;

#[cfg(feature = "write")]
pub use temporary::{Scratch, before_exit};
pub use text::{Text, decode, plain_lines, read_text};
#[cfg(feature = "write")]
pub use write::write;
