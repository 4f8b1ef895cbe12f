//! The images that a game declares, before any is converted.

use cartwright_art::game::{self as pipeline, Count, Gutters, SheetRequest};
use cartwright_script::{
    Error, Game, Source,
    model::{Animation, Sheet, Tileset},
};
use std::borrow::Cow;

/// The part of a sheet's request that decides what its frames are.
pub(crate) fn layout(sheet: &Sheet) -> SheetRequest {
    SheetRequest {
        image: (&sheet.image).into(),
        frame: sheet.frame.map(Into::into),
        gutters: Gutters {
            spacing: sheet.spacing,
            margin: sheet.margin,
        },
        tag: sheet.tag.clone(),
        ..SheetRequest::default()
    }
}

fn count(game: &Game, request: &SheetRequest, source: &Source) -> Result<Count, Error> {
    pipeline::count(&game.base, request)
        .map_err(|error| Error::new(error.to_string()).note(format!("it is declared at {source}")))
}

/// The game with each Aseprite tag as the `animation` that it stands for.
pub(crate) fn with_tags_timed(game: &Game) -> Result<Cow<'_, Game>, Error> {
    let (mut timed, mut errors) = (Cow::Borrowed(game), Vec::new());
    for (name, sheet) in game.sheets.iter().filter(|(_, sheet)| sheet.tag.is_some()) {
        if sheet.animation.is_some() {
            let message = format!("the sheet `{name}` has both a `tag` and an `animation`");
            errors.push(
                Error::new(message)
                    .at(&sheet.source)
                    .help("a tag brings its own timing"),
            );
        }
        match count(game, &layout(sheet), &sheet.source) {
            Ok(Count { cycle, .. }) => {
                let animation = cycle.map(|(frames, ticks)| Animation { frames, ticks });
                timed.to_mut().sheets[name].animation = animation;
            }
            Err(error) => errors.push(error),
        }
    }
    Error::gather(errors).map(|()| timed)
}

/// How many frames each declared image holds.
pub(crate) struct Frames {
    pub sheets: Vec<usize>,
    pub tilesets: Vec<usize>,
}

impl Frames {
    pub fn count(game: &Game) -> Result<Frames, Error> {
        let mut errors = Vec::new();
        let mut count = |request: SheetRequest, source: &Source| {
            count(game, &request, source).map_or_else(
                |error| {
                    errors.push(error);
                    0
                },
                |count| count.frames,
            )
        };
        let whole = |image: &str| SheetRequest {
            image: image.into(),
            ..SheetRequest::default()
        };
        let tiles = |set: &Tileset| SheetRequest {
            frame: Some(set.frame.into()),
            gutters: Gutters {
                spacing: set.spacing,
                margin: set.margin,
            },
            ..whole(&set.image)
        };
        let frames = Frames {
            sheets: (game.sheets.values())
                .map(|sheet| count(layout(sheet), &sheet.source))
                .collect(),
            tilesets: (game.tilesets.values())
                .map(|set| count(tiles(set), &set.source))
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
                count(whole(image), source);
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

/// The width of a whole image.
pub(crate) fn width(game: &Game, image: &str) -> Result<u16, Error> {
    let request = pipeline::SheetRequest {
        image: image.into(),
        ..Default::default()
    };
    let count =
        pipeline::count(&game.base, &request).map_err(|error| Error::new(error.to_string()))?;
    Ok(count.width as u16)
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
