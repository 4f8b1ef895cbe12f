//! `game/kinds.s`: what the main loop does for this game, and the tables of its kinds and classes.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::BANK_PREFIX,
    ir::Format,
    layout::{Key, Pool},
    names::in_ram,
};

impl Emitter<'_> {
    pub(super) fn kinds(&self, pieces: &mut Pieces) -> Text {
        let mut text = Text::default();
        let dispatch = match pieces.count("dispatch") {
            1 => "\tjmp dispatch_0",
            _ => ".if FAR_DISPATCH\n\tjmp dispatch_in_bank\n.else\n\tjmp (scene_dispatch)\n.endif",
        };
        put!(text, ".macro dispatch_object\n{dispatch}\n.endmacro");
        let finishes = u8::from(pieces.finishes_frames);
        put!(text, "FINISHES_FRAMES = {finishes}");
        self.commit_changes(&mut text);
        self.run_clocks(&mut text);
        for pool in &self.layout.pools.all {
            pieces.add(self.kind_loop(pool));
            self.first_values(pool, &mut text);
        }
        self.initial_values(&mut text);
        self.floods(&mut text);
        self.tables(&mut text);
        text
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
