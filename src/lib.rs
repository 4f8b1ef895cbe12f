//! Emberkeep as a NES ROM, for a program to embed. `build.rs` makes it.

/// The `.nes` file.
pub const ROM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/emberkeep.nes"));
