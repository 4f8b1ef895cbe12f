//! Which object each of a picture's sprites belongs to, and its shape.

use std::ops::Range;

use anyhow::{Context, Result};
use cartwright::compile::Rom;
use cartwright::emu::{Console, Instruction, Sprite};
use indexmap::IndexSet;

use super::history::Records;

const OAM_BYTES: usize = 256;

/// The ROM keeps no note of whose a sprite is. But every way of drawing reads an object's `y`
/// just before it stores a sprite's, so watching the CPU tells.
pub struct Owners {
    /// The addresses of each slot's `y`.
    column: Range<usize>,
    oam: usize,
    last_slot: usize,
    /// By entry of OAM.
    slots: [usize; OAM_BYTES / 4],
}

impl Owners {
    pub fn new(rom: &Rom) -> Result<Owners> {
        let address = |name| {
            let found = rom.symbol(name).map(usize::from);
            found.with_context(|| format!("the ROM has no label `{name}`"))
        };
        let slots = rom.debug().pools.iter().map(|pool| pool.slots.end).max();
        let first = address("object_y")?;
        Ok(Owners {
            // Slot 0 is nobody's, and its byte is something else's.
            column: first + 1..first + usize::from(slots.unwrap_or(0)),
            oam: address("oam")?,
            last_slot: 0,
            slots: [0; OAM_BYTES / 4],
        })
    }

    pub fn watch(&mut self, instruction: &Instruction) {
        let Some(address) = instruction.address.map(usize::from) else {
            return;
        };
        let in_oam = address.wrapping_sub(self.oam);
        if self.column.contains(&address) {
            self.last_slot = address + 1 - self.column.start;
        } else if in_oam < OAM_BYTES && in_oam.is_multiple_of(4) {
            self.slots[in_oam / 4] = self.last_slot;
        }
    }

    /// By object: the x, y, shape and depth of each of its sprites. A sprite is deeper than those
    /// that are in front of it, which changes far less often than its place in OAM does.
    pub fn records(
        &self,
        console: &Console,
        sprites: &[Sprite],
        shapes: &mut IndexSet<Vec<u8>>,
    ) -> Records {
        let (mut records, mut depths) = (Records::new(), Vec::<i32>::new());
        for sprite in sprites {
            let overlaps = |other: &Sprite| {
                other.x.abs_diff(sprite.x) < 8
                    && usize::from(other.y.abs_diff(sprite.y)) < sprite.rows.len()
            };
            let in_front = sprites
                .iter()
                .zip(&depths)
                .filter(|(other, _)| overlaps(other));
            let depth = in_front.map(|(_, depth)| depth + 1).max().unwrap_or(0);
            depths.push(depth);
            if let Some(id) = console.id_in_slot(self.slots[sprite.index]) {
                let shape = shapes.insert_full(sprite.rows.clone()).0 as i32;
                let record = records.entry(id as usize).or_default();
                record.extend([sprite.x.into(), sprite.y.into(), shape, depth]);
            }
        }
        // The flicker turns an object's sprites round, which is no change worth storing.
        for record in records.values_mut() {
            record.as_chunks_mut::<4>().0.sort();
        }
        records
    }
}
