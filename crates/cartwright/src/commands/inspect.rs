use std::path::PathBuf;

use anyhow::{Context, Result};
use cartwright::emu::Progress;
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
    let game = cartwright_map::load(&game)?.into_owned();
    let mut guard = Guard::default();
    guard.game(&project, &game).output(&path, &FileKind::PAGE)?;
    let (rom, simulator) = (ui::compile(&project, &game)?, replay.simulator(&game)?);
    let mut page = Page::new(&project, &game, &rom, &replay.options, simulator)?;

    let mut play = || -> Result<()> {
        let (progress, mut played) = (Progress::new("Playing", replay.frames), 0);
        while let Some(input) = replay.input(played, page.has_stopped()) {
            played += 1;
            let failed = || format!("the run ends early, because frame {played} failed");
            page.play(input).with_context(failed)?;
            progress.add(1);
        }
        Ok(())
    };
    // The frames that lead up to a failure are the ones most worth seeing.
    let outcome = play();
    let notice = outcome.as_ref().err().map(|error| format!("{error:#}"));
    let title = match &replay.name {
        Some(run) => format!("{}: {run}", project.name()),
        None => project.name().to_owned(),
    };
    write_atomically(&path, page.into_html(&title, notice)?)?;
    ui::print(path.display())?;
    outcome
}
