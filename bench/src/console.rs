//! How every benchmark runs a ROM.

use anyhow::Result;
use cartwright::emu::{Check, Console, Options};
use cartwright::script::Buttons;

pub const IDLE: [Buttons; 2] = [Buttons::NONE; 2];
pub const MEASURED_FRAMES: usize = 1800;

/// Boots a ROM with no checks, since the baselines make no promise to pass them.
pub fn boot_plain(rom: &[u8]) -> Result<Console> {
    let checks = Check::ALL.iter().copied();
    let options = checks.fold(Options::default(), Options::allow);
    Ok(Console::boot_plain(rom, &options)?)
}
