//! Maps from the Tiled editor.

mod layers;
mod objects;
mod survey;

use crate::level::Level;
use cartwright_script::{Error, Game, Source};
use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use survey::Survey;

pub fn read(game: &Game, file: &str) -> Result<Level, Error> {
    let path = game.base.join(file);
    let survey = Survey::of(&path)?;
    let map = parse(&path, &survey.text, &RefCell::default()).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            let named = survey.place_of_file(&path);
            Error::new(format!("cannot read {}: {err}", path.display())).at(&named)
        }
        error => damaged(error).at(&survey.file),
    })?;
    layers::read(game, &map, &survey)
}

pub fn named_files(path: &Path) -> Vec<PathBuf> {
    let opened = RefCell::default();
    let survey = Survey::of(path).ok();
    let map = survey.and_then(|survey| parse(path, &survey.text, &opened).ok());
    let mut files = opened.into_inner();
    for tileset in map.iter().flat_map(tiled::Map::tilesets) {
        let own = tileset.tiles().filter_map(|(_, tile)| tile.image.clone());
        files.extend(own.chain(tileset.image.clone()).map(|image| image.source));
    }
    files
}

/// `text` stands in for the map's own file. The others that it reads are added to `opened`.
fn parse(map: &Path, text: &str, opened: &RefCell<Vec<PathBuf>>) -> tiled::Result<tiled::Map> {
    let reader = |path: &Path| -> io::Result<_> {
        if path == map {
            return Ok(Cursor::new(text.to_owned()));
        }
        opened.borrow_mut().push(path.to_owned());
        let text = cartwright_files::read_text(path)?;
        survey::vet_named_file(&text).map_err(io::Error::other)?;
        Ok(Cursor::new(text))
    };
    tiled::Loader::with_reader(reader).load_tmx_map(map)
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::new(format!("the map is damaged: {reason}")).help("save it again from Tiled")
}

fn unsupported(what: impl std::fmt::Display, at: &Source, help: &str) -> Error {
    Error::new(format!("{what}, which cartwright does not support"))
        .at(at)
        .help(help)
}
