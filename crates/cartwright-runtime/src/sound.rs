//! The sound driver: its sources, and what it needs from the RAM layout.

/// The size of `sound_zp`, in zero page.
pub const SOUND_ZP_BYTES: usize = 6;

/// The size of `sound_ram`.
pub const SOUND_RAM_BYTES: usize = 77;

/// The deepest stack use of any entry point, its own return address included.
pub const SOUND_STACK_BYTES: usize = 6;

/// Each source by the name it is included under. `sound/driver.s` includes the others.
pub const SOURCES: &[(&str, &str)] = &[
    ("sound/driver.s", include_str!("../asm/sound/driver.s")),
    ("sound/state.s", include_str!("../asm/sound/state.s")),
    ("sound/music.s", include_str!("../asm/sound/music.s")),
    ("sound/effects.s", include_str!("../asm/sound/effects.s")),
    ("sound/envelope.s", include_str!("../asm/sound/envelope.s")),
];
