use std::sync::Arc;

use crate::{Check, Error, Result};

/// A console's video standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Region {
    #[default]
    Ntsc,
    Pal,
}

impl Region {
    /// CPU cycles in a second.
    pub fn clock_rate(self) -> f64 {
        match self {
            Region::Ntsc => 1_789_773.0,
            Region::Pal => 1_662_607.0,
        }
    }

    /// CPU cycles in a video frame.
    pub fn frame_cycles(self) -> f64 {
        match self {
            Region::Ntsc => 29_780.5,
            Region::Pal => 33_247.5,
        }
    }
}

/// How to power a [`Console`](crate::Console) on. The default is NTSC, every check and no audio.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) region: Region,
    ram_seed: u64,
    battery: Option<Arc<[u8]>>,
    pub(crate) allowed: Vec<Check>,
    pub(crate) audio: bool,
    pub(crate) run_idle: bool,
    pub(crate) patience: Option<u64>,
}

impl Options {
    pub fn region(mut self, region: Region) -> Options {
        self.region = region;
        self
    }

    /// Fills RAM at power-on: 0 (the default) with zeros, 255 with $FF, any other seed with noise.
    /// The cartridge's RAM and its mapper's registers are filled likewise.
    pub fn ram_seed(mut self, seed: u64) -> Options {
        self.ram_seed = seed;
        self
    }

    /// Starts with the contents of a `.sav` file in the cartridge's battery RAM.
    pub fn battery(mut self, battery: impl AsRef<[u8]>) -> Options {
        self.battery = Some(battery.as_ref().into());
        self
    }

    /// What [`Options::battery`] was given.
    pub fn battery_contents(&self) -> Option<&[u8]> {
        self.battery.as_deref()
    }

    /// Turns one of the hardware checks off.
    pub fn allow(mut self, check: Check) -> Options {
        self.allowed.push(check);
        self
    }

    /// Mixes audio samples, which is slow. The log of APU writes is kept either way.
    pub fn audio(mut self, audio: bool) -> Options {
        self.audio = audio;
        self
    }

    /// Emulates the scanlines during which a built game only waits for vblank. Without audio they
    /// are otherwise skipped, which changes no RAM and no picture.
    pub fn run_idle(mut self, run_idle: bool) -> Options {
        self.run_idle = run_idle;
        self
    }

    /// How many video frames a tick may take before it counts as a hang; 1,200 by default.
    pub fn patience(mut self, video_frames: u64) -> Options {
        self.patience = Some(video_frames);
        self
    }

    pub(crate) fn has_seed(&self) -> bool {
        self.ram_seed != 0
    }

    /// Fills a cartridge's RAM, which is empty if it has none.
    pub(crate) fn fill_battery(&self, ram: &mut [u8]) -> Result<()> {
        match self.battery_contents() {
            None => self.fill_ram(ram),
            Some(battery) if battery.len() == ram.len() => ram.copy_from_slice(battery),
            Some(battery) => {
                let (given, size) = (battery.len(), ram.len());
                return Err(Error::Invalid(format!(
                    "the battery file has {given} bytes, and the cartridge's battery keeps {size}"
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn fill_ram(&self, ram: &mut [u8]) {
        if let Ok(byte @ (0 | 255)) = u8::try_from(self.ram_seed) {
            return ram.fill(byte);
        }
        // Knuth's 64-bit linear congruential generator; its top byte is the most random.
        let mut state = self.ram_seed;
        ram.fill_with(|| {
            state = state
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            state.to_be_bytes()[0]
        });
    }
}
