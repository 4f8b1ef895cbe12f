//! Works out which of the known palettes a set of pictures was drawn from. It may be several.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::reference::{Entry, KNOWN, OWN, Reference};
use crate::colour::{BLACK, Rgb, WHITE};

/// How much a colour says for a palette, by its drift from the entry. The wider the drift, the
/// more colours would lie within it by chance. A grey says half as much.
const EVIDENCE: [u32; 7] = [12, 9, 7, 6, 5, 4, 4];
/// One exact colour, two exact greys, or two colours that have drifted by 3.
const CONVINCING: u32 = 12;
/// Every palette has a black and a white this close to the pure ones.
const PLAIN_WITHIN: u8 = 8;

/// Black and white, which need no palette and speak for none.
pub(super) fn plain(colour: Rgb) -> Option<Entry> {
    [(BLACK, 0), (WHITE, u8::MAX)]
        .into_iter()
        .map(|(code, level)| Entry {
            code,
            gap: colour.gap(Rgb([level; 3])),
        })
        .find(|entry| entry.gap <= PLAIN_WITHIN)
}

pub(super) fn is_grey(code: u8) -> bool {
    !(1..=12).contains(&(code & 0x0f))
}

/// How well one palette explains some colours.
#[derive(Clone, Copy, Default)]
struct Fit {
    evidence: u32,
    /// It has half of the colours or more.
    has_most: bool,
    convincing: bool,
}

fn fits(colours: &BTreeSet<Rgb>) -> Vec<Fit> {
    let telling = || colours.iter().filter(|&&colour| plain(colour).is_none());
    let count = telling().count();
    let fit = |(index, palette): (usize, &Reference)| {
        let hits: Vec<Entry> = telling().filter_map(|&rgb| palette.find(rgb)).collect();
        let mut by_code: BTreeMap<u8, u32> = BTreeMap::new();
        for hit in &hits {
            let best = by_code.entry(hit.code).or_default();
            *best = (*best).max(EVIDENCE[usize::from(hit.gap)] >> u8::from(is_grey(hit.code)));
        }
        let evidence = by_code.values().sum();
        let exact = || hits.iter().filter(|hit| hit.gap == 0);
        let has_most = hits.len() * 2 >= count;
        Fit {
            evidence,
            has_most,
            convincing: (has_most && evidence >= CONVINCING)
                || exact().filter(|hit| !is_grey(hit.code)).count() >= 2
                || (index < OWN && count > 0 && exact().count() == count),
        }
    };
    KNOWN.iter().enumerate().map(fit).collect()
}

/// One picture's colours, and the fit of each known palette to them.
struct Witness {
    colours: BTreeSet<Rgb>,
    fits: Vec<Fit>,
}

#[derive(Default)]
pub(super) struct Recognition {
    witnesses: Vec<Witness>,
    /// To the colours of all the pictures.
    overall: Vec<Fit>,
}

impl Recognition {
    /// Takes in a picture's colours, and those of the palette stored in its file.
    pub fn add(&mut self, colours: BTreeSet<Rgb>, swatches: &[Rgb]) {
        let mut own = fits(&colours);
        let stored = fits(&swatches.iter().copied().collect());
        for (own, stored) in own.iter_mut().zip(stored) {
            if stored.has_most && stored.convincing {
                own.evidence += stored.evidence;
                own.convincing = true;
            }
        }
        self.witnesses.push(Witness { colours, fits: own });
        let all = self.witnesses.iter().flat_map(|witness| &witness.colours);
        self.overall = fits(&all.copied().collect());
    }

    /// The entry that `colour` is in a recognised palette, unless two disagree about it. Pictures
    /// that use the colour have the first say.
    pub fn identify(&self, colour: Rgb) -> Option<(&'static str, Entry)> {
        let users: Vec<&Witness> = (self.witnesses.iter())
            .filter(|witness| witness.colours.iter().any(|used| used.is_near(colour)))
            .collect();
        let mut claims = Vec::new();
        for (index, (palette, overall)) in KNOWN.iter().zip(&self.overall).enumerate() {
            let convinces = |witness: &Witness| witness.fits[index].convincing;
            if (overall.convincing || self.witnesses.iter().any(convinces))
                && let Some(entry) = palette.find(colour)
            {
                let local = users.iter().map(|user| user.fits[index].evidence).max();
                claims.push((Reverse((local, overall.evidence)), entry, index));
            }
        }
        claims.sort_by_key(|&(rank, entry, index)| (rank, entry.gap, index));
        let &(rank, entry, index) = claims.first()?;
        let is_disputed = claims.iter().any(|&(other_rank, other, _)| {
            (other_rank, other.gap) == (rank, entry.gap) && other.code != entry.code
        });
        (index < OWN || !is_disputed).then_some((KNOWN[index].name, entry))
    }
}
