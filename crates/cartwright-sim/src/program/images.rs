//! Counts the frames of sheets and tilesets from the headers of their files.

use crate::Error;
use cartwright_map::ImageHeader;
use cartwright_script::{Game, Source, model};

/// A frame number is a byte.
const MOST_FRAMES: usize = 256;

fn header(game: &Game, image: &str, source: &Source) -> Result<ImageHeader, Error> {
    ImageHeader::of(game, image).map_err(|error| Error::Invalid(error.at(source)))
}

fn per_canvas(header: &ImageHeader, frame: [u16; 2], spacing: u16, margin: u16) -> usize {
    let [columns, rows] = header.grid(frame.map(usize::from), spacing.into(), margin.into());
    columns.saturating_mul(rows)
}

/// How many frames or cycles `show` can choose from.
pub(super) fn looks_in(game: &Game, sheet: &model::Sheet) -> Result<usize, Error> {
    if !sheet.may_have_frames() {
        return Ok(1);
    }
    let header = header(game, &sheet.image, &sheet.source)?;
    let cut = |frame| per_canvas(&header, frame, sheet.spacing, sheet.margin);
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
    let header = header(game, &tileset.image, &tileset.source)?;
    let per_canvas = per_canvas(&header, tileset.frame, tileset.spacing, tileset.margin);
    Ok(per_canvas
        .saturating_mul(header.canvases)
        .clamp(1, MOST_FRAMES))
}
