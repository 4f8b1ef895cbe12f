//! Compiles a cartwright game into a NES ROM.
