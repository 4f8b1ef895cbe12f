//! Plays ticks on a core, which can only run whole video frames.

use super::Core;
use super::instance::Instance;
use crate::cartridge::{Header, Protocol};
use crate::console::PATIENCE;
use crate::{Error, Input, Options, Picture, Result};

pub(crate) struct CorePlayer<'a> {
    core: &'a Core,
    instance: Instance,
    protocol: Option<Protocol>,
    /// Counts of a built game's ticks since power-on or reset.
    begun: usize,
    /// RAM as the last tick left it, unless that tick ended too close to vblank to be seen.
    ram: Option<Vec<u8>>,
    /// The battery RAM likewise. The core has run on into the next tick, which a restart must undo.
    battery: Option<Vec<u8>>,
    started: bool,
}

impl<'a> CorePlayer<'a> {
    pub fn new(
        core: &'a Core,
        rom: &[u8],
        protocol: Option<Protocol>,
        options: &Options,
    ) -> Result<Self> {
        let header = Header::parse(rom)?;
        // A core takes its pads a video frame at a time, so it must run no more than a tick in one.
        let mut rom = rom.to_vec();
        if let Some(fast_forward) = protocol.and_then(|protocol| protocol.fast_forward) {
            rom[fast_forward.threshold] = u8::MAX;
        }
        let mut instance = Instance::start(&core.path, &rom, options.region)?;
        options.fill_ram(instance.ram());
        options.fill_battery(if header.has_battery {
            instance.battery()
        } else {
            &mut []
        })?;
        let ram = Some(instance.ram().to_vec());
        let mut player = CorePlayer {
            core,
            battery: header.has_battery.then(|| instance.battery().to_vec()),
            instance,
            protocol,
            begun: 0,
            ram,
            started: false,
        };
        player.clear_counters();
        Ok(player)
    }

    /// The options with which a new player would be this one after its power was cut.
    pub fn switch_off(self, options: Options) -> Options {
        self.battery.iter().fold(options, Options::battery)
    }

    pub fn reset(&mut self) {
        self.instance.reset();
        if self.core.resets_late {
            self.instance.run_frame(Default::default());
        }
        if let Some(battery) = &self.battery {
            self.instance.battery().copy_from_slice(battery);
        }
        self.clear_counters();
    }

    fn note_battery(&mut self) {
        if let Some(battery) = &mut self.battery {
            battery.copy_from_slice(self.instance.battery());
        }
    }

    /// The game clears these itself, but only some frames after it starts.
    fn clear_counters(&mut self) {
        self.begun = 0;
        for protocol in self.protocol.iter() {
            for counter in [protocol.begun, protocol.finished, protocol.shown] {
                self.instance.ram()[counter] = 0;
            }
        }
    }

    /// Runs until `tick` is on the screen. A built game has begun the next tick by then, so this
    /// takes all the `inputs` from tick 1 on.
    pub fn show(&mut self, tick: usize, inputs: &[Input]) -> Result<()> {
        let pads = |index: usize| inputs.get(index).copied().unwrap_or_default().pads;
        let Some(protocol) = self.protocol else {
            if let Some(index) = tick.checked_sub(1) {
                self.instance.run_frame(pads(index));
                self.ram = Some(self.instance.ram().to_vec());
                self.note_battery();
                self.started = true;
            }
            return Ok(());
        };
        self.started = true;
        for _ in 0..PATIENCE {
            let before = self.instance.ram().to_vec();
            self.note_battery();
            self.instance.run_frame(pads(self.begun));
            let ram = self.instance.ram();
            self.begun += usize::from(ram[protocol.begun] == (self.begun + 1) as u8);
            if ram[protocol.shown] == tick as u8 && self.begun > 0 {
                let between_ticks =
                    [before[protocol.begun], before[protocol.finished]] == [tick as u8; 2];
                self.ram = between_ticks.then_some(before);
                if !between_ticks {
                    self.note_battery();
                }
                return Ok(());
            }
        }
        Err(Error::Hang(format!(
            "the ROM hangs: it showed no tick in {PATIENCE} video frames"
        )))
    }

    pub fn ram(&self) -> Option<&[u8]> {
        self.ram.as_deref()
    }

    pub fn picture(&self) -> Picture {
        if self.started {
            self.core.picture(&self.instance.screen())
        } else {
            Picture::black()
        }
    }
}
