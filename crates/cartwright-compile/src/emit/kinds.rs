//! `game/kinds.s`: each kind's turn and first values, and what the main loop does for this game.

use super::{
    Emitter,
    activities::KindCode,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::{BANK_PREFIX, Chunk, Entry, Heat, Segment},
    ir::Format,
    layout::{Class, Key, Pool},
    names::in_ram,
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

    pub(super) fn kinds(&self, pieces: &mut Pieces) -> Text {
        let mut text = Text::default();
        let dispatch = match pieces.count("dispatch") {
            1 => "\tjmp dispatch_0",
            _ => ".if FAR_DISPATCH\n\tjmp dispatch_in_bank\n.else\n\tjmp (scene_dispatch)\n.endif",
        };
        put!(text, ".macro dispatch_object\n{dispatch}\n.endmacro");
        let has_work = |it: &Chunk| it.label.starts_with("finish_") && it.body != "\trts\n";
        let finishes = u8::from(pieces.chunks.iter().any(has_work));
        put!(text, "FINISHES_FRAMES = {finishes}");
        self.commit_changes(&mut text);
        self.run_clocks(&mut text);
        for pool in &self.layout.pools.all {
            let mut code = KindCode::default();
            self.turn(pool, &mut code);
            let body = [code.before.0, code.turn.0, code.after.0, code.aside.0].concat();
            let chunk = Chunk::new(self.kind_label(pool.kind), Segment::Kinds, body)
                .with_heat(Heat::Hot(pool.slots.len()))
                .with_entry(Entry::Jump(self.turn_label(pool.kind)));
            pieces.add(chunk);
            self.first_values(pool, &mut text);
        }
        self.initial_values(&mut text);
        self.floods(&mut text);
        self.tables(&mut text);
        text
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

    fn first_values(&self, pool: &Pool, text: &mut Text) {
        let (build, kind) = (self.build, pool.kind);
        let mut stores: BTreeMap<u8, Vec<String>> = BTreeMap::new();
        for (attr, scalar) in build.game.kinds[kind].attrs.values().enumerate() {
            for (byte, &value) in scalar.init.to_le_bytes()[..Format::of(&scalar.ty).bytes]
                .iter()
                .enumerate()
            {
                stores
                    .entry(value)
                    .or_default()
                    .push(self.layout.nth_column(Key::Attr(kind, attr), byte));
            }
        }
        // Marks are cleared with every frame's collisions, but not while their kind is paused.
        if build.cast.kinds[kind].reported {
            stores
                .entry(0)
                .or_default()
                .push(self.layout.nth_column(Key::Collided(kind), 0));
        }
        let hits = build.program.uses.hits_of(kind);
        let mut zeros: Vec<String> = hits
            .map(|(hit, _)| self.layout.nth_column(Key::Hit(hit), 0))
            .collect();
        if build.cast.kinds[kind].facts.plays {
            zeros.extend(["play_phase", "play_timer"].map(String::from));
        }
        if !zeros.is_empty() {
            stores.entry(0).or_default().extend(zeros);
        }
        if let Some(sheet) = build.sheets.first_shown[kind].filter(|_| pool.has_looks) {
            stores
                .entry(build.looks.first[&sheet] as u8)
                .or_default()
                .push("object_look".to_owned());
        }
        put!(text, "start_{kind}:");
        for (value, columns) in stores {
            put!(text, "\tlda #{value}");
            columns
                .iter()
                .for_each(|column| put!(text, "\tsta {column},x"));
        }
        if pool.classes.len() > 1 {
            put!(text, "\tlda #THREAD_DONE");
        }
        for class in &pool.classes[1..] {
            put!(text, "\tsta thread_page + {},x", class.threads);
        }
        put!(text, "\tjmp spawned");
    }

    fn commit_changes(&self, text: &mut Text) {
        let (build, uses) = (self.build, &self.build.program.uses);
        put!(text, ".macro commit_changes");
        for &state in &uses.read_states {
            let (from, to) = (
                in_ram(&build.names.pending[state]),
                in_ram(&build.names.globals[state]),
            );
            for byte in 0..Format::of(&build.game.state[state].ty).bytes {
                put!(text, "\tlda {from} + {byte}\n\tsta {to} + {byte}");
            }
        }
        for byte in 0..uses.paused_kinds.len().div_ceil(8) {
            put!(text, "\tlda paused_next + {byte}\n\tsta paused + {byte}");
        }
        put!(text, ".endmacro");
    }

    fn run_clocks(&self, text: &mut Text) {
        let build = self.build;
        put!(text, ".macro run_clocks");
        for (clock, &sheet) in (1..).zip(&build.looks.clocks) {
            let Some(animation) = build.sheets.all[sheet].animation else {
                continue;
            };
            let showing = build.cast.scenes.iter().flat_map(|scene| &scene.kinds);
            let showing = showing
                .filter(|(_, sheets)| sheets.contains(&sheet))
                .map(|(&kind, _)| kind);
            self.if_paused(showing, &format!("clock_{clock}_done"), text);
            put!(
                text,
                "\trun_clock {clock}, {}, {}\nclock_{clock}_done:",
                animation.frames,
                animation.ticks
            );
        }
        put!(text, ".endmacro");
    }

    /// RAM has just been cleared.
    fn initial_values(&self, text: &mut Text) {
        let (game, names) = (self.build.game, &self.build.names);
        let nonzero = |init: i32, ty| {
            init.to_le_bytes()
                .into_iter()
                .take(Format::of(ty).bytes)
                .enumerate()
                .filter(|&(_, value)| value != 0)
        };
        put!(text, "set_initial_values:");
        for (global, scalar) in game.state.values().chain(game.vars.values()).enumerate() {
            for (byte, value) in nonzero(scalar.init, &scalar.ty) {
                put!(
                    text,
                    "\tlda #{value}\n\tsta {} + {byte}",
                    in_ram(&names.globals[global])
                );
                if self.build.program.uses.read_states.contains(&global) {
                    put!(text, "\tsta {} + {byte}", in_ram(&names.pending[global]));
                }
            }
        }
        let mut lists = Text::default();
        for (array, name) in game.arrays.values().zip(&names.arrays) {
            let len = usize::from(array.len);
            for byte in (0..Format::of(&array.ty).bytes).filter(|_| !array.first.is_empty()) {
                let label = format!("first_values_{byte}_of_{name}");
                put!(
                    text,
                    "\tcopy_array {} + {}, {len}, {label}",
                    in_ram(name),
                    byte * len
                );
                let bytes = array.first_values().map(|value| value.to_le_bytes()[byte]);
                lists.table(&label, ".byte", bytes);
            }
            for (byte, value) in nonzero(array.init, &array.ty) {
                put!(
                    text,
                    "\tfill_array {} + {}, {len}, {value}",
                    in_ram(name),
                    byte * len
                );
            }
        }
        put!(text, "\trts");
        text.0 += &lists.0;
    }

    fn floods(&self, text: &mut Text) {
        for (index, (grid, name)) in self
            .build
            .game
            .grids
            .values()
            .zip(&self.build.names.grids)
            .enumerate()
        {
            if self.layout.block(Key::Flood(index)).is_some() {
                let (cells, state) = (in_ram(name), self.layout.start(Key::Flood(index)));
                let routines = [Base::StartFlooding(index), Base::KeepFlooding(index)];
                let labels = routines.map(|routine| self.symbol(routine)).join(", ");
                put!(
                    text,
                    "\tflood_routines {labels}, {cells}, {state}, {}, {}",
                    grid.width,
                    grid.height
                );
            }
        }
    }

    fn tables(&self, text: &mut Text) {
        let pools = &self.layout.pools;
        let extended = self.opcodes.extended.iter();
        text.split_table(
            "extended",
            extended.map(|op| format!("op_{} - 1", op.name())),
        );
        text.split_table(
            "column",
            self.columns
                .iter()
                .map(|&column| self.layout.column(column)),
        );
        text.table(
            "class_threads",
            ".byte",
            pools.classes().map(|(_, class)| class.threads & 0xFF),
        );
        text.table(
            "class_kind",
            ".byte",
            pools.classes().map(|(pool, _)| pools.numbers[pool.kind]),
        );
        text.split_table(
            "class_next",
            pools
                .classes()
                .map(|(_, class)| format!("class_{}_next - 1", class.number)),
        );
        if self.build.cartridge.is_banked() {
            let bank =
                |(pool, _): (&Pool, _)| format!("{BANK_PREFIX}{}", self.kind_label(pool.kind));
            text.table("class_banks", ".byte", pools.classes().map(bank));
        }
        if self.has_activities() {
            let begin = pools
                .classes()
                .map(|(_, class)| match class.activities.len() {
                    0 => "0".to_owned(),
                    _ => format!("class_{}_begin - 1", class.number),
                });
            text.split_table("class_begin", begin);
        }
        let mut numbered = vec![None; pools.numbers.len()];
        for pool in &pools.all {
            numbered[pools.numbers[pool.kind]] = Some(pool);
        }
        let threads = numbered
            .iter()
            .map(|pool| pool.map_or(0, |pool| pool.classes[0].threads & 0xFF));
        text.table("kind_threads", ".byte", threads);
        let start = |pool: &Option<&Pool>| {
            pool.map_or("0".to_owned(), |pool| format!("start_{} - 1", pool.kind))
        };
        text.split_table("kind_init", numbered.iter().map(start));
    }
}
