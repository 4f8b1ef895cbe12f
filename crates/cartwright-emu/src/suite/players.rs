//! The three things that can play a recording.

use cartwright_compile::{Reader, Rom};
use cartwright_script::{Game, Snapshot};
use cartwright_sim::Simulator;

use super::Subject;
use super::lockstep::compare;
use crate::cartridge::Protocol;
use crate::libretro::CorePlayer;
use crate::recording::View;
use crate::sound::SoundLog;
use crate::{Console, Core, Error, Input, Options, Picture, Recording, Result};

#[derive(Clone, Copy)]
pub(super) enum Engine<'a> {
    Embedded { lockstep: bool },
    Core(&'a Core),
    Simulator,
}

impl<'a> Engine<'a> {
    pub fn name(self) -> String {
        match self {
            Engine::Embedded { .. } => "embedded".into(),
            Engine::Core(core) => core.name(),
            Engine::Simulator => "simulator".into(),
        }
    }

    /// Powers on, and leaves the player at tick 0.
    pub fn start(
        self,
        subject: Subject<'a>,
        recording: &'a Recording,
    ) -> Result<Box<dyn Player + 'a>> {
        let options = recording.options();
        Ok(match (self, subject) {
            (Engine::Embedded { lockstep }, _) => {
                Box::new(Embedded::start(subject, &options, lockstep)?)
            }
            (Engine::Core(core), _) => Box::new(OnCore::start(core, subject, recording)?),
            (Engine::Simulator, Subject::Game(game, _)) => {
                Box::new(Simulated::start(game, &options)?)
            }
            (Engine::Simulator, Subject::Plain(_)) => {
                return Err(Error::Invalid("a plain ROM cannot be simulated".into()));
            }
        })
    }
}

pub(super) trait Player {
    fn play(&mut self, input: Input) -> Result<()>;

    fn view(&mut self) -> View<'_>;

    fn picture(&self) -> Result<Option<Picture>> {
        Ok(None)
    }

    /// The sound so far, and the video frame that the next tick starts in.
    fn sound(&self) -> Option<(&SoundLog, u64)> {
        None
    }
}

struct Simulated<'a> {
    game: &'a Game,
    simulator: Simulator,
    /// Taken only when someone looks.
    snapshot: Option<Snapshot>,
}

impl<'a> Simulated<'a> {
    fn start(game: &'a Game, options: &Options) -> Result<Self> {
        let battery = options.battery_contents().unwrap_or_default();
        let simulator = Simulator::with_battery(game, battery).map_err(refused)?;
        Ok(Simulated {
            game,
            simulator,
            snapshot: None,
        })
    }

    fn snapshot(&mut self) -> &Snapshot {
        self.snapshot
            .get_or_insert_with(|| self.simulator.snapshot())
    }
}

impl Player for Simulated<'_> {
    fn play(&mut self, input: Input) -> Result<()> {
        if input.reset {
            self.simulator.restart();
        }
        self.snapshot = None;
        self.simulator.step(input.pads).map_err(refused)
    }

    fn view(&mut self) -> View<'_> {
        View {
            named: Some((self.game, self.snapshot())),
            ram: None,
        }
    }
}

fn refused(error: impl std::fmt::Display) -> Error {
    Error::Invalid(error.to_string())
}

struct Embedded<'a> {
    console: Console,
    game: Option<&'a Game>,
    reference: Option<Simulated<'a>>,
    sound: SoundLog,
}

impl<'a> Embedded<'a> {
    fn start(subject: Subject<'a>, options: &Options, lockstep: bool) -> Result<Self> {
        let (console, game) = match subject {
            Subject::Game(game, rom) => (Console::boot_with(rom, options)?, Some(game)),
            Subject::Plain(bytes) => (Console::boot_plain(bytes, options)?, None),
        };
        let reference = game
            .filter(|_| lockstep)
            .map(|game| Simulated::start(game, options))
            .transpose()?;
        let mut player = Embedded {
            sound: SoundLog::new(console.region()),
            console,
            game,
            reference,
        };
        player.compare()?;
        Ok(player)
    }

    fn compare(&mut self) -> Result<()> {
        let pair = self.console.snapshot().zip(self.reference.as_mut());
        pair.map_or(Ok(()), |(rom, reference)| {
            compare(rom, reference.snapshot())
        })
    }
}

