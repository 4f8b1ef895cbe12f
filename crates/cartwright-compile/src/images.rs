//! The images that a game declares, before any is converted.

use cartwright_art::game as pipeline;
use cartwright_script::{Error, Game, Source, model::Sheet};
use std::path::Path;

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
