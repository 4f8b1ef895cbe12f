//! The 6502 interpreter, renderer and sound driver, as ca65 sources.
//!
//! This crate is a part of the compiler, and has no stable API.

#[doc(hidden)]
pub mod constants;
#[doc(hidden)]
pub mod sound;

macro_rules! sources {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../asm/", $name))),)*] };
}

/// Each source but the sound driver's, by the name it is included under. `main.s` is the root.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = sources![
    "board/banks.inc",
    "board/banks.s",
    "board/saves.s",
    "board/tables.s",
    "board/tiles.s",
    "console/branches.inc",
    "console/cartridge.s",
    "console/hardware.inc",
    "console/nmi.s",
    "console/pads.s",
    "console/reset.s",
    "main.s",
    "objects/best.s",
    "objects/collisions.inc",
    "objects/flight.inc",
    "objects/flight.s",
    "objects/flood.inc",
    "objects/hitboxes.inc",
    "objects/motion.inc",
    "objects/motion.s",
    "objects/pools.inc",
    "objects/pools.s",
    "objects/search.inc",
    "objects/search.s",
    "objects/short_moves.s",
    "objects/threads.inc",
    "objects/threads.s",
    "objects/travel.inc",
    "objects/travel.s",
    "picture/background.s",
    "picture/blocks.s",
    "picture/palette.s",
    "picture/plays.s",
    "picture/queue.s",
    "picture/rectangles.s",
    "picture/rows.s",
    "picture/screen.s",
    "picture/sprites.inc",
    "picture/sprites.s",
    "picture/strings.inc",
    "picture/strings.s",
    "picture/styles.inc",
    "scenes.s",
    "scratch.inc",
    "tick.s",
    "vm/branches.s",
    "vm/bytes.s",
    "vm/divide.s",
    "vm/flow.s",
    "vm/grids.s",
    "vm/native.s",
    "vm/operands.inc",
    "vm/sound.s",
    "vm/storage.s",
    "vm/wide.s",
    "vm/words.s",
];
