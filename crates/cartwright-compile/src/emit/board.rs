//! What depends on the board: tiles in pages, and the list of saved values.

use super::{
    Emitter, screen,
    text::{Pieces, Text, put},
};
use crate::{
    address::Base,
    banks::Segment,
    board::{self, Board, CHR_BANK_BYTES},
};
use cartwright_art::game::Pages;
use cartwright_script::model::save_format::{self, Holder};

const KB: usize = 1024;

impl Emitter<'_> {
    /// The CHR ROM, of which UNROM has none.
    pub(crate) fn chr(&self) -> Vec<u8> {
        let mut chr = self.build.art.chr.clone();
        chr.resize(self.chr_banks() * CHR_BANK_BYTES, 0);
        chr
    }

    fn chr_banks(&self) -> usize {
        match self.build.cartridge.is_unrom() {
            true => 0,
            false => board::chr_banks(&self.build.art),
        }
    }

    pub(super) fn board_constants(&self) -> Vec<(&'static str, usize)> {
        let (build, cartridge) = (self.build, self.build.cartridge);
        vec![
            ("CHR_BANKS", self.chr_banks()),
            ("CNROM", (cartridge.board == Board::Cnrom).into()),
            ("UNROM", cartridge.is_unrom().into()),
            ("MMC3", cartridge.is_mmc3().into()),
            ("FAR_THREADS", self.layout.pools.far_threads),
            ("SWITCHED_PAGES", board::switched_pages(&build.art).into()),
            ("ANIMATES_TILES", board::animates_tiles(&build.art).into()),
            (
                "SWITCHED_LOOKS",
                (!build.art.sprite_pages.is_empty()).into(),
            ),
            ("LOOKS_OVERLAP", build.looks.overlap.into()),
            ("BLOCK_SCREENS", self.screens.uses_blocks().into()),
            ("USES_SAVES", build.program.uses.saves.into()),
            ("SAVE_COMPLETE", save_format::COMPLETE.into()),
            ("SAVE_HEADER_BYTES", save_format::HEADER_BYTES),
            ("SAVE_SLOT_BYTES", save_format::SLOT_BYTES),
            ("SAVE_KEY_BYTES", save_format::KEY_BYTES),
        ]
    }

    /// The label of what the runtime's `board/tiles.s` reads for a scene.
    pub(super) fn scene_tiles(&self, pages: &Pages, pieces: &mut Pieces) -> String {
        if !self.build.cartridge.is_unrom() {
            let steps =
                (pages.background.iter()).flat_map(|it| [it.ticks, it.pages[0], it.pages[1]]);
            let bytes = pages.sprites.into_iter().chain(steps).chain([0]);
            return pieces.bytes("pages", Segment::Screens, bytes);
        }
        let background = pages.background[0].pages.map(|page| (page, 2 * KB));
        let mut text = Text::default();
        for (page, len) in background
            .into_iter()
            .chain(pages.sprites.map(|page| (page, KB)))
        {
            let label = pieces.once(format!("tiles_{page}"), Segment::Tiles, || {
                screen::pack(&self.build.art.chr[usize::from(page) * KB..][..len])
            });
            // Page 0 has 2 KB, so 1 is no other's number.
            put!(
                text,
                "\t.byte {}, <{label}, >{label}, BANK_{label}",
                page.max(1)
            );
        }
        pieces.code("pages", Segment::Screens, text)
    }

    /// The tables that the runtime's `board/saves.s` describes.
    pub(super) fn saved_values(&self, text: &mut Text) {
        let game = self.build.game;
        let entries = save_format::entries(game);
        put!(
            text,
            "save_header:\n\t.dword {}\n\t.word {}\nsaved_values:",
            save_format::game_id(game),
            save_format::length(&entries)
        );
        for entry in &entries {
            // A state is saved just after its changes are applied, and loaded just before.
            let address = self.symbol(match entry.holder {
                Holder::State(state) => Base::Pending(state),
                Holder::Var(var) => Base::Global(game.state.len() + var),
                Holder::Array(array) => Base::Array {
                    array,
                    len: entry.items,
                },
            });
            put!(
                text,
                "\t.dword {}\n\t.word {address}, {}",
                entry.key,
                entry.bytes()
            );
        }
        put!(text, "saved_values_end:");
    }
}
