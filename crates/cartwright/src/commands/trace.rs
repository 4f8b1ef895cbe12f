use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use cartwright::emu::{Console, Progress};
use cartwright::script::Snapshot;

use super::GameArg;
use crate::replay::ReplayArgs;
use crate::ui;

/// The video frames that one tick may take. A `repeat` of 65,535 instant rounds takes thousands, and does end.
const PATIENCE: u64 = 7200;

/// Print the game's state as a line of JSON for frame 0 and after each frame
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("length").args(["frames", "recording"]).multiple(true).required(true),
    after_help = "\
Examples:
  cartwright trace --frames 60
  cartwright trace game.json --frames 600 --on rom
  cartwright trace --recording win | tail -n 1"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    #[command(flatten)]
    replay: ReplayArgs,
    /// What runs the game
    #[arg(long, value_enum, default_value = "sim")]
    on: Engine,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The reference simulator
    Sim,
    /// The ROM, in the embedded emulator
    Rom,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.game.project()?;
    let replay = args.replay.load(&project)?;
    let game = project.load()?;
    // Built first, so that its warnings do not break into the progress bar.
    let rom = match args.on {
        Engine::Sim => None,
        Engine::Rom => Some(ui::compile(&project, &game)?),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    // On a terminal the lines themselves show the progress.
    let progress = (!io::stdout().is_terminal()).then(|| Progress::new("Tracing", replay.frames));
    let mut print = |snapshot: &Snapshot| -> Result<()> {
        progress.iter().for_each(|bar| bar.add(1));
        Ok(writeln!(out, "{}", serde_json::to_string(snapshot)?)?)
    };
    match rom {
        None => {
            let mut simulator = replay.simulator(&game)?;
            for played in 0.. {
                print(&simulator.snapshot())?;
                let Some(input) = replay.input(played, simulator.has_stopped()) else {
                    break;
                };
                if input.reset {
                    simulator.restart();
                }
                simulator.step(input.pads)?;
            }
        }
        Some(rom) => {
            let options = replay.options.clone().patience(PATIENCE);
            let mut console = Console::boot_with(&rom, &options)?;
            for played in 0.. {
                console.snapshot().map(&mut print).transpose()?;
                let Some(input) = replay.input(played, console.stopped()) else {
                    break;
                };
                console.play(input)?;
            }
        }
    }
    Ok(out.flush()?)
}
