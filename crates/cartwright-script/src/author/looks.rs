//! Turning, tinting and animating an object, and drawing many tiles at once.

use super::*;
use crate::model::Tiles;

impl GameBuilder {
    /// Declares a `u8` attribute that turns an object round: while it is not 0, the object is drawn mirrored.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let hero = game.kind("hero").image("chr/hero.png").declare();
    /// let faces_left = game.facing(hero, "faces_left");
    /// let turn = [when(held(Buttons::LEFT), faces_left.set(1)), when(held(Buttons::RIGHT), faces_left.set(0))];
    /// ```
    #[track_caller]
    pub fn facing(&mut self, kind: impl Into<Kind>, name: &str) -> Attr {
        let kind = kind.into();
        if let Some(kind) = self.game.kinds.get_mut(kind.0) {
            kind.drawing.facing = Some(name.into());
        }
        self.attr::<u8>(kind, name, 0)
    }

    /// Declares a `u8` attribute that picks an object's colours: 0 for those of its art, or 1 to 4 for the scene's
    /// first to fourth sprite palette. Pin those palettes, so that you know what they hold.
    #[track_caller]
    pub fn palette(&mut self, kind: impl Into<Kind>, name: &str) -> Attr {
        let kind = kind.into();
        if let Some(kind) = self.game.kinds.get_mut(kind.0) {
            kind.drawing.palette = Some(name.into());
        }
        self.attr::<u8>(kind, name, 0)
    }

    /// Frees a font, or a tileset of 8x8 frames, from the palette that all the others share. It gets one of its own,
    /// and gives that to each 16x16 area in which it is drawn.
    #[track_caller]
    pub fn own_palette(&mut self, tileset: impl Into<Tileset>) {
        let name = tileset.into().0;
        match self.game.tilesets.get_mut(name) {
            Some(tileset) => tileset.own_palette = true,
            None => self.game.mistakes.push(from_another_game("tileset", name)),
        }
    }
}

impl Sheet {
    /// Shows a cycle of an animated sheet from its first frame, over and over, on the object's own clock.
    ///
    /// If the object is playing that cycle already it just goes on, so this can run every frame.
    #[track_caller]
    pub fn play(&self, cycle: impl Into<Value>) -> Action {
        self.playing(cycle.into(), false)
    }

    /// Starts a cycle from its first frame, whatever was on show, and stays on its last.
    #[track_caller]
    pub fn play_once(&self, cycle: impl Into<Value>) -> Action {
        self.playing(cycle.into(), true)
    }

    #[track_caller]
    fn playing(&self, cycle: Value, once: bool) -> Action {
        let sheet = self.0.into();
        action(Step::Play { sheet, cycle, once })
    }
}

impl Tileset {
    /// Draws `(width, height)` 8x8 frames, whose numbers are read row by row from an array, a table or a grid.
    /// `from` is the first of them.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let bricks = game.tileset("bricks", "chr/bricks.png", (8, 8));
    /// let board = game.grid("board", 10, 20);
    /// let redraw = bricks.draw_tiles(board.cell((0, 0)), (11, 5), (10, 20));
    /// ```
    #[track_caller]
    pub fn draw_tiles(
        &self,
        from: impl Into<Value>,
        at: (impl Into<Value>, impl Into<Value>),
        size: (u8, u8),
    ) -> Action {
        self.tiles(from.into(), pair(at), size, None)
    }

    /// As [`Tileset::draw_tiles`], for part of an array or table whose rows start `stride` values apart.
    #[track_caller]
    pub fn draw_tiles_with_stride(
        &self,
        from: impl Into<Value>,
        at: (impl Into<Value>, impl Into<Value>),
        size: (u8, u8),
        stride: u8,
    ) -> Action {
        self.tiles(from.into(), pair(at), size, Some(stride))
    }

    #[track_caller]
    fn tiles(&self, from: Value, at: [Value; 2], size: (u8, u8), stride: Option<u8>) -> Action {
        action(Step::DrawTiles(Box::new(Tiles {
            tileset: self.0.into(),
            from,
            at,
            size: size.into(),
            stride,
        })))
    }
}
