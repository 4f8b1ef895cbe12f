use std::path::PathBuf;

use anyhow::{Context, Result};
use cartwright::emu::{Console, Progress};
use cartwright::{FileKind, Guard, write_atomically};

use super::GameArg;
use crate::inspect::Page;
use crate::replay::ReplayArgs;
use crate::ui;

/// Write an offline HTML page that scrubs through a run, frame by frame
#[derive(clap::Args)]
#[command(after_help = "\
With neither --recording nor --frames it plays 600 frames with nothing pressed.

Examples:
  cartwright inspect --recording win
  cartwright inspect game.json --frames 1800 -o run.html")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    #[command(flatten)]
    replay: ReplayArgs,
    /// Where to write the page [default: target/inspect.html in the game's folder]
    #[arg(short, long, value_name = "X.html")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.game.project()?;
    let default = || project.output_folder().join("inspect.html");
    let path = args.output.unwrap_or_else(default);
    let replay = args.replay.load(&project)?;
    let game = project.load()?;
    let mut guard = Guard::default();
    guard.game(&project, &game).output(&path, &FileKind::PAGE)?;
    let mut console = Console::boot_with(&project.compile(&game)?, &replay.options)?;
    let mut simulator = replay.simulator(&game)?;
    let mut page = Page::new(&project, &game, replay.name.as_deref(), console.region());
    page.push(&console, &simulator)?;

    let mut play = || -> Result<()> {
        let (progress, mut played) = (Progress::new("Playing", replay.frames), 0);
        while let Some(input) = replay.input(played, simulator.has_stopped()) {
            played += 1;
            if input.reset {
                simulator.restart();
            }
            let failed = || format!("the run ends early, because frame {played} failed");
            simulator.step(input.pads).with_context(failed)?;
            console.play(input).with_context(failed)?;
            page.push(&console, &simulator).with_context(failed)?;
            progress.add(1);
        }
        Ok(())
    };
    // The frames that lead up to a failure are the ones most worth seeing.
    let outcome = play();
    let notice = outcome.as_ref().err().map(|error| format!("{error:#}"));
    write_atomically(&path, page.into_html(notice)?)?;
    ui::print(path.display())?;
    outcome
}
