//! The gaps between and around the frames of a sheet, and how to notice them.

use std::fmt::{self, Display};

use crate::colour::Rgb;
use crate::error::Problem;
use crate::picture::{Picture, Rect};

/// Wider gaps can be declared, but are not looked for.
const WIDEST_SOUGHT: u16 = 16;

/// In pixels, as Tiled has them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gutters {
    /// Between frames.
    pub spacing: u16,
    /// Above and left of the first frame.
    pub margin: u16,
}

impl Display for Gutters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.spacing, self.margin) {
            (0, 0) => f.write_str("no `spacing` or `margin`"),
            (spacing, 0) => write!(f, "`spacing` {spacing}"),
            (0, margin) => write!(f, "`margin` {margin}"),
            (spacing, margin) => write!(f, "`spacing` {spacing} and `margin` {margin}"),
        }
    }
}

impl Gutters {
    /// Every whole frame in `canvas`, row by row.
    pub(crate) fn frames(self, canvas: Rect, (width, height): (usize, usize)) -> Vec<Rect> {
        let row = |y| {
            self.starts(canvas.width, width).map(move |x| Rect {
                x: canvas.x + x,
                y: canvas.y + y,
                width,
                height,
            })
        };
        self.starts(canvas.height, height).flat_map(row).collect()
    }

    fn starts(self, length: usize, side: usize) -> impl Iterator<Item = usize> {
        let ends = (length + 1).saturating_sub(side);
        (usize::from(self.margin)..ends).step_by(side + usize::from(self.spacing))
    }

    /// The columns or rows that are in no frame.
    fn outside(self, length: usize, side: usize) -> impl Iterator<Item = usize> {
        let end = self.starts(length, side).last().map_or(0, |it| it + side);
        let (margin, pitch) = (usize::from(self.margin), side + usize::from(self.spacing));
        (0..length).filter(move |&at| at < margin || at >= end || (at - margin) % pitch >= side)
    }

    /// Whether the frames end as far from the edge as they began, or one spacing further.
    fn fills(self, length: usize, side: usize) -> bool {
        let end = self.starts(length, side).last().map_or(0, |it| it + side);
        let rest = (length - end).checked_sub(self.margin.into());
        rest == Some(0) || rest == Some(self.spacing.into())
    }
}

/// The one pixel value of a line, if it has only one.
fn plain(mut line: impl Iterator<Item = Option<Rgb>>) -> Option<Option<Rgb>> {
    let first = line.next()?;
    line.all(|pixel| pixel == first).then_some(first)
}

/// The gutters that leave only one plain colour outside the frames, if the picture allows of
/// just one reading.
pub(crate) fn detect(picture: &Picture, canvas: Rect, size: (usize, usize)) -> Option<Gutters> {
    let (across, down) = (
        canvas.x..canvas.x + canvas.width,
        canvas.y..canvas.y + canvas.height,
    );
    let columns: Vec<_> = (across.clone())
        .map(|x| plain(down.clone().map(|y| picture.at(x, y))))
        .collect();
    let rows: Vec<_> = down
        .map(|y| plain(across.clone().map(|x| picture.at(x, y))))
        .collect();
    let explains = |gutters: &Gutters| {
        let count = gutters.starts(canvas.width, size.0).count()
            * gutters.starts(canvas.height, size.1).count();
        let mut lines = (gutters.outside(canvas.width, size.0).map(|x| columns[x]))
            .chain(gutters.outside(canvas.height, size.1).map(|y| rows[y]));
        (count > 1 || (count == 1 && gutters.spacing == 0))
            && (lines.next()).is_none_or(|first| first.is_some() && lines.all(|it| it == first))
    };
    let sought = || 0..=WIDEST_SOUGHT;
    let mut readings: Vec<Gutters> = sought()
        .flat_map(|spacing| sought().map(move |margin| Gutters { spacing, margin }))
        .filter(explains)
        .collect();
    let fills = |it: &Gutters| it.fills(canvas.width, size.0) && it.fills(canvas.height, size.1);
    // Any picture whose sides divide can be read without gutters, so that reading proves nothing.
    if readings.len() > 1 {
        readings.retain(|&gutters| gutters != Gutters::default());
    }
    if readings.len() > 1 {
        readings.retain(fills);
    }
    (readings.len() == 1).then(|| readings[0])
}

/// Warns if `frames` cut through drawings that other gutters would leave whole.
pub(crate) fn miscut(picture: &Picture, frames: &[Rect], given: Gutters) -> Option<Problem> {
    let canvas = picture.canvases().next()?;
    let size = (frames[0].width, frames[0].height);
    let found = detect(picture, canvas, size).filter(|&found| found != given)?;
    let meant = found.frames(canvas, size);
    if meant.len() < 2 || meant.iter().all(|frame| frames.contains(frame)) {
        return None;
    }
    let (x, y) = (canvas.points()).find(|&(x, y)| !meant.iter().any(|it| it.contains(x, y)))?;
    let blank = picture.at(x, y);
    let is_drawn = |x, y| canvas.contains(x, y) && picture.at(x, y) != blank;
    let severs = |frame: &&Rect| {
        let (right, bottom) = (frame.x + frame.width, frame.y + frame.height);
        (frame.y..bottom).any(|y| is_drawn(right - 1, y) && is_drawn(right, y))
            || (frame.x..right).any(|x| is_drawn(x, bottom - 1) && is_drawn(x, bottom))
    };
    let severed = frames.iter().find(severs)?;
    let problem = Problem::new(format!(
        "the frames cut through the drawings; the image looks like {} frames with gaps",
        meant.len()
    ));
    Some(problem.place(picture.place(*severed)).help(format!(
        "give it {found}, or set `as_drawn` if it is cut as you meant"
    )))
}
