//! A toolchain for NES games.
