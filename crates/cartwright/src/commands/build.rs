use std::path::PathBuf;

use anyhow::Result;
use cartwright::Project;
use cartwright::compile::{Rom, Usage};

use super::GameArg;
use crate::{ui, watch};

/// Build the ROM, with debug files beside it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright build
  cartwright build game.json -o game.nes
  cartwright build --watch")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Build again whenever art or scripts change, until interrupted
    #[arg(long)]
    watch: bool,
}

/// What to build and where to put it.
#[derive(clap::Args)]
pub struct Target {
    #[command(flatten)]
    game: GameArg,
    /// Where to write the ROM [default: target/NAME.nes in the game's folder]
    #[arg(short, long, value_name = "X.nes")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if !args.watch {
        return args.target.build().map(drop);
    }
    let project = args.target.game.project()?;
    watch::forever(&project, |art| {
        let game = project.load()?;
        art.watch(&game);
        args.target
            .write(&project, &ui::compile(&project, &game)?)?;
        Ok(())
    })
}

impl Target {
    /// Builds and writes the ROM, and returns its path.
    pub fn build(&self) -> Result<PathBuf> {
        let project = self.game.project()?;
        self.write(&project, &ui::compile(&project, &project.load()?)?)
    }

    fn write(&self, project: &Project, rom: &Rom) -> Result<PathBuf> {
        let path = self.output.clone().unwrap_or_else(|| project.rom_path());
        project.write_rom(rom, &path)?;
        let budget = rom.budget();
        let share = |usage: &Usage| format!("{} of {}", usage.used, usage.limit);
        let sprites = budget.scenes.iter().map(|scene| &scene.sprites);
        let sprites = sprites.max_by_key(|usage| usage.used);
        ui::print(format_args!(
            "{} ({}): PRG {} bytes, RAM {} bytes, CHR {} banks, sprites {}",
            path.display(),
            budget.board,
            share(&budget.prg),
            share(&budget.ram),
            share(&budget.chr_banks),
            sprites.map(share).unwrap_or_default(),
        ))?;
        Ok(path)
    }
}
