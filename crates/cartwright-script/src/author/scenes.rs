//! Scenes, and the objects that start in them.

use super::*;
use crate::model::{self, Placed};
use crate::{Error, Game};

impl GameBuilder {
    /// A scene, black and empty until [`GameBuilder::define_scene`] fills it. The first runs at power-on.
    #[track_caller]
    pub fn scene(&mut self, name: &str) -> Scene {
        if self.game.scenes.iter().any(|scene| scene.name == name) {
            self.game.mistakes.push(declared_twice("scene", name));
        } else {
            self.game.scenes.push(model::Scene {
                name: name.into(),
                source: here(),
                ..Default::default()
            });
        }
        Scene(intern(name))
    }

    /// Opens a scene, to add to it.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let bird = game.kind("bird").declare();
    /// # let hp = game.attr::<u8>(bird, "hp", 3);
    /// let (title, sky) = (game.scene("title"), game.scene("sky"));
    /// let start = [wait_until(pressed(Buttons::START)), enter_scene(sky)];
    /// game.define_scene(title).place(bird, (0, 0), start);
    ///
    /// let mut scene = game.define_scene(sky);
    /// scene.background("chr/sky.png").fade();
    /// scene.place(bird, (120, 80), []).with(hp, 5);
    /// # game.build().check().unwrap();
    /// ```
    #[track_caller]
    pub fn define_scene(&mut self, scene: Scene) -> SceneBuilder<'_> {
        let index = match self
            .game
            .scenes
            .iter()
            .position(|known| known.name == scene.0)
        {
            Some(index) => index,
            None => {
                self.game.mistakes.push(from_another_game("scene", scene.0));
                self.scene(scene.0);
                self.game.scenes.len() - 1
            }
        };
        let Game {
            scenes, mistakes, ..
        } = &mut self.game;
        SceneBuilder {
            scene: &mut scenes[index],
            mistakes,
        }
    }

    /// The scene to enter after [`win`]. Without one the game stops.
    pub fn on_won(&mut self, scene: Scene) {
        self.game.on_won = Some(scene.0.into());
    }

    /// The scene to enter after [`lose`]. Without one the game stops.
    pub fn on_lost(&mut self, scene: Scene) {
        self.game.on_lost = Some(scene.0.into());
    }
}

/// An open scene.
#[derive(Debug)]
pub struct SceneBuilder<'a> {
    pub(super) scene: &'a mut model::Scene,
    pub(super) mistakes: &'a mut Vec<Error>,
}

impl SceneBuilder<'_> {
    /// Its picture, a 256x240 PNG. A larger PNG or a Tiled `.tmx` map makes it a [world](crate::world).
    pub fn background(&mut self, image: &str) -> &mut Self {
        self.scene.background = Some(image.into());
        self
    }

    /// Enters it through black.
    pub fn fade(&mut self) -> &mut Self {
        self.scene.fade = true;
        self
    }

    /// Loads a grid's cells, row by row, whenever the scene is entered.
    pub fn grid(
        &mut self,
        grid: Grid,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = u8>>,
    ) -> &mut Self {
        let rows = rows.into_iter().map(|row| row.into_iter().collect());
        self.scene.grids.insert(grid.0.into(), rows.collect());
        self
    }

    /// Uses another image of the same size for a tileset or font while this scene runs.
    pub fn tileset(&mut self, tileset: impl Into<Tileset>, image: &str) -> &mut Self {
        self.scene
            .tilesets
            .insert(tileset.into().0.into(), image.into());
        self
    }

    /// Makes background tiles move, which needs MMC3. Each row of the PNG holds the frames of one thing, each
    /// `(width, height)` pixels. Wherever the background or a tileset shows a row's first frame, the frames are shown
    /// in turn, for `ticks` frames of the game each.
    pub fn animate(&mut self, image: &str, frame: (u16, u16), ticks: u8) -> &mut Self {
        self.scene.animations.push(model::TileAnimation {
            image: image.into(),
            frame: frame.into(),
            ticks,
        });
        self
    }

    /// Pins the CHR bank that is otherwise chosen for it on CNROM.
    pub fn bank(&mut self, bank: u8) -> &mut Self {
        self.scene.bank = Some(bank);
        self
    }

    /// Pins up to four background palettes, as NES colours with the backdrop first.
    pub fn background_palettes(
        &mut self,
        palettes: impl IntoIterator<Item = [u8; 4]>,
    ) -> &mut Self {
        self.scene.background_palettes = palettes.into_iter().collect();
        self
    }

    /// Pins up to four sprite palettes, as NES colours.
    pub fn sprite_palettes(&mut self, palettes: impl IntoIterator<Item = [u8; 3]>) -> &mut Self {
        self.scene.sprite_palettes = palettes.into_iter().collect();
        self
    }

    /// Starts an object at a pixel position. Objects run in the order placed.
    #[track_caller]
    pub fn place(
        &mut self,
        kind: impl Into<Kind>,
        at: (u8, u8),
        actions: impl Actions,
    ) -> PlacedBuilder<'_> {
        let index = self.scene.objects.len();
        self.scene.objects.push(Placed {
            kind: kind.into().0.into(),
            at: [at.0.into(), at.1.into()],
            actions: actions.into_list(),
            source: here(),
            ..Default::default()
        });
        PlacedBuilder {
            object: &mut self.scene.objects[index],
            mistakes: self.mistakes,
        }
    }
}

/// The options of an object that a scene starts with.
#[derive(Debug)]
pub struct PlacedBuilder<'a> {
    pub(super) object: &'a mut Placed,
    mistakes: &'a mut Vec<Error>,
}

impl PlacedBuilder<'_> {
    /// Gives an attribute its first value.
    #[track_caller]
    pub fn with(&mut self, attr: Attr, value: impl Into<i32>) -> &mut Self {
        match resolve::attribute_name(&attr.0.qualified(), Some(&self.object.kind)) {
            Ok(name) => _ = self.object.with.insert(name, value.into()),
            Err(error) => self.mistakes.push(error.at(&here())),
        }
        self
    }

    /// Makes a variable refer to the object.
    pub fn remember_in(&mut self, var: RefVar) -> &mut Self {
        self.object.into = Some(var.0.into());
        self
    }
}
