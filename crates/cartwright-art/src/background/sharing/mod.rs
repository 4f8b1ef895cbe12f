//! Orders palettes and gives them to areas so that as many tiles as possible are shared.
//!
//! Two cells can be one tile only if they have the same *shape*: the same division into colours,
//! whatever those colours are. So a tile is a shape and a pixel value for each of its parts, and
//! an arrangement can be scored without touching pixels.

mod annealing;
mod tally;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use self::tally::{Keys, Tally};
use super::{Area, Role};
use crate::colour::CLEAR;
use crate::palette::{ColourSet, ORDERS, Palette, Palettes};
use crate::tile::Numbering;

/// How many times the areas that could take several palettes are gone over before all must choose.
const ROUNDS: usize = 5;
const REVISIONS: usize = 3;

#[derive(Clone)]
pub(super) struct Arrangement {
    pub palettes: Palettes,
    /// The palette of each area.
    pub slots: Vec<u8>,
    pub tiles: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cell {
    shape: usize,
    /// The colour of each part, padded with the backdrop.
    inks: [u8; 4],
}

/// An area, standing for all that are like it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Unit {
    cells: Vec<Cell>,
    colours: ColourSet,
    role: Role,
}

/// The pixel value of each colour code.
type Values = [u8; 64];

pub(super) fn values(palette: Palette, backdrop: u8) -> Values {
    let mut values = [0; 64];
    for code in palette.colours().besides(backdrop).iter() {
        values[usize::from(code)] = palette.value_of(code);
    }
    values
}

pub(super) struct Sharing {
    units: Vec<Unit>,
    unit_of_area: Vec<usize>,
    spans: Rc<[Range<usize>]>,
    /// Searches come back to the same few palettes again and again.
    known_keys: HashMap<Palette, Rc<[u32]>>,
    shapes: usize,
    backdrop: u8,
    text: Option<ColourSet>,
    tally: Tally,
    /// How many cells may be scored before the open-ended searches give up.
    effort: usize,
}

impl Sharing {
    /// No area may have more than three colours besides `backdrop`.
    pub fn new(areas: &[Area], backdrop: u8, text: Option<ColourSet>, effort: usize) -> Self {
        let mut shapes = Numbering::default();
        let mut units = Numbering::default();
        let mut unit_of_area = Vec::new();
        for Area { region, role } in areas {
            let cell = |rect| {
                let (shape, inks) = split(&region.source.cell(rect), backdrop);
                Cell {
                    shape: shapes.number(shape),
                    inks,
                }
            };
            let mut cells: Vec<Cell> = region.rect.grid(8, 8).map(cell).collect();
            cells.sort_unstable();
            cells.dedup();
            let colours = cells
                .iter()
                .flat_map(|cell| cell.inks)
                .collect::<ColourSet>();
            let colours = match role {
                Role::Grouped(all) => *all,
                Role::Scenery | Role::Metatile | Role::Text => colours,
            };
            unit_of_area.push(units.number(Unit {
                cells,
                colours: colours.besides(backdrop),
                role: *role,
            }));
        }
        let span = |end: &mut usize, unit: &Unit| {
            *end += unit.cells.len();
            Some(*end - unit.cells.len()..*end)
        };
        Self {
            spans: units.values.iter().scan(0, span).collect(),
            known_keys: HashMap::new(),
            units: units.values,
            unit_of_area,
            shapes: shapes.len(),
            backdrop,
            text,
            tally: Tally::new(shapes.len()),
            effort,
        }
    }

    pub fn fewest_possible(&self) -> usize {
        self.shapes
    }

    pub fn is_tired(&self) -> bool {
        self.tally.cells_scored > self.effort
    }

