//! What an object shows, and the cycles that it plays on its own clock.

use super::Frame;
use crate::program::{Expr, NOBODY};

/// What an object's word for its clock holds while it plays nothing, a cycle that repeats, or one that does not.
/// The next word counts the pictures that the cycle has been in.
pub(crate) const SHOWING: i64 = 0;
const REPEATING: i64 = 1;
pub(crate) const PLAYING_ONCE: i64 = 2;

impl Frame<'_> {
    pub(super) fn show(&mut self, look: Option<(usize, u8)>) {
        let object = &mut self.world.objects[self.me];
        object.look = look;
        if let Some(clock) = self.program.kinds[object.kind].clock {
            object.fields[clock..clock + 2].fill(SHOWING);
        }
    }

    pub(super) fn play(&mut self, sheet: usize, cycle: &Expr, once: bool) {
        let look = Some((sheet, self.index(cycle, self.program.sheets[sheet]) as u8));
        let object = &mut self.world.objects[self.me];
        let clock = self.program.kinds[object.kind].clock;
        let clock = clock.expect("in a game that plays, every kind has a clock");
        let mode = if once { PLAYING_ONCE } else { REPEATING };
        if once || (object.look, object.fields[clock]) != (look, mode) {
            object.look = look;
            object.fields[clock..clock + 2].copy_from_slice(&[mode, 0]);
        }
    }

    /// Ends the running object's turn: its hits are spent, and its cycle moves on.
    pub(super) fn end_turn(&mut self, index: usize) {
        let object = &mut self.world.objects[index];
        let kind = &self.program.kinds[object.kind];
        if std::mem::take(&mut object.collided) {
            for (_, slot) in &kind.hits {
                object.fields[slot.index] = NOBODY;
            }
        }
        if let Some(clock) = kind.clock
            && object.fields[clock] != SHOWING
        {
            object.fields[clock + 1] += 1;
        }
    }
}
