//! Repeats a build whenever its files change. It polls, which also works on network drives and
//! with editors that save by renaming.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;
use cartwright::Project;
use cartwright::script::Game;

use crate::ui;

const POLL_EVERY: Duration = Duration::from_millis(100);

/// The time and size of each file, or `None` while it is missing.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// The files that the game names, as they were before the build read them.
#[derive(Default)]
pub struct Art(Stamps);

impl Art {
    pub fn watch(&mut self, game: &Game) {
        let mut files = cartwright_map::named_files(game);
        game.clone()
            .for_each_art_path(&mut |path| files.push(game.base.join(path)));
        self.0 = stamps(files);
    }
}

/// Runs `build` now and after each change, reporting its errors.
pub fn forever(project: &Project, mut build: impl FnMut(&mut Art) -> Result<()>) -> ! {
    let mut art = Art::default();
    loop {
        let scripts = stamps(script_files(project));
        if let Err(error) = build(&mut art) {
            ui::report(&error);
        }
        ui::message("Watching for changes; Ctrl-C stops.");
        let look = || (stamps(script_files(project)), stamps(art.0.keys().cloned()));
        let built = (scripts, art.0.clone());
        let mut seen = built.clone();
        // Two equal looks in a row mean that the editor has finished writing.
        loop {
            thread::sleep(POLL_EVERY);
            let previous = std::mem::replace(&mut seen, look());
            if seen != built && seen == previous {
                break;
            }
        }
        art.0 = seen.1;
    }
}

fn stamps(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: &Path| {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    let files = files.into_iter();
    files.map(|path| (path.clone(), stamp(&path))).collect()
}

fn script_files(project: &Project) -> Vec<PathBuf> {
    if let Some(file) = project.json_file() {
        return vec![file.to_owned()];
    }
    let folder = project.game_folder();
    let mut files = vec![folder.join("Cargo.toml"), folder.join("build.rs")];
    add_files_under(&folder.join("src"), &mut files);
    files
}

fn add_files_under(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_an_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_files_under(&entry.path(), files);
        } else if !is_an_editors {
            files.push(entry.path());
        }
    }
}
