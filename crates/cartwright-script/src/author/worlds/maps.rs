//! Maps, and the objects in them.

use super::CellType;
use crate::author::builder::{declare, from_another_game};
use crate::author::{
    Actions, Attr, GameBuilder, Kind, Path, PlacedBuilder, RefVar, SceneBuilder, Tileset, here,
    resolve,
};
use crate::model::{self, Appears, MapRole, Named, StatusBar, Symbol, TextMap};
use crate::{Error, Game};

/// What the characters of a map made of text stand for. A space is an empty cell.
///
/// ```
/// # use cartwright_script::{prelude::*, world::*};
/// # let mut game = GameBuilder::new();
/// # let frog = game.kind("frog").declare();
/// let tiles = game.tileset("tiles", "chr/tiles.png", (16, 16));
/// let ground = game.solid_cell("ground");
/// let legend = Legend::new(tiles).cell('#', 0, ground).tile('~', 1).object('f', frog);
/// let pond = game.scene("pond");
/// game.define_scene(pond).map(&legend, [
///     " f      ",
///     "###~~###",
/// ]);
/// # game.build().check().unwrap();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Legend {
    tileset: Tileset,
    symbols: Named<Symbol>,
    mistakes: Vec<Error>,
}

impl Legend {
    /// A legend over a tileset of 8x8 or 16x16 frames.
    pub fn new(tileset: impl Into<Tileset>) -> Legend {
        Legend {
            tileset: tileset.into(),
            symbols: Named::new(),
            mistakes: Vec::new(),
        }
    }

    fn symbol(&mut self, character: char) -> &mut Symbol {
        self.symbols.entry(character.into()).or_default()
    }

    /// The character shows a frame of the tileset.
    pub fn tile(mut self, character: char, frame: u16) -> Legend {
        self.symbol(character).frame = Some(frame);
        self
    }

    /// The character shows a frame of the tileset, and is a cell of a type.
    pub fn cell(mut self, character: char, frame: u16, cell: CellType) -> Legend {
        self.symbol(character).cell = Some(cell.name.into());
        self.tile(character, frame)
    }

    /// The character places an object at its cell's top left. It may have a tile as well.
    pub fn object(mut self, character: char, kind: impl Into<Kind>) -> Legend {
        self.symbol(character).kind = Some(kind.into().0.into());
        self
    }

    /// Gives the character's object an attribute's first value.
    #[track_caller]
    pub fn with(mut self, character: char, attr: Attr, value: impl Into<i32>) -> Legend {
        let symbol = self.symbol(character);
        match resolve::attribute_name(&attr.0.qualified(), symbol.kind.as_deref()) {
            Ok(name) => _ = symbol.with.insert(name, value.into()),
            Err(error) => self.mistakes.push(error.at(&here())),
        }
        self
    }
}

impl GameBuilder {
    /// Says when the objects of a kind that maps place appear, and what they do. In Tiled their class is its name.
    #[track_caller]
    pub fn in_maps(
        &mut self,
        kind: impl Into<Kind>,
        appears: Appears,
        actions: impl Actions,
    ) -> RoleBuilder<'_> {
        let (name, actions) = (kind.into().0, actions.into_list());
        let Game {
            kinds, mistakes, ..
        } = &mut self.game;
        let role = MapRole {
            appears,
            into: None,
            actions,
        };
        match kinds.get_mut(name) {
            Some(kind) if kind.world.in_maps.is_none() => {
                return RoleBuilder(Some(kind.world.in_maps.insert(role)));
            }
            Some(_) => {
                let message = format!("what a `{name}` does in maps is given twice");
                mistakes.push(Error::new(message).at(&here()));
            }
            None => mistakes.push(from_another_game("kind", name)),
        }
        RoleBuilder(None)
    }

    /// As [`GameBuilder::path`], through the pixels of a world.
    #[track_caller]
    pub fn world_path(&mut self, name: &str, points: impl IntoIterator<Item = (u16, u16)>) -> Path {
        let path = model::Path {
            points: points.into_iter().map(Into::into).collect(),
            source: here(),
        };
        let Game {
            paths, mistakes, ..
        } = &mut self.game;
        Path(declare(paths, mistakes, "path", name, path))
    }
}

/// The options of the objects of one kind that maps place.
#[derive(Debug)]
pub struct RoleBuilder<'a>(Option<&'a mut MapRole>);

impl RoleBuilder<'_> {
    /// Makes a variable refer to the latest of them to appear.
    pub fn remember_in(&mut self, var: RefVar) -> &mut Self {
        if let Some(role) = &mut self.0 {
            role.into = Some(var.0.into());
        }
        self
    }
}

impl SceneBuilder<'_> {
    /// Its picture, cells and objects, as rows of text from the top. A short row ends in spaces.
    pub fn map(
        &mut self,
        legend: &Legend,
        rows: impl IntoIterator<Item = impl Into<String>>,
    ) -> &mut Self {
        self.mistakes.extend(legend.mistakes.iter().cloned());
        self.scene.world.map = Some(TextMap {
            tileset: legend.tileset.0.into(),
            legend: legend.symbols.clone(),
            rows: rows.into_iter().map(Into::into).collect(),
        });
        self
    }

    /// A PNG of 256 by 24 to 64 pixels that stands still above the world. Text and numbers are drawn on it.
    pub fn status_bar(&mut self, image: &str) -> &mut Self {
        self.bar(image, false)
    }

    /// As [`SceneBuilder::status_bar`], below the world.
    pub fn status_bar_at_bottom(&mut self, image: &str) -> &mut Self {
        self.bar(image, true)
    }

    fn bar(&mut self, image: &str, bottom: bool) -> &mut Self {
        let image = image.into();
        self.scene.world.status_bar = Some(StatusBar { image, bottom });
        self
    }

    /// As [`SceneBuilder::place`], at any pixel of a world.
    #[track_caller]
    pub fn place_in_world(
        &mut self,
        kind: impl Into<Kind>,
        at: (u16, u16),
        actions: impl Actions,
    ) -> PlacedBuilder<'_> {
        let placed = self.place(kind, (0, 0), actions);
        placed.object.at = at.into();
        placed
    }
}

impl PlacedBuilder<'_> {
    /// In a world, has it wait for the camera.
    pub fn appears(&mut self, appears: Appears) -> &mut Self {
        self.object.appears = appears;
        self
    }
}
