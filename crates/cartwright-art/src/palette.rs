//! Sets of colours, and the exact search that packs them into four palettes of three.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{BitOr, ControlFlow};

use crate::colour::{BLACK, CLEAR, canonical};
use crate::error::Problem;

/// The six orders of three things.
pub(crate) const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ColourSet(u64);

impl ColourSet {
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, code: u8) -> bool {
        self.0 >> code & 1 == 1
    }

    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The colours that need a place in a palette: all but transparency and the backdrop.
    pub fn besides(self, backdrop: u8) -> Self {
        Self(self.0 & !(1 << backdrop | 1 << CLEAR))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let code = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
            rest &= rest - 1;
            Some(code)
        })
    }
}

impl BitOr for ColourSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<u8> for ColourSet {
    fn from_iter<I: IntoIterator<Item = u8>>(codes: I) -> Self {
        Self(codes.into_iter().fold(0, |set, code| set | 1 << code))
    }
}

/// Entries 1 to 3 of a palette; `None` is not yet taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Palette(pub [Option<u8>; 3]);

pub(crate) type Palettes = [Palette; 4];

impl Palette {
    pub fn colours(self) -> ColourSet {
        self.0.into_iter().flatten().collect()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// This palette with `colours` added, if there is room.
    pub fn with(mut self, colours: ColourSet) -> Option<Self> {
        for code in colours.minus(self.colours()).iter() {
            *self.0.iter_mut().find(|entry| entry.is_none())? = Some(code);
        }
        Some(self)
    }

    /// The pixel value that shows `code`: 0 for a colour that is not here, such as the backdrop.
    pub fn value_of(self, code: u8) -> u8 {
        self.0
            .iter()
            .position(|&entry| entry == Some(code))
            .map_or(0, |index| index as u8 + 1)
    }

    pub fn reordered(self, order: [usize; 3]) -> Self {
        Self(order.map(|index| self.0[index]))
    }
}

/// Palettes that the artist chose.
#[derive(Debug, Clone, Default)]
pub(crate) struct Pins {
    backdrop: Option<u8>,
    rows: Vec<[u8; 3]>,
}

impl Pins {
    /// The first colour of the first palette is the backdrop.
    pub fn background(palettes: &[[u8; 4]], owner: &str) -> Result<Self, Problem> {
        check_pins(palettes, owner)?;
        Ok(Self {
            backdrop: palettes.first().map(|palette| palette[0]),
            rows: palettes.iter().map(|&[_, row @ ..]| row).collect(),
        })
    }

