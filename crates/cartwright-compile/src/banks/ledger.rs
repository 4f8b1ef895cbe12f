//! Who uses the PRG: by sort, by bank and by scene.

use super::{
    chunk::{Chunks, Mentions, Segment},
    config::Config,
    placement::Placement,
    sizes::Sizes,
};
use crate::{
    board::{self, BANK_BYTES},
    budget::{BankBudget, Part, SceneRom, Usage},
    bytecode::{Bytecode, Instr, Operand},
    limits,
    staged::Build,
};
use cartwright_script::Error;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SCENES_LISTED: usize = 12;
const SHARE_SCRIPTS: &str =
    "move what several queues have in common into a shared script, which is stored once";

pub(crate) struct Ledger<'a> {
    pub build: &'a Build<'a>,
    pub config: &'a Config,
    pub chunks: &'a Chunks,
    pub sizes: &'a Sizes,
    pub placement: &'a Placement,
    pub bytecode: &'a Bytecode<'a>,
    pub mentions_of: &'a dyn Fn(&Instr) -> Mentions,
}

/// Something that a scene can need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Unit(usize),
    Chunk(usize),
}

fn usage(amounts: impl IntoIterator<Item = (Segment, usize)>, limit: usize) -> Usage {
    let mut totals = BTreeMap::<&str, usize>::new();
    for (segment, bytes) in amounts {
        *totals.entry(segment.about()).or_default() += bytes;
    }
    let parts = totals
        .into_iter()
        .map(|(about, bytes)| Part::new(about, bytes, ""));
    Usage::of_parts(parts.collect(), limit)
}