    /// Tries every order of the entries that are not `fixed`.
    pub fn best_order(&mut self, packing: Palettes, fixed: &Palettes) -> Option<Arrangement> {
        let mut orders: [Vec<Palette>; 4] =
            std::array::from_fn(|slot| orders(packing[slot], fixed[slot]));
        if fixed.iter().all(|palette| palette.is_empty()) {
            // Reordering all four alike changes nothing.
            orders[0].truncate(1);
        }
        let (mut best, mut fewest) = (packing, usize::MAX);
        for mut choice in 0..orders.iter().map(Vec::len).product() {
            let palettes = orders.each_ref().map(|orders| {
                let palette = orders[choice % orders.len()];
                choice /= orders.len();
                palette
            });
            if let Some((tiles, _)) = self.assign(&palettes, 0, fewest) {
                (best, fewest) = (palettes, tiles);
            }
            if fewest == self.shapes {
                break;
            }
        }
        self.arrange(best)
    }

    /// Looks harder than [`Self::best_order`], until it is down to `enough` tiles. Spare palettes
    /// may repeat another's colours in a different order.
    pub fn improve(
        &mut self,
        packing: Palettes,
        fixed: &Palettes,
        enough: usize,
    ) -> Option<Arrangement> {
        let (spare, used): (Vec<usize>, Vec<usize>) =
            (0..4).partition(|&slot| packing[slot].is_empty());
        let mut best = self.best_order(packing, fixed)?;
        for mut choice in 0..used.len().pow(spare.len() as u32) {
            if best.tiles <= enough || spare.is_empty() {
                break;
            }
            let mut repeated = packing;
            for &slot in &spare {
                repeated[slot] = packing[used[choice % used.len()]];
                choice /= used.len();
            }
            let found = self.best_order(repeated, fixed)?;
            if found.tiles < best.tiles {
                best = found;
            }
        }
        Some(self.recolour(best, fixed, enough))
    }

    /// Changes one entry at a time while that saves tiles. This finds uses for spare entries: a
    /// colour that is in two palettes can have a different pixel value in each.
    pub fn recolour(
        &mut self,
        mut best: Arrangement,
        fixed: &Palettes,
        enough: usize,
    ) -> Arrangement {
        let colours = self
            .units
            .iter()
            .fold(ColourSet::default(), |all, unit| all | unit.colours);
        // A spare palette is useful only once it holds all of some area's colours.
        let sets = crate::palette::distinct(self.units.iter().map(|unit| unit.colours));
        while best.tiles > enough && !self.is_tired() {
            let before = best.tiles;
            for slot in (0..4).filter(|&slot| fixed[slot].is_empty()) {
                let current = best.palettes[slot];
                let mut candidates: Vec<Palette> = sets
                    .iter()
                    .filter_map(|&set| Palette::default().with(set))
                    .collect();
                for (entry, code) in
                    (0..3).flat_map(|entry| colours.iter().map(move |code| (entry, code)))
                {
                    let mut changed = current;
                    changed.0[entry] = Some(code);
                    candidates.push(changed);
                }
                for palette in candidates
                    .into_iter()
                    .flat_map(|palette| orders(palette, fixed[slot]))
                {
                    let mut palettes = best.palettes;
                    palettes[slot] = palette;
                    if let Some(found) = self
                        .arrange(palettes)
                        .filter(|found| found.tiles < best.tiles)
                    {
                        best = found;
                    }
                    if best.tiles <= enough || self.is_tired() {
                        return best;
                    }
                }
            }
            if best.tiles == before {
                break;
            }
        }
        best
    }

    /// Gives each area one of `palettes`, if each fits one.
    pub fn arrange(&mut self, palettes: Palettes) -> Option<Arrangement> {
        let (tiles, slots) = self.assign(&palettes, REVISIONS, usize::MAX)?;
        let slots = self.unit_of_area.iter().map(|&unit| slots[unit]).collect();
        Some(Arrangement {
            palettes,
            slots,
            tiles,
        })
    }

    fn keys(&mut self, palettes: &Palettes) -> Keys {
        let work_out = |&palette: &Palette| {
            let values = values(palette, self.backdrop);
            let append = |key: u32, &ink: &u8| key << 2 | u32::from(values[usize::from(ink)]);
            let cells = self.units.iter().flat_map(|unit| &unit.cells);
            cells
                .map(|cell| cell.inks.iter().fold(cell.shape as u32, append))
                .collect()
        };
        let recall =
            |palette| Rc::clone(self.known_keys.entry(palette).or_insert_with_key(work_out));
        Keys {
            by_slot: palettes.map(recall),
            spans: Rc::clone(&self.spans),
        }
    }

