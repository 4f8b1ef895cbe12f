//! One module per subcommand, each with its `Args` and a `run`.

mod completions;

#[derive(clap::Subcommand)]
pub enum Command {
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Completions(args) => completions::run(args),
        }
    }
}
