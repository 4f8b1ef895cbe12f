//! The last resort for a screen that is over its limit: a seeded random walk.
//!
//! When two palettes hold the same colours in different orders, whole groups of areas must change
//! palette together before a tile is saved, and no single greedy step leads there.

use super::{Arrangement, Sharing};
use crate::palette::{ORDERS, Palettes};
use crate::random::Random;

const SWEEPS: usize = 24;
/// What a tile that nothing uses yet weighs at first, beside one that is used once.
const FIRST_NOVELTY: f64 = 0.3;
const COOLING: f64 = 0.8;
/// How many tiles worse than the best the walk may stray.
const SLACK: usize = 8;

impl Sharing {
    /// Wanders among palette orders until it is down to `enough` tiles or is tired.
    pub fn wander(&mut self, start: Arrangement, fixed: &Palettes, enough: usize) -> Arrangement {
        let mut random = Random(self.effort as u64);
        let (mut here, mut best) = (start.palettes, start);
        while best.tiles > enough && !self.is_tired() {
            let mut palettes = here;
            for _ in 0..random.below(3) {
                let (slot, model) = (random.below(4), random.below(4));
                if fixed[slot].is_empty() {
                    palettes[slot] = here[model].reordered(ORDERS[random.below(ORDERS.len())]);
                }
            }
            let Some(found) = self.anneal(palettes, &mut random) else {
                continue;
            };
            if found.tiles <= best.tiles + SLACK {
                here = palettes;
            }
            if found.tiles < best.tiles {
                best = found;
            }
        }
        best
    }

    /// Redraws each area's palette by lot, again and again, favouring tiles that are much used and
    /// growing ever more wary of new ones.
    fn anneal(&mut self, palettes: Palettes, random: &mut Random) -> Option<Arrangement> {
        let choices = self.choices(&palettes)?;
        let keys = self.keys(&palettes);
        let mut slots: Vec<Option<u8>> = vec![None; self.units.len()];
        let mut novelty = FIRST_NOVELTY;
        self.tally.clear();
        for _ in 0..SWEEPS {
            for (unit, (slot, &choices)) in slots.iter_mut().zip(&choices).enumerate() {
                match *slot {
                    Some(_) if choices.is_power_of_two() => continue,
                    Some(old) => self.tally.remove(keys.of(unit, old)),
                    None => {}
                }
                let weight = |slot: usize| {
                    let keys = keys.of(unit, slot as u8).iter();
                    let weights = keys.map(|&key| f64::from(self.tally.uses(key)) + novelty);
                    (choices >> slot & 1 == 1).then(|| weights.product())
                };
                let chosen = draw_lots(std::array::from_fn(weight), random)?;
                self.tally.add(keys.of(unit, *slot.insert(chosen as u8)));
            }
            novelty *= COOLING;
        }
        let slot_of = |&unit: &usize| slots[unit];
        Some(Arrangement {
            palettes,
            slots: self
                .unit_of_area
                .iter()
                .map(slot_of)
                .collect::<Option<_>>()?,
            tiles: self.tally.tiles,
        })
    }
}

/// The index of one of the weights, by chance in proportion to it.
fn draw_lots(weights: [Option<f64>; 4], random: &mut Random) -> Option<usize> {
    const STEPS: usize = 1 << 24;
    let total: f64 = weights.iter().flatten().sum();
    let mut left = total * random.below(STEPS) as f64 / STEPS as f64;
    weights.iter().position(|weight| {
        left -= weight.unwrap_or(0.0);
        left < 0.0
    })
}
