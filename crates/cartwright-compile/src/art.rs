//! Asks the art pipeline for what the scripts can show.

use crate::{Error, Options, cast::Cast};
use cartwright_art::game::{
    self as pipeline, Art, Request, SceneRequest, SheetRequest, TilesetRequest,
};
use cartwright_script::{Game, Source, model::Sheet};
use std::path::{Path, PathBuf};

/// How many frames each declared image holds.
pub(crate) struct Frames {
    pub sheets: Vec<usize>,
    pub tilesets: Vec<usize>,
}

impl Frames {
    pub fn count(game: &Game) -> Result<Frames, Error> {
        let mut errors = Vec::new();
        let mut count = |image: &str, frame: Option<[u16; 2]>, source: &Source| {
            pipeline::count_frames(&game.base, Path::new(image), frame.map(Into::into))
                .unwrap_or_else(|error| {
                    errors.push(
                        Error::new(error.to_string()).note(format!("it is declared at {source}")),
                    );
                    0
                })
        };
        let frames = Frames {
            sheets: game
                .sheets
                .values()
                .map(|sheet| count(&sheet.image, sheet.frame, &sheet.source))
                .collect(),
            tilesets: game
                .tilesets
                .values()
                .map(|set| count(&set.image, Some(set.frame), &set.source))
                .collect(),
        };
        // The pipeline would find these missing too, but could not say where they are named.
        let sprites = game.kinds.values().filter_map(|kind| {
            let image = kind.sprite.as_ref()?;
            (!game.sheets.contains_key(image)).then_some((image, &kind.source))
        });
        let scenery = game.scenes.iter().flat_map(|scene| {
            let images = scene.background.iter().chain(scene.tilesets.values());
            images.map(|image| (image, &scene.source))
        });
        for (image, source) in sprites.chain(scenery) {
            if !game.base.join(image).exists() {
                count(image, None, source);
            }
        }
        Error::gather(errors)?;
        Error::gather(game.sheets.iter().zip(&frames.sheets).filter_map(|((name, sheet), &count)| {
            let cycle = usize::from(sheet.animation?.frames);
            let message = format!("the sheet `{name}` has {count} frames, which do not make whole cycles of {cycle}");
            (count % cycle != 0).then(|| Error::new(message).at(&sheet.source))
        }))?;
        Ok(frames)
    }
}

/// The declared sheets, then one for each image that a kind names as its `sprite`.
pub(crate) struct Sheets {
    pub all: Vec<Sheet>,
    /// By kind, the sheet that its objects start with.
    pub first_shown: Vec<Option<usize>>,
}

impl Sheets {
    pub fn new(game: &Game) -> Sheets {
        let mut all: Vec<Sheet> = game.sheets.values().cloned().collect();
        let mut first_shown = Vec::new();
        for kind in game.kinds.values() {
            first_shown.push(kind.sprite.as_ref().map(|sprite| {
                let undeclared = all.iter().enumerate().skip(game.sheets.len());
                let known = undeclared
                    .filter(|(_, sheet)| sheet.image == *sprite)
                    .map(|(index, _)| index)
                    .next();
                game.sheets
                    .get_index_of(sprite)
                    .or(known)
                    .unwrap_or_else(|| {
                        all.push(Sheet {
                            image: sprite.clone(),
                            source: kind.source.clone(),
                            ..Sheet::default()
                        });
                        all.len() - 1
                    })
            }));
        }
        Sheets { all, first_shown }
    }
}

pub(crate) fn request(game: &Game, sheets: &Sheets, cast: &Cast, options: &Options) -> Request {
    let sheet = |sheet: &Sheet| SheetRequest {
        image: PathBuf::from(&sheet.image),
        frame: sheet.frame.map(Into::into),
        flip_x: sheet.flip_x,
        flip_y: sheet.flip_y,
        key: sheet.key,
        ..SheetRequest::default()
    };
    let scenes = game.scenes.iter().zip(&cast.scenes).map(|(scene, cast)| {
        let tilesets = cast.facts.tilesets.iter().map(|(&index, frames)| {
            let (name, tileset) = game.tilesets.get_index(index).expect("a tileset's index");
            TilesetRequest {
                image: scene.tilesets.get(name).unwrap_or(&tileset.image).into(),
                frame: tileset.frame.into(),
                used: Some(frames.iter().copied().collect()),
            }
        });
        SceneRequest {
            name: scene.name.clone(),
            background: scene.background.as_ref().map(Into::into),
            sheets: cast.facts.sheets.iter().copied().collect(),
            tilesets: tilesets.collect(),
            bank: scene.bank,
            background_palettes: scene.background_palettes.clone(),
            sprite_palettes: scene.sprite_palettes.clone(),
            ..SceneRequest::default()
        }
    });
    Request {
        base: game.base.clone(),
        tall_sprites: game.settings.tall_sprites,
        reference_palette: game.settings.reference_palette.as_ref().map(Into::into),
        error_dir: options.error_dir.clone(),
        sheets: sheets.all.iter().map(sheet).collect(),
        scenes: scenes.collect(),
        ..Request::default()
    }
}

pub(crate) fn convert(request: &Request) -> Result<Art, Error> {
    pipeline::convert(request).map_err(|error| Error::new(error.to_string()))
}

/// Every file that the art comes from.
pub(crate) fn inputs(game: &Game, sheets: &Sheets) -> Vec<PathBuf> {
    let scenes = game
        .scenes
        .iter()
        .flat_map(|scene| scene.background.iter().chain(scene.tilesets.values()));
    let paths = (sheets.all.iter().map(|sheet| &sheet.image))
        .chain(game.tilesets.values().map(|tileset| &tileset.image))
        .chain(scenes)
        .chain(&game.settings.reference_palette);
    let paths: indexmap::IndexSet<PathBuf> = paths.map(|path| game.base.join(path)).collect();
    paths.into_iter().collect()
}
