//! Maps that are rows of text.

use crate::header::ImageHeader;
use crate::level::{Level, place, require_size};
use cartwright_script::model::{MapTile, Scene, TextMap, TileLayers, Tileset};
use cartwright_script::{Error, Game};
use std::collections::HashMap;

pub fn read(game: &Game, scene: &Scene, map: &TextMap) -> Result<Level, Error> {
    let tileset = &game.tilesets[&map.tileset];
    let image = scene.tilesets.get(&map.tileset).unwrap_or(&tileset.image);
    let cell = usize::from(tileset.frame[0]);
    let lengths = map.rows.iter().map(|row| row.chars().count());
    let columns = lengths.max().unwrap_or(0);
    let size = [columns * cell, map.rows.len() * cell];
    require_size("the map", size)?;

    let mut tiles = TileLayers {
        name: format!("the map of `{}`", scene.name),
        ..TileLayers::default()
    };
    let header = ImageHeader::of(game, image)?;
    let mut meanings = HashMap::new();
    for (key, symbol) in &map.legend {
        let value = (symbol.cell.as_ref()).map_or(0, |name| game.cells[name].value);
        let tile = symbol.frame.map(|_| tiles.tiles.len() as u32);
        if let Some(frame) = symbol.frame {
            let corner = corner(tileset, &header, frame.into()).ok_or_else(|| {
                Error::new(format!(
                    "the tileset `{}` has no frame {frame}",
                    map.tileset
                ))
                .note(format!("in the legend, for {key:?}"))
            })?;
            tiles.tiles.push(MapTile {
                image: image.into(),
                corner,
                key: tileset.key,
                flips: [false; 3],
            });
        }
        if let Some(tile) = tile.filter(|_| value != 0) {
            tiles.by_value.entry(value).or_insert(tile);
        }
        meanings.extend(key.chars().map(|key| (key, (symbol, value, tile))));
    }

    let mut cells = vec![0; columns * map.rows.len()];
    let mut layer = vec![None; cells.len()];
    let mut objects = Vec::new();
    for (row, text) in map.rows.iter().enumerate() {
        let padded = text.chars().chain(std::iter::repeat(' ')).take(columns);
        for (column, character) in padded.enumerate() {
            let Some(&(symbol, value, tile)) = meanings.get(&character) else {
                continue;
            };
            (cells[row * columns + column], layer[row * columns + column]) = (value, tile);
            if let Some(kind) = &symbol.kind {
                let at = [column, row].map(|side| (side * cell) as u16);
                let (with, source) = (symbol.with.clone(), scene.source.clone());
                objects.push(place(game, kind, at, with, source));
            }
        }
    }
    tiles.layers.push(layer);
    Ok(Level {
        size,
        cell: Some(cell),
        cells,
        tiles: Some(tiles),
        objects,
    })
}

/// The top left pixel of a frame, if the image has it. An Aseprite file's canvases lie side by side.
fn corner(tileset: &Tileset, image: &ImageHeader, frame: usize) -> Option<[usize; 2]> {
    let (margin, spacing) = (usize::from(tileset.margin), usize::from(tileset.spacing));
    let side = usize::from(tileset.frame[0]);
    let [columns, rows] = image.grid([side; 2], spacing, margin);
    let canvas = (frame.checked_div(columns * rows)).filter(|&it| it < image.canvases)?;
    let [x, y] = [frame % columns, frame / columns % rows].map(|it| margin + it * (side + spacing));
    Some([canvas * image.size[0] + x, y])
}
