//! Chooses how each collision rule is tested.

use super::Pools;
use crate::{cast::Rule, staged::Build};

/// Below this many pairs, filing objects by strip costs more than it saves.
const FEWEST_PAIRS_FOR_STRIPS: usize = 48;

pub(crate) struct Method {
    /// The kind whose objects each look for the other's, and the other.
    pub kinds: [usize; 2],
    /// Without strips, every pair is tested.
    pub strip_width: Option<usize>,
    /// A script can change one of the hitboxes.
    pub changes: bool,
}

impl Method {
    pub fn of(build: &Build, pools: &Pools, rule: &Rule) -> Method {
        let size = |kind| pools.of(kind).map_or(0, |pool| pool.slots.len());
        let mut kinds = rule.kinds;
        let is_constant = |kind: usize| build.game.kinds[kind].hitbox_attrs == Default::default();
        kinds.sort_by_key(|&kind| (is_constant(kind), size(kind)));
        let changes = !is_constant(kinds[0]);
        let reach: usize = kinds
            .iter()
            .map(|&kind| usize::from(build.game.kinds[kind].hitbox[0]) - 1)
            .sum();
        let pays = size(kinds[0]) > 2 && size(kinds[0]) * size(kinds[1]) >= FEWEST_PAIRS_FOR_STRIPS;
        Method {
            kinds,
            changes,
            strip_width: [16, 32, 64]
                .into_iter()
                .find(|&width| pays && !changes && reach <= width),
        }
    }

    pub fn filed_kind(&self) -> Option<usize> {
        self.strip_width.map(|_| self.kinds[1])
    }
}