impl Player for Embedded<'_> {
    fn play(&mut self, input: Input) -> Result<()> {
        self.console.play(input)?;
        self.sound
            .record(self.console.apu_writes(), self.console.video_frames());
        self.reference
            .iter_mut()
            .try_for_each(|reference| reference.play(input))?;
        self.compare()
    }

    fn view(&mut self) -> View<'_> {
        View {
            named: self.game.zip(self.console.snapshot()),
            ram: Some(self.console.ram()),
        }
    }

    fn picture(&self) -> Result<Option<Picture>> {
        self.console.picture().map(Some)
    }

    fn sound(&self) -> Option<(&SoundLog, u64)> {
        Some((&self.sound, self.console.video_frames()))
    }
}

/// A core stops only between video frames, where RAM is nearly always, but not always, between
/// ticks too. So the simulator answers `expect`, and the core's RAM is held to it when it can be.
struct OnCore<'a> {
    /// Absent only while the power is off: a thread has one instance of a core at a time.
    player: Option<CorePlayer<'a>>,
    cartridge: (&'a Core, &'a [u8], Option<Protocol>, Options),
    /// The inputs since power-on or the last reset, and how many of them have been played.
    inputs: &'a [Input],
    played: usize,
    game: Option<Followed<'a>>,
}

struct Followed<'a> {
    rom: &'a Rom,
    reference: Simulated<'a>,
    reader: Reader,
    /// A reader that misses a tick can no longer tell objects apart.
    missed_a_tick: bool,
}

impl<'a> OnCore<'a> {
    fn start(core: &'a Core, subject: Subject<'a>, recording: &'a Recording) -> Result<Self> {
        let (bytes, protocol, game) = match subject {
            Subject::Game(game, rom) => (
                rom.bytes(),
                Some(Protocol::of(rom)?),
                Some(Followed::start(game, rom, &recording.options())?),
            ),
            Subject::Plain(bytes) => (bytes, None, None),
        };
        let player = CorePlayer::new(core, bytes, protocol, &recording.options())?;
        let mut on_core = OnCore {
            player: Some(player),
            cartridge: (core, bytes, protocol, recording.options()),
            inputs: recording.inputs(),
            played: 0,
            game,
        };
        on_core.show()?;
        Ok(on_core)
    }

    fn show(&mut self) -> Result<()> {
        let Some(player) = &mut self.player else {
            return Ok(());
        };
        player.show(self.played, self.inputs)?;
        self.game
            .iter_mut()
            .try_for_each(|game| game.compare(player.ram()))
    }
}

impl<'a> Followed<'a> {
    fn start(game: &'a Game, rom: &'a Rom, options: &Options) -> Result<Self> {
        Ok(Followed {
            rom,
            reference: Simulated::start(game, options)?,
            reader: rom.reader(),
            missed_a_tick: false,
        })
    }

    fn compare(&mut self, ram: Option<&[u8]>) -> Result<()> {
        self.missed_a_tick |= ram.is_none();
        let Some(ram) = ram else { return Ok(()) };
        let (mut read, expected) = (self.reader.read(ram), self.reference.snapshot());
        if self.missed_a_tick {
            (read.objects, read.vars) = (expected.objects.clone(), expected.vars.clone());
        }
        compare(&read, expected)
    }
}

impl Player for OnCore<'_> {
    fn play(&mut self, input: Input) -> Result<()> {
        if input.reset {
            (self.inputs, self.played) = (&self.inputs[self.played..], 0);
            if let Some(old) = self.player.take_if(|_| input.power) {
                let (core, bytes, protocol, options) = self.cartridge.clone();
                let options = old.switch_off(options);
                self.player = Some(CorePlayer::new(core, bytes, protocol, &options)?);
            } else {
                self.player.iter_mut().for_each(CorePlayer::reset);
            }
            if let Some(game) = &mut self.game {
                game.reference.simulator.restart();
                game.reference.snapshot = None;
                (game.reader, game.missed_a_tick) = (game.rom.reader(), false);
            }
            self.show()?;
        }
        self.played += 1;
        if let Some(game) = &mut self.game {
            if game.reference.simulator.has_stopped() {
                return Ok(());
            }
            game.reference.play(Input {
                reset: false,
                ..input
            })?;
        }
        self.show()
    }

    fn view(&mut self) -> View<'_> {
        let named = self
            .game
            .as_mut()
            .and_then(|game| game.reference.view().named);
        View {
            named,
            ram: self.player.as_ref().and_then(CorePlayer::ram),
        }
    }

    fn picture(&self) -> Result<Option<Picture>> {
        Ok(self.player.as_ref().map(CorePlayer::picture))
    }
}