    pub fn sprites(palettes: &[[u8; 3]], owner: &str) -> Result<Self, Problem> {
        check_pins(palettes, owner)?;
        Ok(Self {
            backdrop: None,
            rows: palettes.to_vec(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn backdrop(&self) -> Option<u8> {
        self.backdrop.map(canonical)
    }

    pub fn colours(&self) -> ColourSet {
        self.rows
            .iter()
            .flatten()
            .copied()
            .chain(self.backdrop)
            .map(canonical)
            .collect()
    }

    pub fn palettes(&self) -> Palettes {
        std::array::from_fn(|slot| {
            let pinned = |row: &[u8; 3]| Palette(row.map(|code| Some(canonical(code))));
            self.rows.get(slot).map(pinned).unwrap_or_default()
        })
    }

    /// The 16 bytes that the PPU takes, with pinned colours as the artist spelled them.
    pub fn bytes(&self, backdrop: u8, palettes: &Palettes) -> [u8; 16] {
        let backdrop = self
            .backdrop
            .unwrap_or(if backdrop == CLEAR { BLACK } else { backdrop });
        std::array::from_fn(|index| match (index / 4, index % 4) {
            (_, 0) => backdrop,
            (slot, entry) => match self.rows.get(slot) {
                Some(row) => row[entry - 1],
                None => palettes[slot].0[entry - 1].unwrap_or(BLACK),
            },
        })
    }
}

fn check_pins<const N: usize>(palettes: &[[u8; N]], owner: &str) -> Result<(), Problem> {
    if palettes.len() > 4 {
        let count = palettes.len();
        return Err(Problem::new(format!(
            "{owner} pins {count} palettes; the NES has 4"
        )));
    }
    check_codes(palettes.iter().flatten().copied(), owner)
}

pub(crate) fn check_codes(mut codes: impl Iterator<Item = u8>, owner: &str) -> Result<(), Problem> {
    match codes.find(|&code| code > 0x3f || code == 0x0d) {
        Some(0x0d) => Err(
            Problem::new(format!("{owner} pins colour $0D, which upsets some TVs"))
                .help("use $0F for black"),
        ),
        Some(code) => Err(Problem::new(format!(
            "{owner} pins colour ${code:02X}; NES colours run from $00 to $3F"
        ))),
        None => Ok(()),
    }
}

/// Shows `visit` the ways to extend `start` so that each of `sets` is within one palette.
///
/// The search is exhaustive yet small: every branch adds a colour, and there are twelve entries.
pub(crate) fn each_packing<T>(
    sets: &[ColourSet],
    start: Palettes,
    visit: &mut impl FnMut(Palettes) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let held = start.map(Palette::colours);
    let homes = |set: ColourSet| {
        let first_empty = start.iter().position(|palette| palette.is_empty());
        (0..4)
            .filter(move |&slot| !start[slot].is_empty() || Some(slot) == first_empty)
            .filter_map(move |slot| Some((slot, start[slot].with(set)?)))
    };
    let hardest = sets
        .iter()
        .filter(|&&set| !held.iter().any(|colours| colours.covers(set)))
        .min_by_key(|&&set| (homes(set).count(), Reverse(set.len())));
    let Some(&set) = hardest else {
        return visit(start);
    };
    let mut homes: Vec<_> = homes(set).collect();
    homes.sort_by_key(|&(slot, _)| set.minus(held[slot]).len());
    for (slot, palette) in homes {
        let mut next = start;
        next[slot] = palette;
        each_packing(sets, next, visit)?;
    }
    ControlFlow::Continue(())
}

pub(crate) fn pack(sets: &[ColourSet], start: Palettes) -> Option<Palettes> {
    if sets
        .iter()
        .fold(ColourSet::default(), |all, &set| all | set)
        .len()
        > 12
    {
        return None;
    }
    each_packing(sets, start, &mut ControlFlow::Break).break_value()
}

/// The different sets among `sets`, commonest first.
pub(crate) fn distinct(sets: impl IntoIterator<Item = ColourSet>) -> Vec<ColourSet> {
    let mut counts: BTreeMap<ColourSet, usize> = BTreeMap::new();
    for set in sets {
        *counts.entry(set).or_default() += 1;
    }
    let mut sets: Vec<_> = counts.keys().copied().collect();
    sets.sort_by_key(|set| Reverse(counts[set]));
    sets
}

/// Packs as many of `sets` as will go, earlier ones first, to show which are left over.
pub(crate) fn pack_most(sets: &[ColourSet], start: Palettes) -> Palettes {
    let (mut kept, mut palettes) = (Vec::new(), start);
    for &set in sets {
        kept.push(set);
        if !fits(&palettes, set) {
            match pack(&kept, start) {
                Some(repacked) => palettes = repacked,
                None => drop(kept.pop()),
            }
        }
    }
    palettes
}

pub(crate) fn fits(palettes: &Palettes, set: ColourSet) -> bool {
    palettes.iter().any(|palette| palette.colours().covers(set))
}

pub(crate) fn count_used(palettes: &Palettes) -> usize {
    palettes
        .iter()
        .filter(|palette| !palette.is_empty())
        .count()
}

/// What a message about running out of palettes adds when some are pinned.
pub(crate) fn pinned_remark(pinned: &Palettes) -> String {
    match count_used(pinned) {
        0 => String::new(),
        count => format!(", {count} of them pinned"),
    }
}
