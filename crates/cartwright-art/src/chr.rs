//! Converts one image at a time for projects with their own code. This is `cartwright chr`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::background::{self, Area, Layer, Role, Solution};
use crate::colour::{BLACK, CLEAR, Lab, Rgb};
use crate::error::{Error, Problem};
use crate::explain::{self, Region};
use crate::load::{self, PNG_SIGNATURE};
use crate::paint::{Painted, Painter, Reference};
use crate::palette::{self, Palette, Palettes, Pins};
use crate::paths::display_path;
use crate::picture::Rect;
use crate::tile::{Numbering, TABLE_TILES, Tile};
use crate::{frames, key, screen};

/// As many tiles as the largest image holds.
const MAX_CHR_BYTES: u64 = 1 << 20;
const GREYS: [[u8; 3]; 4] = [[0x00; 3], [0x55; 3], [0xaa; 3], [0xff; 3]];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    /// 8x8 tiles, row by row.
    #[default]
    Tiles,
    /// 8x16 sprites, row by row: each top tile, then the one below it.
    Tall,
    /// A 256x240 background, with a palette for each 16x16 area. Tiles are stored once.
    Screen,
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub layout: Layout,
    /// Stores equal tiles, or equal 8x16 pairs, once.
    pub dedupe: bool,
    /// Whether to fill [`Converted::map`], which limits the tiles to 256.
    pub map: bool,
    pub key: Option<[u8; 3]>,
    pub pinned_palettes: Vec<[u8; 4]>,
    pub reference_palette: Option<PathBuf>,
    /// Where the marked copy of a refused image goes.
    pub error_dir: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Converted {
    pub chr: Vec<u8>,
    /// The number of each tile of the image, row by row; for 8x16 sprites, of each top tile.
    pub map: Vec<u8>,
    /// A screen's 64 attribute bytes.
    pub attributes: Vec<u8>,
    pub palette: [u8; 16],
    pub palettes_used: usize,
}

/// Converts a PNG to tiles.
pub fn from_png(image: &Path, options: &Options) -> Result<Converted, Error> {
    convert(image, options)
        .map_err(|problem| Error::new(vec![problem], options.error_dir.as_deref()))
}

