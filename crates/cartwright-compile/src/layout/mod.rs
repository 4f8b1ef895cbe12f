//! Lays out slots, threads and all of RAM.

mod arena;
mod blocks;
mod collisions;
mod engine;
mod pools;
mod ram;
mod usage;
mod worlds;

pub(crate) use blocks::{Block, Key};
pub(crate) use collisions::Method;
pub(crate) use engine::queue_bytes;
pub(crate) use pools::{Class, Pool, Pools};
pub(crate) use ram::{OAM, PAGE};

use crate::{
    address::Column,
    budget::{Part, Usage},
    bytecode::Effect,
    ir::Format,
    limits,
    names::in_ram,
    staged::Build,
};
use blocks::Zone;
use cartwright_script::Error;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Slots and threads are numbered by a byte, from 1, and loops end one past the last.
const MOST_SLOTS: usize = 254;
/// The engine's deepest calls under a script's own pushes, and what an NMI adds before it calls anything.
const ENGINE_STACK_BYTES: usize = 9;
const NMI_STACK_BYTES: usize = 6;
const RETURN_ADDRESS_BYTES: usize = 2;
/// What switching adds to the engine's deepest calls, and to the NMI's.
const BANK_STACK_BYTES: usize = 5 + 4;

pub(crate) struct Layout {
    pub pools: Pools,
    /// In address order.
    pub blocks: Vec<Block>,
    pub stack: usize,
    by_key: HashMap<Key, usize>,
    in_zero_page: HashSet<String>,
    /// The bytes that do not fit.
    excess: usize,
}

/// The globals to keep out of zero page: those that scripts name least, if not all fit.
pub(crate) fn spilled_globals(build: &Build) -> Result<BTreeSet<usize>, Error> {
    let blocks = blocks::list(
        build,
        &Pools::new(build, &limits::declared_maxes(build.game)),
    );
    let fixed = blocks
        .iter()
        .filter(|block| block.zone == Zone::ZeroPage && block.key == Key::Engine);
    let usage = Usage::of_parts(
        fixed
            .map(|block| Part::new(block.about, block.len, ""))
            .collect(),
        PAGE,
    );
    let Some(mut room) = PAGE.checked_sub(usage.used) else {
        let deepest = build.code.greatest(|script| script.temps.end);
        let error = limits::over("the game needs", "bytes of zero page", &usage)
            .at(&build.program[deepest].source);
        return Err(error.help("nest fewer instant `repeat`s, or give the scripts that call one another fewer arguments"));
    };
    let uses = &build.program.uses;
    let mut globals: Vec<_> = build
        .game
        .state
        .values()
        .chain(build.game.vars.values())
        .enumerate()
        .collect();
    globals.sort_by_key(|(global, _)| std::cmp::Reverse(uses.mentions.get(global)));
    let mut spilled = BTreeSet::new();
    for (global, scalar) in globals {
        let copies = 1 + usize::from(uses.read_states.contains(&global));
        match room.checked_sub(copies * Format::of(&scalar.ty).bytes) {
            Some(left) => room = left,
            None => spilled.extend([global]),
        }
    }
    Ok(spilled)
}

impl Layout {
    pub fn new(build: &Build) -> Result<Layout, Error> {
        let layout = Layout::with(build, &limits::declared_maxes(build.game));
        if layout.fits() {
            let deepest = &build.program[build.code.greatest(|script| script.stack)];
            limits::at_most(PAGE, layout.stack, "bytes on the stack at its deepest").map_err(|error| {
                error.at(&deepest.source).help("work out the innermost part of the deepest expression first, into a variable")
            })?;
            return Ok(layout);
        }
        let (scene, ram) = layout.ram(build);
        let kinds = |count: fn(&Pool) -> usize| {
            let pools = build.cast.scenes[scene]
                .kinds
                .keys()
                .filter_map(|&kind| layout.pools.of(kind));
            let part = |pool: &Pool| {
                Part::new(
                    build.kind_name(pool.kind),
                    count(pool) * pool.slots.len(),
                    "",
                )
            };
            Usage::of_parts(pools.map(part).collect(), MOST_SLOTS)
        };
        let who = format!("the scene `{}` needs", build.game.scenes[scene].name);
        let error = if layout.excess > 0 {
            limits::over(&who, "bytes of RAM", &ram)
        } else if layout.pools.slots > MOST_SLOTS + 1 {
            limits::over(
                &who,
                "slots for objects",
                &Usage {
                    used: layout.pools.slots - 1,
                    ..kinds(|_| 1)
                },
            )
        } else {
            let usage = Usage {
                used: layout.pools.threads - 1,
                ..kinds(|pool| pool.classes.len())
            };
            limits::over(
                &who,
                "threads, one for each branch that an object can run at once",
                &usage,
            )
        };
        Err(error
            .at(&build.game.scenes[scene].source)
            .help(Layout::advice(build, &ram)))
    }

