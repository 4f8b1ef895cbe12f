use anyhow::Result;
use clap::CommandFactory;

use crate::{Cli, ui};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright completions bash > ~/.local/share/bash-completion/completions/cartwright
  cartwright completions fish > ~/.config/fish/completions/cartwright.fish")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "cartwright", &mut script);
    ui::print(String::from_utf8(script)?.trim_end())
}
