//! Cuts sheets and tilesets into frames.

use crate::enlargement;
use crate::error::Problem;
use crate::gutters::{self, Gutters};
use crate::picture::{Picture, Rect};

/// Cuts the whole picture into frames that touch, row by row. `None` makes it one frame.
pub(crate) fn cut(picture: &Picture, size: Option<(u16, u16)>) -> Result<Vec<Rect>, Problem> {
    cut_canvas(picture, picture.bounds(), size, Gutters::default())
}

/// Cuts a sheet or tileset row by row, and an Aseprite file's frames one after the other.
pub(crate) fn cut_sheet(
    picture: &Picture,
    size: Option<(u16, u16)>,
    gutters: Gutters,
) -> Result<Vec<Rect>, Problem> {
    if size.is_none() && picture.timeline.is_some() {
        return Ok(picture.canvases().collect());
    }
    let mut frames = Vec::new();
    for canvas in picture.canvases() {
        frames.extend(cut_canvas(picture, canvas, size, gutters)?);
    }
    Ok(frames)
}

/// Erases what lies between `frames`, such as grid lines, so that its colours do not count.
pub(crate) fn erase_gutters(picture: &mut Picture, frames: &[Rect]) {
    let mut kept = vec![None; picture.pixels.len()];
    for (x, y) in frames.iter().flat_map(|frame| frame.points()) {
        kept[y * picture.width + x] = picture.at(x, y);
    }
    picture.pixels = kept;
}

fn cut_canvas(
    picture: &Picture,
    canvas: Rect,
    size: Option<(u16, u16)>,
    gutters: Gutters,
) -> Result<Vec<Rect>, Problem> {
    let whole = (canvas.width, canvas.height);
    let (width, height) = size.map_or(whole, |(w, h)| (usize::from(w), usize::from(h)));
    if width == 0 || height == 0 || width % 8 != 0 || height % 8 != 0 {
        let what = if size.is_some() {
            "a frame"
        } else {
            "the image"
        };
        let [wide, high] = [width, height].map(|side| side.max(1).next_multiple_of(8));
        let has_gaps = |side| gutters::detect(picture, canvas, (side, side));
        let help = match [16, 8, 24, 32]
            .into_iter()
            .find_map(|side| Some((side, has_gaps(side).filter(|found| found.spacing > 0)?)))
        {
            Some((side, found)) if size.is_none() => format!(
                "it looks like {side}x{side} frames with gaps; export it without them, or give a sheet that `frame` and {found}"
            ),
            _ => format!("pad it to {wide}x{high}, unless it holds frames with gaps between them"),
        };
        return Err(Problem::new(format!(
            "{what} is {width}x{height} pixels; both sides must be multiples of 8"
        ))
        .place(&picture.name)
        .help(if size.is_none() {
            enlargement::help(picture, help)
        } else {
            help
        }));
    }
    let frames = gutters.frames(canvas, (width, height));
    let is_tight = gutters == Gutters::default();
    let divides = match frames.last() {
        None => false,
        Some(_) if is_tight => whole.0.is_multiple_of(width) && whole.1.is_multiple_of(height),
        Some(&last) => is_rest_blank(picture, canvas, last, gutters),
    };
    if divides {
        return Ok(frames);
    }
    let given = if is_tight {
        String::new()
    } else {
        format!(" with {gutters}")
    };
    let help = match gutters::detect(picture, canvas, (width, height)) {
        Some(found) if found != gutters => format!("its frames seem to need {found}"),
        _ => "check the frame size; if there are gaps between or around the frames, give `spacing` and `margin`".to_owned(),
    };
    Err(Problem::new(format!(
        "a {}x{} image does not divide into {width}x{height} frames{given}",
        whole.0, whole.1
    ))
    .place(&picture.name)
    .help(enlargement::help(picture, help)))
}

/// Whether nothing is drawn past the `last` frame and its gutter, where it would be lost.
fn is_rest_blank(picture: &Picture, canvas: Rect, last: Rect, gutters: Gutters) -> bool {
    let gutter = usize::from(gutters.spacing.max(gutters.margin));
    let (right, bottom) = (last.x + last.width + gutter, last.y + last.height + gutter);
    let mut rest = (canvas.points())
        .filter(|&(x, y)| x >= right || y >= bottom)
        .map(|(x, y)| picture.at(x, y));
    let first = rest.next();
    rest.all(|pixel| Some(pixel) == first)
}
