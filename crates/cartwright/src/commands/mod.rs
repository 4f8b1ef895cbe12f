//! One module per subcommand, each with its `Args` and a `run`.

mod accept;
mod audio;
mod budget;
mod build;
mod capture;
mod chr;
mod completions;
mod cycles;
mod disasm;
mod export;
mod import;
mod inspect;
mod new;
mod run;
mod test;
mod trace;
mod upgrade;

use std::path::{Path, PathBuf};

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
        Project::locate(&self.game).inspect(crate::ui::working_on)
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::Args),
    Upgrade(upgrade::Args),
    Build(build::Args),
    Run(run::Args),
    Test(test::Args),
    Accept(accept::Args),
    Import(import::Args),
    Capture(capture::Args),
    Trace(trace::Args),
    Inspect(inspect::Args),
    Budget(budget::Args),
    Disasm(disasm::Args),
    Export(export::Args),
    Audio(audio::Args),
    Chr(chr::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(args) => new::run(args),
            Self::Upgrade(args) => upgrade::run(args),
            Self::Build(args) => build::run(args),
            Self::Run(args) => run::run(args),
            Self::Test(args) => test::run(args),
            Self::Accept(args) => accept::run(args),
            Self::Import(args) => import::run(args),
            Self::Capture(args) => capture::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Budget(args) => budget::run(args),
            Self::Disasm(args) => disasm::run(args),
            Self::Export(args) => export::run(args),
            Self::Audio(args) => audio::run(args),
            Self::Chr(args) => chr::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// What a file's name ends in, in lower case.
fn extension(name: &str) -> String {
    let extension = Path::new(name).extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}
