use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result};
use cartwright_script::Game;

use crate::files::{folder_of, relative_to, with_slashes};

/// The game's JSON, with art paths that hold from `file`, or from anywhere if that is not known.
pub fn json_for_file(mut game: Game, file: Option<&Path>) -> Result<String> {
    let real = |folder: &Path| fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
    let folder = file.map(|file| {
        real(folder_of(file)).with_context(|| format!("cannot write {}", file.display()))
    });
    let folder = folder.transpose()?;
    let base = path::absolute(Path::new(".").join(&game.base))?;
    game.for_each_art_path(&mut |art| {
        let path = base.join(&*art);
        let path = fs::canonicalize(&path).unwrap_or(path);
        *art = match &folder {
            Some(folder) => with_slashes(&relative_to(folder, &path)),
            None => path.to_string_lossy().into_owned(),
        };
    });
    Ok(game.to_json())
}
