//! What a world asks of the art pipeline.

use super::stamp_value;
use crate::{cast::Cast, ir::Facts};
use cartwright_art::game::{MapRequest, MapTileRequest, WorldRequest};
use cartwright_script::{Error, Game, model::MapTile};

/// `None` if the scene is not a world.
pub(crate) fn request(game: &Game, number: usize, facts: &Facts) -> Option<WorldRequest> {
    let (scene, world) = (&game.scenes[number], game.worlds.scenes.get(&number)?);
    let layers = world.tiles.clone().unwrap_or_default();
    let tile = |tile: MapTile| MapTileRequest {
        image: tile.image,
        corner: tile.corner,
        key: tile.key,
        flips: tile.flips,
    };
    let stamp = |&stamp: &usize| layers.by_value.get(&stamp_value(game, stamp)).copied();
    Some(WorldRequest {
        view: world.view(),
        image: (scene.background.as_ref().filter(|_| world.tiles.is_none())).map(Into::into),
        bar: (scene.world.status_bar.as_ref()).map(|bar| bar.image.as_str().into()),
        stamps: facts.stamps.iter().map(stamp).collect(),
        map: MapRequest {
            name: layers.name,
            size: world.size,
            cell: game.worlds.cell,
            backdrop: layers.backdrop,
            tiles: layers.tiles.into_iter().map(tile).collect(),
            layers: layers.layers,
        },
    })
}

/// Refuses drawing that the scrolling would wipe out, or whose palettes it would.
pub(crate) fn check_drawing(game: &Game, cast: &Cast) -> Result<(), Error> {
    let refusals = game.worlds.scenes.iter().flat_map(|(&number, world)| {
        let scene = &game.scenes[number];
        cast.scenes[number].facts.tilesets.keys().filter_map(move |&tileset| {
            let (name, tileset) = game.tilesets.get_index(tileset)?;
            let draws = format!("the scene `{}` draws with `{name}`", scene.name);
            let error = if world.bar.is_none() && world.camera_limit() != [0; 2] {
                Error::new(format!("{draws}, but it scrolls and has no status bar"))
                    .help("give it a status bar to draw on, or use a kind that is fixed to the screen")
            } else if tileset.own_palette || tileset.frame.iter().all(|side| side % 16 == 0) {
                Error::new(format!("{draws}, whose frames bring a palette, in a world"))
                    .help("draw 8x8 frames, or change the map's cells with `set_cell`")
            } else {
                return None;
            };
            Some(error.at(&scene.source))
        })
    });
    Error::gather(refusals)
}
