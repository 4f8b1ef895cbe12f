//! Decides which pixels of an opaque picture are meant to be transparent.

use crate::colour::Rgb;
use crate::error::Problem;
use crate::picture::{Picture, Rect};

/// Makes `key` transparent. Colours close to it count only when the key itself is absent,
/// because artists do outline in `#010101` on a `#000000` key.
pub(crate) fn apply(picture: &mut Picture, key: Rgb) -> Result<(), Problem> {
    let exact = picture.pixels.contains(&Some(key));
    for pixel in &mut picture.pixels {
        *pixel = pixel.filter(|&colour| colour != key && (exact || !colour.is_near(key)));
    }
    match picture.pixels[0] {
        Some(corner) if !picture.has_transparency() => Err(Problem::new(format!(
            "the key colour {key} is not in the image"
        ))
        .place(&picture.name)
        .help(format!("its top-left pixel is {corner}"))),
        _ => Ok(()),
    }
}

/// The colour that an opaque sheet seems to be drawn on: the one in most corners of its frames.
pub(crate) fn paper(picture: &Picture, frames: &[Rect]) -> Option<Rgb> {
    let mut corners = Vec::new();
    for frame in frames {
        let (right, bottom) = (frame.x + frame.width - 1, frame.y + frame.height - 1);
        let points = [
            (frame.x, frame.y),
            (right, frame.y),
            (frame.x, bottom),
            (right, bottom),
        ];
        corners.extend(points.map(|(x, y)| picture.at(x, y)));
    }
    corners.sort_unstable();
    let run = corners
        .chunk_by(|a, b| a == b)
        .max_by_key(|run| run.len())?;
    let pixels = || (frames.iter().flat_map(|frame| frame.points())).map(|(x, y)| picture.at(x, y));
    let is_paper = run.len() * 2 > corners.len()
        && pixels().all(|pixel| pixel.is_some())
        && pixels().any(|pixel| pixel != run[0]);
    run[0].filter(|_| is_paper)
}

/// `what` is drawn with its `paper`.
pub(crate) fn boxed_in(picture: &Picture, what: &str, paper: Rgb) -> Problem {
    Problem::new(format!(
        "the image has no transparent pixels, so each {what} is drawn in a box of {paper}"
    ))
    .place(&picture.name)
    .help(format!(
        "give it the `key` {:?} to make that colour transparent, or set `as_drawn` to keep the box",
        paper.0
    ))
}
