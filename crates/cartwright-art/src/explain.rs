//! Explains why art breaks the console's limits, in the artist's own colours and coordinates.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::colour::{CLEAR, Lab, NES_COLOURS, Rgb};
use crate::error::{Problem, counted};
use crate::paint::{self, Painted};
use crate::palette::{ColourSet, Palette, Palettes};
use crate::picture::{Picture, Rect};
use crate::tile::Tile;

/// With three lines each, they fit a terminal. The marked copy shows the rest.
const MAX_AREAS_LISTED: usize = 5;
const MAX_COLOURS_LISTED: usize = 8;
const MAX_PAIRS_LISTED: usize = 20;
/// A colour with no more pixels than this in an area was probably put there by accident.
const STRAY_PIXELS: usize = 4;

/// Part of a picture that is shown with one palette.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    pub source: &'a Painted,
    pub rect: Rect,
}

/// One colour's use in a region.
struct Ink {
    code: u8,
    colour: Rgb,
    points: Vec<(usize, usize)>,
}

impl Region<'_> {
    pub fn colours(self) -> ColourSet {
        self.source.colours(self.rect)
    }

    pub fn place(self) -> String {
        self.source.picture.place(self.rect)
    }

    /// Commonest first.
    fn inks(self) -> Vec<Ink> {
        let ink = |code: u8| {
            let points: Vec<_> = self
                .rect
                .points()
                .filter(|&(x, y)| self.source.at(x, y) == code)
                .collect();
            let colour = self.source.picture.at(points[0].0, points[0].1)?;
            Some(Ink {
                code,
                colour,
                points,
            })
        };
        let mut inks: Vec<Ink> = self.colours().iter().filter_map(ink).collect();
        inks.sort_by_key(|ink| Reverse(ink.points.len()));
        inks
    }

    /// Adds this region to `problem`, with the smallest repaint that leaves only `keep`.
    fn describe(self, problem: Problem, keep: ColourSet, names: &[Region]) -> Problem {
        let inks = self.inks();
        let surplus: Vec<&Ink> = inks.iter().filter(|ink| !keep.contains(ink.code)).collect();
        let is_stray = |ink: &&&Ink| ink.points.len() <= STRAY_PIXELS;
        let strays: Vec<_> = surplus
            .iter()
            .filter(is_stray)
            .flat_map(|ink| ink.points.clone())
            .collect();
        if problem.marked() >= MAX_AREAS_LISTED {
            return problem.mark(&self.source.picture, self.rect, strays);
        }
        let counts = inks.iter().map(|ink| {
            let (x, y) = self.source.picture.own_point(ink.points[0]);
            match ink.points.len() {
                1 => format!("{} (1 px, at {x},{y})", ink.colour),
                count @ ..=STRAY_PIXELS => format!("{} ({count} px, first at {x},{y})", ink.colour),
                count => format!("{} ({count} px)", ink.colour),
            }
        });
        let problem = problem.place(self.place()).detail(list(counts));

        let substitute = |ink: &Ink| {
            let lab = Lab::from(ink.colour);
            let drawn = |code| self.source.drawn_as[usize::from(code)].or(drawn_as(code, names));
            keep.iter()
                .filter_map(drawn)
                .min_by_key(|&other| lab.distance_squared(other.into()))
        };
        let repaints: Option<Vec<_>> = surplus
            .iter()
            .map(|ink| Some((ink.colour, substitute(ink)?)))
            .collect();
        let problem = match repaints.as_deref() {
            None | Some([]) => problem,
            Some([(from, to)]) if !strays.is_empty() => problem.help(format!(
                "{from} looks like a stray; repainting it {to} makes this area fit"
            )),
            Some(repaints) => problem.help(format!(
                "repainting {} makes this area fit",
                list(repaints.iter().map(|(from, to)| format!("{from} as {to}")))
            )),
        };
        problem.mark(&self.source.picture, self.rect, strays)
    }
}

fn drawn_as(code: u8, regions: &[Region]) -> Option<Rgb> {
    regions
        .iter()
        .find_map(|region| region.source.drawn_as[usize::from(code)])
}

/// A NES colour as the artist drew it, and by its code.
pub(crate) fn colour_name(code: u8, regions: &[Region]) -> String {
    match drawn_as(code, regions) {
        Some(colour) => format!("{colour} (${code:02X})"),
        None => format!("${code:02X}"),
    }
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let unlisted = items.len().saturating_sub(MAX_COLOURS_LISTED);
    let mut listed: Vec<String> = items.take(MAX_COLOURS_LISTED).collect();
    if unlisted > 0 {
        listed.push(format!("and {unlisted} more"));
    }
    listed.join(", ")
}

fn note_unlisted(problem: Problem) -> Problem {
    match problem.marked().saturating_sub(MAX_AREAS_LISTED) {
        0 => problem,
        unlisted => {
            (problem.note(format!("and {}", counted(unlisted, "more area")))).headline_last()
        }
    }
}