/// Draws a CHR file as a 2-bit indexed PNG, 16 tiles wide, in the first pinned palette or in greys.
pub fn to_png(chr: &Path, options: &Options) -> Result<Vec<u8>, Error> {
    Pins::background(&options.pinned_palettes, "the command")?;
    let reference = options.reference()?.unwrap_or_default();
    let colours = match options.pinned_palettes.first() {
        Some(palette) => palette.map(|code| reference.colour(code).0),
        None => GREYS,
    };
    let tiles = read_tiles(chr)?;
    let stacked = if options.layout == Layout::Tall { 2 } else { 1 };
    let columns = tiles.len().div_ceil(stacked).min(16);
    let (width, height) = (
        columns * 8,
        tiles.len().div_ceil(columns * stacked) * stacked * 8,
    );
    let mut data = vec![0; width * height / 4];
    let whole = Rect {
        x: 0,
        y: 0,
        width,
        height,
    };
    for (rect, tile) in whole
        .grid(8, 8 * stacked)
        .flat_map(|cell| cell.grid(8, 8))
        .zip(tiles)
    {
        for (x, y) in rect.points() {
            data[(y * width + x) / 4] |= tile.value(x % 8, y % 8) << (6 - x % 4 * 2);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(colours.as_flattened());
    encoder
        .write_header()
        .and_then(|mut writer| {
            writer
                .write_image_data(&data)
                .and_then(|()| writer.finish())
        })
        .map_err(|error| Problem::new(format!("cannot encode the PNG: {error}")))?;
    Ok(bytes)
}

fn read_tiles(path: &Path) -> Result<Vec<Tile>, Problem> {
    let refuse = |headline: String| Problem::new(headline).place(display_path(path));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_CHR_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read the CHR file: {error}")))?;
    if bytes.starts_with(PNG_SIGNATURE) {
        return Err(refuse("the input is already a PNG".into())
            .help("to convert it to tiles, name the output X.chr"));
    }
    if bytes.len() as u64 > MAX_CHR_BYTES {
        return Err(refuse(format!(
            "the CHR file is larger than the limit of {MAX_CHR_BYTES} bytes"
        )));
    }
    match bytes.as_chunks::<16>() {
        (tiles @ [_, ..], []) => Ok(tiles.iter().copied().map(Tile).collect()),
        _ => Err(refuse(format!(
            "a CHR file holds whole tiles of 16 bytes, but this has {} bytes",
            bytes.len()
        ))),
    }
}

impl Options {
    fn reference(&self) -> Result<Option<Reference>, Problem> {
        self.reference_palette
            .as_deref()
            .map(Reference::load)
            .transpose()
    }

    fn shares_tiles(&self) -> bool {
        self.dedupe || self.layout == Layout::Screen
    }
}

fn convert(image: &Path, options: &Options) -> Result<Converted, Problem> {
    let pins = Pins::background(&options.pinned_palettes, "the command")?;
    let reference = options.reference()?;
    let mut picture = load::picture(image)?;
    let (size, area_noun) = match options.layout {
        Layout::Tiles => frames::cut(&picture, None).map(|_| ((8, 8), "8x8 tile"))?,
        Layout::Tall => frames::cut(&picture, Some((8, 16))).map(|_| ((8, 16), "8x16 sprite"))?,
        Layout::Screen => {
            screen::require_size(&picture).map(|()| ((16, 16), "16x16 background area"))?
        }
    };
    if let Some(key) = options.key {
        key::apply(&mut picture, Rgb(key))?;
    }
    let picture = Rc::new(picture);
    let mut painter = Painter::new(reference.as_ref(), pins.colours());
    let painted = painter
        .paint(&picture)
        .ok_or_else(|| explain::too_colourful(&picture, size))?;

    let keeps_transparency = options.layout != Layout::Screen && picture.has_transparency();
    let area = |rect| Area {
        region: Region {
            source: &painted,
            rect,
        },
        role: Role::Scenery,
    };
    let layer = Layer {
        name: "the image".to_owned(),
        area_noun,
        areas: picture.bounds().grid(size.0, size.1).map(area).collect(),
        backdrop: if keeps_transparency {
            Some(CLEAR)
        } else {
            pins.backdrop()
        },
        pinned: pins.palettes(),
        preferred: None,
        tile_limit: match options.layout {
            Layout::Screen => Some(TABLE_TILES),
            _ => options.dedupe.then_some(usize::MAX),
        },
    };
    let simple = own_indices(&painted, &painter)
        .or_else(|| by_lightness(&painted).filter(|_| pins.is_empty()));
    if let Some((colours, values)) = simple {
        let stored = store(
            &layer,
            &one_palette(&layer, colours, &values),
            &pins,
            options,
        );
        // A screen that overflows in one palette may fit with the same colours in several orders.
        if stored.is_ok() || options.layout != Layout::Screen {
            return stored;
        }
    }
    store(&layer, &layer.solve()?, &pins, options)
}

/// A palette's four colours, and a pixel value for every pixel of the picture.
type Indexed = ([Option<u8>; 4], Vec<u8>);

/// The file's own indices, unless they put transparency anywhere but at 0.
fn own_indices(painted: &Painted, painter: &Painter) -> Option<Indexed> {
    let own = painted.picture.own_indices.as_ref()?;
    let mut colours = [None; 4];
    for (&index, &code) in own.pixels.iter().zip(&painted.codes) {
        colours[usize::from(index)] = Some(code);
    }
    for (colour, &unused) in colours.iter_mut().zip(&own.colours) {
        colour.get_or_insert_with(|| painter.nearest(unused));
    }
    (!colours[1..].contains(&Some(CLEAR))).then(|| (colours, own.pixels.clone()))
}

/// For a picture of four colours or fewer: transparency first, then from dark to light.
fn by_lightness(painted: &Painted) -> Option<Indexed> {
    let mut codes: Vec<u8> = painted.colours(painted.picture.bounds()).iter().collect();
    if codes.len() > 4 {
        return None;
    }
    codes.sort_by_key(|&code| {
        painted.drawn_as[usize::from(code)].map(|colour| Lab::from(colour).lightness())
    });
    let value = |code: &u8| codes.iter().position(|other| other == code).unwrap_or(0) as u8;
    Some((
        std::array::from_fn(|index| codes.get(index).copied()),
        painted.codes.iter().map(value).collect(),
    ))
}

fn one_palette(
    layer: &Layer,
    [backdrop, entries @ ..]: [Option<u8>; 4],
    values: &[u8],
) -> Solution {
    let draw = |area: &Area| {
        let width = area.region.source.picture.width;
        let tile =
            |rect: Rect| Tile::from_values(rect.points().map(|(x, y)| values[y * width + x]));
        (0, area.region.rect.grid(8, 8).map(tile).collect())
    };
    let mut palettes = Palettes::default();
    palettes[0] = Palette(entries);
    Solution {
        backdrop: backdrop.unwrap_or(BLACK),
        palettes,
        areas: layer.areas.iter().map(draw).collect(),
    }
}

fn store(
    layer: &Layer,
    solution: &Solution,
    pins: &Pins,
    options: &Options,
) -> Result<Converted, Problem> {
    let screen = (options.layout == Layout::Screen).then(|| background::screen(&solution.areas));
    let cells: Vec<&[Tile]> = match &screen {
        Some((tiles, _)) => tiles.chunks(1).collect(),
        None => solution.areas.iter().map(|(_, tiles)| &tiles[..]).collect(),
    };
    let cell_tiles = cells[0].len();
    let (numbers, stored): (Vec<usize>, _) = if options.shares_tiles() {
        let mut numbering = Numbering::default();
        (
            cells
                .into_iter()
                .map(|cell| numbering.number(cell))
                .collect(),
            numbering.values,
        )
    } else {
        ((0..cells.len()).collect(), cells)
    };
    let tiles = stored.len() * cell_tiles;
    if tiles > TABLE_TILES && screen.is_some() {
        return Err(layer.too_many_tiles(solution, TABLE_TILES));
    }
    if tiles > TABLE_TILES && options.map {
        return Err(Problem::new(format!(
            "the image needs {tiles} tiles, {} more than the {TABLE_TILES} that a map can number",
            tiles - TABLE_TILES
        ))
        .place(&layer.areas[0].region.source.picture.name)
        .help("split the image"));
    }
    let numbered = options.map || screen.is_some();
    Ok(Converted {
        chr: stored
            .into_iter()
            .flatten()
            .flat_map(|tile| tile.0)
            .collect(),
        map: numbers
            .into_iter()
            .filter(|_| numbered)
            .map(|number| (number * cell_tiles) as u8)
            .collect(),
        attributes: screen
            .as_ref()
            .map(|(_, attributes)| attributes.to_vec())
            .unwrap_or_default(),
        palette: pins.bytes(solution.backdrop, &solution.palettes),
        palettes_used: palette::count_used(&solution.palettes).max(1),
    })
}
