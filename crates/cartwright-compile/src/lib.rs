//! Compiles a cartwright game into a NES ROM.

#[allow(dead_code)]
mod sound;
