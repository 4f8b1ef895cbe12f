//! Keeps a command's outputs off files that hold someone's work.

mod kinds;

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};
use cartwright_script::Game;

use crate::Project;
pub use kinds::FileKind;

/// Enough of a file to tell its kind.
const START_BYTES: u64 = 1 << 20;

/// The files that one command reads and writes. Name the inputs first, then check each output
/// before the work begins, and write it with [`write_atomically`](crate::write_atomically).
#[derive(Default)]
pub struct Guard {
    /// Each file or folder, and why it may not be written.
    taken: Vec<(PathBuf, &'static str)>,
}

const NAMED_TWICE: &str = "is named twice";

impl Guard {
    /// Keeps a file that the command line names.
    pub fn input(&mut self, path: &Path) -> &mut Self {
        self.keep(path, NAMED_TWICE)
    }

    /// Keeps a game's file, and all the art and music that it names.
    pub fn game(&mut self, project: &Project, game: &Game) -> &mut Self {
        if let Some(file) = project.json_file() {
            self.keep(file, "is the game's own file");
        }
        game.clone().for_each_art_path(&mut |path| {
            self.keep(&game.base.join(path), "is one of the game's own files");
        });
        for path in cartwright_map::named_files(game) {
            self.keep(&path, "is one of the game's own files");
        }
        self.goldens(project.tests_folder())
    }

    /// Keeps the goldens of a folder of recordings.
    pub fn goldens(&mut self, tests: &Path) -> &mut Self {
        let why = "is among the goldens, which only `cartwright accept` changes";
        self.keep(&tests.join("golden"), why)
    }

    /// Refuses a folder, a file that is kept, and a file that is not an earlier output of this kind.
    pub fn output(&mut self, path: &Path, kind: &FileKind) -> Result<()> {
        let (shown, real) = (path.display(), real_path(path));
        if real.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
            bail!("{shown} is a folder\nhelp: name a .{} file", kind.extension);
        }
        if real.ancestors().skip(1).any(Path::is_file) {
            bail!("cannot write {shown}: one of its folders is a file");
        }
        if let Some((_, why)) = self.taken.iter().find(|(kept, _)| real.starts_with(kept)) {
            bail!("{shown} {why}, and would be overwritten\nhelp: name another file");
        }
        if real.is_file() && !start_of(&real).is_some_and(|start| kind.may_replace(path, &start)) {
            bail!(
                "{shown} is not {}, and would be overwritten\n\
                 help: name another file; if this one is no longer wanted, remove it yourself",
                kind.name
            );
        }
        self.taken.push((real, NAMED_TWICE));
        Ok(())
    }

    fn keep(&mut self, path: &Path, why: &'static str) -> &mut Self {
        self.taken.push((real_path(path), why));
        self
    }
}

fn start_of(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    let file = File::open(path).ok()?;
    file.take(START_BYTES).read_to_end(&mut start).ok()?;
    Some(start)
}

/// Where a path leads once its missing folders are made, through any links and `..`.
fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in path::absolute(path).unwrap_or(path.into()).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = fs::canonicalize(&real).unwrap_or(real);
    }
    real
}
