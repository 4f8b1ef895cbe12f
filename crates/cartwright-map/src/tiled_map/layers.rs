//! Turns a map's layers into a picture and cells.

use super::{objects, survey::Survey, unsupported};
use crate::level::{Level, image_size};
use cartwright_script::model::{MapTile, TileLayers};
use cartwright_script::{Error, Game, Source};
use indexmap::IndexSet;
use std::collections::HashMap;
use tiled::{Layer, LayerType, PropertyValue, TileId, Tileset};

const HIGHEST_VALUE: i32 = 63;

/// A tileset's place in the map, a tile of it, and the three flips.
type PlacedTile = (usize, TileId, [bool; 3]);

struct Reader<'a> {
    game: &'a Game,
    map: &'a tiled::Map,
    survey: &'a Survey,
    cell: usize,
    level: Level,
    layers: Vec<Vec<Option<u32>>>,
    tiles: IndexSet<MapTile>,
    /// Each tile's value, and its place in `tiles` if it has been shown.
    known: HashMap<PlacedTile, (u8, Option<u32>)>,
}

pub fn read(game: &Game, map: &tiled::Map, survey: &Survey) -> Result<Level, Error> {
    let cell = map.tile_width as usize;
    let [columns, rows] = [map.width, map.height].map(|side| side as usize);
    let mut reader = Reader {
        game,
        map,
        survey,
        cell,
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
        name: survey.file.file.to_string(),
        backdrop: map.background_color.map(rgb),
        tiles: reader.tiles.into_iter().collect(),
        layers: reader.layers,
        by_value,
    });
    Ok(reader.level)
}

fn rgb(colour: tiled::Color) -> [u8; 3] {
    [colour.red, colour.green, colour.blue]
}

impl Reader<'_> {
    fn layer(&mut self, layer: Layer, is_in_sight: bool) -> Result<(), Error> {
        let (name, at) = (&layer.name, self.survey.place_of_layer(layer.id()));
        let is_shown = is_in_sight && layer.visible;
        let is_drawn = is_shown && !matches!(layer.layer_type(), LayerType::Objects(_));
        let is_tinted = layer.tint_color.is_some_and(|tint| rgb(tint) != [255; 3]);
        let effects = [
            ("an offset", [layer.offset_x, layer.offset_y] != [0.0; 2]),
            (
                "parallax",
                is_drawn && [layer.parallax_x, layer.parallax_y] != [1.0; 2],
            ),
            ("an opacity under 1", is_drawn && layer.opacity != 1.0),
            ("a tint", is_drawn && is_tinted),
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
                let at = self.survey.place_of_object(object.id());
                let placed = objects::read(self.game, &object, self.level.size, at);
                self.level
                    .objects
                    .extend(placed.map_err(|error| error.at(at))?);
                Ok(())
            }),
            LayerType::Image(_) if is_shown => {
                let help = "hide it, or paint it with tiles";
                Err(unsupported(format!("`{name}` is an image layer"), at, help))
            }
            LayerType::Image(_) => Ok(()),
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
                let place = format!("in the layer `{name}`, at column {column}, row {row}");
                error.at(at).note(place)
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
        let Some(data) = tile.get_tile() else {
            let message = format!("the tileset `{}` has no tile {id}", tileset.name);
            return Err(Error::new(message).help("erase the tile, or restore its tileset"));
        };
        let picture = is_shown.then(|| self.picture(tileset, id, flips));
        let known = (self.value(&data)?, picture.transpose()?);
        self.known.insert(key, known);
        Ok(known)
    }

    /// A `cell` property comes before the class.
    fn value(&self, tile: &tiled::Tile) -> Result<u8, Error> {
        let cells = &self.game.cells;
        let named = |name: &str| match cells.get(name) {
            Some(cell) => Ok(cell.value),
            None => Err(Error::unknown(
                "cell",
                name,
                cells.keys().map(String::as_str),
            )),
        };
        match tile.properties.get("cell") {
            Some(&PropertyValue::IntValue(value @ 0..=HIGHEST_VALUE)) => Ok(value as u8),
            Some(PropertyValue::StringValue(name)) => named(name),
            Some(_) => Err(Error::new(format!(
                "a tile's `cell` property is a cell's name, or an int from 0 to {HIGHEST_VALUE}"
            ))),
            // A game with no types of cell has no use for classes, and so cannot misspell one.
            None if tile.user_type.is_empty() || cells.is_empty() => Ok(0),
            None => named(&tile.user_type),
        }
    }

    fn picture(&mut self, tileset: &Tileset, id: TileId, flips: [bool; 3]) -> Result<u32, Error> {
        let (name, cell) = (&tileset.name, self.cell);
        let refuse = |what: String, help| Err(unsupported(what, &Source::default(), help));
        let tile = tileset.get_tile(id).expect("the tile exists");
        let (image, corner, size) = match (&tile.image, &tileset.image) {
            (Some(image), _) => match &tile.image_rect {
                Some(part) => (image, [part.x, part.y], [part.width, part.height]),
                None => (image, [0, 0], [image.width, image.height]),
            },
            (None, Some(image)) => {
                let (columns, pitch) = (tileset.columns.max(1), cell as u32 + tileset.spacing);
                let along = |place: u32| place.saturating_mul(pitch).saturating_add(tileset.margin);
                let size = [tileset.tile_width, tileset.tile_height];
                let corner = [id % columns, id / columns].map(|place| along(place) as i32);
                (image, corner, size.map(|side| side as i32))
            }
            (None, None) => return Err(Error::new(format!("tile {id} of `{name}` has no image"))),
        };
        if size != [cell as i32; 2] {
            let [width, height] = size;
            let what =
                format!("tile {id} of `{name}` is {width}x{height} in a map of {cell}x{cell}");
            return refuse(what, "cut the tileset to the map's size of tile");
        }
        if [tileset.offset_x, tileset.offset_y] != [0; 2] {
            let what = format!("the tileset `{name}` has a drawing offset");
            return refuse(what, "set it to 0 in the tileset's properties");
        }
        if tile.animation.is_some() {
            let what = format!("tile {id} of `{name}` has an animation made in Tiled");
            return refuse(
                what,
                "remove it, and give the scene an animation of that tile",
            );
        }
        let path = (image.source.strip_prefix(&self.game.base)).unwrap_or(&image.source);
        let [width, height] = image_size(self.game, path)?;
        let [x, y] = corner.map(|side| side as u32 as usize);
        if x + cell > width || y + cell > height {
            let path = image.source.display();
            let message =
                format!("tile {id} of `{name}` lies outside {path}, which is {width}x{height}");
            return Err(Error::new(message).help("open the tileset in Tiled, and save it again"));
        }
        let tile = MapTile {
            image: path.to_owned(),
            corner: [x, y],
            key: image.transparent_colour.map(rgb),
            flips,
        };
        Ok(self.tiles.insert_full(tile).0 as u32)
    }

    /// Over all tilesets, whether the map shows the tile or not. One that it could not show is passed over.
    fn first_of_each_value(&mut self) -> HashMap<u8, u32> {
        let mut firsts = HashMap::new();
        for tileset in self.map.tilesets() {
            let mut tiles: Vec<_> = tileset.tiles().collect();
            tiles.sort_by_key(|(id, _)| *id);
            for (id, tile) in tiles {
                if let Ok(value @ 1..) = self.value(&tile)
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
