//! The tiles of a layer. The `tiled` crate trusts a layer to be of the size that it states, drops tiles that have no
//! tileset, and cannot read layers that are saved as XML or, without a C library, with Zstandard.

use base64::{Engine, prelude::BASE64_STANDARD};
use quick_xml::events::Event;
use std::io::Read;

const FLIPS: u32 = 0b111 << 29;
/// Turns a hexagonal tile. Tiled leaves it set, and ignores it, in a map that has become orthogonal.
const HEXAGONAL_TURN: u32 = 1 << 28;

pub struct LayerData<'a> {
    pub encoding: Option<&'a str>,
    pub compression: &'a str,
    pub content: &'a str,
    /// The map's columns and rows.
    pub size: [usize; 2],
    /// The lowest number that a tileset gives to a tile.
    pub first_tile: u32,
}

impl LayerData<'_> {
    pub fn in_plain_base64(&self) -> Result<String, String> {
        let count = self.size[0] * self.size[1];
        let tiles = match self.encoding {
            Some("csv") => self.csv()?,
            Some("base64") => self.base64(count)?,
            Some(other) => return Err(format!("`{other}` is not an encoding that Tiled has")),
            None => self.xml()?,
        };
        if tiles.len() != count {
            let amount = if tiles.len() < count { "fewer" } else { "more" };
            return Err(format!(
                "this layer has {amount} than the map's {count} tiles"
            ));
        }
        let tiles = tiles.iter().map(|tile| tile & !HEXAGONAL_TURN);
        let is_stray = |tile: u32| (1..self.first_tile).contains(&(tile & !FLIPS));
        if let Some(index) = tiles.clone().position(is_stray) {
            return Err(format!("{} is of no tileset", self.tile_at(index)));
        }
        let bytes: Vec<u8> = tiles.flat_map(u32::to_le_bytes).collect();
        Ok(BASE64_STANDARD.encode(bytes))
    }

    fn tile_at(&self, index: usize) -> String {
        let (column, row) = (index % self.size[0], index / self.size[0]);
        format!("the tile at column {column}, row {row}")
    }

    fn number(&self, index: usize, digits: &str) -> Result<u32, String> {
        let digits = digits.trim();
        (digits.parse())
            .map_err(|_| format!("{} cannot be read: `{digits:.20}`", self.tile_at(index)))
    }

    fn csv(&self) -> Result<Vec<u32>, String> {
        let tiles = self.content.trim_end().split_terminator(',').enumerate();
        tiles.map(|(at, tile)| self.number(at, tile)).collect()
    }

    /// Unpacks no more than it takes to tell that there are over `count`.
    fn base64(&self, count: usize) -> Result<Vec<u32>, String> {
        let digits: String = self.content.split_whitespace().collect();
        let packed = BASE64_STANDARD.decode(digits).map_err(unreadable)?;
        let packed = &packed[..];
        let unpacked: Box<dyn Read> = match self.compression {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
            "zstd" => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(unreadable)?)
            }
            other => return Err(format!("`{other}` is not a compression that Tiled has")),
        };
        let mut bytes = Vec::new();
        let mut enough = unpacked.take(4 * count as u64 + 4);
        enough.read_to_end(&mut bytes).map_err(unreadable)?;
        match bytes.as_chunks() {
            (tiles, []) => Ok(tiles.iter().copied().map(u32::from_le_bytes).collect()),
            _ => Err(unreadable("the last is cut off")),
        }
    }

    fn xml(&self) -> Result<Vec<u32>, String> {
        let mut reader = quick_xml::Reader::from_str(self.content);
        let mut tiles = Vec::new();
        loop {
            match reader.read_event().map_err(unreadable)? {
                Event::Start(tile) | Event::Empty(tile) => {
                    let gid = tile.try_get_attribute("gid").map_err(unreadable)?;
                    let digits = gid.as_ref().map_or(&b"0"[..], |gid| &gid.value);
                    tiles.push(self.number(tiles.len(), &String::from_utf8_lossy(digits))?);
                }
                Event::Eof => return Ok(tiles),
                _ => {}
            }
        }
    }
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("this layer's tiles cannot be read: {error}")
}
