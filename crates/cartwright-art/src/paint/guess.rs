//! Chooses a NES colour for a colour that no recognised palette explains.
//!
//! The choice depends on the colour and the pins alone, so no other colour can move it.

use super::recognition::is_grey;
use super::reference::{AGREED, Entry, GREYS, KNOWN, Reference};
use crate::colour::{BLACK, Lab, Rgb, canonical};
use crate::palette::ColourSet;

/// From this chroma a colour never becomes a grey, and under the next a grey never becomes a
/// colour. The known palettes' colours have 13 or more, bar one, and their greys 5 or less.
const COLOURED_FROM: i64 = 10_000;
const GREY_UNDER: i64 = 6_000;
/// Anything darker may be black, whatever its hue.
const BLACK_UNDER: i64 = 8_000;
/// A pinned colour counts as half as far away, and distances are squared.
const PINNED_PULL: i64 = 4;

pub(super) struct Guesser {
    targets: [Lab; 64],
    /// Those whose entries a colour may be a stray copy of.
    palettes: &'static [Reference],
    pinned: ColourSet,
}

impl Guesser {
    pub fn new(reference: Option<&Reference>, pinned: ColourSet) -> Self {
        let (targets, palettes) = match reference {
            Some(given) => (
                std::array::from_fn(|code| given.colour(code as u8).into()),
                &[][..],
            ),
            None => (*AGREED, &KNOWN[..=GREYS]),
        };
        Self {
            targets,
            palettes,
            pinned,
        }
    }

    pub fn guess(&self, colour: Rgb) -> u8 {
        let lab = Lab::from(colour);
        let ranked = self.ranked(colour);
        let nearest = ranked[0];
        let copies: Vec<Entry> = (self.palettes.iter())
            .filter_map(|palette| palette.find(colour))
            .filter(|entry| suits(lab, entry.code))
            .collect();
        let closest_copy = copies.iter().min_by_key(|entry| entry.gap);
        let unpinned = closest_copy.map_or(nearest, |entry| entry.code);
        if self.pinned.contains(unpinned) {
            return unpinned;
        }
        let is_within_pull = |code: u8| {
            copies.iter().any(|entry| entry.code == code)
                || self.distance(lab, code) <= self.distance(lab, nearest) * PINNED_PULL
        };
        (ranked.into_iter())
            .find(|&code| self.pinned.contains(code) && suits(lab, code) && is_within_pull(code))
            .unwrap_or(unpinned)
    }

    /// The first palette that has exactly `colour`, if all that have it call it `code`.
    pub fn vouching_for(&self, colour: Rgb, code: u8) -> Option<&'static str> {
        let mut exact = self.palettes.iter().filter_map(|palette| {
            let entry = palette.find(colour).filter(|entry| entry.gap == 0)?;
            Some((palette.name, entry.code))
        });
        let (name, first) = exact.next()?;
        (first == code && exact.all(|(_, other)| other == code)).then_some(name)
    }

    /// Every NES colour, the best for `colour` first.
    pub fn ranked(&self, colour: Rgb) -> Vec<u8> {
        let lab = Lab::from(colour);
        let mut codes: Vec<u8> = (0..64).filter(|&code| canonical(code) == code).collect();
        codes.sort_by_cached_key(|&code| (!suits(lab, code), self.distance(lab, code)));
        codes
    }

    fn distance(&self, colour: Lab, code: u8) -> i64 {
        colour.distance_squared(self.targets[usize::from(code)])
    }
}

fn suits(colour: Lab, code: u8) -> bool {
    if code == BLACK && colour.lightness() < BLACK_UNDER {
        true
    } else if is_grey(code) {
        colour.chroma() < COLOURED_FROM
    } else {
        colour.chroma() >= GREY_UNDER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figure in `docs/colours.md`.
    #[test]
    fn most_colours_of_a_palette_are_found_from_the_others() {
        let whole = &KNOWN[1..GREYS];
        let (mut right, mut all) = (0, 0);
        for held_out in whole {
            let agreed = |code: usize| {
                let others = whole.iter().filter(|other| other.name != held_out.name);
                let shown = others.map(|other| other.colour(code as u8).into());
                Lab::median(&shown.collect::<Vec<_>>())
            };
            let guesser = Guesser {
                targets: std::array::from_fn(agreed),
                palettes: &[],
                pinned: ColourSet::default(),
            };
            for code in (0..64).filter(|&code| !is_grey(code)) {
                right += usize::from(guesser.guess(held_out.colour(code)) == code);
                all += 1;
            }
        }
        println!("{right} of {all}");
        assert!(right * 100 >= all * 88, "{right} of {all}");
    }
}
