use std::fmt;
use std::io::Cursor;
use std::path::Path;

use cartwright_art::MESEN_PALETTE;

use crate::{Error, Result, files};

/// One video frame as NES palette indices, 0 to 63. Colour emphasis is not kept.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    indices: Vec<u8>,
}

impl Picture {
    pub const WIDTH: usize = 256;
    pub const HEIGHT: usize = 240;
    pub(crate) const BLACK: u8 = 0x0F;

    pub(crate) fn new(indices: Vec<u8>) -> Picture {
        debug_assert_eq!(indices.len(), Self::WIDTH * Self::HEIGHT);
        Picture { indices }
    }

    pub(crate) fn black() -> Picture {
        Picture::new(vec![Self::BLACK; Self::WIDTH * Self::HEIGHT])
    }

    /// Row by row from the top left.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The palette index of one pixel. Panics outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        assert!(
            x < Self::WIDTH && y < Self::HEIGHT,
            "{x},{y} is outside the picture"
        );
        self.indices[y * Self::WIDTH + x]
    }

    /// An indexed PNG whose palette is the NES's, so that the indices survive.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(&self.indices, MESEN_PALETTE.as_flattened())
    }

    /// Reads what [`Picture::to_png`] wrote.
    pub fn from_png(bytes: &[u8]) -> Result<Picture> {
        let damaged = |error| Error::Invalid(format!("not a readable PNG: {error}"));
        let mut reader = png::Decoder::new(Cursor::new(bytes))
            .read_info()
            .map_err(damaged)?;
        let info = reader.info();
        let is_ours = info.size() == (Self::WIDTH as u32, Self::HEIGHT as u32)
            && (info.color_type, info.bit_depth) == (png::ColorType::Indexed, png::BitDepth::Eight)
            && info
                .palette
                .as_ref()
                .is_some_and(|palette| palette.len() == 64 * 3);
        let mut indices = vec![0; Self::WIDTH * Self::HEIGHT];
        if is_ours {
            reader.next_frame(&mut indices).map_err(damaged)?;
        }
        if !is_ours || indices.iter().any(|&index| index >= 64) {
            return Err(Error::Invalid(
                "not a 256x240 PNG indexed by the 64 NES colours; \
                 an editor or optimizer may have rewritten it"
                    .into(),
            ));
        }
        Ok(Picture::new(indices))
    }

    /// Writes the picture as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), &self.to_png())
    }
}

/// A checksum stands in for the 61,440 pixels.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mix = |sum: u32, &index: &u8| sum.wrapping_mul(67).wrapping_add(index.into());
        write!(f, "Picture({:08x})", self.indices.iter().fold(0, mix))
    }
}

/// A screen of indices into `palette`, which holds RGB triples.
pub(crate) fn encode_png(indices: &[u8], palette: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::WIDTH as u32, Picture::HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(indices))
        .expect("a whole screen encodes into memory");
    bytes
}
