//! Saved games: power cycles, and the cartridge's RAM as a `.sav` file holds it.

use crate::program::Program;
use crate::world::World;
use crate::{Error, Simulator};
use cartwright_script::Game;
use cartwright_script::model::save_format::{
    BATTERY_BYTES, COMPLETE, HEADER_BYTES, KEY_BYTES, SLOT_BYTES,
};

impl Simulator {
    /// As [`Simulator::new`], with the contents of a `.sav` file in the cartridge. Bytes that are no
    /// save of this game count as none.
    pub fn with_battery(game: &Game, battery: &[u8]) -> Result<Simulator, Error> {
        let mut simulator = Simulator::new(game)?;
        let save = read(&simulator.program, battery);
        simulator.power_on(save);
        Ok(simulator)
    }

    /// Presses the reset button, or switches the power off and on. Only the save is kept.
    pub fn restart(&mut self) {
        self.power_on(self.save().map(<[_]>::to_vec));
    }

    /// Whether the cartridge holds a save.
    pub fn has_save(&self) -> bool {
        self.save().is_some()
    }

    /// A `.sav` file that holds the save, for an emulator or a recording to start from.
    pub fn battery(&self) -> Vec<u8> {
        let mut battery = self
            .save()
            .map_or(Vec::new(), |save| write(&self.program, save));
        battery.resize(BATTERY_BYTES, 0);
        battery
    }

    fn save(&self) -> Option<&[i64]> {
        let (&exists, save) = self.world.globals[self.program.saves.start..].split_first()?;
        (exists != 0).then_some(save)
    }

    fn power_on(&mut self, save: Option<Vec<i64>>) {
        self.world = World::new(&self.program);
        if let Some(save) = save {
            let saves = &self.program.saves;
            for (word, value) in saves.words().zip(save) {
                self.world.globals[word] = value;
            }
            saves.store(&mut self.world.globals, true);
        }
        self.runaway = None;
        self.events.clear();
        self.frame_in_progress().enter_scene(0);
    }
}

fn checksum(bytes: &[u8], sequence: u8) -> [u8; 2] {
    (bytes.iter()).fold([sequence, 0], |[sum, sums], &byte| {
        let sum = sum.wrapping_add(byte);
        [sum, sums.wrapping_add(sum)]
    })
}

fn write(program: &Program, mut save: &[i64]) -> Vec<u8> {
    let mut entries = Vec::new();
    for (entry, _) in &program.saves.entries {
        let items;
        (items, save) = save.split_at(entry.items);
        entries.extend(entry.key.to_le_bytes());
        for byte in 0..entry.item_bytes {
            entries.extend(items.iter().map(|item| item.to_le_bytes()[byte]));
        }
    }
    let length = (entries.len() as u16).to_le_bytes();
    let summed = [&program.saves.game_id.to_le_bytes()[..], &length, &entries].concat();
    [&[COMPLETE, 0][..], &checksum(&summed, 0), &summed].concat()
}

/// A whole slot's sequence number, game and entries.
fn intact(slot: &[u8]) -> Option<(u8, u32, &[u8])> {
    let &[mark, sequence, sum, sums, a, b, c, d, low, high] = slot.first_chunk::<HEADER_BYTES>()?;
    let slot = slot.get(..HEADER_BYTES + usize::from(u16::from_le_bytes([low, high])))?;
    (mark == COMPLETE && checksum(&slot[4..], sequence) == [sum, sums]).then(|| {
        (
            sequence,
            u32::from_le_bytes([a, b, c, d]),
            &slot[HEADER_BYTES..],
        )
    })
}

/// Every saved word. Those that the newest save lacks have their first values.
fn read(program: &Program, battery: &[u8]) -> Option<Vec<i64>> {
    let slots = battery.chunks(SLOT_BYTES).take(2).filter_map(intact);
    let (_, game_id, mut rest) = slots.reduce(|first, second| {
        let second_is_newer = (first.0.wrapping_sub(second.0) as i8) < 0;
        if second_is_newer { second } else { first }
    })?;
    let mut save = Vec::new();
    for (entry, first) in &program.saves.entries {
        if !rest.starts_with(&entry.key.to_le_bytes()) {
            save.extend(&program.globals[*first..][..entry.items]);
            continue;
        }
        let data;
        (data, rest) = rest[KEY_BYTES..].split_at_checked(entry.bytes())?;
        save.extend((0..entry.items).map(|item| {
            let bytes = data.iter().skip(item).step_by(entry.items).rev();
            let unsigned = bytes.fold(0, |value, &byte| value << 8 | i64::from(byte));
            let sign = i64::from(entry.is_signed) << (8 * entry.item_bytes - 1);
            (unsigned ^ sign) - sign
        }));
    }
    (rest.is_empty() && game_id == program.saves.game_id).then_some(save)
}
