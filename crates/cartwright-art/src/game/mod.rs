//! Converts all the art of a game at once. This is the compiler's way in.

mod animation;
mod arrange;
mod banks;
mod cover;
mod cutting;
mod cycle;
mod library;
mod metasprites;
mod pages;
mod piece;
mod scenery;
mod sheet;
mod sprite_palettes;
mod sprite_tiles;
mod stacking;
mod streams;
mod survey;
mod tileset;
mod types;
mod world;

use std::path::Path;

pub use crate::error::Error;
use crate::error::{self, Problem};
use crate::load;
use library::Library;
use metasprites::Sprites;
use scenery::Scenery;
pub use types::*;
pub use world::{Block, MapRequest, MapTileRequest, WorldArt, WorldRequest};

/// Converts a game's art, or lists everything that is wrong with it.
pub fn convert(request: &Request) -> Result<Art, Error> {
    let mut library = survey::library(request)?;
    let art = convert_all(request, &mut library).map_err(|problems| {
        Error::new(&problems, &library.warnings, request.error_dir.as_deref())
    })?;
    let colours = library.painter().choices();
    library.warnings.extend(survey::warn_of_guesses(&colours));
    Ok(Art {
        colours,
        warnings: error::texts(&library.warnings),
        ..art
    })
}

/// How many frames of the given size an image holds, with no gutters.
pub fn count_frames(base: &Path, image: &Path, frame: Option<(u16, u16)>) -> Result<usize, Error> {
    let request = SheetRequest {
        image: image.to_owned(),
        frame,
        ..SheetRequest::default()
    };
    Ok(count(base, &request)?.frames)
}

/// What a sheet holds. A tileset is cut as a sheet is.
pub fn count(base: &Path, request: &SheetRequest) -> Result<Count, Error> {
    let (frames, cycle) = sheet::frames_of(&load::picture(&base.join(&request.image))?, request)?;
    Ok(Count {
        frames: frames.len(),
        width: frames.first().map_or(0, |frame| frame.width),
        cycle: cycle.map(|cycle| (cycle.steps.len() as u8, cycle.ticks)),
    })
}

fn convert_all(request: &Request, library: &mut Library) -> Result<Art, Vec<Problem>> {
    let mut problems = Vec::new();
    let mut sceneries: Vec<Scenery> = Vec::new();
    for scene in &request.scenes {
        match Scenery::convert(scene, library, &sceneries) {
            Ok(scenery) => sceneries.push(scenery),
            Err(found) => problems.extend(found),
        }
    }
    let sprites = match Sprites::convert(request, library) {
        Ok(sprites) if problems.is_empty() => sprites,
        outcome => {
            return Err(problems
                .into_iter()
                .chain(outcome.err().into_iter().flatten())
                .collect());
        }
    };
    let savings = sprites.savings.clone();
    arrange::arrange(request, &sceneries, sprites).map(|art| Art { savings, ..art })
}
