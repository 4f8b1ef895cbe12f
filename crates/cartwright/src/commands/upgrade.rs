use std::path::PathBuf;

use anyhow::Result;
use cartwright::Project;

use crate::{ui, vendor};

/// Move a game's libraries in vendor/ to the installed version
#[derive(clap::Args)]
#[command(after_help = "\
Your own files stay as they are, but for lines that a new game has and yours lacks. If you have
edited a library file that this version changes, yours is kept beside it as FILE.edited.

Examples:
  cartwright upgrade
  cartwright upgrade mygame")]
pub struct Args {
    /// A game crate's folder
    #[arg(default_value = ".")]
    game: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let done = vendor::upgrade(&Project::locate(args.game)?)?;
    let (warnings, results): (Vec<_>, Vec<_>) = done
        .into_iter()
        .partition(|line| line.starts_with("warning:"));
    warnings.iter().for_each(ui::message);
    ui::print(results.join("\n"))
}
