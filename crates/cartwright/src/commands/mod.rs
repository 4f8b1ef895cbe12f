//! One module per subcommand, each with its `Args` and a `run`.

mod budget;
mod build;
mod chr;
mod completions;
mod disasm;
mod export;
mod inspect;
mod run;
mod trace;

use std::path::PathBuf;

use cartwright::Project;

/// The GAME that most commands take.
#[derive(clap::Args)]
struct GameArg {
    /// A game crate's folder, or a .json file
    #[arg(default_value = ".")]
    game: PathBuf,
}

impl GameArg {
    fn project(&self) -> anyhow::Result<Project> {
        Project::locate(&self.game)
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    Build(build::Args),
    Run(run::Args),
    Trace(trace::Args),
    Inspect(inspect::Args),
    Budget(budget::Args),
    Disasm(disasm::Args),
    Export(export::Args),
    Chr(chr::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(args) => build::run(args),
            Self::Run(args) => run::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Budget(args) => budget::run(args),
            Self::Disasm(args) => disasm::run(args),
            Self::Export(args) => export::run(args),
            Self::Chr(args) => chr::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
