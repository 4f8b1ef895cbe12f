use std::path::PathBuf;

use anyhow::Result;
use cartwright::{FileKind, Guard, write_atomically};

use super::GameArg;
use crate::ui;

/// Print the game as JSON, which builds to the same ROM
#[derive(clap::Args)]
#[command(after_help = "\
With -o, the paths of art are relative to that file. On stdout they are absolute, so that they
hold wherever the text is saved.

Examples:
  cartwright export -o game.json
  cartwright export | jq '.kinds | keys'")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// Write to this file instead
    #[arg(short, long, value_name = "X.json")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.game.project()?;
    let game = project.load()?;
    if let Some(path) = &args.output {
        let mut guard = Guard::default();
        guard.game(&project, &game).output(path, &FileKind::GAME)?;
    }
    game.check()?;
    let json = cartwright::json_for_file(game, args.output.as_deref())?;
    match args.output {
        Some(path) => write_atomically(&path, json),
        None => ui::print(json.trim_end()),
    }
}
