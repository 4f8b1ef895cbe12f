//! The `cartwright` command.

mod commands;
mod emulators;
mod excerpt;
mod inspect;
mod interrupt;
mod replay;
mod source_lines;
mod subject;
mod table;
mod template;
mod ui;
mod vendor;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Builds NES games from PNG art and Rust action scripts.
#[derive(Parser)]
#[command(name = "cartwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  cartwright new mygame          Start a game, then `cd mygame`
  cartwright run                 Build it and play it
  cartwright build --watch       Rebuild whenever art or scripts change
  cartwright test                Replay the recordings in emu-tests/
  cartwright help trace          More about one command

Exit status: 0 for success, 1 for a refused input or a failed test, 2 for wrong usage.";

fn main() -> ExitCode {
    let interrupt = interrupt::Interrupt::watch();
    let outcome = Cli::parse().command.run();
    // Ctrl-C also stops the assembler, whose failure is then not worth reporting.
    interrupt.obey();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            ui::report(&error);
            ExitCode::FAILURE
        }
    }
}

/// A reader such as `head` has all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|c| c.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
