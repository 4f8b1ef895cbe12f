//! What `test`, `accept`, `import` and `capture` work on: a game, or any `.nes` file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cartwright::compile::Rom;
use cartwright::emu::{Console, Options, read_rom};
use cartwright::{Guard, Project};

use crate::ui;

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A game crate's folder, a game's .json file, or any .nes file
    #[arg(default_value = ".")]
    game: PathBuf,
    /// The folder of recordings, instead of the game's emu-tests/
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
}

pub struct Subject {
    pub kind: Kind,
    pub tests: PathBuf,
    pub output: PathBuf,
}

pub enum Kind {
    Game(Project),
    Plain { path: PathBuf, bytes: Vec<u8> },
}

impl SubjectArgs {
    /// The words that name the same subject to another command.
    pub fn words(&self) -> Vec<String> {
        let game = Some(&self.game).filter(|game| *game != Path::new("."));
        let tests = self
            .tests
            .iter()
            .flat_map(|tests| [Path::new("--tests"), tests]);
        let words = game.map(PathBuf::as_path).into_iter().chain(tests);
        words.map(|word| word.display().to_string()).collect()
    }

    pub fn locate(self) -> Result<Subject> {
        let path = self.game;
        let is_rom = path
            .extension()
            .is_some_and(|e| e.eq_ignore_ascii_case("nes"));
        let (tests, output, kind) = if is_rom && !path.is_dir() {
            let folder = path.parent().unwrap_or(Path::new("")).to_owned();
            let bytes = read_rom(&path)?;
            (
                folder.join("emu-tests"),
                folder.join("target"),
                Kind::Plain { path, bytes },
            )
        } else {
            let project = Project::locate(&path)?;
            ui::working_on(&project);
            (
                project.tests_folder().to_owned(),
                project.output_folder(),
                Kind::Game(project),
            )
        };
        Ok(Subject {
            kind,
            tests: self.tests.unwrap_or(tests),
            output,
        })
    }
}

/// A subject that is ready to play.
pub enum Cartridge<'a> {
    Built(Box<Rom>),
    Plain { path: &'a Path, bytes: &'a [u8] },
}

impl Subject {
    /// Builds a game, and tells `guard` of its files.
    pub fn load(&self, guard: &mut Guard) -> Result<Cartridge<'_>> {
        guard.goldens(&self.tests);
        Ok(match &self.kind {
            Kind::Game(project) => {
                let game = project.load()?;
                guard.game(project, &game);
                Cartridge::Built(Box::new(ui::compile(project, &game)?))
            }
            Kind::Plain { path, bytes } => {
                guard.input(path);
                Cartridge::Plain { path, bytes }
            }
        })
    }
}

impl Cartridge<'_> {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Cartridge::Built(rom) => rom.bytes(),
            Cartridge::Plain { bytes, .. } => bytes,
        }
    }

    pub fn boot(&self, options: &Options) -> Result<Console> {
        match self {
            Cartridge::Built(rom) => Ok(Console::boot_with(rom, options)?),
            Cartridge::Plain { path, bytes } => {
                Console::boot_plain(bytes, options).with_context(|| path.display().to_string())
            }
        }
    }
}
