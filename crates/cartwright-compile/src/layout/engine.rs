//! The RAM that the runtime needs for itself.

use super::blocks::{Key, List, User, Zone};
use crate::{board, bytecode::Effect, staged::Build};
use cartwright_runtime::constants::{
    BAND_BYTES, FETCH_LOOP_BYTES, PLAN_BYTES, ROW_HEADER_BYTES, SCRATCH_BYTES, VBLANK_BYTES,
};
use cartwright_runtime::sound::SOUND_ZP_BYTES;

/// Enough for the palette, which is all that some games send.
const SHORT_QUEUE_BYTES: usize = ROW_HEADER_BYTES + 32;

pub(crate) fn queue_bytes(build: &Build) -> usize {
    if build.code.needs(Effect::Draws) || build.changed_cells() > 0 {
        VBLANK_BYTES - BAND_BYTES * usize::from(crate::worlds::has_status_bar(build.game))
    } else {
        SHORT_QUEUE_BYTES
    }
}

impl List<'_> {
    pub(super) fn engine_bytes(&mut self) {
        let (program, looks) = (&self.build.program, &self.build.looks);
        let (pads, pauses) = (
            program.uses.pads,
            program.uses.paused_kinds.len().div_ceil(8),
        );
        let code = &self.build.code;
        let temps = code[code.greatest(|script| script.temps.end)].temps.end;
        let when = |condition: bool, len: usize| if condition { len } else { 0 };
        let search = |len| when(code.needs(Effect::Searches), len);
        let [tints, tall, paints] = [
            self.build.tints_looks(),
            self.build.program.uses.tall_fonts,
            self.build.has_own_palettes(),
        ]
        .map(usize::from);
        let position = 1 + usize::from(self.build.game.has_world());
        let bytes = [
            (
                "next_op",
                FETCH_LOOP_BYTES,
                "the code that fetches an instruction",
            ),
            ("scratch", SCRATCH_BYTES, "working bytes"),
            ("plan", PLAN_BYTES, "a move being started"),
            ("ptr", 2, "a pointer"),
            ("source", 2, "a second pointer"),
            ("pc", 1, "the bytecode's offset, while Y is busy"),
            ("acc", 3, "the value being worked out"),
            ("arg", 1, "the left side of byte arithmetic"),
            ("left", 3, "the left side of wide arithmetic"),
            ("index", 1, "the item or object being changed"),
            ("self", 1, "the running object's slot"),
            ("class", 1, "the running thread's class"),
            ("thread", 1, "the running thread"),
            ("locals", 1, "the running script's first column"),
            ("child", 1, "the slot just spawned"),
            (
                "temps",
                temps,
                "counters and arguments that no yield outlasts",
            ),
            ("frame", 2, "the running frame's number"),
            ("finished", 1, "the last frame worked out"),
            ("shown", 1, "the last frame sent to the PPU"),
            ("upload", 1, "what the next NMI is to send"),
            ("loading", 1, "nonzero while a scene loads"),
            (
                "ticks_a_picture",
                when(program.uses.fast_forward, 1),
                "the most that fast-forward allows",
            ),
            (
                "ticks_left",
                when(program.uses.fast_forward, 1),
                "those that may still run before the next picture",
            ),
            ("status", 1, "0 playing, 1 won, 2 lost"),
            ("outcome", 1, "this frame's game overs"),
            ("next_scene", 1, "the scene to enter, plus 1"),
            ("scene", 1, "the running scene"),
            ("scene_record", 2, "the address of its record"),
            ("scene_vectors", 6, "its routines"),
            ("scene_entries", 1, "counts the scenes entered"),
            ("spawn_count", 1, "counts the objects spawned"),
            ("dropped_spawns", 2, "spawns that found their pool full"),
            ("born_head", 1, "this frame's first newborn"),
            ("born_tail", 1, "this frame's last newborn"),
            ("random", 2, "the random state"),
            ("ppu_ctrl", 1, "what the NMI writes to PPUCTRL"),
            ("ppu_mask", 1, "what the NMI writes to PPUMASK"),
            ("queue_length", 1, "the bytes in the vblank queue"),
            ("darkness", 1, "how far the picture is faded"),
            ("fade_timer", 1, "frames to the next step of a fade"),
            ("palette_dirty", 1, "nonzero if the palette must be sent"),
            (
                "palette",
                when(!code.needs(Effect::Recolors), 2),
                "the address of the scene's palettes",
            ),
            ("oam_cursor", 1, "the next OAM entry to fill"),
            ("oam_step", 1, "this frame's way round the OAM ring"),
            ("oam_limit", 1, "where the ring ends"),
            ("oam_restart", 1, "where the ring starts again"),
            (
                "turn_starts",
                when(looks.rotates, looks.most_rings()),
                "by ring, the sprite whose turn is next",
            ),
            ("sprite_flags_kept", tints, "what a look keeps of its flags"),
            ("sprite_flags_set", tints, "its palette and priority"),
            ("font_is_tall", tall, "whether the font is 8x16"),
            ("lower_end", tall, "where its lower tiles end"),
            ("row_palette", paints, "the palette that tiles bring"),
            ("painted_row", paints, "the last areas given it"),
            ("paint_column", paints, "the next area to give it"),
            ("paint_end", paints, "the first not to"),
            ("pad_held", pads, "the buttons that are down"),
            ("pad_pressed", pads, "the buttons that just went down"),
            (
                "pad_repeated",
                pads,
                "the buttons that repeat in this frame",
            ),
            ("pad_timer", pads, "frames to the next repeat"),
            ("paused", pauses, "a bit for each paused kind"),
            ("paused_next", pauses, "the same for the next frame"),
            (
                "pen",
                when(code.needs(Effect::Draws), 2),
                "where the next drawing goes",
            ),
            (
                "candidate",
                search(1),
                "the object that a search is looking at",
            ),
            ("found", search(1), "a search's best so far"),
            ("best_rank", search(3), "its rank"),
            ("search_next", search(1), "the next object to look at"),
            ("search_radius", search(1), "a search's radius"),
            ("search_is_round", search(1), "whether it has one"),
            ("search_x", search(position), "where the searcher is"),
            ("search_y", search(position), "where the searcher is"),
            ("search_dx", search(position), "how far the candidate is"),
            ("search_dy", search(position), "how far the candidate is"),
            (
                "sound_started",
                when(code.needs(Effect::Sounds), 1),
                "nonzero once the NMI may play sound",
            ),
        ];
        let bytes = bytes.into_iter().chain(self.board_bytes());
        for (name, len, about) in bytes.filter(|&(_, len, _)| len > 0) {
            self.add(Key::Engine, name, len, Zone::ZeroPage, "engine", about);
        }
        if code.needs(Effect::Sounds) {
            self.add(
                Key::Engine,
                "sound_zp",
                SOUND_ZP_BYTES,
                Zone::ZeroPage,
                "sound",
                "the sound driver's pointers",
            );
            self.add(
                Key::Engine,
                "sound_ram",
                self.build.sound.features.ram_bytes(),
                Zone::Absolute,
                "sound",
                "the sound driver's channels",
            );
        }
    }

    fn board_bytes(&self) -> [(&'static str, usize, &'static str); 11] {
        let (build, cartridge) = (self.build, self.build.cartridge);
        let [banked, mmc3, saves, animates] = [
            cartridge.is_banked(),
            cartridge.is_mmc3(),
            build.program.uses.saves,
            board::animates_tiles(&build.art),
        ]
        .map(usize::from);
        let keeps_pages =
            cartridge.is_unrom() || board::switched_pages(&build.art) != 0 || animates != 0;
        [
            ("bank", banked, "the bank at $8000"),
            ("bank_spare", banked, "a byte for switching it"),
            ("scene_bank", banked, "the running scene's bank"),
            (
                "mapper_select",
                mmc3,
                "the mapper register that was last chosen",
            ),
            (
                "tile_pages",
                6 * usize::from(keeps_pages),
                "the pages of tiles that the PPU is to see",
            ),
            (
                "look_tables",
                8 * usize::from(build.looks.overlap),
                "the tables of the looks of the kind being drawn",
            ),
            (
                "tile_step",
                animates,
                "the next step of the background's animation",
            ),
            ("tile_timer", animates, "frames until then"),
            ("save_request", saves, "1 to save in this frame, 2 to erase"),
            ("has_save", saves, "nonzero if the cartridge holds a save"),
            ("save_slot", saves, "the page of its newest slot"),
        ]
    }

    pub(super) fn engine_tables(&mut self) {
        let (build, pools) = (self.build, self.pools);
        let queue = queue_bytes(build);
        self.add(
            Key::Engine,
            "queue",
            queue,
            Zone::Anywhere,
            "vblank queue",
            "writes for the next vblank",
        );
        if build.code.needs(Effect::Recolors) {
            self.add(
                Key::Engine,
                "palette",
                32,
                Zone::Anywhere,
                "engine",
                "the palettes, as recoloured",
            );
        }
        let kinds = &build.cast.kinds;
        let (listed, clocks) = (
            kinds.iter().filter(|kind| kind.listed).count(),
            build.looks.clocks.len(),
        );
        let by_kind = [
            ("pool_free", 0..kinds.len(), "by kind, a free slot"),
            (
                "pool_dying",
                0..kinds.len(),
                "by kind, a slot to free when the frame ends",
            ),
            ("kin_head", 0..listed, "by kind, the oldest object"),
            ("kin_tail", 0..listed, "by kind, the youngest object"),
            (
                "clock_ticks",
                0..clocks,
                "by animation, the age of its frame",
            ),
            ("clock_phases", 1..clocks + 1, "by animation, its frame"),
        ];
        for (name, indices, about) in by_kind {
            self.add(
                Key::Engine,
                name,
                indices.len(),
                Zone::Anywhere,
                "engine",
                about,
            )
            .bias = indices.start;
        }
        let (slots, threads) = (pools.slots, pools.threads);
        let kin = pools.span(|pool| kinds[pool.kind].listed);
        let looks = 1..pools.span(|pool| pool.has_looks).end;
        let players = 1..pools.span(|pool| self.build.plays(pool.kind)).end;
        let callers = 1..pools.calling_threads;
        let shared = [
            ("object_x", 1..slots, Zone::Hot, "by slot, x"),
            ("object_y", 1..slots, Zone::Hot, "by slot, y"),
            (
                "next_object",
                0..slots,
                Zone::Anywhere,
                "by slot, the next to run",
            ),
            (
                "prev_object",
                0..slots,
                Zone::Anywhere,
                "by slot, the one before",
            ),
            (
                "next_kin",
                kin,
                Zone::Anywhere,
                "by slot, the next of its kind",
            ),
            (
                "object_look",
                looks,
                Zone::Anywhere,
                "by slot, what is drawn",
            ),
            (
                "play_phase",
                players.clone(),
                Zone::Anywhere,
                "by slot, the frame of its own cycle",
            ),
            (
                "play_timer",
                players,
                Zone::Anywhere,
                "by slot, that frame's ticks left",
            ),
            (
                "thread_timer",
                1..threads,
                Zone::Absolute,
                "by thread, frames to sleep",
            ),
            (
                "thread_page",
                1..threads,
                Zone::Absolute,
                "by thread, its page of bytecode",
            ),
            (
                "thread_offset",
                1..threads,
                Zone::Absolute,
                "by thread, its place there",
            ),
            (
                "thread_bank",
                1..pools.far_threads,
                Zone::Absolute,
                "by thread, its bytecode's bank",
            ),
            (
                "thread_locals",
                callers,
                Zone::Absolute,
                "by thread, its first local",
            ),
        ];
        for (name, indices, zone, about) in shared {
            let block = self.add(Key::Engine, name, indices.len(), zone, "", about);
            block.bias = indices.start;
            block.user = User::Slots;
        }
    }
}
