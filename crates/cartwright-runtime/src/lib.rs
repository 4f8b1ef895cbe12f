//! The 6502 interpreter, renderer and sound driver, as ca65 sources.

pub mod sound;
