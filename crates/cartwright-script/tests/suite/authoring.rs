//! The Rust API: what handles mean, and the mistakes that the builder catches.

use crate::sample;

#[test]
fn the_whole_language_builds() {
    sample::game().check().unwrap();
}
