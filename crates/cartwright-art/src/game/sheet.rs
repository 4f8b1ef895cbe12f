//! Loads one sprite sheet: its frames, their transparency and their colours.

use std::rc::Rc;

use super::cycle::Cycle;
use super::library::Library;
use super::types::SheetRequest;
use crate::colour::Rgb;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::paint::Painted;
use crate::picture::{Picture, Rect};
use crate::{frames, key};

pub(super) struct Sheet {
    /// `None` if no scene uses the sheet.
    pub painted: Option<Painted>,
    /// A tag can list a frame more than once.
    pub frames: Vec<Rect>,
    /// The opaque colour that it seems to be drawn on, and that wants a `key`.
    pub paper: Option<Rgb>,
}

/// A sheet's frames and, if it names a tag, the cycle that each run of them makes.
pub(super) fn frames_of(
    picture: &Picture,
    request: &SheetRequest,
) -> Result<(Vec<Rect>, Option<Cycle>), Problem> {
    let frames = frames::cut_sheet(picture, request.frame, request.gutters)?;
    let Some(tag) = &request.tag else {
        return Ok((frames, None));
    };
    let Some(timeline) = &picture.timeline else {
        return Err(Problem::new("only an Aseprite file has tags")
            .place(&picture.name)
            .help("name the .aseprite file itself, or give an `animation` instead of the `tag`"));
    };
    let cycle = Cycle::of_tag(tag, timeline, &picture.name)?;
    let per_canvas = frames.len() / timeline.milliseconds.len();
    let cycles = (0..per_canvas).flat_map(|place| {
        cycle
            .steps
            .iter()
            .map(move |canvas| canvas * per_canvas + place)
    });
    Ok((cycles.map(|frame| frames[frame]).collect(), Some(cycle)))
}

/// The picture with only what the sheet shows left opaque, and its frames.
pub(super) fn cut_out(
    request: &SheetRequest,
    library: &mut Library,
) -> Result<(Rc<Picture>, Vec<Rect>), Problem> {
    let mut picture = library.picture(&request.image)?;
    let (frames, _) = frames_of(&picture, request)?;
    match request.key {
        Some(key) => key::apply(Rc::make_mut(&mut picture), Rgb(key))?,
        None if needs_index_zero_clear(&picture) => clear_index_zero(Rc::make_mut(&mut picture)),
        None => {}
    }
    if request.gutters != Default::default() || request.tag.is_some() {
        frames::erase_gutters(Rc::make_mut(&mut picture), &frames);
    }
    Ok((picture, frames))
}

impl Sheet {
    pub fn load(
        request: &SheetRequest,
        library: &mut Library,
        is_used: bool,
        height: usize,
    ) -> Result<Self, Problem> {
        let whole = library.picture(&request.image)?;
        if !is_used {
            return Ok(Self {
                painted: None,
                frames: frames_of(&whole, request)?.0,
                paper: None,
            });
        }
        let (picture, frames) = cut_out(request, library)?;
        let (wide, high) = (frames[0].width, frames[0].height);
        if wide > 256 || high > 240 {
            return Err(Problem::new(format!(
                "a {wide}x{high} sprite is larger than the 256x240 screen"
            ))
            .place(&picture.name)
            .help("if this is a sheet of frames, give the frame size"));
        }
        let painted = (library.painter().paint(&picture))
            .ok_or_else(|| explain::too_colourful(&picture, (8, height)))?;
        if !request.as_drawn {
            library.check_cut(&whole, request.frame, request.gutters);
        }
        let may_want_key = !request.as_drawn && request.key.is_none() && !whole.has_transparency();
        let paper = may_want_key
            .then(|| key::paper(&picture, &frames))
            .flatten();
        if let Some(paper) = paper {
            library.warn(key::boxed_in(&picture, "sprite", paper));
        }
        Ok(Self {
            painted: Some(painted),
            frames,
            paper,
        })
    }

    /// None if no scene uses the sheet.
    pub fn regions(&self) -> impl Iterator<Item = Region<'_>> {
        let regions = |source| self.frames.iter().map(move |&rect| Region { source, rect });
        self.painted.iter().flat_map(regions)
    }
}

/// Tile editors export opaque four-colour sheets in which index 0 means transparent. Such a sheet
/// gives itself away by a tile with all four colours, which an opaque sprite cannot have.
fn needs_index_zero_clear(picture: &Picture) -> bool {
    picture.own_indices.is_some()
        && !picture.has_transparency()
        && picture
            .bounds()
            .grid(8, 8)
            .any(|rect| picture.histogram(rect).len() == 4)
}

fn clear_index_zero(picture: &mut Picture) {
    let indices = picture.own_indices.iter().flat_map(|own| &own.pixels);
    for (pixel, _) in picture
        .pixels
        .iter_mut()
        .zip(indices)
        .filter(|&(_, &index)| index == 0)
    {
        *pixel = None;
    }
}
