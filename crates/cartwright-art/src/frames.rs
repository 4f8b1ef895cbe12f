//! Cuts sheets and tilesets into frames.

use crate::error::Problem;
use crate::picture::{Picture, Rect};

/// Cuts the picture into frames, row by row. `None` makes it one frame.
pub(crate) fn cut(picture: &Picture, size: Option<(u16, u16)>) -> Result<Vec<Rect>, Problem> {
    let (width, height) = size.map_or((picture.width, picture.height), |(w, h)| {
        (usize::from(w), usize::from(h))
    });
    if width == 0 || height == 0 || width % 8 != 0 || height % 8 != 0 {
        let what = if size.is_some() {
            "a frame"
        } else {
            "the image"
        };
        let [wide, high] = [width, height].map(|side| side.max(1).next_multiple_of(8));
        return Err(Problem::new(format!(
            "{what} is {width}x{height} pixels; both sides must be multiples of 8"
        ))
        .place(&picture.name)
        .help(format!("pad it to {wide}x{high}")));
    }
    if !picture.width.is_multiple_of(width) || !picture.height.is_multiple_of(height) {
        return Err(Problem::new(format!(
            "a {}x{} image does not divide into {width}x{height} frames",
            picture.width, picture.height
        ))
        .place(&picture.name)
        .help(format!(
            "pad it to {}x{}, or change the frame size",
            picture.width.next_multiple_of(width),
            picture.height.next_multiple_of(height)
        )));
    }
    Ok(picture.bounds().grid(width, height).collect())
}
