//! Worlds: scenes that are larger than the screen, or are given as a map.

use super::{Action, Game, Named, Scalar, Source, Type, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The fastest that a body moves, in 256ths of a pixel a frame.
pub const TOP_SPEED: u16 = 8 * 256;
/// How many cells can differ from the map, unless the game says otherwise.
pub const CHANGED_CELLS: u8 = 32;
pub const SCREEN: [usize; 2] = [256, 240];

/// The attributes that a body gives its kind.
pub const BODY_ATTRS: [(&str, Type); 5] = [
    ("vx", Type::I16),
    ("vy", Type::I16),
    ("sub_x", Type::U8),
    ("sub_y", Type::U8),
    ("touching", Type::U8),
];

#[derive(Clone, Debug, PartialEq)]
pub enum WorldStep {
    Camera {
        x: Value,
        y: Value,
    },
    /// The first and last column, and row, of the view in which the object is kept.
    CameraFollow {
        x: [u8; 2],
        y: [u8; 2],
    },
    SlideCamera {
        x: Value,
        y: Value,
        speed: Value,
    },
    /// With no type, the cell is emptied.
    SetCell {
        at: [Value; 2],
        to: Option<String>,
    },
    MoveBody {
        gravity: Value,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorldValue {
    CameraX,
    CameraY,
    CellAt(Box<[Value; 2]>),
}

/// A named value of a map's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct CellType {
    pub value: u8,
    pub blocks: Blocks,
    pub source: Source,
}

/// Which moves of a body a cell stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocks {
    #[default]
    Nothing,
    Falls,
    Everything,
}

/// When an object that a scene or its map places comes to life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Appears {
    /// As the scene is entered, wherever the camera is. It never goes to sleep.
    #[default]
    AtStart,
    /// As the camera nears. Once it has despawned it is gone until the scene is entered again.
    Once,
    /// As the camera nears, every time that it does.
    Again,
}

/// How a kind behaves in a world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KindInWorld {
    /// Its position is on the screen, wherever the camera is.
    pub fixed: bool,
    pub body: Option<BodyRules>,
    pub in_maps: Option<MapRole>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyRules {
    pub max_fall: u16,
}

/// What the objects of a kind that a map places do.
#[derive(Clone, Debug, PartialEq)]
pub struct MapRole {
    pub appears: Appears,
    pub into: Option<String>,
    pub actions: Vec<Action>,
}

/// What a scene has only if it is a world.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneInWorld {
    pub map: Option<TextMap>,
    pub status_bar: Option<StatusBar>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextMap {
    pub tileset: String,
    /// By character.
    pub legend: Named<Symbol>,
    pub rows: Vec<String>,
}

/// What one character of a [`TextMap`] stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    pub frame: Option<u16>,
    pub cell: Option<String>,
    pub kind: Option<String>,
    pub with: Named<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatusBar {
    pub image: String,
    pub bottom: bool,
}

/// What the files of a game's worlds hold. `cartwright-map` fills it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worlds {
    /// By the index of their scenes.
    pub scenes: BTreeMap<usize, Arc<World>>,
    /// The kinds whose positions have 16 bits.
    pub wide_kinds: BTreeSet<String>,
    /// The side of a cell in pixels: 8 or 16.
    pub cell: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// In pixels.
    pub size: [usize; 2],
    /// How many cells a row has.
    pub columns: usize,
    /// Each cell's value, row by row.
    pub cells: Vec<u8>,
    /// The lines of the screen that the status bar takes, if there is one.
    pub bar: Option<std::ops::Range<usize>>,
    /// `None` if the scene's background is the picture.
    pub tiles: Option<TileLayers>,
}

/// A map's picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLayers {
    /// How messages name it.
    pub name: String,
    /// What shows where no tile does.
    pub backdrop: Option<[u8; 3]>,
    pub tiles: Vec<MapTile>,
    /// From the back, each with an index into `tiles` for every cell.
    pub layers: Vec<Vec<Option<u32>>>,
    /// By cell value, the index of the tile that `set_cell` shows for it.
    pub by_value: BTreeMap<u8, u32>,
}

/// One cell's worth of an image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapTile {
    /// Relative to the game's folder.
    pub image: std::path::PathBuf,
    /// Its top left pixel there.
    pub corner: [usize; 2],
    pub key: Option<[u8; 3]>,
    /// Across, down and about the diagonal, which comes first.
    pub flips: [bool; 3],
}

impl World {
    /// The size of the part of the screen that shows it.
    pub fn view(&self) -> [usize; 2] {
        let bar = self.bar.as_ref().map_or(0, |lines| lines.len());
        [SCREEN[0], SCREEN[1] - bar]
    }

    /// Its last column and row, or the view's if that is larger.
    pub fn last_pixel(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis].max(self.view()[axis]) - 1)
    }

    /// The farthest that the camera goes.
    pub fn camera_limit(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis].saturating_sub(self.view()[axis]))
    }
}

impl Game {
    /// Only once its worlds are loaded.
    #[doc(hidden)]
    pub fn has_world(&self) -> bool {
        !self.worlds.scenes.is_empty()
    }

    /// Whether a kind's positions have 16 bits. A script for any kind must allow for the widest.
    #[doc(hidden)]
    pub fn is_wide(&self, kind: Option<&str>) -> bool {
        self.has_world() && kind.is_none_or(|kind| self.worlds.wide_kinds.contains(kind))
    }

    #[doc(hidden)]
    pub fn position_type(&self, kind: Option<&str>) -> &'static Type {
        if self.is_wide(kind) {
            &Type::U16
        } else {
            &Type::U8
        }
    }

    /// Gives each kind that has a body those of its attributes that it does not declare.
    pub(crate) fn add_body_attributes(&mut self) {
        for kind in self.kinds.values_mut() {
            for (name, ty) in BODY_ATTRS.into_iter().filter(|_| kind.world.body.is_some()) {
                let source = kind.source.clone();
                kind.attrs
                    .entry(name.into())
                    .or_insert_with(|| Scalar::zero(ty, source));
            }
        }
    }
}

impl Scalar {
    fn zero(ty: Type, source: Source) -> Scalar {
        Scalar {
            ty,
            init: 0,
            saved: false,
            source,
        }
    }
}
