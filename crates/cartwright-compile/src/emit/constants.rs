//! `game/constants.inc` and `game/ram.s`: what the runtime is configured with.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    address::{Base, Handle},
    bytecode::{Effect, Op, Opcodes},
    ir::Activity,
    layout::{Key, OAM, PAGE, queue_bytes},
};
use cartwright_runtime::constants::{self, NO_SCENE};

pub(super) fn op_constant(op: Op) -> String {
    format!("OP_{}", op.name().to_uppercase())
}

impl Emitter<'_> {
    pub(super) fn constants(&self) -> Text {
        let (build, pools) = (self.build, &self.layout.pools);
        let (game, program, looks) = (build.game, &build.program, &build.looks);
        let scene = |name: &Option<String>| {
            game.scenes
                .iter()
                .position(|scene| Some(&scene.name) == name.as_ref())
                .unwrap_or(NO_SCENE)
        };
        let activities = &build.code.activities;
        let moves = activities.get_index_of(&Activity::Move).unwrap_or_default();
        let timings = || {
            pools
                .classes()
                .filter_map(|(_, class)| class.activities.get(&moves))
        };
        let constants = [
            ("USES_SOUND", build.code.needs(Effect::Sounds).into()),
            ("USES_GAME_OVER", program.uses.game_over.into()),
            ("USES_ENTER_SCENE", program.uses.enter_scene.into()),
            ("USES_FAST_FORWARD", program.uses.fast_forward.into()),
            (
                "USES_FADES",
                game.scenes.iter().any(|scene| scene.fade).into(),
            ),
            ("USES_SEARCHES", build.code.needs(Effect::Searches).into()),
            ("SCENE_ON_WON", scene(&game.on_won)),
            ("SCENE_ON_LOST", scene(&game.on_lost)),
            ("PADS", program.uses.pads),
            ("QUEUE_BYTES", queue_bytes(build)),
            ("SLOTS", pools.slots),
            ("LOOK_SLOTS", pools.span(|pool| pool.has_looks).end - 1),
            ("KINDS", game.kinds.len()),
            (
                "LISTED_KINDS",
                build.cast.kinds.iter().filter(|kind| kind.listed).count(),
            ),
            ("CALLING_THREADS", pools.calling_threads),
            (
                "ACTIVITIES",
                if self.has_activities() {
                    activities.len()
                } else {
                    0
                },
            ),
            ("ACTIVITY_MOVE", moves),
            (
                "MOVE_PRECISION",
                timings().map(|timing| timing.precision).max().unwrap_or(0),
            ),
            (
                "FULL_MOVE_COUNTS",
                timings().any(|timing| timing.long || timing.instant).into(),
            ),
            ("LOOKS", looks.all.len()),
            ("SINGLE_LOOKS", looks.singles),
            ("BLANK_LOOKS", looks.has_blanks().into()),
            ("WIDE_LOOKS", looks.are_wide().into()),
            ("CLOCKS", looks.clocks.len()),
            ("TINTED_LOOKS", build.tints_looks().into()),
            (
                "PLAYING_SLOTS",
                pools.span(|pool| build.plays(pool.kind)).end - 1,
            ),
            ("TALL_FONTS", build.program.uses.tall_fonts.into()),
            ("OWN_PALETTES", build.has_own_palettes().into()),
            ("TEXT_NEW_LINE", self.new_line_code()),
            ("TEXT_FIRST_PAIR", self.new_line_code() + 2),
            ("ROTATES_EXCESS", looks.rotates.into()),
            ("SOUND_IN_BANKS", build.cartridge.is_banked().into()),
        ];
        let mut text = Text::default();
        self.declare_files(&mut text);
        for (name, value) in constants::ALL
            .iter()
            .chain(&constants)
            .chain(&self.board_constants())
            .chain(&self.world_constants())
        {
            put!(text, "{name} = {value}");
        }
        for (name, value) in build.sound.constants() {
            put!(text, "{name} = {value}");
        }
        let Opcodes { short, extended } = &self.opcodes;
        for (&op, opcode) in short
            .iter()
            .zip((0..).step_by(2))
            .chain(extended.iter().zip((0..).step_by(1)))
        {
            put!(text, "{} = {opcode}", op_constant(op));
        }
        for (kind, number) in pools.numbers.iter().enumerate() {
            put!(text, "{} = {number}", build.names.kind(kind));
        }
        for pool in &pools.all {
            put!(
                text,
                "{} = {}",
                self.handle(Handle::FirstSlot(pool.kind)),
                pool.slots.start
            );
            put!(
                text,
                "{} = {}",
                self.handle(Handle::LastSlot(pool.kind)),
                pool.slots.end - 1
            );
        }
        for (&sheet, look) in looks.first.range(..game.sheets.len()) {
            put!(text, "{} = {look}", build.names.sheet(sheet));
        }
        text
    }

    pub(super) fn has_activities(&self) -> bool {
        self.layout
            .pools
            .classes()
            .any(|(_, class)| !class.activities.is_empty())
    }

    pub(super) fn ram(&self) -> Text {
        let (build, layout) = (self.build, self.layout);
        let mut text = Text::default();
        put!(text, ".segment \"ZEROPAGE\"\nzero_page:\n\t.res {PAGE}");
        put!(
            text,
            ".segment \"BSS\"\nstack_bottom:\n\t.res {}\nstack_top:\n\t.res {}",
            layout.stack - 1,
            OAM - PAGE - layout.stack + 1
        );
        put!(text, "oam:\n\t.res {PAGE}");
        let address = |address: usize, bias: usize| match address.checked_sub(PAGE) {
            None => format!("::zero_page + {}", address - bias),
            Some(offset) => format!("::stack_bottom {:+}", offset as isize - bias as isize),
        };
        let (engine, declared): (Vec<_>, Vec<_>) = layout
            .blocks
            .iter()
            .partition(|block| block.key == Key::Engine);
        for block in engine {
            put!(
                text,
                "{} := {}\t; {}",
                block.name,
                address(block.address, block.bias),
                block.about
            );
        }
        put!(text, ".scope game");
        for block in declared {
            put!(text, "\t{} := {}", block.name, address(block.address, 0));
        }
        // No script could see the difference, so a state that none reads changes in place.
        for state in (0..build.game.state.len())
            .filter(|state| !build.program.uses.read_states.contains(state))
        {
            put!(
                text,
                "\t{} = {}",
                build.names.pending[state],
                build.names.globals[state]
            );
        }
        put!(text, ".endscope");
        for unit in build.program.ids() {
            let temps = &build.code[unit].temps;
            if !temps.is_empty() {
                put!(
                    text,
                    "{} = temps + {}",
                    self.symbol(Base::Temps(unit)),
                    temps.start
                );
            }
        }
        text
    }
}
