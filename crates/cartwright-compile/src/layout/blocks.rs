//! Lists everything that needs RAM.

use super::{Pool, Pools, collisions::Method};
use crate::{
    cast::Scenes,
    ir::{Format, grid_bytes},
    names::Namespace,
    staged::Build,
};
use cartwright_runtime::constants::FLOOD_RINGS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zone {
    ZeroPage,
    /// Anywhere, but written so often that zero page pays.
    Hot,
    Anywhere,
    /// Reached from an address below its own by more than its bias says, or only by long addresses.
    Absolute,
}

/// Which line of the budget a block counts under.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum User {
    Named(String),
    Kind(usize),
    /// A column that all kinds' slots or threads share.
    Slots,
}

/// What the generated code finds a block by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// By its name: the runtime's own, whose label is `bias` below its address.
    Engine,
    /// By its name in the scope `game`.
    Declared,
    Attr(usize, usize),
    Collided(usize),
    /// By its number in `Uses::hits`.
    Hit(usize),
    Doomed(usize),
    StripLinks(usize),
    Locals(usize),
    Class(usize),
    Flood(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub key: Key,
    pub name: String,
    pub about: &'static str,
    pub len: usize,
    /// The length of each of its columns.
    pub stride: usize,
    /// The index that reaches its first byte.
    pub bias: usize,
    pub zone: Zone,
    pub scenes: Scenes,
    pub user: User,
    pub address: usize,
}

pub(super) struct List<'a> {
    pub build: &'a Build<'a>,
    pub pools: &'a Pools,
    blocks: Vec<Block>,
    names: Namespace,
}

pub(super) fn list(build: &Build, pools: &Pools) -> Vec<Block> {
    let mut list = List {
        build,
        pools,
        blocks: Vec::new(),
        names: build.names.ram.clone(),
    };
    list.engine_bytes();
    list.engine_tables();
    list.world_bytes();
    list.declarations();
    pools.all.iter().for_each(|pool| list.kind(pool));
    list.blocks
}

impl List<'_> {
    pub(super) fn add(
        &mut self,
        key: Key,
        name: &str,
        len: usize,
        zone: Zone,
        user: &str,
        about: &'static str,
    ) -> &mut Block {
        self.blocks.push(Block {
            key,
            name: name.to_owned(),
            about,
            len,
            stride: len,
            bias: 0,
            zone,
            scenes: (0..self.build.game.scenes.len()).collect(),
            user: User::Named(user.to_owned()),
            address: 0,
        });
        self.blocks.last_mut().expect("just pushed")
    }

    fn declarations(&mut self) {
        let Build {
            game,
            names,
            program,
            code,
            cast,
            ..
        } = self.build;
        for (global, scalar) in game.state.values().chain(game.vars.values()).enumerate() {
            let zone = if code.spilled.contains(&global) {
                Zone::Anywhere
            } else {
                Zone::ZeroPage
            };
            let len = Format::of(&scalar.ty).bytes;
            let about = if global < game.state.len() {
                "a state"
            } else {
                "a variable"
            };
            self.add(
                Key::Declared,
                &names.globals[global],
                len,
                zone,
                "state and variables",
                about,
            );
            if program.uses.read_states.contains(&global) {
                let about = "a state, with this frame's changes";
                self.add(
                    Key::Declared,
                    &names.pending[global],
                    len,
                    zone,
                    "state and variables",
                    about,
                );
            }
        }
        for ((name, array), identifier) in game.arrays.iter().zip(&names.arrays) {
            let len = usize::from(array.len) * Format::of(&array.ty).bytes;
            let about = "an array; any high bytes follow the low";
            self.add(
                Key::Declared,
                identifier,
                len,
                Zone::Anywhere,
                &format!("array {name}"),
                about,
            );
        }
        for (index, (name, grid)) in game.grids.iter().enumerate() {
            let (height, user) = (usize::from(grid.height), format!("grid {name}"));
            self.add(
                Key::Declared,
                &names.grids[index],
                grid_bytes(grid),
                Zone::Anywhere,
                &user,
                if grid.can_flood() {
                    "a grid, 16 cells a row"
                } else {
                    "a grid, row by row"
                },
            );
            let scenes = (0..game.scenes.len())
                .filter(|&scene| cast.scenes[scene].facts.floods.contains(&index));
            let scenes: Scenes = scenes.collect();
            if !scenes.is_empty() {
                let identifier = self.names.claim(&format!("{name}_flood"));
                let len = FLOOD_RINGS + 4 * height;
                self.add(
                    Key::Flood(index),
                    &identifier,
                    len,
                    Zone::Anywhere,
                    &user,
                    "a flood's rings",
                )
                .scenes = scenes;
            }
        }
    }

    fn kind(&mut self, pool: &Pool) {
        let (build, kind) = (self.build, pool.kind);
        let cast = &build.cast.kinds[kind];
        for (attr, scalar) in build.game.kinds[kind].attrs.values().enumerate() {
            let (name, bytes) = (&build.names.attrs[kind][attr], Format::of(&scalar.ty).bytes);
            self.columns(
                pool,
                Key::Attr(kind, attr),
                name,
                bytes,
                "an attribute; any high bytes follow the low",
            );
        }
        let is_filed = |rule| Method::of(build, self.pools, rule).filed_kind() == Some(kind);
        let filed = build.cast.rules.iter().any(is_filed);
        let others = [
            (
                Key::Collided(kind),
                "collided",
                usize::from(cast.reported),
                "nonzero after a collision",
            ),
            (
                Key::Doomed(kind),
                "doomed",
                usize::from(cast.doomed),
                "nonzero if a collision removes it",
            ),
            (
                Key::StripLinks(kind),
                "strip_links",
                usize::from(filed),
                "the next object in its collision strip",
            ),
            (
                Key::Locals(kind),
                "locals",
                build.program.locals[kind].len(),
                "counters, arguments and return addresses",
            ),
        ];
        let classes = pool.classes.iter().map(|class| {
            (
                Key::Class(class.number),
                "motion",
                class.columns,
                "a thread's move or wait",
            )
        });
        let hits = build.program.uses.hits_of(kind);
        let hits = hits.map(|(hit, _)| (Key::Hit(hit), "hit", 1, "who of one kind hit it"));
        for (key, suffix, columns, about) in others
            .into_iter()
            .chain(hits)
            .chain(classes)
            .filter(|&(_, _, columns, _)| columns > 0)
        {
            let name = self
                .names
                .claim(&format!("{}_{suffix}", build.names.kinds[kind]));
            self.columns(pool, key, &name, columns, about);
        }
    }

    fn columns(&mut self, pool: &Pool, key: Key, name: &str, columns: usize, about: &'static str) {
        let scenes = self.build.cast.kinds[pool.kind].scenes.clone();
        let block = self.add(
            key,
            name,
            columns * pool.slots.len(),
            Zone::Anywhere,
            "",
            about,
        );
        if matches!(key, Key::Collided(_) | Key::Doomed(_)) {
            block.zone = Zone::Hot;
        }
        block.stride = pool.slots.len();
        block.bias = pool.slots.start;
        block.scenes = scenes;
        block.user = User::Kind(pool.kind);
    }
}
