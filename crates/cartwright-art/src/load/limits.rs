//! What holds for every format.

/// The largest image that is decoded: 2048x2048, or any other shape of that area.
pub(super) const MAX_PIXELS: u64 = 2048 * 2048;
/// The same for the picture of a world: 65,536 areas of 16x16.
pub(super) const MAX_WORLD_PIXELS: u64 = 4096 * 4096;

/// The NES has no partial transparency, so alpha is rounded to none or full.
pub(super) const OPAQUE_FROM: u8 = 128;
