//! Says who uses the RAM.

use super::{
    Layout,
    blocks::User,
    ram::{PAGE, RAM_BYTES},
};
use crate::{
    budget::{Part, Usage},
    staged::Build,
};
use std::collections::BTreeMap;

/// A slot's position and its two links, and a thread's timer and address.
const SLOT_BYTES: usize = 4;
const THREAD_BYTES: usize = 3;

impl Layout {
    pub fn ram_in(&self, build: &Build, scene: usize) -> Usage {
        let mut users: BTreeMap<&User, usize> = BTreeMap::new();
        for block in self
            .blocks
            .iter()
            .filter(|block| block.scenes.contains(&scene))
        {
            *users.entry(&block.user).or_default() += block.len;
        }
        let mut parts = vec![
            Part::new("sprite table", PAGE, ""),
            Part::new("stack", self.stack, ""),
        ];
        let mut spare = users.get(&User::Slots).copied().unwrap_or(0);
        for pool in build.cast.scenes[scene]
            .kinds
            .keys()
            .filter_map(|&kind| self.pools.of(kind))
        {
            let (cast, max) = (&build.cast.kinds[pool.kind], pool.slots.len());
            let extra = usize::from(cast.facts.calls)
                + usize::from(
                    build.cartridge.has_far_scripts() && !build.settled_kinds.contains(&pool.kind),
                );
            let threads = pool.classes.len() * (THREAD_BYTES + extra);
            let shared = max
                * (SLOT_BYTES + usize::from(pool.has_looks) + usize::from(cast.listed) + threads);
            let used = shared + users.get(&User::Kind(pool.kind)).unwrap_or(&0);
            let (name, _) = build
                .game
                .kinds
                .get_index(pool.kind)
                .expect("a kind's index");
            parts.push(Part::new(name, used, format!("{max} x {}", used / max)));
            spare -= shared;
        }
        parts.push(Part::new("spare slots", spare, ""));
        parts.extend(users.into_iter().filter_map(|(user, used)| match user {
            User::Named(name) => Some(Part::new(name, used, "")),
            _ => None,
        }));
        Usage::of_parts(parts, RAM_BYTES)
    }

    /// The scene that needs the most, and its use along with what it cannot share.
    pub fn ram(&self, build: &Build) -> (usize, Usage) {
        let scenes = (0..build.game.scenes.len())
            .rev()
            .map(|scene| (scene, self.ram_in(build, scene)));
        let (scene, mut usage) = scenes
            .max_by_key(|(_, usage)| usage.used)
            .expect("a game has a scene");
        // Blocks are spread out for speed while there is room, so only a full RAM shows what is lost between them.
        if self.excess > 0 {
            usage.parts.push(Part::new(
                "gaps between blocks",
                (RAM_BYTES + self.excess).saturating_sub(usage.used),
                "",
            ));
        }
        (scene, Usage::of_parts(usage.parts, RAM_BYTES))
    }
}