    fn with(build: &Build, maxes: &[usize]) -> Layout {
        let pools = Pools::new(build, maxes);
        let pushed = build.code[build.code.greatest(|script| script.stack)].stack;
        let in_nmi = if build.code.needs(Effect::Sounds) {
            build.sound.features.stack_bytes()
        } else {
            RETURN_ADDRESS_BYTES
        };
        // Each call of a script pushes a bank besides its two bytes.
        let banks = BANK_STACK_BYTES * usize::from(build.cartridge.is_banked())
            + pushed / 2 * usize::from(build.cartridge.has_far_scripts());
        let uses = &build.program.uses;
        let draws_deeper = build.has_own_palettes() || uses.tall_fonts || !uses.strings.is_empty();
        let drawing = usize::from(draws_deeper) * RETURN_ADDRESS_BYTES;
        let features = banks + drawing + worlds::stack_bytes(build);
        let stack = pushed + features + ENGINE_STACK_BYTES + NMI_STACK_BYTES + in_nmi;
        let mut blocks = blocks::list(build, &pools);
        let excess = ram::place(&mut blocks, stack);
        let by_key = blocks
            .iter()
            .enumerate()
            .map(|(index, block)| (block.key, index))
            .collect();
        let low = blocks.iter().filter(|block| block.address < PAGE);
        let symbol = |block: &Block| match block.key {
            Key::Engine => block.name.clone(),
            _ => in_ram(&block.name),
        };
        Layout {
            in_zero_page: low.map(symbol).collect(),
            pools,
            blocks,
            stack,
            by_key,
            excess,
        }
    }

    /// Counts without placing, which is far quicker.
    fn may_fit(build: &Build, maxes: &[usize]) -> bool {
        let pools = Pools::new(build, maxes);
        let mut bytes = vec![0; build.game.scenes.len()];
        for block in blocks::list(build, &pools) {
            block
                .scenes
                .iter()
                .for_each(|&scene| bytes[scene] += block.len);
        }
        pools.slots.max(pools.threads) <= MOST_SLOTS + 1 && bytes.iter().all(|&used| used <= OAM)
    }

    fn fits(&self) -> bool {
        self.excess == 0 && self.pools.slots.max(self.pools.threads) <= MOST_SLOTS + 1
    }

    /// Looks for pools that fit, among the kinds of the fullest scene first.
    fn advice(build: &Build, ram: &Usage) -> String {
        let kinds = &build.game.kinds;
        let here: Vec<usize> = (ram.parts.iter().filter(|part| !part.detail.is_empty()))
            .filter_map(|part| kinds.get_index_of(&part.name))
            .collect();
        let fits =
            |maxes: &[usize]| Layout::may_fit(build, maxes) && Layout::with(build, maxes).fits();
        let anywhere: Vec<usize> = (0..kinds.len())
            .filter(|&kind| !build.cast.kinds[kind].scenes.is_empty())
            .collect();
        limits::smaller_pools(build.game, &here, fits)
            .or_else(|| limits::smaller_pools(build.game, &anywhere, fits))
            .unwrap_or_else(|| "make the largest of these smaller".to_owned())
    }

    pub fn block(&self, key: Key) -> Option<&Block> {
        self.by_key.get(&key).map(|&index| &self.blocks[index])
    }

    /// Whether the block that the assembler knows by `symbol` lies in zero page.
    pub fn is_zero_page(&self, symbol: &str) -> bool {
        self.in_zero_page.contains(symbol)
    }

    /// The assembler's name for the first byte of a block that exists.
    pub fn start(&self, key: Key) -> String {
        in_ram(&self.block(key).expect("the block is listed").name)
    }

    /// The address that slots index a block's n-th column from. A kind that no scene has is never indexed.
    pub fn nth_column(&self, key: Key, column: usize) -> String {
        self.block(key).map_or("0".to_owned(), |block| {
            format!(
                "{} {:+}",
                in_ram(&block.name),
                (column * block.stride) as isize - block.bias as isize
            )
        })
    }

    pub fn column(&self, column: Column) -> String {
        match Store::of(column) {
            Store::Engine(name) => name.to_owned(),
            Store::Declared(key, nth) => self.nth_column(key, nth),
        }
    }

    pub fn is_column_in_zero_page(&self, column: Column) -> bool {
        match Store::of(column) {
            Store::Engine(name) => self.is_zero_page(name),
            Store::Declared(key, _) => {
                self.block(key).is_some() && self.is_zero_page(&self.start(key))
            }
        }
    }
}

/// The block that a column is in.
enum Store {
    Engine(&'static str),
    /// With which of the block's columns it is.
    Declared(Key, usize),
}

impl Store {
    fn of(column: Column) -> Store {
        match column {
            Column::X => Store::Engine("object_x"),
            Column::Y => Store::Engine("object_y"),
            Column::XHigh => Store::Engine("object_x_hi"),
            Column::YHigh => Store::Engine("object_y_hi"),
            Column::Look => Store::Engine("object_look"),
            Column::Collided { kind } => Store::Declared(Key::Collided(kind), 0),
            Column::Hit { hit, .. } => Store::Declared(Key::Hit(hit), 0),
            Column::Attr { kind, attr, high } => {
                Store::Declared(Key::Attr(kind, attr), high.into())
            }
            Column::Local { kind, offset } => Store::Declared(Key::Locals(kind), offset),
        }
    }
}
