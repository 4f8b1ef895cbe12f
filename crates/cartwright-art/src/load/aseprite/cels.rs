//! Turns one cel of an Aseprite file into RGBA pixels.

use std::io::Read;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::palette::Palette;
use aseprite_loader::binary::raw_file::RawFile;
use flate2::read::ZlibDecoder;

use crate::error::Problem;
use crate::load::limits::MAX_PIXELS;

/// For all the visible cels together, so that a small file cannot take long.
const MAX_CEL_PIXELS: usize = 8 * MAX_PIXELS as usize;

pub(super) fn damaged(name: &str, reason: &str) -> Problem {
    Problem::new("the Aseprite file is damaged")
        .place(name)
        .detail(reason)
        .help("open it in Aseprite and save it again")
}

pub(super) struct Bitmap {
    pub width: u16,
    pub height: u16,
    pub pixels: Vec<[u8; 4]>,
}

pub(super) struct Decoder<'a> {
    file: &'a RawFile<'a>,
    palette: Option<&'a Palette>,
    pub name: &'a str,
    pixels_left: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(file: &'a RawFile<'a>, palette: Option<&'a Palette>, name: &'a str) -> Self {
        Self {
            file,
            palette,
            name,
            pixels_left: MAX_CEL_PIXELS,
        }
    }

    pub fn bitmap(&mut self, content: &CelContent, layer: &LayerChunk) -> Result<Bitmap, Problem> {
        match *content {
            CelContent::Image(ref image) => {
                let count = usize::from(image.width) * usize::from(image.height);
                Ok(Bitmap {
                    width: image.width,
                    height: image.height,
                    pixels: self.pixels(image.data, image.compressed, count, layer)?,
                })
            }
            // The library reads the two flip masks in the wrong order.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip: flip_y,
                bitmask_y_flip: flip_x,
                bitmask_diagonal_flip,
                data,
            } => {
                let count = usize::from(width) * usize::from(height);
                self.spend(count)?;
                let cells = self.inflate(data, count * 4)?;
                let masks = [bitmask_tile_id, flip_x, flip_y, bitmask_diagonal_flip];
                self.tilemap(cells.as_chunks().0, [width, height], masks, layer)
            }
            _ => Err(damaged(self.name, "a cel is of an unknown type")),
        }
    }

    fn tilemap(
        &mut self,
        cells: &[[u8; 4]],
        [columns, rows]: [u16; 2],
        [id, flip_x, flip_y, flip_diagonally]: [u32; 4],
        layer: &LayerChunk,
    ) -> Result<Bitmap, Problem> {
        let mut chunks = self.file.frames.iter().flat_map(|frame| &frame.chunks);
        let tileset = chunks.find_map(|chunk| match chunk {
            Chunk::Tileset(set) if Some(set.id) == layer.tileset_index => {
                Some((set, set.tiles.as_ref()?))
            }
            _ => None,
        });
        let (set, stored) =
            tileset.ok_or_else(|| damaged(self.name, "a tilemap's tiles are not in the file"))?;
        let (wide, high) = (usize::from(set.width), usize::from(set.height));
        let count = (wide * high).saturating_mul(set.number_of_tiles as usize);
        let tiles = self.pixels(stored.data, true, count, layer)?;
        let sides = columns
            .checked_mul(set.width)
            .zip(rows.checked_mul(set.height));
        let (width, height) = sides.ok_or_else(|| self.too_large())?;
        self.spend(usize::from(width) * usize::from(height))?;
        let pixel = |(x, y): (usize, usize)| {
            let cell = u32::from_le_bytes(cells[y / high * usize::from(columns) + x / wide]);
            let mirror = |mask, at, side: usize| if cell & mask == 0 { at } else { side - 1 - at };
            let (x, y) = (
                mirror(flip_x, x % wide, wide),
                mirror(flip_y, y % high, high),
            );
            let (x, y) = if cell & flip_diagonally == 0 {
                (x, y)
            } else {
                (y, x)
            };
            let stored = tiles.get(((cell & id) as usize * high + y) * wide + x);
            stored
                .filter(|_| x < wide && y < high)
                .copied()
                .unwrap_or_default()
        };
        let points = (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| (x, y)));
        Ok(Bitmap {
            width,
            height,
            pixels: points.map(pixel).collect(),
        })
    }

    fn pixels(
        &mut self,
        data: &[u8],
        compressed: bool,
        count: usize,
        layer: &LayerChunk,
    ) -> Result<Vec<[u8; 4]>, Problem> {
        self.spend(count)?;
        let size = match (self.file.header.color_depth, self.palette) {
            (ColorDepth::Rgba, _) => 4,
            (ColorDepth::Grayscale, _) => 2,
            (ColorDepth::Indexed, Some(_)) => 1,
            _ => return Err(damaged(self.name, "its colours cannot be read")),
        };
        let bytes = if compressed {
            self.inflate(data, count * size)?
        } else {
            let stored = data.get(..count * size);
            stored.ok_or_else(|| self.wrong_pixels())?.to_vec()
        };
        // On the background layer, even the transparent index shows.
        let least_alpha = if layer.flags.contains(LayerFlags::BACKGROUND) {
            u8::MAX
        } else {
            0
        };
        let rgba = |samples: &[u8]| match (samples, self.palette) {
            (&[r, g, b, alpha], _) => [r, g, b, alpha],
            (&[grey, alpha], _) => [grey, grey, grey, alpha],
            (&[index], Some(palette)) => {
                let colour = palette.colors[usize::from(index)];
                [
                    colour.red,
                    colour.green,
                    colour.blue,
                    colour.alpha.max(least_alpha),
                ]
            }
            _ => unreachable!("the size came from these cases"),
        };
        Ok(bytes.chunks_exact(size).map(rgba).collect())
    }

    fn inflate(&self, data: &[u8], length: usize) -> Result<Vec<u8>, Problem> {
        // The library's own call takes a stream that ends early, and leaves the rest blank.
        let mut bytes = Vec::new();
        let read = ZlibDecoder::new(data)
            .take(length as u64 + 1)
            .read_to_end(&mut bytes);
        (read.ok() == Some(length))
            .then_some(bytes)
            .ok_or_else(|| self.wrong_pixels())
    }

    fn spend(&mut self, pixels: usize) -> Result<(), Problem> {
        self.pixels_left =
            (self.pixels_left.checked_sub(pixels)).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    fn wrong_pixels(&self) -> Problem {
        damaged(self.name, "a cel's pixels cannot be read")
    }

    fn too_large(&self) -> Problem {
        Problem::new(format!(
            "the Aseprite file is too large: its visible cels have over {MAX_CEL_PIXELS} pixels"
        ))
        .place(self.name)
        .help("merge or hide some layers")
    }
}
