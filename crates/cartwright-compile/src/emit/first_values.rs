//! The code that gives a new object, and the game at power-on, their first values.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    ir::Format,
    layout::{Key, Pool},
    names::in_ram,
};
use std::collections::BTreeMap;

impl Emitter<'_> {
    pub(super) fn first_values(&self, pool: &Pool, text: &mut Text) {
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
        if build.plays(kind) {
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

    /// RAM has just been cleared.
    pub(super) fn initial_values(&self, text: &mut Text) {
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
}
