//! The shapes of a picture's sprites, for tools that must know what lies under a pixel.

use super::{Console, Instruction, run_tick};
use crate::{Picture, Result};

const FLIP_X: u8 = 0x40;
const FLIP_Y: u8 = 0x80;

/// One entry of OAM that is on the screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// Its place in OAM. A lower one is in front.
    pub index: usize,
    pub x: u8,
    /// Its first scanline.
    pub y: u8,
    /// Its opaque pixels as drawn: 8 or 16 rows, with the leftmost pixel in the top bit.
    pub rows: Vec<u8>,
}

impl Console {
    /// Starts a built game again, calling `hook` after every instruction up to tick 0.
    #[doc(hidden)]
    pub fn watch_start(mut self, mut hook: impl FnMut(&Instruction)) -> Result<()> {
        if let Some(game) = &self.game {
            self.machine.reset();
            run_tick(&mut self.machine, &game.protocol, &mut Some(&mut hook))?;
        }
        Ok(())
    }

    /// The id of the object in one of a built game's slots.
    #[doc(hidden)]
    pub fn id_in_slot(&self, slot: usize) -> Option<u64> {
        self.game.as_ref()?.reader.id_in_slot(slot)
    }

    /// [`Console::picture`], and the sprites in it.
    #[doc(hidden)]
    pub fn picture_and_sprites(&self) -> Result<(Picture, Vec<Sprite>)> {
        // Tiles may be switched as late as the vblank before the picture.
        let shown = self.shown()?;
        let bus = shown.deck.bus();
        let height = bus.ppu.ctrl_spr_height;
        let entries = self.oam().as_chunks::<4>().0.iter().enumerate();
        let entries = entries.filter(|(_, [y, ..])| usize::from(*y) + 1 < Picture::HEIGHT);
        let sprites = entries.map(|(index, &[y, tile, flags, x])| {
            let start = match (height, u16::from(tile)) {
                (8, tile) => bus.ppu.ctrl_spr_select + 16 * tile,
                (_, tile) => 0x1000 * (tile & 1) + 16 * (tile & !1),
            };
            let rows = (0..height).map(|row| {
                let row = if flags & FLIP_Y == 0 {
                    row
                } else {
                    height - 1 - row
                };
                let at = start + row / 8 * 16 + row % 8;
                let opaque = bus.chr_peek(at) | bus.chr_peek(at + 8);
                if flags & FLIP_X == 0 {
                    opaque
                } else {
                    opaque.reverse_bits()
                }
            });
            Sprite {
                index,
                x,
                y: y + 1,
                rows: rows.collect(),
            }
        });
        Ok((shown.picture(), sprites.collect()))
    }
}
