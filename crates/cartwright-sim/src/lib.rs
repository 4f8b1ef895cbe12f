//! The reference simulator for cartwright games.
