//! A world's picture as blocks of 16x16 pixels, with its status bar and the tiles that scripts put in cells.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::library::Library;
use crate::background::Role;
use crate::colour::Rgb;
use crate::enlargement;
use crate::error::Problem;
use crate::explain;
use crate::paint::{Painted, Painter};
use crate::picture::{Picture, Rect};
use crate::tile::Tile;

const SIDE: usize = 16;
/// Each different area is solved once. The commonest is listed this often, to win the vote for the backdrop.
const VOTES_FOR_COMMONEST: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct WorldRequest {
    /// The size of the view. A smaller picture is padded to it with the backdrop.
    pub view: [usize; 2],
    /// The picture, unless the map makes it.
    pub image: Option<PathBuf>,
    pub map: MapRequest,
    pub bar: Option<PathBuf>,
    /// Cells that scripts set, each one of the map's tiles or else the backdrop.
    pub stamps: Vec<Option<u32>>,
}

impl super::SceneRequest {
    /// MMC3 counts lines only while sprites and the background keep to their own pattern tables.
    pub(super) fn has_status_bar(&self) -> bool {
        self.world.as_ref().is_some_and(|world| world.bar.is_some())
    }
}

#[derive(Debug, Clone, Default)]
pub struct MapRequest {
    /// How messages name it.
    pub name: String,
    /// In pixels.
    pub size: [usize; 2],
    pub cell: usize,
    /// What shows where no tile does.
    pub backdrop: Option<[u8; 3]>,
    pub tiles: Vec<MapTileRequest>,
    /// From the back, each with an index into `tiles` for every cell.
    pub layers: Vec<Vec<Option<u32>>>,
}

/// A cell's worth of an image, which is known to have it.
#[derive(Debug, Clone, Default)]
pub struct MapTileRequest {
    pub image: PathBuf,
    pub corner: [usize; 2],
    pub key: Option<[u8; 3]>,
    /// Across, down and about the diagonal, which comes first.
    pub flips: [bool; 3],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Block<T = u8> {
    /// Row by row.
    pub tiles: [T; 4],
    pub palette: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WorldArt<T = u8> {
    /// How many areas a row has.
    pub columns: usize,
    /// Row by row, an index into `blocks` for each area.
    pub areas: Vec<usize>,
    pub blocks: Vec<Block<T>>,
    /// Row by row.
    pub bar: Vec<Block<T>>,
    /// As requested. One of 8x8 pixels has its tile four times.
    pub stamps: Vec<Block<T>>,
}

/// Areas of one picture that need palettes and tiles.
pub(super) type Part = (Painted, Role, Vec<Rect>);

/// How to put a world together from the solved areas of its parts.
pub(super) struct Plan {
    columns: usize,
    areas: Vec<usize>,
    /// The width of each area of the parts, in order.
    widths: Vec<usize>,
    blocks: usize,
    bar: usize,
}

impl WorldRequest {
    /// Shows the painter its colours. What cannot be read is left for `parts` to report.
    pub(super) fn survey(&self, library: &mut Library, painter: &Painter) {
        let image = self.image.as_ref().map(|image| library.world(image));
        let bar = self.bar.as_ref().map(|image| library.still(image));
        (image.iter().chain(&bar).flatten()).for_each(|picture| painter.survey(picture));
        let tiles = (self.map.tiles.iter()).flat_map(|tile| tile.pixels(self.map.cell, library));
        let pixels = tiles.flatten().chain([self.map.backdrop.map(Rgb)]);
        painter.survey(&Picture::new(&self.map.name, 1, pixels.collect()));
    }

    pub(super) fn parts(
        &self,
        library: &mut Library,
        painter: &mut Painter,
    ) -> Result<(Vec<Part>, Plan), Problem> {
        let mut paint = |picture: Rc<Picture>| {
            (painter.paint(&picture)).ok_or_else(|| explain::too_colourful(&picture, (SIDE, SIDE)))
        };
        let tiles = (self.map.tiles.iter()).map(|tile| tile.pixels(self.map.cell, library));
        let tiles: Vec<_> = tiles.collect::<Result<_, _>>()?;
        let picture = match &self.image {
            Some(image) => {
                let picture = library.world(image)?;
                library.warnings.extend(enlargement::of_screen(&picture));
                picture
            }
            None => Rc::new(self.map.compose(&tiles)),
        };
        let painted = paint(padded(picture, self.view, self.map.backdrop.map(Rgb)))?;
        let (areas, rects) = distinct_areas(&painted);
        let (columns, blocks) = (painted.picture.width.div_ceil(SIDE), rects.len());
        let mut parts = vec![(painted, Role::Scenery, rects)];
        let mut bar = 0;
        if let Some(image) = &self.bar {
            let picture = library.still(image)?;
            let rects: Vec<Rect> = picture.bounds().grid(SIDE, SIDE).collect();
            bar = rects.len();
            parts.push((paint(picture)?, Role::Scenery, rects));
        }
        for &stamp in &self.stamps {
            let picture = self.map.stamp(stamp, &tiles);
            let rect = picture.bounds();
            parts.push((paint(Rc::new(picture))?, Role::Metatile, vec![rect]));
        }
        let rects = parts.iter().flat_map(|(_, _, rects)| rects);
        let plan = Plan {
            columns,
            areas,
            widths: rects.map(|rect| rect.width).collect(),
            blocks,
            bar,
        };
        Ok((parts, plan))
    }
}

impl MapTileRequest {
    /// Row by row.
    fn pixels(&self, side: usize, library: &mut Library) -> Result<Vec<Option<Rgb>>, Problem> {
        let picture = library.picture(&self.image)?;
        let [across, down, diagonal] = self.flips;
        let flip = |place: usize, is_flipped| if is_flipped { side - 1 - place } else { place };
        let pixel = |index: usize| {
            let (x, y) = (flip(index % side, across), flip(index / side, down));
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            let colour = picture.at(self.corner[0] + x, self.corner[1] + y);
            colour.filter(|colour| Some(colour.0) != self.key)
        };
        Ok((0..side * side).map(pixel).collect())
    }
}

fn filled(name: String, [width, height]: [usize; 2], colour: Option<Rgb>) -> Picture {
    Picture::new(&name, width, vec![colour; width * height])
}

/// Copies what is opaque of some rows of pixels.
fn stick<'a>(
    onto: &mut Picture,
    [x, y]: [usize; 2],
    rows: impl Iterator<Item = &'a [Option<Rgb>]>,
) {
    for (y, row) in (y..).zip(rows) {
        for (under, over) in onto.pixels[y * onto.width + x..].iter_mut().zip(row) {
            *under = over.or(*under);
        }
    }
}

impl MapRequest {
    fn compose(&self, tiles: &[Vec<Option<Rgb>>]) -> Picture {
        let mut picture = filled(self.name.clone(), self.size, self.backdrop.map(Rgb));
        let columns = self.size[0] / self.cell;
        for (index, tile) in self
            .layers
            .iter()
            .flat_map(|layer| layer.iter().enumerate())
        {
            if let Some(tile) = tile {
                let corner = [index % columns, index / columns].map(|place| place * self.cell);
                stick(
                    &mut picture,
                    corner,
                    tiles[*tile as usize].chunks(self.cell),
                );
            }
        }
        picture
    }

