//! Covers a frame with as few hardware sprites as a search finds.
//!
//! Some sprite must show the topmost pixel still uncovered, and it loses nothing by starting on
//! that row. That leaves eight places, times the palettes that have the colour. The search adds
//! one sprite at a time, and keeps the most promising partial covers.

use std::collections::{HashMap, HashSet};

use crate::colour::CLEAR;
use crate::explain::Region;
use crate::palette::ColourSet;
use crate::picture::Rect;

pub(super) const OAM_SPRITES: usize = 64;
/// The partial covers kept at each step are this over the frame's pixels, within `BREADTH`.
const EFFORT: usize = 60_000;
const BREADTH: (usize, usize) = (8, 400);

/// One hardware sprite: it shows the pixels in `rect` that have one of `colours`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub rect: Rect,
    pub colours: ColourSet,
}

/// A sprite for each cell of the grid that has something in it, however many colours that is.
pub(super) fn on_grid(frame: Region, height: usize) -> Vec<Window> {
    let windows = frame.rect.grid(8, height).map(|rect| Window {
        rect,
        colours: frame.source.colours(rect).besides(CLEAR),
    });
    windows
        .filter(|window| !window.colours.is_empty())
        .collect()
}

/// The most of `windows` that any line crosses.
pub(super) fn widest_line(windows: &[Window], height: usize) -> usize {
    let crossing = |y: usize| {
        let crosses = |it: &&Window| (it.rect.y..it.rect.y + height).contains(&y);
        windows.iter().filter(crosses).count()
    };
    (windows.iter().map(|window| crossing(window.rect.y)).max()).unwrap_or(0)
}

/// A cover of fewer than `under` sprites, each within one of `palettes`, if one is found.
pub(super) fn search(
    frame: Region,
    height: usize,
    palettes: &[ColourSet],
    under: usize,
) -> Option<Vec<Window>> {
    let under = under.min(OAM_SPRITES + 1);
    let mut puzzle = Puzzle::new(frame, height, palettes);
    let count = puzzle.points.len();
    if count == 0 || count.div_ceil(8 * height) >= under {
        return None;
    }
    let breadth = (EFFORT / count).clamp(BREADTH.0, BREADTH.1);
    let mut covers = vec![(Pixels::of(count, 0..count), Vec::new())];
    for sprites in 1..under {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (left, windows) in &covers {
            for (window, shown) in puzzle.options(left) {
                let left = left.without(&shown);
                let needed = puzzle.least_needed(&left);
                let windows = [&windows[..], &[window]].concat();
                if sprites + needed < under && (needed == 0 || seen.insert(left.clone())) {
                    next.push((needed, left, windows));
                }
            }
        }
        let whole = next.iter().filter(|(needed, ..)| *needed == 0);
        if let Some((.., windows)) = whole.min_by_key(|(.., it)| widest_line(it, height)) {
            return Some(windows.clone());
        }
        next.sort_by_cached_key(|(needed, left, _)| (*needed, left.len()));
        let kept = next.into_iter().take(breadth);
        covers = kept.map(|(_, left, windows)| (left, windows)).collect();
    }
    None
}

/// A set of a frame's opaque pixels, which are numbered row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pixels(Vec<u64>);

impl Pixels {
    fn of(count: usize, numbers: impl Iterator<Item = usize>) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        numbers.for_each(|number| words[number / 64] |= 1 << (number % 64));
        Self(words)
    }

    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn remove(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(own, other)| *own &= !other);
    }

    fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.remove(other);
        rest
    }
}

struct Puzzle<'a> {
    frame: Region<'a>,
    /// Of a sprite, cut down to the frame's. Sprites stay inside it so that they can be mirrored.
    size: (usize, usize),
    palettes: &'a [ColourSet],
    points: Vec<(usize, usize)>,
    /// By pixel, the sprites that could show it when it is the first left, and what they show.
    options: HashMap<usize, Vec<(Window, Pixels)>>,
    /// By pixel, all that those sprites show between them.
    reach: Vec<Option<Pixels>>,
}

impl<'a> Puzzle<'a> {
    fn new(frame: Region<'a>, height: usize, palettes: &'a [ColourSet]) -> Self {
        let points = frame.rect.points();
        let points: Vec<_> = points
            .filter(|&(x, y)| frame.source.at(x, y) != CLEAR)
            .collect();
        Self {
            frame,
            size: (frame.rect.width.min(8), frame.rect.height.min(height)),
            palettes,
            options: HashMap::new(),
            reach: vec![None; points.len()],
            points,
        }
    }

    fn options(&mut self, left: &Pixels) -> Vec<(Window, Pixels)> {
        let Some(first) = left.first() else {
            return Vec::new();
        };
        if !self.options.contains_key(&first) {
            let ((x, y), frame) = (self.points[first], self.frame.rect);
            let (width, height) = self.size;
            let y = y.min(frame.y + frame.height - height);
            let columns =
                (x + 1).saturating_sub(width).max(frame.x)..=x.min(frame.x + frame.width - width);
            let mut options = Vec::new();
            for rect in columns.rev().map(|x| Rect {
                x,
                y,
                width,
                height,
            }) {
                for palette in self.palettes_of(first) {
                    let present = self.frame.source.colours(rect).iter();
                    let colours = present.filter(|&code| palette.contains(code)).collect();
                    options.push((Window { rect, colours }, self.within(rect, colours)));
                }
            }
            self.options.insert(first, options);
        }
        self.options[&first].clone()
    }

    /// A lower bound on the sprites that cover `left`: no sprite shows two of the pixels counted.
    fn least_needed(&mut self, left: &Pixels) -> usize {
        let (mut left, mut needed) = (left.clone(), 0);
        while let Some(first) = left.first() {
            if self.reach[first].is_none() {
                let ((x, y), (width, height)) = (self.points[first], self.size);
                let from = (x + 1).saturating_sub(width);
                let rect = Rect {
                    x: from,
                    y,
                    width: x + width - from,
                    height,
                };
                let own = ColourSet::from_iter([self.code(first)]);
                let colours = self.palettes_of(first).fold(own, |all, more| all | more);
                self.reach[first] = Some(self.within(rect, colours));
            }
            self.reach[first]
                .iter()
                .for_each(|reach| left.remove(reach));
            needed += 1;
        }
        needed
    }

    fn code(&self, pixel: usize) -> u8 {
        let (x, y) = self.points[pixel];
        self.frame.source.at(x, y)
    }

    fn palettes_of(&self, pixel: usize) -> impl Iterator<Item = ColourSet> {
        let code = self.code(pixel);
        (self.palettes.iter().copied()).filter(move |palette| palette.contains(code))
    }

    fn within(&self, rect: Rect, colours: ColourSet) -> Pixels {
        let row = |y: usize| self.points.partition_point(|point| point.1 < y);
        let shown = (row(rect.y)..row(rect.y + rect.height)).filter(|&pixel| {
            let (x, y) = self.points[pixel];
            rect.contains(x, y) && colours.contains(self.code(pixel))
        });
        Pixels::of(self.points.len(), shown)
    }
}
