//! Counts the frames of sheets and tilesets from the headers of their files.

use crate::Error;
use cartwright_script::{Game, Source, model};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// A frame number is a byte.
const MOST_FRAMES: usize = 256;

struct Header {
    size: [usize; 2],
    /// Only an Aseprite file has more than one.
    canvases: usize,
}

impl Header {
    fn of(game: &Game, image: &str, source: &Source) -> Result<Header, Error> {
        let path = game.base.join(image);
        Header::read(&path).map_err(|problem| {
            let message = format!("cannot read {}: {problem}", path.display());
            Error::Invalid(cartwright_script::Error::new(message).at(source))
        })
    }

    /// Three words of an Aseprite header are not worth a decoder in every game's build.
    fn read(path: &Path) -> io::Result<Header> {
        let mut file = BufReader::new(File::open(path)?);
        if let [_, _, _, _, 0xe0, 0xa5, f0, f1, w0, w1, h0, h1, ..] = *file.fill_buf()? {
            let word = |bytes| usize::from(u16::from_le_bytes(bytes));
            return Ok(Header {
                size: [[w0, w1], [h0, h1]].map(word),
                canvases: word([f0, f1]),
            });
        }
        let (width, height) = png::Decoder::new(file).read_header_info()?.size();
        Ok(Header {
            size: [width as usize, height as usize],
            canvases: 1,
        })
    }

    fn per_canvas(&self, frame: [u16; 2], spacing: u16, margin: u16) -> usize {
        let along = |axis: usize| {
            let room = (self.size[axis] + usize::from(spacing)).saturating_sub(margin.into());
            room / (usize::from(frame[axis]) + usize::from(spacing)).max(1)
        };
        along(0).saturating_mul(along(1))
    }
}

/// How many frames or cycles `show` can choose from.
pub(super) fn looks_in(game: &Game, sheet: &model::Sheet) -> Result<usize, Error> {
    if !sheet.may_have_frames() {
        return Ok(1);
    }
    let header = Header::of(game, &sheet.image, &sheet.source)?;
    let cut = |frame| header.per_canvas(frame, sheet.spacing, sheet.margin);
    let per_canvas = sheet.frame.map_or(1, cut);
    let looks = match (&sheet.tag, sheet.animation) {
        (Some(_), _) => per_canvas,
        (None, cycle) => {
            let per_look = cycle.map_or(1, |cycle| usize::from(cycle.frames).max(1));
            per_canvas.saturating_mul(header.canvases) / per_look
        }
    };
    Ok(looks.clamp(1, MOST_FRAMES))
}

pub(super) fn frames_in(game: &Game, tileset: &model::Tileset) -> Result<usize, Error> {
    let header = Header::of(game, &tileset.image, &tileset.source)?;
    let per_canvas = header.per_canvas(tileset.frame, tileset.spacing, tileset.margin);
    Ok(per_canvas
        .saturating_mul(header.canvases)
        .clamp(1, MOST_FRAMES))
}
