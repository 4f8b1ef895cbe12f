//! One module per subcommand, each with its `Args` and a `run`.

mod chr;
mod completions;

#[derive(clap::Subcommand)]
pub enum Command {
    Chr(chr::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Chr(args) => chr::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