/// Regions with more than three colours besides `backdrop`. `noun` names one of them.
pub(crate) fn crowded(regions: &[Region], backdrop: u8, noun: &str) -> Problem {
    let besides = if backdrop == CLEAR {
        "transparency"
    } else {
        "the backdrop"
    };
    let mut problem = Problem::new(match regions {
        [only] => format!(
            "{} {noun} uses {} colours besides {besides}; the NES allows 3",
            if noun.starts_with('8') { "an" } else { "a" },
            only.colours().besides(backdrop).len()
        ),
        _ => format!(
            "{} of the {noun}s use too many colours; the NES allows 3 besides {besides}",
            regions.len()
        ),
    });
    for region in regions {
        let inks = region.inks();
        let commonest = inks
            .iter()
            .map(|ink| ink.code)
            .filter(|&code| code != backdrop)
            .take(3);
        problem = region.describe(problem, commonest.chain([backdrop]).collect(), &[]);
    }
    note_unlisted(problem)
}

/// The regions among `all` that fit none of `palettes`, the best four that were found.
pub(crate) fn left_over(
    headline: String,
    all: &[Region],
    backdrop: u8,
    palettes: &Palettes,
) -> Problem {
    let fits = |region: &Region| crate::palette::fits(palettes, region.colours().besides(backdrop));
    let regions: Vec<Region> = all.iter().copied().filter(|region| !fits(region)).collect();
    let mut problem = Problem::new(headline);
    for region in &regions {
        let inks = region.inks();
        let pixels_kept = |keep: &ColourSet| -> usize {
            inks.iter()
                .filter(|ink| keep.contains(ink.code))
                .map(|ink| ink.points.len())
                .sum()
        };
        let with_backdrop =
            |palette: &Palette| palette.colours().iter().chain([backdrop]).collect();
        let closest = palettes.iter().map(with_backdrop).max_by_key(pixels_kept);
        problem = region.describe(problem, closest.unwrap_or_default(), all);
    }
    problem = note_unlisted(problem);
    for (slot, palette) in palettes
        .iter()
        .enumerate()
        .filter(|(_, palette)| !palette.is_empty())
    {
        let names: Vec<_> = palette
            .0
            .iter()
            .flatten()
            .map(|&code| colour_name(code, all))
            .collect();
        problem = problem.note(format!(
            "the rest uses palette {slot}: {}",
            names.join(", ")
        ));
    }
    problem
}

/// A picture with more colours than the console has, cut into areas of the given size.
pub(crate) fn too_colourful(picture: &Rc<Picture>, (width, height): (usize, usize)) -> Problem {
    let mut problem = Problem::new(format!(
        "the image has too many colours: {}, where the NES has {NES_COLOURS} and a layer shows 13",
        picture.histogram(picture.bounds()).len()
    ))
    .place(&picture.name);
    for rect in picture.bounds().grid(width, height) {
        let histogram = picture.histogram(rect);
        if paint::merge(&histogram, 4).is_some() {
            continue;
        }
        if problem.marked() < MAX_AREAS_LISTED {
            let counts = histogram
                .iter()
                .map(|(colour, count)| format!("{colour} ({count} px)"));
            problem = problem.place(picture.place(rect)).detail(list(counts));
        }
        problem = problem.mark(picture, rect, Vec::new());
    }
    note_unlisted(problem)
        .help("turn off anti-aliasing and smooth scaling, and reduce the image to 13 colours")
}

/// Adds the most alike of `tiles`: making a pair identical saves a tile. No tile is in two pairs.
pub(crate) fn closest_pairs(
    mut problem: Problem,
    tiles: &[(Vec<Tile>, Region)],
    over: usize,
) -> Problem {
    // Comparing all pairs is quadratic, and a screen and its tilesets stay well within this.
    let tiles = &tiles[..tiles.len().min(1536)];
    let mut pairs = Vec::new();
    for (second, (b, _)) in tiles.iter().enumerate() {
        for (first, (a, _)) in tiles[..second].iter().enumerate() {
            let pixels: u32 = a.iter().zip(b).map(|(a, b)| a.differing_pixels(*b)).sum();
            pairs.push((pixels, first, second));
        }
    }
    pairs.sort_unstable();
    let mut paired = vec![false; tiles.len()];
    let disjoint = pairs.into_iter().filter(|&(_, first, second)| {
        let fresh = !paired[first] && !paired[second];
        if fresh {
            (paired[first], paired[second]) = (true, true);
        }
        fresh
    });
    for (pixels, first, second) in disjoint.take(over.clamp(3, MAX_PAIRS_LISTED)) {
        let [a, b] = [first, second].map(|index| tiles[index].1);
        let elsewhere = a.source.picture.name != b.source.picture.name;
        let other = if elsewhere {
            b.place()
        } else {
            b.source.picture.own_place(b.rect)
        };
        problem = problem
            .place(a.place())
            .detail(format!(
                "differs by {} from {other}",
                counted(pixels as usize, "pixel")
            ))
            .mark(&a.source.picture, a.rect, Vec::new())
            .mark(&b.source.picture, b.rect, Vec::new());
    }
    problem.help("these are the closest pairs; each pair made identical saves a tile")
}
