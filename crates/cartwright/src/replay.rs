//! The input that `trace`, `budget` and `inspect` play.

use std::path::PathBuf;

use anyhow::Result;
use cartwright::Project;
use cartwright::emu::{Input, Options, Recording};
use cartwright::script::Game;
use cartwright::sim::Simulator;

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The input to play: a .rec file, or the name of one in the game's emu-tests/
    #[arg(short, long, value_name = "RECORDING")]
    recording: Option<PathBuf>,
    /// How many frames to play; past the recording's end, or without one, nothing is pressed
    #[arg(long, value_name = "N")]
    frames: Option<usize>,
}

pub struct Replay {
    /// The recording's name, if there is one.
    pub name: Option<String>,
    pub frames: usize,
    pub options: Options,
    recorded: Vec<Input>,
}

impl ReplayArgs {
    pub fn is_given(&self) -> bool {
        self.recording.is_some() || self.frames.is_some()
    }

    /// With neither option, the replay is ten idle seconds.
    pub fn load(&self, project: &Project) -> Result<Replay> {
        let Some(named) = &self.recording else {
            return Ok(Replay {
                name: None,
                frames: self.frames.unwrap_or(600),
                options: Options::default(),
                recorded: Vec::new(),
            });
        };
        let path = project.find_recording(named)?;
        let recording = Recording::load(&path)?;
        Ok(Replay {
            name: path.file_stem().map(|stem| stem.to_string_lossy().into()),
            frames: self.frames.unwrap_or(recording.ticks()),
            options: recording.options(),
            recorded: recording.inputs().to_vec(),
        })
    }
}

impl Replay {
    /// Powers the game on with the recording's battery, if it has one.
    pub fn simulator(&self, game: &Game) -> Result<Simulator> {
        let battery = self.options.battery_contents().unwrap_or_default();
        Ok(Simulator::with_battery(game, battery)?)
    }

    /// The input of the frame after the first `played`, or `None` when the replay is over. A game
    /// that has stopped ends it, unless a reset is still to come.
    pub fn input(&self, played: usize, stopped: bool) -> Option<Input> {
        let mut rest = self.recorded.iter().take(self.frames).skip(played);
        let is_over = played >= self.frames || (stopped && !rest.any(|input| input.reset));
        (!is_over).then(|| self.recorded.get(played).copied().unwrap_or_default())
    }
}
