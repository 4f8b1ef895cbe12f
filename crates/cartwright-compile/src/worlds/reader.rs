//! Reads a world's state out of the console's RAM.

use super::stamp_value;
use cartwright_runtime::constants::STAMP_BYTES;
use cartwright_script::{ChangedCell, Game, WorldSnapshot};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(crate) struct WorldMap {
    /// The columns of x and y, from slot 0.
    pub high_bytes: [u16; 2],
    scenes: BTreeSet<usize>,
    camera: u16,
    /// The count and the drops, then the columns from entry 0: x, y and the stamp.
    changes: Option<[u16; 7]>,
    stamp_values: Vec<u8>,
}

impl WorldMap {
    /// `address` finds one of the engine's labels, if the game has it.
    pub fn new(game: &Game, address: impl Fn(&'static str) -> Option<u16>) -> WorldMap {
        let needed = |name| address(name).expect("the layout has it");
        let changes = [
            "change_count",
            "dropped_changes",
            "change_x_lo",
            "change_x_hi",
            "change_y_lo",
            "change_y_hi",
            "change_stamp",
        ];
        WorldMap {
            high_bytes: ["object_x_hi", "object_y_hi"].map(needed),
            scenes: game.worlds.scenes.keys().copied().collect(),
            camera: needed("camera"),
            changes: address(changes[0]).map(|_| changes.map(needed)),
            stamp_values: (0..=game.cells.len())
                .map(|stamp| stamp_value(game, stamp))
                .collect(),
        }
    }

    /// `None` unless the scene is a world.
    pub fn read(&self, ram: &[u8], scene: usize) -> Option<WorldSnapshot> {
        self.scenes.get(&scene)?;
        let byte = |base: u16, index: u8| {
            ram.get(usize::from(base + u16::from(index)))
                .map_or(0, |&it| it)
        };
        let word = |low, high, index| u16::from_le_bytes([byte(low, index), byte(high, index)]);
        let mut world = WorldSnapshot::default();
        world.camera = [0, 2].map(|axis| word(self.camera, self.camera + 1, axis));
        if let Some([count, dropped, x_low, x_high, y_low, y_high, stamps]) = self.changes {
            let change = |entry| {
                let value = self
                    .stamp_values
                    .get(usize::from(byte(stamps, entry)) / STAMP_BYTES);
                let at = [word(x_low, x_high, entry), word(y_low, y_high, entry)];
                ChangedCell::new(at, value.map_or(u8::MAX, |&value| value))
            };
            world.changed_cells = (1..=byte(count, 0)).map(change).collect();
            world.dropped_changes = byte(dropped, 0);
        }
        Some(world)
    }
}
