//! Each kind's loop, which gives its objects their turns.

use super::{
    Emitter,
    activities::KindCode,
    text::{Text, put},
};
use crate::{
    banks::{Chunk, Entry, Heat, Segment},
    layout::{Class, Pool},
};
use std::collections::BTreeMap;

/// A pool with this many slots is worth longer code.
pub(super) const FEWEST_IN_A_CROWD: usize = 4;

impl Emitter<'_> {
    /// The label at which each run of turns of one kind starts.
    pub(crate) fn turn_label(&self, kind: usize) -> String {
        format!("turn_of_{}", self.build.names.kinds[kind])
    }

    /// The label of the chunk that has a kind's loop.
    pub(super) fn kind_label(&self, kind: usize) -> String {
        format!("kind_{kind}")
    }

    /// Goes to `to` if any of the kinds is paused.
    pub(super) fn if_paused(
        &self,
        kinds: impl IntoIterator<Item = usize>,
        to: &str,
        text: &mut Text,
    ) {
        let mut masks: BTreeMap<usize, u8> = BTreeMap::new();
        for bit in kinds
            .into_iter()
            .filter_map(|kind| self.build.program.uses.paused_kinds.get_index_of(&kind))
        {
            *masks.entry(bit / 8).or_default() |= 1 << (bit % 8);
        }
        for (byte, mask) in masks {
            put!(text, "\tlda paused + {byte}\n\tand #{mask}\n\tjne {to}");
        }
    }

    pub(super) fn kind_loop(&self, pool: &Pool) -> Chunk {
        let mut code = KindCode::default();
        self.turn(pool, &mut code);
        let body = [code.before.0, code.turn.0, code.after.0, code.aside.0].concat();
        Chunk::new(self.kind_label(pool.kind), Segment::Kinds, body)
            .with_heat(Heat::Hot(pool.slots.len()))
            .with_entry(Entry::Jump(self.turn_label(pool.kind)))
    }

    fn turn(&self, pool: &Pool, code: &mut KindCode) {
        let mut label = self.turn_label(pool.kind);
        if let Some(class) = self.only_sleeps(pool) {
            let (first, last) = (pool.slots.start, pool.slots.end - 1);
            put!(
                code.aside,
                "{label}:\n\tsleeping_fixtures {first}, {last}, {}, class_{}_wake",
                class.threads,
                class.number
            );
            label = format!("loop_of_{}", pool.kind);
        }
        put!(code.turn, "{label}:");
        let last = pool
            .classes
            .last()
            .expect("every object has a thread")
            .number;
        let pauses = self.build.program.uses.paused_kinds.contains(&pool.kind);
        if pauses && self.unrolls && pool.slots.len() >= FEWEST_IN_A_CROWD {
            // A pause starts and ends between frames, so one test does for a run of objects.
            let paused = format!("paused_{}", pool.kind);
            self.if_paused([pool.kind], &paused, &mut code.turn);
            put!(code.aside, "{paused}:");
            self.next_turn(pool, &paused, &mut code.aside);
            label = format!("unpaused_{}", pool.kind);
            put!(code.turn, "{label}:");
        } else {
            self.if_paused([pool.kind], &format!("class_{last}_next"), &mut code.turn);
        }
        for class in &pool.classes {
            self.class(pool, class, code);
        }
        self.next_turn(pool, &label, &mut code.turn);
    }

    /// Goes on to the next object: at `label`, if it is of this kind.
    fn next_turn(&self, pool: &Pool, label: &str, text: &mut Text) {
        if self.build.cast.kinds[pool.kind].is_fixture {
            return put!(
                text,
                "\tnext_fixture {label}, {}, {}",
                pool.slots.start,
                pool.slots.end - 1
            );
        }
        let kinds = &self.build.cast.kinds;
        // What is placed comes before all that is spawned.
        let is_above = |other: &Pool| {
            other.slots.start >= pool.slots.end
                && (kinds[pool.kind].is_placed || kinds[other.kind].is_spawned)
                && !kinds[other.kind]
                    .scenes
                    .is_disjoint(&kinds[pool.kind].scenes)
        };
        let above = if self.layout.pools.all.iter().any(is_above) {
            pool.slots.end
        } else {
            0
        };
        put!(text, "\tnext_turn {label}, {}, {above}", pool.slots.start);
    }

    /// The one class of a fixture whose turns are worth unrolling.
    fn only_sleeps<'p>(&self, pool: &'p Pool) -> Option<&'p Class> {
        let pauses = self.build.program.uses.paused_kinds.contains(&pool.kind);
        let pays =
            self.unrolls && self.build.cast.kinds[pool.kind].is_fixture && pool.slots.len() > 1;
        match &pool.classes[..] {
            [only] if pays && !pauses && only.activities.is_empty() && only.polls.is_empty() => {
                Some(only)
            }
            _ => None,
        }
    }
}
