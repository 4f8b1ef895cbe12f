//! Gives each kind its slots, threads and columns.

use super::arena::Arena;
use crate::{
    address::RoutineId,
    ir::{Activity, Goal, Timing},
    select::{Activities, Schedule},
    staged::Build,
};
use cartwright_runtime::constants::TYPING_BYTES;
use std::ops::Range;

/// A kind that some scene uses.
pub(crate) struct Pool {
    pub kind: usize,
    pub slots: Range<usize>,
    pub classes: Vec<Class>,
    /// Its objects' looks are kept in RAM.
    pub has_looks: bool,
    /// Its first thread can spend a frame in no activity.
    pub sleeps: bool,
}

/// The n-th thread of every object of a kind.
pub(crate) struct Class {
    pub number: usize,
    /// What to add to a slot to get its thread.
    pub threads: isize,
    pub activities: Activities,
    /// The native loops that it can be in.
    pub polls: Vec<RoutineId>,
    /// The columns that its largest activity needs.
    pub columns: usize,
}

pub(crate) struct Pools {
    /// In the order of the kinds.
    pub all: Vec<Pool>,
    /// By kind, the engine's number for it. Listed kinds come first.
    pub numbers: Vec<usize>,
    /// Each is one past the last in use; slot 0 and thread 0 are nobody's.
    pub slots: usize,
    pub threads: usize,
    pub calling_threads: usize,
    /// Those before it can sleep in any bank.
    pub far_threads: usize,
}

impl Pool {
    pub fn starts_with(&self, class: &Class) -> bool {
        class.number == self.classes[0].number
    }

    pub fn ends_with(&self, class: &Class) -> bool {
        class.number + 1 == self.classes[0].number + self.classes.len()
    }
}

impl Class {
    /// With one activity, the thread's timer need not say which runs, and counts frames instead.
    pub fn is_simple(&self) -> bool {
        self.activities.len() == 1
    }

    /// The columns that count an activity's frames. They come first.
    pub fn count_columns(&self, timing: Timing) -> usize {
        usize::from(!self.is_simple()) + usize::from(timing.long)
    }

    fn columns_for(&self, activity: &Activity, timing: Timing, position_bytes: usize) -> usize {
        let axis = |bytes| 2 * timing.precision + bytes;
        match activity {
            Activity::Move => self.count_columns(timing) + 2 * axis(position_bytes),
            Activity::Tween { bytes, .. } => self.count_columns(timing) + axis(*bytes),
            Activity::LongWait => self.count_columns(timing),
            Activity::Until(..) => 0,
            Activity::Flight(Some(_)) => 2,
            Activity::Flight(None) => 6,
            Activity::Typing(_) => TYPING_BYTES,
            Activity::Travel(travel) => match travel.goal {
                Goal::Object(_) => 1,
                Goal::Path(_) => 2,
                Goal::Point => 1 + 2 * position_bytes,
            },
        }
    }
}

impl Pools {
    /// `maxes` is each kind's `max`, or another to try.
    pub fn new(build: &Build, maxes: &[usize]) -> Pools {
        let kinds = &build.cast.kinds;
        let mut all = Vec::new();
        let mut classes = 0..;
        for (kind, cast) in kinds
            .iter()
            .enumerate()
            .filter(|(_, cast)| !cast.scenes.is_empty())
        {
            let class = |(activities, number): (&Activities, usize)| {
                let mut class = Class {
                    number,
                    threads: 0,
                    activities: activities.clone(),
                    polls: Vec::new(),
                    columns: 0,
                };
                let columns = |(&id, &timing): (&usize, &Timing)| {
                    class.columns_for(
                        &build.code.activities[id],
                        timing,
                        1 + usize::from(build.is_wide(kind)),
                    )
                };
                class.columns = activities.iter().map(columns).max().unwrap_or(0);
                class
            };
            let is_plain = build.sheets.first_shown[kind]
                .is_none_or(|sheet| build.looks.plain(sheet).is_some() && !build.is_styled(kind));
            let mut schedule = Schedule::default();
            for &queue in &cast.queues {
                schedule.absorb(&build.code[queue].schedule, 0);
            }
            let mut own: Vec<Class> = schedule
                .threads
                .iter()
                .zip(&mut classes)
                .map(class)
                .collect();
            for (thread, poll) in schedule.polls {
                own[thread].polls.push(poll);
            }
            let is_drawn_in_world = build.is_wide(kind) && build.sheets.first_shown[kind].is_some();
            all.push(Pool {
                sleeps: schedule.sleeps,
                kind,
                slots: 0..0,
                classes: own,
                has_looks: cast.facts.changes_look || !is_plain || is_drawn_in_world,
            });
        }

        // Columns that only some kinds have stay short if those kinds' slots and threads lie together.
        // The last pool's loop has the least to test, so it is the largest.
        let mut slots = Arena::default();
        all.sort_by_key(|pool| {
            (
                !pool.has_looks,
                !build.plays(pool.kind),
                pool.has_looks == kinds[pool.kind].listed,
                maxes[pool.kind],
            )
        });
        for pool in &mut all {
            let first = slots.take_first(1, maxes[pool.kind], &kinds[pool.kind].scenes);
            pool.slots = first..first + maxes[pool.kind];
        }
        let mut threads = Arena::default();
        let (mut calling_threads, mut far_threads) = (0, 0);
        let is_far =
            |kind| build.cartridge.has_far_scripts() && !build.settled_kinds.contains(&kind);
        all.sort_by_key(|pool| (!kinds[pool.kind].facts.calls, !is_far(pool.kind)));
        for pool in &mut all {
            let cast = &kinds[pool.kind];
            for class in &mut pool.classes {
                class.threads = threads.take_first(1, pool.slots.len(), &cast.scenes) as isize
                    - pool.slots.start as isize;
            }
            if cast.facts.calls {
                calling_threads = threads.end();
            }
            if is_far(pool.kind) {
                far_threads = threads.end();
            }
        }
        all.sort_by_key(|pool| pool.kind);

        let mut order: Vec<usize> = (0..kinds.len()).collect();
        order.sort_by_key(|&kind| !kinds[kind].listed);
        let mut numbers = vec![0; kinds.len()];
        for (number, kind) in order.into_iter().enumerate() {
            numbers[kind] = number;
        }
        Pools {
            all,
            numbers,
            slots: slots.end().max(1),
            threads: threads.end().max(1),
            calling_threads,
            far_threads,
        }
    }

    pub fn of(&self, kind: usize) -> Option<&Pool> {
        self.all
            .binary_search_by_key(&kind, |pool| pool.kind)
            .ok()
            .map(|index| &self.all[index])
    }

    pub fn classes(&self) -> impl Iterator<Item = (&Pool, &Class)> {
        self.all
            .iter()
            .flat_map(|pool| pool.classes.iter().map(move |class| (pool, class)))
    }

    /// The slots from the first to the last of the pools that `wanted` picks.
    pub fn span(&self, wanted: impl Fn(&Pool) -> bool) -> Range<usize> {
        let slots = self
            .all
            .iter()
            .filter(|pool| wanted(pool))
            .map(|pool| pool.slots.clone());
        slots
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or(1..1)
    }
}
