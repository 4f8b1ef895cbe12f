//! The RAM that the runtime's `world/` needs.

use super::blocks::{Key, List, User, Zone};
use crate::{bytecode::Effect, staged::Build, worlds};
use cartwright_runtime::constants::{CHANGE_CHAINS, WALL_MARKS, WORLD_RECORD_BYTES};

/// Two lists of four.
const BANDS: usize = 8;

/// What a world adds to the stack: deeper calls in the engine and in the NMI, and the status bar's interrupt.
pub(super) fn stack_bytes(build: &Build) -> usize {
    10 * usize::from(build.game.has_world()) + 6 * usize::from(worlds::has_status_bar(build.game))
}

impl List<'_> {
    pub(super) fn world_bytes(&mut self) {
        use Zone::{Absolute, Anywhere, Hot, ZeroPage};
        let build = self.build;
        if !build.game.has_world() {
            return;
        }
        let value_tables = (16 / build.game.worlds.cell).pow(2);
        let scrolling = [
            (
                "world_tables",
                build.world_table_bytes(),
                ZeroPage,
                "the addresses of the world's chunks and stamps",
            ),
            ("world", WORLD_RECORD_BYTES, Hot, "the world's sizes"),
            ("camera", 4, ZeroPage, "the camera"),
            (
                "slide_speed",
                1,
                ZeroPage,
                "nonzero while the camera slides",
            ),
            ("slide_goal", 4, Anywhere, "where it slides to"),
            ("probe", 4, ZeroPage, "the pixel whose cell is wanted"),
            ("probe_block", 1, ZeroPage, "its block's place in its chunk"),
            ("chunk_x", 1, ZeroPage, "the open chunk's column"),
            ("chunk_y", 1, ZeroPage, "its row"),
            ("chunk_bank", 1, ZeroPage, "its bank"),
            (
                "chunk_row",
                4,
                ZeroPage,
                "the addresses of its row's entries and banks",
            ),
            ("chunk_blocks", 2, ZeroPage, "its address"),
            (
                "chunk_values",
                2 * value_tables,
                ZeroPage,
                "the addresses of its cell bytes",
            ),
            ("drawn", 4, Hot, "the camera that the nametables suit"),
            ("drawn_ring", 1, Hot, "its line in the nametables"),
            (
                "is_gliding",
                1,
                Hot,
                "nonzero while they are over a step behind",
            ),
            ("scroll_x", 1, Hot, "what the NMI writes to PPUSCROLL"),
            ("scroll_y", 1, Hot, "what the NMI writes to PPUSCROLL"),
            ("strips_built", 1, Hot, "a bit for each strip that is ready"),
            (
                "strips_due",
                1,
                Hot,
                "a bit for each strip that the NMI is to send",
            ),
            ("strip_tiles", 66, Absolute, "a column and a row of tiles"),
            ("strip_colours", 34, Anywhere, "a strip's palettes"),
            ("colours", 128, Absolute, "a copy of the attribute tables"),
            ("colour_column", 1, Anywhere, "the column of it to send"),
            ("colour_row", 1, Anywhere, "the row of it to send"),
            (
                "run_address_lo",
                4,
                Absolute,
                "by run of tiles, where it goes",
            ),
            (
                "run_address_hi",
                4,
                Absolute,
                "by run of tiles, where it goes",
            ),
            (
                "run_entry_lo",
                4,
                Absolute,
                "by run of tiles, the code that sends it",
            ),
            (
                "run_entry_hi",
                4,
                Absolute,
                "by run of tiles, the code that sends it",
            ),
            ("run_end", 4, Absolute, "by run of tiles, where it ends"),
            ("view_corner", 4, Hot, "what sprites are drawn relative to"),
            (
                "edge_shift",
                4,
                Hot,
                "how far an object is past the screen's edge",
            ),
            (
                "edge_entries",
                1,
                Anywhere,
                "the OAM entries that it had left",
            ),
            ("is_at_edge", 1, Hot, "$FF while such an object is drawn"),
        ];
        self.add_all("scrolling", 0, &scrolling);
        self.add_slot_column("object_x_hi", "by slot, the high byte of x");
        self.add_slot_column("object_y_hi", "by slot, the high byte of y");
        self.changed_cells(build.changed_cells());
        if build.has_bodies() {
            self.bodies(build.changed_cells() > 0);
        }
        self.sleepers(build.most_sleepers());
        if worlds::has_status_bar(build.game) {
            self.status_bar();
        }
    }

    fn add_all(&mut self, user: &str, bias: usize, blocks: &[(&str, usize, Zone, &'static str)]) {
        for &(name, len, zone, about) in blocks {
            self.add(Key::Engine, name, len, zone, user, about).bias = bias;
        }
    }

    fn add_slot_column(&mut self, name: &str, about: &'static str) {
        let block = self.add(
            Key::Engine,
            name,
            self.pools.slots - 1,
            Zone::Anywhere,
            "",
            about,
        );
        (block.bias, block.user) = (1, User::Slots);
    }

    fn changed_cells(&mut self, most: usize) {
        if most == 0 {
            return;
        }
        let totals = [
            (
                "change_count",
                1,
                Zone::Anywhere,
                "how many cells have changed",
            ),
            (
                "dropped_changes",
                1,
                Zone::Anywhere,
                "changes that found the list full",
            ),
            (
                "change_heads",
                CHANGE_CHAINS,
                Zone::Absolute,
                "by chain, its first change",
            ),
        ];
        self.add_all("changed cells", 0, &totals);
        let columns = [
            ("change_x_lo", "by change, its cell's corner"),
            ("change_x_hi", "by change, its cell's corner"),
            ("change_y_lo", "by change, its cell's corner"),
            ("change_y_hi", "by change, its cell's corner"),
            ("change_stamp", "by change, what the cell is now"),
            ("change_link", "by change, the next of its chain"),
        ];
        let columns = columns.map(|(name, about)| (name, most, Zone::Absolute, about));
        self.add_all("changed cells", 1, &columns);
    }

    fn bodies(&mut self, has_changes: bool) {
        use Zone::{Absolute, Hot};
        if self.build.cartridge.is_banked() && self.build.code.needs(Effect::Sounds) {
            let about = "the bank that a body is reading walls from";
            self.add_all("bodies", 0, &[("peeked_bank", 1, Hot, about)]);
        }
        if has_changes {
            let about = "whether any wall has been changed, and any made";
            self.add_all("bodies", 0, &[("wall_changes", 1, Hot, about)]);
            let about = "by line of a page, a bit for each chunk in which its walls changed";
            let marks =
                ["column_marks", "row_marks"].map(|name| (name, WALL_MARKS, Absolute, about));
            self.add_all("bodies", 0, &marks);
        }
    }

    fn sleepers(&mut self, most: usize) {
        use Zone::{Anywhere, Hot, ZeroPage};
        if most == 0 {
            return;
        }
        let blocks = [
            (
                "waking",
                1,
                ZeroPage,
                "the variant of sleeper being spawned",
            ),
            ("sleeper_record", 2, ZeroPage, "the address of a sleeper"),
            ("sleeper", 1, Hot, "its number"),
            ("last_sleeper", 1, Anywhere, "the last that may be near"),
            (
                "zone",
                4,
                Hot,
                "the corner of the area in which sleepers wake",
            ),
            ("last_zone", 4, Anywhere, "the same in the last frame"),
            (
                "any_due",
                1,
                Anywhere,
                "nonzero if a sleeper found its pool full",
            ),
            (
                "sleepers_woken",
                most / 8 + 1,
                Anywhere,
                "a bit for each that has woken",
            ),
            (
                "sleepers_due",
                most / 8 + 1,
                Anywhere,
                "a bit for each that waits for room",
            ),
        ];
        self.add_all("waking objects", 0, &blocks);
        self.add_slot_column("object_origin", "by slot, the sleeper that it woke from");
    }

    fn status_bar(&mut self) {
        // The interrupt counts on the cycles that zero page takes.
        let blocks = [
            (
                "band",
                1,
                Zone::ZeroPage,
                "the band that the next interrupt starts",
            ),
            ("has_short_lines", 1, Zone::ZeroPage, "$FF on PAL"),
            (
                "shown_bands",
                1,
                Zone::Hot,
                "the first band of the picture, or 0",
            ),
            (
                "planned_bands",
                1,
                Zone::Anywhere,
                "the same for the next picture",
            ),
        ];
        self.add_all("status bar", 0, &blocks);
        let columns = [
            ("band_nametable", "by band, its nametable"),
            ("band_x", "by band, its scroll"),
            ("band_y", "by band, its scroll"),
            ("band_address", "by band, the low byte of its address"),
            ("band_mask", "by band, its PPUMASK"),
            ("band_latch", "by band, its height less one"),
        ];
        let columns = columns.map(|(name, about)| (name, BANDS, Zone::Absolute, about));
        self.add_all("status bar", 1, &columns);
    }
}
