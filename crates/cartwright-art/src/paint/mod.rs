//! Decides which NES colour each colour of a picture means.

mod assign;
mod emulators;
mod reference;

use std::collections::HashMap;
use std::rc::Rc;

use crate::colour::{CLEAR, Lab, NES_COLOURS, Rgb, canonical};
use crate::palette::ColourSet;
use crate::picture::{Picture, Rect};
pub(crate) use reference::Reference;

/// Colours that count as one.
pub(crate) struct Shade {
    /// The commonest of them.
    pub colour: Rgb,
    pub pixels: usize,
    members: Vec<Rgb>,
}

/// Gathers each colour of a histogram to a commoner one near it. Nearness does not chain, so a
/// gradient stays many shades. Gives up beyond `limit` shades.
pub(crate) fn merge(
    histogram: &[(Rgb, usize)],
    limit: usize,
    keep_apart: impl Fn(Rgb, Rgb) -> bool,
) -> Option<Vec<Shade>> {
    let mut shades: Vec<Shade> = Vec::new();
    for &(colour, pixels) in histogram {
        let home = shades
            .iter_mut()
            .filter(|shade| shade.colour.is_near(colour) && !keep_apart(shade.colour, colour))
            .min_by_key(|shade| shade.colour.gap(colour));
        match home {
            Some(shade) => {
                shade.pixels += pixels;
                shade.members.push(colour);
            }
            None => shades.push(Shade {
                colour,
                pixels,
                members: vec![colour],
            }),
        }
        if shades.len() > limit {
            return None;
        }
    }
    Some(shades)
}

/// A picture in NES colours.
pub(crate) struct Painted {
    pub picture: Rc<Picture>,
    /// A canonical colour code or [`CLEAR`] for each pixel.
    pub codes: Vec<u8>,
    /// The artist's colour for each code that the picture uses.
    pub drawn_as: [Option<Rgb>; 64],
}

impl Painted {
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.codes[y * self.picture.width + x]
    }

    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = &[u8]> {
        (rect.y..rect.y + rect.height)
            .map(move |y| &self.codes[y * self.picture.width + rect.x..][..rect.width])
    }

    /// The colours in `rect`, with [`CLEAR`] if any of it is transparent.
    pub fn colours(&self, rect: Rect) -> ColourSet {
        self.rows(rect).flatten().copied().collect()
    }

    /// The pixels of an 8x8 `rect`.
    pub fn cell(&self, rect: Rect) -> [u8; 64] {
        let mut cell = [CLEAR; 64];
        for (line, row) in cell.chunks_exact_mut(8).zip(self.rows(rect)) {
            line.copy_from_slice(row);
        }
        cell
    }
}

/// Paints pictures that are shown together, so that a colour means the same in all of them.
pub(crate) struct Painter<'a> {
    reference: Option<&'a Reference>,
    pinned: ColourSet,
    settled: Vec<(Rgb, u8)>,
}

impl<'a> Painter<'a> {
    /// Without a `reference`, each picture's own is recognised. Colours lean toward `pinned`.
    pub fn new(reference: Option<&'a Reference>, pinned: ColourSet) -> Self {
        Self {
            reference,
            pinned,
            settled: Vec::new(),
        }
    }

    /// Returns `None` if the picture has more colours than the NES.
    pub fn paint(&mut self, picture: &Rc<Picture>) -> Option<Painted> {
        let histogram = picture.histogram(picture.bounds());
        let reference = self
            .reference
            .cloned()
            .unwrap_or_else(|| Reference::recognise(&histogram));
        let shades = merge(&histogram, NES_COLOURS, |a, b| reference.tells_apart(a, b))?;
        let codes = self.choose_codes(&shades, &reference);

        let mut drawn_as = [None; 64];
        let mut code_of = HashMap::new();
        for (shade, &code) in shades.iter().zip(&codes) {
            drawn_as[usize::from(code)].get_or_insert(shade.colour);
            code_of.extend(shade.members.iter().map(|&member| (member, code)));
            self.settled.push((shade.colour, code));
        }
        let mut codes = Vec::with_capacity(picture.pixels.len());
        for run in picture.pixels.chunk_by(|a, b| a == b) {
            let code = run[0].map_or(CLEAR, |colour| code_of[&colour]);
            codes.resize(codes.len() + run.len(), code);
        }
        Some(Painted {
            picture: Rc::clone(picture),
            codes,
            drawn_as,
        })
    }

    /// The code for a colour that no pixel need use.
    pub fn nearest(&self, colour: Rgb) -> u8 {
        let reference = self
            .reference
            .cloned()
            .unwrap_or_else(|| Reference::recognise(&[(colour, 1)]));
        self.choose_codes(
            &[Shade {
                colour,
                pixels: 1,
                members: Vec::new(),
            }],
            &reference,
        )[0]
    }

    /// Reference colours get their own codes, and colours met in earlier pictures keep theirs.
    /// The rest share out the remaining codes, one each, with the least visible change.
    fn choose_codes(&self, shades: &[Shade], reference: &Reference) -> Vec<u8> {
        let mut codes: Vec<Option<u8>> = shades
            .iter()
            .map(|shade| reference.find(shade.colour).map(|(code, _)| code))
            .collect();
        for (index, shade) in shades.iter().enumerate() {
            if codes[index].is_none() {
                codes[index] = self
                    .settled
                    .iter()
                    .find(|(colour, code)| {
                        colour.is_near(shade.colour) && !codes.contains(&Some(*code))
                    })
                    .map(|&(_, code)| code);
            }
        }
        let open: Vec<usize> = (0..shades.len())
            .filter(|&index| codes[index].is_none())
            .collect();
        if !open.is_empty() {
            let free: Vec<(u8, Lab)> = (0..64)
                .filter(|&code| canonical(code) == code && !codes.contains(&Some(code)))
                .map(|code| (code, Lab::from(reference.colour(code))))
                .collect();
            let costs: Vec<_> = open
                .iter()
                .map(|&index| self.costs(&shades[index], &free))
                .collect();
            for (index, choice) in open.into_iter().zip(assign::cheapest(&costs)) {
                codes[index] = Some(free[choice].0);
            }
        }
        codes.into_iter().flatten().collect()
    }

    fn costs(&self, shade: &Shade, candidates: &[(u8, Lab)]) -> Vec<i64> {
        let colour = Lab::from(shade.colour);
        // When two shades want one code, a large field outweighs a stray pixel.
        let weight = i64::from(shade.pixels.ilog2()) + 1;
        let cost = |&(code, candidate): &(u8, Lab)| {
            // A pinned colour counts as half as far away.
            let reluctance = if self.pinned.contains(code) { 1 } else { 4 };
            colour.distance_squared(candidate) * weight * reluctance
        };
        candidates.iter().map(cost).collect()
    }
}
