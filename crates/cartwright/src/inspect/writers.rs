//! For every value, the frame, object and line that last changed it.

use std::collections::BTreeMap;

use cartwright::sim::{Cause, Changed};
use indexmap::IndexMap;

use super::history::Records;
use super::words::{NOBODY, Words};

/// In place of the frame on show. What changes in every frame then costs nothing to store.
const NOW: i32 = -1;

/// By a record's key and a place in it: the frame, the object and the line's text.
#[derive(Default)]
struct Table(BTreeMap<(usize, usize), [i32; 3]>);

#[derive(Default)]
pub struct Writers {
    globals: Table,
    objects: Table,
}

/// A frame's records, and those of the frame before.
pub type Pair<'a> = [&'a Records; 2];

impl Writers {
    /// Takes in a frame, and returns the writers of the globals and of the objects, by the same keys.
    /// `keys` has those of the globals, by name.
    pub fn push(
        &mut self,
        frame: usize,
        changes: &[(Changed, Cause)],
        keys: &IndexMap<&str, usize>,
        [globals, objects]: [Pair; 2],
        words: &mut Words,
    ) -> [Records; 2] {
        let frame = frame as i32;
        // Such as a new scene's grid, or a reference whose object has gone.
        let engine = [frame, NOBODY, words.text("the engine")];
        self.globals.note_differences(globals, engine);
        self.objects.note_differences(objects, engine);
        for (changed, cause) in changes {
            let [object, line] = words.cause(cause);
            let place = match changed {
                Changed::Global { name, index } => keys
                    .get(&**name)
                    .map(|&key| (&mut self.globals, key, *index)),
                // An object's record starts with its kind.
                Changed::Field { object, index } => {
                    Some((&mut self.objects, *object as usize, index + 1))
                }
                _ => None,
            };
            if let Some((table, key, index)) = place {
                table.0.insert((key, index), [frame, object, line]);
            }
        }
        self.objects
            .0
            .retain(|(id, _), _| objects[0].contains_key(id));
        [&self.globals, &self.objects].map(|table| table.records(frame))
    }
}

impl Table {
    fn note_differences(&mut self, [now, before]: Pair, writer: [i32; 3]) {
        for (&key, new) in now {
            let Some(old) = before.get(&key).filter(|old| *old != new) else {
                continue;
            };
            for index in (0..new.len().max(old.len())).filter(|&at| old.get(at) != new.get(at)) {
                self.0.insert((key, index), writer);
            }
        }
    }

    /// By key: the place, frame, object and line of each value that has ever changed.
    fn records(&self, now: i32) -> Records {
        let mut records = Records::new();
        for (&(key, index), &[frame, object, line]) in &self.0 {
            let frame = if frame == now { NOW } else { frame };
            records
                .entry(key)
                .or_default()
                .extend([index as i32, frame, object, line]);
        }
        records
    }
}
