//! Turns a map's layers into a picture and cells.

use super::tiles::{Tiles, rgb};
use super::{files::Files, objects, unsupported};
use crate::level::Level;
use cartwright_script::model::{MapTile, TileLayers};
use cartwright_script::{Error, Game, Source};
use indexmap::IndexSet;
use std::collections::HashMap;
use tiled::{Layer, LayerType, TileId, Tileset};

/// A tileset's place in the map, a tile of it, and the three flips.
type PlacedTile = (usize, TileId, [bool; 3]);

struct Reader<'a> {
    game: &'a Game,
    map: &'a tiled::Map,
    files: &'a Files,
    meanings: Tiles<'a>,
    level: Level,
    layers: Vec<Vec<Option<u32>>>,
    tiles: IndexSet<MapTile>,
    /// Each tile's value, and its place in `tiles` if it has been shown.
    known: HashMap<PlacedTile, (u8, Option<u32>)>,
}

pub fn read(game: &Game, map: &tiled::Map, files: &Files) -> Result<Level, Error> {
    let cell = map.tile_width as usize;
    let [columns, rows] = [map.width, map.height].map(|side| side as usize);
    let mut reader = Reader {
        game,
        map,
        files,
        meanings: Tiles {
            game,
            places: &files.places,
            cell,
        },
        level: Level {
            size: [columns * cell, rows * cell],
            cell: Some(cell),
            cells: vec![0; columns * rows],
            ..Level::default()
        },
        layers: Vec::new(),
        tiles: IndexSet::new(),
        known: HashMap::new(),
    };
    map.layers()
        .try_for_each(|layer| reader.layer(layer, true))?;
    let by_value = reader.first_of_each_value().into_iter().collect();
    reader.level.tiles = Some(TileLayers {
        name: files.map.file.to_string(),
        backdrop: (map.background_color.filter(|it| it.alpha > 0)).map(rgb),
        tiles: reader.tiles.into_iter().collect(),
        layers: reader.layers,
        by_value,
    });
    Ok(reader.level)
}

impl Reader<'_> {
    fn layer(&mut self, layer: Layer, is_in_sight: bool) -> Result<(), Error> {
        let (name, at) = (&layer.name, self.files.places.of_id(layer.id()));
        let is_shown = is_in_sight && layer.visible;
        // A sketch to trace over, say.
        if !is_shown && matches!(layer.layer_type(), LayerType::Image(_)) {
            return Ok(());
        }
        let is_drawn = is_shown && !matches!(layer.layer_type(), LayerType::Objects(_));
        let is_tinted = layer
            .tint_color
            .is_some_and(|tint| rgb(tint) != [255; 3] || tint.alpha != 255);
        let effects = [
            ("an offset", [layer.offset_x, layer.offset_y] != [0.0; 2]),
            (
                "parallax",
                is_drawn && [layer.parallax_x, layer.parallax_y] != [1.0; 2],
            ),
            ("an opacity under 1", is_drawn && layer.opacity != 1.0),
            ("a tint", is_drawn && is_tinted),
            ("a blend mode", is_drawn && layer.blend_mode != "normal"),
        ];
        if let Some((effect, _)) = effects.iter().find(|(_, is_used)| *is_used) {
            let help = "reset that in the layer's properties";
            return Err(unsupported(
                format!("the layer `{name}` has {effect}"),
                at,
                help,
            ));
        }
        match layer.layer_type() {
            LayerType::Tiles(tiles) => self.tile_layer(&tiles, is_shown, name, at),
            LayerType::Group(group) => group.layers().try_for_each(|it| self.layer(it, is_shown)),
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                let at = self.files.places.of_id(object.id());
                let placed = objects::read(self.game, &object, is_shown, self.level.size, at);
                self.level
                    .objects
                    .extend(placed.map_err(|error| error.at(at))?);
                Ok(())
            }),
            LayerType::Image(_) => {
                let help = "hide it, or paint it with tiles";
                Err(unsupported(format!("`{name}` is an image layer"), at, help))
            }
        }
    }

    fn tile_layer(
        &mut self,
        layer: &tiled::TileLayer,
        is_shown: bool,
        name: &str,
        at: &Source,
    ) -> Result<(), Error> {
        let columns = self.map.width as usize;
        let mut shown = vec![None; self.level.cells.len()];
        for (index, shown) in shown.iter_mut().enumerate() {
            let (column, row) = (index % columns, index / columns);
            let Some(tile) = layer.get_tile(column as i32, row as i32) else {
                continue;
            };
            let value;
            (value, *shown) = self.tile(&tile, is_shown).map_err(|error| {
                let place = error.place().unwrap_or(at).clone();
                let (map, line) = (&at.file, at.line);
                let used =
                    format!("in the layer `{name}` ({map}:{line}), at column {column}, row {row}");
                error.at(&place).note(used)
            })?;
            if value != 0 {
                self.level.cells[index] = value;
            }
        }
        self.layers.extend(is_shown.then_some(shown));
        Ok(())
    }

    fn tile(
        &mut self,
        tile: &tiled::LayerTile,
        is_shown: bool,
    ) -> Result<(u8, Option<u32>), Error> {
        let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
        let key = (tile.tileset_index(), tile.id(), flips);
        if let Some(&known) = (self.known.get(&key)).filter(|known| known.1.is_some() || !is_shown)
        {
            return Ok(known);
        }
        let (tileset, id) = (tile.get_tileset(), tile.id());
        let picture = is_shown.then(|| self.picture(tileset, id, flips));
        let picture = picture.transpose()?;
        let known = (self.meanings.value(tileset, id)?, picture);
        self.known.insert(key, known);
        Ok(known)
    }

    fn picture(&mut self, tileset: &Tileset, id: TileId, flips: [bool; 3]) -> Result<u32, Error> {
        let tile = self.meanings.picture(tileset, id, flips)?;
        Ok(self.tiles.insert_full(tile).0 as u32)
    }

    /// Over all tilesets, whether the map shows the tile or not. One that it could not show is passed over.
    fn first_of_each_value(&mut self) -> HashMap<u8, u32> {
        let mut firsts = HashMap::new();
        for tileset in self.map.tilesets() {
            let mut ids: Vec<_> = tileset.tiles().map(|(id, _)| id).collect();
            ids.sort_unstable();
            for id in ids {
                if let Ok(value @ 1..) = self.meanings.value(tileset, id)
                    && !firsts.contains_key(&value)
                    && let Ok(picture) = self.picture(tileset, id, [false; 3])
                {
                    firsts.insert(value, picture);
                }
            }
        }
        firsts
    }
}
