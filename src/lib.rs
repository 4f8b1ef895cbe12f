//! Emberkeep as a NES ROM.
