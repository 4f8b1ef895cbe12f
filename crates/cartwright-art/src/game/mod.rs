//! Converts all the art of a game at once. This is the compiler's way in.

mod animation;
mod arrange;
mod banks;
mod library;
mod metasprites;
mod pages;
mod piece;
mod scenery;
mod sprite_palettes;
mod sprite_tiles;
mod streams;
mod types;

use std::path::Path;

pub use crate::error::Error;
use crate::error::Problem;
use crate::paint::Reference;
use crate::{frames, load};
use library::Library;
use metasprites::Sprites;
use scenery::Scenery;
pub use types::*;

/// Converts a game's art, or lists everything that is wrong with it.
pub fn convert(request: &Request) -> Result<Art, Error> {
    convert_all(request).map_err(|problems| Error::new(problems, request.error_dir.as_deref()))
}

/// How many frames of the given size an image holds.
pub fn count_frames(base: &Path, image: &Path, frame: Option<(u16, u16)>) -> Result<usize, Error> {
    Ok(frames::cut(&load::picture(&base.join(image))?, frame)?.len())
}

fn convert_all(request: &Request) -> Result<Art, Vec<Problem>> {
    let reference = request
        .reference_palette
        .as_ref()
        .map(|path| Reference::load(&request.base.join(path)));
    let reference = reference.transpose().map_err(|problem| vec![problem])?;
    let mut library = Library::new(&request.base, reference.as_ref());

    let mut problems = Vec::new();
    let mut sceneries: Vec<Scenery> = Vec::new();
    for scene in &request.scenes {
        match Scenery::convert(scene, &mut library, &sceneries) {
            Ok(scenery) => sceneries.push(scenery),
            Err(found) => problems.extend(found),
        }
    }
    let sprites = match Sprites::convert(request, &mut library) {
        Ok(sprites) if problems.is_empty() => sprites,
        outcome => {
            return Err(problems
                .into_iter()
                .chain(outcome.err().into_iter().flatten())
                .collect());
        }
    };
    arrange::arrange(request, &sceneries, sprites)
}
