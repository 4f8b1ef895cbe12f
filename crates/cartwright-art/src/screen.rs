//! The sizes that a background may have.

use crate::error::Problem;
use crate::picture::Picture;

pub(crate) fn require_size(picture: &Picture) -> Result<(), Problem> {
    let (width, height) = (picture.width, picture.height);
    if (width, height) == (256, 240) {
        return Ok(());
    }
    let help = match (width, height) {
        (256, 224) => "add 8 rows above and 8 below; most TVs hide them".to_owned(),
        _ if width % 256 == 0 && height == width / 256 * 240 => {
            format!("it looks enlarged {} times; export it at 100%", width / 256)
        }
        _ => "resize the canvas without scaling the picture".to_owned(),
    };
    Err(Problem::new(format!(
        "a background must be 256x240 pixels, not {width}x{height}"
    ))
    .place(&picture.name)
    .help(help))
}
