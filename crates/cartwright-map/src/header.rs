//! The size of an image, from its header alone.

use cartwright_script::{Error, Game};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

pub struct ImageHeader {
    pub size: [usize; 2],
    /// Only an Aseprite file has more than one.
    pub canvases: usize,
}

impl ImageHeader {
    /// Three words of an Aseprite header are not worth a decoder in every game's build.
    pub fn of(game: &Game, image: impl AsRef<Path>) -> Result<ImageHeader, Error> {
        let path = game.base.join(image);
        let refuse = |problem: &dyn std::fmt::Display| {
            Error::new(format!("cannot read {}: {problem}", path.display()))
        };
        let mut file = BufReader::new(File::open(&path).map_err(|error| refuse(&error))?);
        let start = file.fill_buf().map_err(|error| refuse(&error))?;
        if let [_, _, _, _, 0xe0, 0xa5, f0, f1, w0, w1, h0, h1, ..] = *start {
            let word = |bytes| usize::from(u16::from_le_bytes(bytes));
            return Ok(ImageHeader {
                size: [[w0, w1], [h0, h1]].map(word),
                canvases: word([f0, f1]),
            });
        }
        let mut decoder = png::Decoder::new(file);
        let header = (decoder.read_header_info())
            .map_err(|error| refuse(&error).help("export it as PNG; renaming it is not enough"))?;
        Ok(ImageHeader {
            size: [header.width as usize, header.height as usize],
            canvases: 1,
        })
    }

    /// How many frames of a size fit across and down one canvas.
    pub fn grid(&self, frame: [usize; 2], spacing: usize, margin: usize) -> [usize; 2] {
        [0, 1].map(|axis| {
            let room = (self.size[axis] + spacing).saturating_sub(margin);
            room / (frame[axis] + spacing).max(1)
        })
    }
}
