//! What a tile of a tileset means, and where its picture is.

use super::{survey::Places, unsupported};
use crate::header::ImageHeader;
use cartwright_script::model::MapTile;
use cartwright_script::{Error, Game, Source};
use tiled::{Image, PropertyValue, TileId, Tileset};

const HIGHEST_VALUE: i32 = 63;

pub fn rgb(colour: tiled::Color) -> [u8; 3] {
    [colour.red, colour.green, colour.blue]
}

/// An error that has no place is one of the layer that uses the tile.
pub struct Tiles<'a> {
    pub game: &'a Game,
    pub places: &'a Places,
    /// The side of the map's tiles.
    pub cell: usize,
}

impl Tiles<'_> {
    fn place_of_tile(&self, tileset: &Tileset, id: TileId) -> Source {
        (self.places.of_tile(tileset, id).cloned()).unwrap_or_default()
    }

    fn place_of_image(&self, image: &Image) -> Source {
        (self.places.files.get(&image.source).cloned()).unwrap_or_default()
    }

    /// A `cell` property comes before the class.
    pub fn value(&self, tileset: &Tileset, id: TileId) -> Result<u8, Error> {
        let Some(tile) = tileset.get_tile(id) else {
            // An image can grow without its tileset being saved again, and Tiled then shows the new rows.
            return self.picture(tileset, id, [false; 3]).map(|_| 0);
        };
        let numbered = |number: Option<i32>| match number {
            Some(value @ 0..=HIGHEST_VALUE) => Ok(value as u8),
            _ => Err(Error::new(format!(
                "a tile's `cell` property is a cell's name, or an int from 0 to {HIGHEST_VALUE}"
            ))),
        };
        let is_blank = |it: &&_| matches!(it, PropertyValue::StringValue(text) if text.is_empty());
        let cells = &self.game.cells;
        let value = match tile.properties.get("cell").filter(|it| !is_blank(it)) {
            Some(&PropertyValue::IntValue(number)) => numbered(Some(number)),
            Some(PropertyValue::StringValue(name)) => match name.trim().parse() {
                Ok(number) if !cells.contains_key(name) => numbered(Some(number)),
                _ => self.named(name),
            },
            Some(_) => numbered(None),
            // A game with no types of cell has no use for classes, and so cannot misspell one.
            None if tile.user_type.is_empty() || cells.is_empty() => Ok(0),
            None => self.named(&tile.user_type),
        };
        value.map_err(|error| error.at(&self.place_of_tile(tileset, id)))
    }

    fn named(&self, name: &str) -> Result<u8, Error> {
        let cells = &self.game.cells;
        match cells.get(name) {
            Some(cell) => Ok(cell.value),
            None if self.game.kinds.contains_key(name) => {
                let message = format!("`{name}` is a kind, and not a type of cell");
                Err(Error::new(message).help("put it on an object layer, with Insert Tile"))
            }
            None => Err(Error::unknown("cell", name, cells.keys().map(|it| &**it))),
        }
    }

    pub fn picture(
        &self,
        tileset: &Tileset,
        id: TileId,
        flips: [bool; 3],
    ) -> Result<MapTile, Error> {
        let (name, tile) = (&tileset.name, tileset.get_tile(id));
        let own = (tile.as_ref()).and_then(|tile| tile.image.as_ref().zip(tile.image_rect));
        let Some(image) = own.map(|(image, _)| image).or(tileset.image.as_ref()) else {
            return Err(no_such_tile(tileset, id));
        };
        let at = &self.place_of_image(image);
        let path = (image.source.strip_prefix(&self.game.base)).unwrap_or(&image.source);
        let header = ImageHeader::of(self.game, path).map_err(|error| error.at(at))?;
        let whole = header.size;
        let size = match own {
            Some((_, part)) if part.width > 0 => [part.width, part.height].map(|it| it as usize),
            Some(_) => whole,
            None => [tileset.tile_width, tileset.tile_height].map(|side| side as usize),
        };
        let cell = self.cell;
        if size != [cell; 2] {
            let [width, height] = size;
            let what =
                format!("tile {id} of `{name}` is {width}x{height} in a map of {cell}x{cell}");
            let help = "cut the tileset to the map's size of tile";
            return Err(unsupported(what, at, help));
        }
        if [tileset.offset_x, tileset.offset_y] != [0; 2] {
            let what = format!("the tileset `{name}` has a drawing offset");
            let help = "set it to 0 in the tileset's properties";
            return Err(unsupported(what, at, help));
        }
        if tile.as_ref().is_some_and(|tile| tile.animation.is_some()) {
            let what = format!("tile {id} of `{name}` has an animation made in Tiled");
            let help = "remove it, and give the scene an animation of that tile";
            return Err(unsupported(what, &self.place_of_tile(tileset, id), help));
        }
        let corner = match own {
            Some((_, part)) => [part.x, part.y].map(|side| side as u32 as usize),
            None => self.corner(tileset, id, image, &header)?,
        };
        if (0..2).any(|axis| corner[axis] + cell > whole[axis]) {
            let what = format!("tile {id} of `{name}` lies outside its image");
            return Err(self.resized(what, image, whole));
        }
        Ok(MapTile {
            image: path.to_owned(),
            corner,
            key: image.transparent_colour.map(rgb),
            flips,
        })
    }

    /// Of a tile in a tileset that is one image.
    fn corner(
        &self,
        tileset: &Tileset,
        id: TileId,
        image: &Image,
        header: &ImageHeader,
    ) -> Result<[usize; 2], Error> {
        let (margin, spacing) = (tileset.margin as usize, tileset.spacing as usize);
        let (pitch, saved) = (self.cell + spacing, tileset.columns as usize);
        let [columns, rows] = header.grid([self.cell; 2], spacing, margin);
        // The tiles have new numbers, and only Tiled can tell whether the map has the old ones.
        if saved != 0 && saved != columns {
            let name = &tileset.name;
            let what = format!("`{name}` has {saved} columns, but its image now has {columns}");
            return Err(self.resized(what, image, header.size));
        }
        let index = id as usize;
        if index >= columns * rows {
            return Err(no_such_tile(tileset, id));
        }
        Ok([index % columns, index / columns].map(|place| margin + place * pitch))
    }

    fn resized(&self, what: String, image: &Image, [width, height]: [usize; 2]) -> Error {
        Error::new(what)
            .at(&self.place_of_image(image))
            .note(format!("{} is {width}x{height}", image.source.display()))
            .help("open the map and the tileset in Tiled, and save both again")
    }
}

fn no_such_tile(tileset: &Tileset, id: TileId) -> Error {
    Error::new(format!("the tileset `{}` has no tile {id}", tileset.name))
        .help("erase the tile, or restore its tileset")
}
