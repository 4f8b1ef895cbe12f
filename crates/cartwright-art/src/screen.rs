//! The sizes that a background may have.

use std::rc::Rc;

use crate::error::Problem;
use crate::picture::Picture;

const WIDTH: usize = 256;
const HEIGHT: usize = 240;
/// What most televisions show, and many emulators save.
const SHORT_HEIGHT: usize = 224;

/// Where a 256x224 picture goes on the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Seat {
    /// As in a screenshot, whose 16x16 areas begin 8 rows above it.
    #[default]
    Centred,
    /// For a picture whose 16x16 areas begin at its own top.
    Top,
}

/// How many times larger than a screen a size is, if it is exactly so.
pub(crate) fn multiple(width: usize, height: usize) -> Option<usize> {
    let factor = width / WIDTH;
    let fits = |side| (width, height) == (WIDTH * factor, side * factor);
    (factor > 1 && (fits(HEIGHT) || fits(SHORT_HEIGHT))).then_some(factor)
}

pub(crate) fn is_short(picture: &Picture) -> bool {
    (picture.width, picture.height) == (WIDTH, SHORT_HEIGHT)
}

/// The picture as a whole screen. The rows that a short one lacks are transparent.
pub(crate) fn fill(picture: Rc<Picture>, seat: Seat) -> Result<Rc<Picture>, Problem> {
    let (width, height) = (picture.width, picture.height);
    if (width, height) == (WIDTH, HEIGHT) {
        return Ok(picture);
    }
    if is_short(&picture) {
        let spare = HEIGHT - SHORT_HEIGHT;
        let above = if seat == Seat::Top { 0 } else { spare / 2 };
        return Ok(Rc::new(picture.padded(above, spare - above)));
    }
    let help = match multiple(width, height) {
        Some(factor) => format!(
            "if it is {WIDTH}x{} enlarged {factor} times, export it at 100%",
            height / factor
        ),
        None => "if it was scaled, export it at 100%; otherwise crop or extend its canvas".into(),
    };
    Err(Problem::new(format!(
        "a screen must be {WIDTH}x{HEIGHT} or {WIDTH}x{SHORT_HEIGHT} pixels, not {width}x{height}"
    ))
    .place(&picture.name)
    .help(help))
}

pub(crate) fn moved_to_the_top(name: &str) -> Problem {
    Problem::new("a 256x224 picture is shown at the top of the screen, as it does not fit the 16x16 areas when centred")
        .place(name)
        .help("most TVs hide its first 8 rows; to place it yourself, make it 256x240")
}