impl Ledger<'_> {
    /// The contents of each switched bank, and last of what is always mapped.
    fn contents(&self) -> Vec<Vec<(Segment, usize)>> {
        let of = |chunks: &BTreeSet<usize>, bytecode: usize| -> Vec<_> {
            let chunks = chunks
                .iter()
                .map(|&it| (self.chunks.all[it].segment, self.sizes.chunks[it]));
            chunks.chain([(Segment::Bytecode, bytecode)]).collect()
        };
        let is_flat = !self.config.cartridge.is_banked();
        let mut fixed = of(
            &self.placement.fixed,
            usize::from(is_flat) * self.bytecode.len,
        );
        fixed.extend(
            self.sizes
                .fixed
                .iter()
                .map(|(&segment, &bytes)| (segment, bytes)),
        );
        fixed.push((Segment::Code, self.config.overhead()));
        let banks = self
            .placement
            .banks
            .iter()
            .map(|bank| of(&bank.chunks, bank.bytecode));
        banks.chain([fixed]).collect()
    }

    pub fn prg(&self) -> Usage {
        let limit = board::capacity(self.config.cartridge.board).prg_bytes;
        usage(self.contents().concat(), limit)
    }

    /// None if nothing is switched.
    pub fn banks(&self) -> Vec<BankBudget> {
        let switched = self.placement.banks.len();
        let banks = self
            .contents()
            .into_iter()
            .enumerate()
            .map(|(number, contents)| BankBudget {
                number: match number < switched {
                    true => number,
                    false => self.config.prg_banks(switched) - 1,
                },
                is_fixed: number == switched,
                bytes: usage(contents, BANK_BYTES),
            });
        banks
            .filter(|_| self.config.cartridge.is_banked())
            .collect()
    }

    /// What each scene can reach, and how much of that no other can.
    pub fn scenes(&self) -> Vec<SceneRom> {
        let units = self.build.program.units.len();
        let (mut lengths, mut named) = (vec![0; units], vec![BTreeSet::new(); units]);
        for placed in &self.bytecode.placed {
            lengths[placed.script] += placed.len;
            let Mentions { near, far } = (self.mentions_of)(placed.origin);
            named[placed.script].extend(near.into_iter().chain(far).map(Item::Chunk));
            let scripts = placed
                .origin
                .operands
                .iter()
                .filter_map(|operand| match operand {
                    Operand::Script(unit) => Some(Item::Unit(unit.0)),
                    _ => None,
                });
            named[placed.script].extend(scripts);
        }
        let reach = |(scene, setup): (usize, usize)| {
            let record = self.chunks.find(&format!("scene_{scene}")).map(Item::Chunk);
            let mut waiting = Vec::from_iter(record.into_iter().chain([Item::Unit(setup)]));
            // A world's record is always mapped, and so is no chunk that could lead to these.
            let of_world = format!("world_{scene}_");
            let is_of_world = |&it: &usize| self.chunks.all[it].label.starts_with(&of_world);
            waiting.extend(
                (0..self.chunks.all.len())
                    .filter(is_of_world)
                    .map(Item::Chunk),
            );
            let mut found = BTreeSet::new();
            while let Some(item) = waiting.pop() {
                match item {
                    _ if !found.insert(item) => {}
                    Item::Unit(unit) => waiting.extend(&named[unit]),
                    Item::Chunk(chunk) => {
                        let Mentions { near, far } = &self.chunks.mentions[chunk];
                        waiting.extend(near.union(far).copied().map(Item::Chunk));
                    }
                }
            }
            found
        };
        let setups = self.build.program.setups.iter().map(|unit| unit.0);
        let reached: Vec<BTreeSet<Item>> = setups.enumerate().map(reach).collect();
        let mut users = BTreeMap::<Item, usize>::new();
        for &item in reached.iter().flatten() {
            *users.entry(item).or_default() += 1;
        }
        let cost = |item: &Item| match *item {
            Item::Unit(unit) => (Segment::Bytecode, lengths[unit]),
            Item::Chunk(chunk) => (self.chunks.all[chunk].segment, self.sizes.chunks[chunk]),
        };
        let costs = reached.iter().map(|items| {
            let (own, shared): (Vec<Item>, Vec<Item>) = items.iter().partition(|it| users[it] == 1);
            let own = usage(own.iter().map(cost), 0);
            SceneRom {
                own: own.used,
                shared: shared.iter().map(|item| cost(item).1).sum(),
                parts: own.parts,
            }
        });
        costs.collect()
    }

    /// Why the board cannot hold the game, if it cannot.
    pub fn refusal(&self) -> Option<Error> {
        let capacity = board::capacity(self.config.cartridge.board);
        let (prg, banks) = (self.prg(), self.banks());
        if let Some(bank) = banks.iter().find(|bank| bank.bytes.used > BANK_BYTES) {
            return Some(self.overfull(bank));
        }
        let most_banks = capacity.prg_bytes / BANK_BYTES;
        let mut error = if prg.used > prg.limit {
            limits::over("the game needs", "bytes of PRG ROM", &prg)
        } else if banks.len() > most_banks {
            let message = format!(
                "the game's {} bytes of PRG ROM take {} banks of 16 KB; the limit is {most_banks}",
                prg.used,
                banks.len()
            );
            (prg.parts.iter()).fold(Error::new(message), |error, part| {
                error.note(format!("{:>5}  {}", part.used, part.name))
            })
        } else {
            return None;
        };
        let mut scenes: Vec<_> = self.build.game.scenes.iter().zip(self.scenes()).collect();
        scenes.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.own));
        error = error.note(format!(
            "on {}, by scene, what no other scene uses:",
            capacity.name
        ));
        let (listed, rest) = scenes.split_at(scenes.len().min(MOST_SCENES_LISTED));
        for (scene, cost) in listed {
            let parts = cost
                .parts
                .iter()
                .map(|it| format!("{} {}", it.used, it.name));
            let parts = parts.collect::<Vec<_>>().join("; ");
            error = error.note(format!("{:>5}  `{}` ({parts})", cost.own, scene.name));
        }
        if !rest.is_empty() {
            let bytes: usize = rest.iter().map(|(_, cost)| cost.own).sum();
            error = error.note(format!("{bytes:>5}  {} other scenes", rest.len()));
        }
        let help = match prg.parts[0].name == Segment::Bytecode.about() {
            true => SHARE_SCRIPTS,
            false => "make the largest of these smaller",
        };
        Some(match prg.used.checked_sub(prg.limit) {
            Some(over @ 1..) => error.help(format!("it fits with {over} bytes fewer: {help}")),
            _ => error.help(help),
        })
    }

    fn overfull(&self, bank: &BankBudget) -> Error {
        if bank.is_fixed {
            return limits::over(
                "what must always be mapped takes",
                "bytes of PRG ROM",
                &bank.bytes,
            )
            .help("make the largest of these smaller; no board has a larger fixed bank");
        }
        let chunks = &self.placement.banks[bank.number].chunks;
        let largest = chunks.iter().max_by_key(|&&chunk| self.sizes.chunks[chunk]);
        let label = largest.map_or("", |&chunk| &self.chunks.all[chunk].label);
        limits::over(
            "a part that must lie in one bank takes",
            "bytes of PRG ROM",
            &bank.bytes,
        )
        .note(format!("most of it is `{label}` in the assembly"))
        .help("split the largest kind or scene in two")
    }
}
