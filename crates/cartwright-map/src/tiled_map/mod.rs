//! Maps from the Tiled editor.

mod files;
mod layer_data;
mod layers;
mod objects;
mod survey;
mod tiles;

use crate::level::Level;
use cartwright_script::{Error, Game, Source};
use files::Files;
use std::path::{Path, PathBuf};

/// `scene` is where the game names the map.
pub fn read(game: &Game, file: &str, scene: &Source) -> Result<Level, Error> {
    let (files, map) = Files::parse(&game.base.join(file), scene);
    layers::read(game, &map?, &files)
}

pub fn named_files(path: &Path) -> Vec<PathBuf> {
    Files::parse(path, &Source::default()).0.named()
}

fn damaged(reason: impl std::fmt::Display, at: &Source) -> Error {
    Error::new(format!("the file is damaged: {reason}"))
        .at(at)
        .help("restore it from a copy, or save it again if Tiled can open it")
}

fn unsupported(what: impl std::fmt::Display, at: &Source, help: &str) -> Error {
    Error::new(format!("{what}, which cartwright does not support"))
        .at(at)
        .help(help)
}