    /// For each unit, a bit for each palette that it may take.
    fn choices(&self, palettes: &Palettes) -> Option<Vec<u8>> {
        let held = palettes.map(Palette::colours);
        let fitting = |set| {
            (0..4).fold(0u8, |bits, slot| {
                bits | u8::from(held[slot].covers(set)) << slot
            })
        };
        let first = |bits: u8| bits & bits.wrapping_neg();
        let text_bit = match self.text.map(fitting) {
            Some(0) => return None,
            bits => first(bits.unwrap_or(0)),
        };
        let choose = |unit: &Unit| match fitting(unit.colours) {
            0 => None,
            // Text may be drawn anywhere, so its palette goes wherever it can.
            bits if bits & text_bit != 0 => Some(text_bit),
            bits if matches!(unit.role, Role::Metatile | Role::Grouped(_))
                || unit.colours.is_empty() =>
            {
                Some(first(bits))
            }
            bits => Some(bits),
        };
        self.units.iter().map(choose).collect()
    }

    /// Gives each unit the palette with which it adds the fewest tiles, then reconsiders each
    /// `revisions` times. Returns the tile count and each unit's palette, but gives up on reaching
    /// `too_many` tiles before the revisions.
    fn assign(
        &mut self,
        palettes: &Palettes,
        revisions: usize,
        too_many: usize,
    ) -> Option<(usize, Vec<u8>)> {
        let choices = self.choices(palettes)?;
        let keys = self.keys(palettes);
        let mut slots: Vec<u8> = choices
            .iter()
            .map(|bits| bits.trailing_zeros() as u8)
            .collect();
        let (forced, open): (Vec<usize>, Vec<usize>) =
            (0..self.units.len()).partition(|&unit| choices[unit].is_power_of_two());
        self.tally.clear();
        for unit in forced {
            if self.tally.tiles >= too_many {
                return None;
            }
            self.tally.add(keys.of(unit, slots[unit]));
        }
        // A unit with no clear favourite waits for others to settle the tiles it could share.
        let mut waiting = open.clone();
        let mut must_guess = false;
        for round in 1..=ROUNDS {
            let before = waiting.len();
            waiting.retain(|&index| {
                if self.tally.tiles >= too_many {
                    return true;
                }
                let (slot, tied) = self.tally.favourite(index, choices[index], &keys);
                if tied && round < ROUNDS && !must_guess {
                    return true;
                }
                must_guess = false;
                slots[index] = slot;
                self.tally.add(keys.of(index, slot));
                false
            });
            if self.tally.tiles >= too_many {
                return None;
            }
            must_guess = waiting.len() == before;
        }
        for &index in open.iter().cycle().take(open.len() * revisions) {
            self.tally.remove(keys.of(index, slots[index]));
            (slots[index], _) = self.tally.favourite(index, choices[index], &keys);
            self.tally.add(keys.of(index, slots[index]));
        }
        Some((self.tally.tiles, slots))
    }
}

/// A cell's shape, with its parts numbered as they first appear, and the colour of each part.
fn split(pixels: &[u8; 64], backdrop: u8) -> (u128, [u8; 4]) {
    let (mut shape, mut inks, mut parts) = (0, [backdrop; 4], 0);
    for &code in pixels {
        let code = if code == CLEAR { backdrop } else { code };
        let part = inks[..parts]
            .iter()
            .position(|&ink| ink == code)
            .unwrap_or_else(|| {
                inks[parts] = code;
                parts += 1;
                parts - 1
            });
        shape = shape << 2 | part as u128;
    }
    (shape, inks)
}

/// The different orders of `palette` that leave the entries of `fixed` in place.
fn orders(palette: Palette, fixed: Palette) -> Vec<Palette> {
    let mut orders = Vec::new();
    for candidate in ORDERS.map(|order| palette.reordered(order)) {
        let in_place =
            (0..3).all(|entry| fixed.0[entry].is_none_or(|code| candidate.0[entry] == Some(code)));
        if in_place && !orders.contains(&candidate) {
            orders.push(candidate);
        }
    }
    orders
}
