//! Decides which pixels of an opaque picture are meant to be transparent.

use crate::colour::Rgb;
use crate::error::Problem;
use crate::picture::Picture;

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