    fn stamp(&self, tile: Option<u32>, tiles: &[Vec<Option<Rgb>>]) -> Picture {
        let name = tile.map_or(self.name.clone(), |tile| {
            let MapTileRequest { image, corner, .. } = &self.tiles[tile as usize];
            format!(
                "the tile at {},{} of {}",
                corner[0],
                corner[1],
                image.display()
            )
        });
        let mut picture = filled(name, [self.cell; 2], self.backdrop.map(Rgb));
        let rows = tile
            .iter()
            .flat_map(|&tile| tiles[tile as usize].chunks(self.cell));
        stick(&mut picture, [0, 0], rows);
        picture
    }
}

fn padded(picture: Rc<Picture>, [width, height]: [usize; 2], colour: Option<Rgb>) -> Rc<Picture> {
    if picture.width >= width && picture.height >= height {
        return picture;
    }
    let size = [picture.width.max(width), picture.height.max(height)];
    let mut larger = filled(picture.name.clone(), size, colour);
    stick(&mut larger, [0, 0], picture.pixels.chunks(picture.width));
    Rc::new(larger)
}

/// For each area, which of the different ones it is; and where each of those first appears.
fn distinct_areas(painted: &Painted) -> (Vec<usize>, Vec<Rect>) {
    let mut numbers = HashMap::new();
    let mut firsts: Vec<(Rect, usize)> = Vec::new();
    let number = |rect: Rect| {
        let codes: Vec<u8> = painted.rows(rect).flatten().copied().collect();
        let number = *numbers.entry((rect.width, codes)).or_insert(firsts.len());
        if number == firsts.len() {
            firsts.push((rect, 0));
        }
        firsts[number].1 += 1;
        number
    };
    let areas = painted
        .picture
        .bounds()
        .grid(SIDE, SIDE)
        .map(number)
        .collect();
    let is_flat = |(rect, _): &&(Rect, usize)| painted.colours(*rect).len() <= 1;
    let commonest = firsts
        .iter()
        .filter(is_flat)
        .max_by_key(|(_, count)| *count);
    let votes = commonest.into_iter().cycle().take(VOTES_FOR_COMMONEST);
    (
        areas,
        firsts.iter().chain(votes).map(|&(rect, _)| rect).collect(),
    )
}

impl Plan {
    /// `solved` has the palette and tiles of every area of the parts, in order.
    pub(super) fn assemble(self, solved: impl Iterator<Item = (u8, Vec<Tile>)>) -> WorldArt<Tile> {
        // What lies past the picture's edge is never seen, so any tile will do there.
        let block = |((palette, tiles), width): ((u8, Vec<Tile>), usize)| {
            let tile = |corner: usize| tiles.get(corner / 2 * (width / 8) + corner % 2);
            Block {
                tiles: std::array::from_fn(|corner| *tile(corner).unwrap_or(&tiles[0])),
                palette,
            }
        };
        let mut blocks = solved.zip(self.widths).map(block);
        WorldArt {
            columns: self.columns,
            areas: self.areas,
            blocks: blocks.by_ref().take(self.blocks).collect(),
            bar: blocks.by_ref().take(self.bar).collect(),
            stamps: blocks.collect(),
        }
    }
}

impl WorldArt<Tile> {
    pub(super) fn tiles(&self) -> Vec<Tile> {
        let blocks = self.blocks.iter().chain(&self.bar).chain(&self.stamps);
        blocks.flat_map(|block| block.tiles).collect()
    }

    pub(super) fn numbered(&self, number: impl Fn(&Tile) -> u8) -> WorldArt {
        let numbered = |blocks: &[Block<Tile>]| {
            let block = |block: &Block<Tile>| Block {
                tiles: block.tiles.each_ref().map(&number),
                palette: block.palette,
            };
            blocks.iter().map(block).collect()
        };
        WorldArt {
            columns: self.columns,
            areas: self.areas.clone(),
            blocks: numbered(&self.blocks),
            bar: numbered(&self.bar),
            stamps: numbered(&self.stamps),
        }
    }
}
