//! Loads one tileset or font: its frames and their transparency.

use std::rc::Rc;

use super::library::Library;
use super::types::TilesetRequest;
use crate::colour::Rgb;
use crate::error::Problem;
use crate::paint::Painted;
use crate::palette::ColourSet;
use crate::picture::{Picture, Rect};
use crate::{frames, key};

/// The picture with only what the tileset shows left opaque, and its frames.
pub(super) fn cut_out(
    request: &TilesetRequest,
    library: &mut Library,
) -> Result<(Rc<Picture>, Vec<Rect>), Problem> {
    let mut picture = library.picture(&request.image)?;
    let frames = frames::cut_sheet(&picture, Some(request.frame), request.gutters)?;
    if let Some(key) = request.key {
        key::apply(Rc::make_mut(&mut picture), Rgb(key))?;
    }
    if request.gutters != Default::default() {
        frames::erase_gutters(Rc::make_mut(&mut picture), &frames);
    }
    Ok((picture, frames))
}

/// Warns of what seems wrong with a tileset that is drawn on a background of these `colours`.
pub(super) fn check(
    request: &TilesetRequest,
    painted: &Painted,
    colours: ColourSet,
    library: &mut Library,
) -> Result<(), Problem> {
    if request.as_drawn {
        return Ok(());
    }
    let whole = library.picture(&request.image)?;
    library.check_cut(&whole, Some(request.frame), request.gutters);
    if request.is_font && request.key.is_none() {
        let frames = frames::cut_sheet(&whole, Some(request.frame), request.gutters)?;
        let stands_out = |paper: &Rgb| {
            let at = painted
                .picture
                .pixels
                .iter()
                .position(|it| *it == Some(*paper));
            at.is_some_and(|at| !colours.contains(painted.codes[at]))
        };
        if let Some(paper) = key::paper(&whole, &frames).filter(stands_out) {
            library.warn(key::boxed_in(&whole, "letter", paper));
        }
    }
    Ok(())
}
