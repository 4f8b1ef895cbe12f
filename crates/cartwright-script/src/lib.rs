//! Games, actions and the Rust API that builds them.
