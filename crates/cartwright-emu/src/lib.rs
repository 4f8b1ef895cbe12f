//! Emulators, recordings and golden frames for NES ROMs.
