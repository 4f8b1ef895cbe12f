//! Notices art that was exported at more than one image pixel to a NES pixel.

use crate::error::Problem;
use crate::picture::{Picture, Rect};
use crate::screen;

/// A simple shape can lie on even pixels by chance; this many edges hardly do.
const TELLING_EDGES: usize = 10;

/// The columns and the rows that differ from the one before.
struct Edges([Vec<usize>; 2]);

impl Edges {
    fn of(picture: &Picture) -> Self {
        let (width, height) = (picture.width, picture.height);
        let columns =
            (1..width).filter(|&x| (0..height).any(|y| picture.at(x, y) != picture.at(x - 1, y)));
        let rows =
            (1..height).filter(|&y| (0..width).any(|x| picture.at(x, y) != picture.at(x, y - 1)));
        Self([columns.collect(), rows.collect()])
    }

    fn are_multiples_of(&self, factor: usize) -> bool {
        self.0.iter().flatten().all(|edge| edge % factor == 0)
    }
}

fn times(factor: usize) -> String {
    match factor {
        2 => "twice".to_owned(),
        _ => format!("{factor} times"),
    }
}

fn looks_enlarged(picture: &Picture, factor: usize) -> Problem {
    Problem::new(verdict(picture, factor)).place(&picture.name)
}

fn verdict(picture: &Picture, factor: usize) -> String {
    let (width, height) = picture.canvas_size();
    format!(
        "the {width}x{height} image looks like {}x{} enlarged {}",
        width / factor,
        height / factor,
        times(factor)
    )
}

/// Warns of a background that is a whole screen, enlarged.
pub(crate) fn of_screen(picture: &Picture) -> Option<Problem> {
    let factor = screen::multiple(picture.width, picture.height)?;
    (Edges::of(picture).are_multiples_of(factor))
        .then(|| looks_enlarged(picture, factor).help("export it at 100%"))
}

/// Warns of a sheet or tileset whose every pixel is a square of several. `frame` is its first.
pub(crate) fn of_sheet(picture: &Picture, frame: Rect) -> Option<Problem> {
    let help = "export it at 100%, or set `as_drawn` if its pixels are meant to be that large";
    Some(looks_enlarged(picture, factor(picture, frame)?).help(help))
}

/// The same for an image that is cut into plain tiles.
pub(crate) fn of_tiles(picture: &Picture) -> Option<Problem> {
    Some(looks_enlarged(picture, factor(picture, picture.bounds())?))
}

/// The help for an image that cannot be cut. Padding or gutters might make an enlarged one build,
/// wrongly, so the `usual` advice comes second.
pub(crate) fn help(picture: &Picture, usual: String) -> String {
    match factor(picture, picture.bounds()) {
        Some(factor) => format!(
            "{}, so export it at 100%; only if its pixels are meant to be that large, {usual}",
            verdict(picture, factor)
        ),
        None => usual,
    }
}

fn factor(picture: &Picture, frame: Rect) -> Option<usize> {
    let (edges, (width, height)) = (Edges::of(picture), picture.canvas_size());
    let [columns, rows] = &edges.0;
    let divides = |(w, h): (usize, usize)| width % w == 0 && height % h == 0;
    let is_detailed = columns.len() + rows.len() >= TELLING_EDGES;
    let has_shapes =
        columns.iter().any(|x| x % frame.width != 0) || rows.iter().any(|y| y % frame.height != 0);
    // Less detail will do if the original has whole frames of the size that the author gave.
    (2..=8).rev().find(|&factor| {
        edges.are_multiples_of(factor)
            && has_shapes
            && (divides((frame.width * factor, frame.height * factor))
                || (is_detailed && divides((factor, factor))))
    })
}
