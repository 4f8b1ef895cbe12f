//! Options for how a game's images are read.

use super::builder::{GameBuilder, from_another_game};
use super::handles::Tileset;
use crate::model;

impl GameBuilder {
    /// Shows a red, green and blue, in all of the game's images, as a NES colour from 0 to 63.
    pub fn color(&mut self, [r, g, b]: [u8; 3], nes: u8) {
        let colors = &mut self.game.settings.colors;
        colors.insert(format!("#{r:02x}{g:02x}{b:02x}"), nes);
    }

    /// Says more about the image of a tileset or font.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let font = game.font("font", "chr/font.png", "0123456789");
    /// game.tileset_options(font).spacing(1).key([0, 0, 0]);
    /// ```
    #[track_caller]
    pub fn tileset_options(&mut self, tileset: impl Into<Tileset>) -> TilesetOptions<'_> {
        let name = tileset.into().0;
        if !self.game.tilesets.contains_key(name) {
            self.game.mistakes.push(from_another_game("tileset", name));
        }
        TilesetOptions(self.game.tilesets.entry(name.into()).or_default())
    }
}

/// The options of a tileset or font, from [`GameBuilder::tileset_options`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TilesetOptions<'a>(&'a mut model::Tileset);

impl TilesetOptions<'_> {
    /// The pixels between its frames.
    pub fn spacing(&mut self, pixels: u16) -> &mut Self {
        self.0.spacing = pixels;
        self
    }

    /// The pixels above and left of its first frame.
    pub fn margin(&mut self, pixels: u16) -> &mut Self {
        self.0.margin = pixels;
        self
    }

    /// The red, green and blue that show the backdrop, in an opaque image.
    pub fn key(&mut self, rgb: [u8; 3]) -> &mut Self {
        self.0.key = Some(rgb);
        self
    }

    /// Silences the warnings that it seems to have gaps, to be enlarged, or to be on opaque paper.
    pub fn as_drawn(&mut self) -> &mut Self {
        self.0.as_drawn = true;
        self
    }
}
