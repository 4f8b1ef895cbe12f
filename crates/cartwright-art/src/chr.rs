//! Converts one image at a time for projects with their own code. This is `cartwright chr`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::background::{self, Area, Layer, Role, Solution};
use crate::colour::{BLACK, CLEAR, Lab, Rgb};
use crate::error::{self, Error, Problem};
use crate::explain::{self, Region};
use crate::load::{self, PNG_SIGNATURE};
use crate::nes_palette::MESEN_PALETTE;
use crate::paint::{self, Painted, Painter, Reference, Rules};
use crate::palette::{self, Palette, Palettes, Pins};
use crate::paths::display_path;
use crate::picture::{Picture, Rect};
use crate::screen::{self, Seat};
use crate::tile::{Numbering, TABLE_TILES, Tile};
use crate::{enlargement, frames, key};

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
    /// The NES colours chosen for some RGB values.
    pub colours: Vec<([u8; 3], u8)>,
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
    /// Each prints without a leading `warning: `.
    pub warnings: Vec<String>,
    /// A warning too, which matters only where the colours do.
    pub guesses: Option<String>,
}

/// Converts a PNG or an Aseprite file to tiles.
pub fn from_png(image: &Path, options: &Options) -> Result<Converted, Error> {
    convert(image, options)
        .map_err(|problem| Error::new(&[problem], &[], options.error_dir.as_deref()))
}

/// Draws a CHR file as a 2-bit indexed PNG, 16 tiles wide, in the first pinned palette or in greys.
pub fn to_png(chr: &Path, options: &Options) -> Result<Vec<u8>, Error> {
    Pins::background(&options.pinned_palettes, "the command")?;
    let reference = options.reference()?;
    let colour = |code: u8| match &reference {
        Some(reference) => reference.colour(code).0,
        None => MESEN_PALETTE[usize::from(code)],
    };
    let colours = match options.pinned_palettes.first() {
        Some(palette) => palette.map(colour),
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
    let rules = Rules {
        reference: options.reference()?,
        chosen: options.colours.clone(),
        pinned: pins.colours(),
        keep_apart: true,
    };
    let painter = Painter::new(rules, "the command")?;
    let mut picture = load::picture(image)?;
    if let Some(key) = options.key {
        key::apply(&mut picture, Rgb(key))?;
    }
    let picture = Rc::new(picture);
    let seated = |seat| {
        let picture = screen::fill(Rc::clone(&picture), seat)?;
        convert_picture(&picture, &pins, painter.clone(), options)
    };
    let mut warnings = Vec::new();
    let converted = match options.layout {
        Layout::Screen if screen::is_short(&picture) => {
            seated(Seat::Centred).or_else(|centred| {
                warnings.push(screen::moved_to_the_top(&picture.name));
                seated(Seat::Top).map_err(|top| std::cmp::min_by_key(centred, top, Problem::marked))
            })?
        }
        Layout::Screen => seated(Seat::Centred)?,
        Layout::Tiles | Layout::Tall => {
            let tall = (options.layout == Layout::Tall).then_some((8, 16));
            frames::cut(&picture, tall)?;
            warnings.extend(enlargement::of_tiles(&picture));
            convert_picture(&picture, &pins, painter.clone(), options)?
        }
    };
    let guesses = paint::warn_of_guesses(&painter.choices(), |pins| {
        let pin =
            |(colour, code): &(Rgb, u8)| format!("--color {}={code:02X}", &colour.to_string()[1..]);
        let pins: Vec<_> = pins.iter().map(pin).collect();
        format!("to keep or change a choice, pin it: {}", pins.join(" "))
    });
    Ok(Converted {
        warnings: error::texts(&warnings),
        guesses: error::texts(guesses.as_slice()).pop(),
        ..converted
    })
}

fn convert_picture(
    picture: &Rc<Picture>,
    pins: &Pins,
    mut painter: Painter,
    options: &Options,
) -> Result<Converted, Problem> {
    let (size, area_noun) = match options.layout {
        Layout::Tiles => ((8, 8), "8x8 tile"),
        Layout::Tall => ((8, 16), "8x16 sprite"),
        Layout::Screen => ((16, 16), "16x16 background area"),
    };
    let painted = painter
        .paint(picture)
        .ok_or_else(|| explain::too_colourful(picture, size))?;

    let keeps_transparency = options.layout != Layout::Screen && picture.has_transparency();
    let area = |rect| Area {
        region: Region {
            source: &painted,
            rect,
        },
        role: Role::Scenery,
    };
    let layer = Layer {
        has_sprites_behind: false,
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
            pins,
            options,
        );
        // A screen that overflows in one palette may fit with the same colours in several orders.
        if stored.is_ok() || options.layout != Layout::Screen {
            return stored;
        }
    }
    store(&layer, &layer.solve()?, pins, options)
}

/// A palette's four colours, and a pixel value for every pixel of the picture.
type Indexed = ([Option<u8>; 4], Vec<u8>);

/// The file's own indices, unless they put transparency anywhere but at 0.
fn own_indices(painted: &Painted, painter: &Painter) -> Option<Indexed> {
    let own = painted.picture.own_indices.as_ref()?;
    let mut colours = [None; 4];
    let Picture {
        width, own_rows, ..
    } = &*painted.picture;
    let pixels = own.pixels.iter().zip(&painted.codes);
    for (&index, &code) in pixels
        .take(own_rows.end * width)
        .skip(own_rows.start * width)
    {
        colours[usize::from(index)] = Some(code);
    }
    for (colour, &unused) in colours.iter_mut().zip(&own.colours) {
        colour.get_or_insert_with(|| painter.nearest(unused));
    }
    (!colours[1..].contains(&Some(CLEAR))).then(|| (colours, own.pixels.clone()))
}

/// For a picture of four colours or fewer: transparency first, then from dark to light. Colours
/// that the NES shows alike keep their own values, as the tiles may be given another palette.
fn by_lightness(painted: &Painted) -> Option<Indexed> {
    type Ink = (Option<Rgb>, u8);
    let picture = &painted.picture;
    let pixels = || {
        picture
            .pixels
            .iter()
            .copied()
            .zip(painted.codes.iter().copied())
    };
    let own = || {
        pixels()
            .take(picture.own_rows.end * picture.width)
            .skip(picture.own_rows.start * picture.width)
    };
    let inks_by = |same: fn(Ink, Ink) -> bool| {
        let mut inks: Vec<Ink> = Vec::new();
        for pixel in own() {
            if !inks.iter().any(|&ink| same(ink, pixel)) {
                inks.push(pixel);
                (inks.len() <= 4).then_some(())?;
            }
        }
        inks.sort_by_key(|(colour, _)| colour.map(|colour| Lab::from(colour).lightness()));
        let value = |pixel| inks.iter().position(|&ink| same(ink, pixel)).unwrap_or(0) as u8;
        let colours = std::array::from_fn(|index| inks.get(index).map(|ink| ink.1));
        Some((colours, pixels().map(value).collect()))
    };
    // Two copies of one colour can each be near it, on opposite sides.
    let is_copy = |a: Ink, b: Ink| a.1 == b.1 && a.0.zip(b.0).is_none_or(|(a, b)| a.gap(b) <= 12);
    inks_by(is_copy).or_else(|| inks_by(|a, b| a.1 == b.1))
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
        ..Converted::default()
    })
}
