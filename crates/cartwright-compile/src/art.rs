//! Asks the art pipeline for what the scripts can show.

use crate::{
    cast::Cast,
    exposure,
    images::{self, Sheets},
    options::Options,
    worlds,
};
use cartwright_art::game::{
    self as pipeline, AnimationRequest, Art, Chr, Gutters, Pool, Request, SceneRequest,
    SheetRequest, Showing, TilesetRequest,
};
use cartwright_script::{
    Error, Game,
    model::{Settings, Sheet},
};
use std::{collections::BTreeSet, path::PathBuf};

pub(crate) fn request(
    game: &Game,
    sheets: &Sheets,
    cast: &Cast,
    chr: Chr,
    options: &Options,
) -> Request {
    let sheet = |(index, sheet): (usize, &Sheet)| SheetRequest {
        showing: showing(game, cast, index, sheet),
        exposure: exposure::of_sheet(game, cast, index, sheet),
        stack: sheet.stack,
        fewest_sprites: sheet.fewest_sprites,
        as_drawn: sheet.as_drawn,
        flip_x: sheet.flip_x,
        flip_y: sheet.flip_y,
        key: sheet.key,
        ..images::layout(sheet)
    };
    let scenes = game.scenes.iter().zip(&cast.scenes).enumerate();
    let scenes = scenes.map(|(number, (scene, cast))| {
        let world = worlds::request(game, number, &cast.facts);
        let tilesets = cast.facts.tilesets.iter().map(|(&index, frames)| {
            let (name, tileset) = game.tilesets.get_index(index).expect("a tileset's index");
            TilesetRequest {
                image: scene.tilesets.get(name).unwrap_or(&tileset.image).into(),
                frame: tileset.frame.into(),
                used: Some(frames.iter().copied().collect()),
                gutters: Gutters {
                    spacing: tileset.spacing,
                    margin: tileset.margin,
                },
                key: tileset.key,
                is_font: tileset.chars.is_some(),
                as_drawn: tileset.as_drawn,
                own_palette: tileset.own_palette,
            }
        });
        SceneRequest {
            name: scene.name.clone(),
            background: (scene.background.as_ref().filter(|_| world.is_none())).map(Into::into),
            world,
            sheets: cast.facts.sheets.iter().copied().collect(),
            tilesets: tilesets.collect(),
            animations: (scene.animations.iter())
                .map(|animation| AnimationRequest {
                    image: PathBuf::from(&animation.image),
                    frame: animation.frame.into(),
                    ticks: animation.ticks,
                })
                .collect(),
            has_sprites_behind: cast
                .kinds
                .keys()
                .any(|&kind| game.kinds[kind].drawing.behind),
            bank: scene.bank,
            background_palettes: scene.background_palettes.clone(),
            sprite_palettes: scene.sprite_palettes.clone(),
            pools: (cast.kinds.iter())
                .map(|(&kind, sheets)| Pool {
                    objects: game.kinds[kind].max.into(),
                    sheets: sheets.iter().copied().collect(),
                })
                .collect(),
        }
    });
    Request {
        base: game.base.clone(),
        tall_sprites: game.settings.tall_sprites,
        reference_palette: game.settings.reference_palette.as_ref().map(Into::into),
        error_dir: options.error_dir.clone(),
        sheets: sheets.all.iter().enumerate().map(sheet).collect(),
        scenes: scenes.collect(),
        chr,
        colours: (game.settings.colors.iter())
            .filter_map(|(name, &code)| Some((Settings::rgb(name)?, code)))
            .collect(),
    }
}

/// What can be proved of the frames of a sheet that are on the screen together.
fn showing(game: &Game, cast: &Cast, index: usize, sheet: &Sheet) -> Showing {
    let kinds = cast.scenes.iter().flat_map(|scene| &scene.kinds);
    let showers = kinds.filter(|(_, sheets)| sheets.contains(&index));
    let showers: BTreeSet<usize> = showers.map(|(&kind, _)| kind).collect();
    match (Vec::from_iter(showers).as_slice(), sheet.animation) {
        (&[owner], _) if game.kinds[owner].max == 1 => Showing::Alone { owner },
        (_, Some(cycle)) => Showing::InStep {
            frames: cycle.frames.into(),
        },
        _ => Showing::Freely,
    }
}

pub(crate) fn convert(request: &Request) -> Result<Art, Error> {
    pipeline::convert(request).map_err(|error| Error::new(error.to_string()))
}

/// What builds, but is seldom meant.
pub(crate) fn warnings(game: &Game, art: &Art) -> Vec<String> {
    let accents = game.tilesets.iter().filter_map(|(name, font)| {
        let accent = font.loose_accent()?;
        let message = format!("in the font `{name}`, the accent {} takes a frame of its own", accent.escape_unicode());
        let help = "Unicode has no single character for it and its letter; name that frame with a spare character";
        Some(Error::new(message).at(&font.source).help(help).to_string())
    });
    art.warnings.iter().cloned().chain(accents).collect()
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
        .chain(
            game.scenes
                .iter()
                .flat_map(|scene| &scene.animations)
                .map(|it| &it.image),
        )
        .chain(&game.settings.reference_palette);
    let bars =
        (game.scenes.iter()).filter_map(|scene| Some(&scene.world.status_bar.as_ref()?.image));
    let paths = paths.chain(bars).map(|path| game.base.join(path));
    let paths: indexmap::IndexSet<PathBuf> =
        paths.chain(cartwright_map::named_files(game)).collect();
    paths.into_iter().collect()
}
