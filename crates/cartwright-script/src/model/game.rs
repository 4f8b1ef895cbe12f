//! What a game declares.

use super::{Action, Appears, CellType, KindInWorld, SceneInWorld, Source, Strings, Worlds};
use crate::audio::{Song, Sound};
use indexmap::IndexMap;
use std::path::PathBuf;

/// Declarations by name, in the author's order.
pub type Named<T> = IndexMap<String, T>;

/// A whole game: its declarations, scenes and scripts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    /// The folder that art paths are relative to. Not part of the JSON.
    #[doc(hidden)]
    pub base: PathBuf,
    #[doc(hidden)]
    pub settings: Settings,
    #[doc(hidden)]
    pub state: Named<Scalar>,
    #[doc(hidden)]
    pub vars: Named<Scalar>,
    #[doc(hidden)]
    pub arrays: Named<Array>,
    #[doc(hidden)]
    pub tables: Named<Table>,
    #[doc(hidden)]
    pub paths: Named<Path>,
    #[doc(hidden)]
    pub grids: Named<Grid>,
    #[doc(hidden)]
    pub cells: Named<CellType>,
    #[doc(hidden)]
    pub sheets: Named<Sheet>,
    #[doc(hidden)]
    pub tilesets: Named<Tileset>,
    #[doc(hidden)]
    pub strings: Named<Strings>,
    #[doc(hidden)]
    pub music: Named<Song>,
    #[doc(hidden)]
    pub sounds: Named<Sound>,
    #[doc(hidden)]
    pub kinds: Named<Kind>,
    #[doc(hidden)]
    pub collisions: Vec<Collision>,
    #[doc(hidden)]
    pub scripts: Named<Script>,
    #[doc(hidden)]
    pub scenes: Vec<Scene>,
    #[doc(hidden)]
    pub on_won: Option<String>,
    #[doc(hidden)]
    pub on_lost: Option<String>,
    /// Not part of the JSON.
    #[doc(hidden)]
    pub worlds: Worlds,
    /// What the builder found wrong, for `check` to report.
    #[doc(hidden)]
    pub mistakes: Vec<crate::Error>,
}

impl Game {
    /// Whether a `report` rule names the two kinds, in either order.
    #[doc(hidden)]
    pub fn reports(&self, kind: &str, other: &str) -> bool {
        self.collisions.iter().any(|rule| {
            let is_between = rule.between == [kind, other] || rule.between == [other, kind];
            is_between && rule.effect == Effect::Report
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Hardware sprites are 8x16, not 8x8.
    pub tall_sprites: bool,
    /// Past 64 sprites, take turns instead of refusing the game.
    pub rotate_excess_sprites: bool,
    /// A `.pal` file that the art was drawn with.
    pub reference_palette: Option<String>,
    /// By `#rrggbb`, the NES colour that it stands for.
    pub colors: Named<u8>,
    pub optimize: Optimize,
    /// Chosen by the compiler if absent.
    pub board: Option<Board>,
    /// Sets the game's saves apart from other games'.
    pub save_id: Option<String>,
    /// How many cells of a scene scripts can change.
    pub changed_cells: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimize {
    /// The code that runs most often is native.
    #[default]
    Speed,
    /// Every script is bytecode.
    Size,
}

/// A kind of cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// 32 KB of code and data, and 8 KB of tiles.
    Nrom,
    /// As NROM, with 32 KB of tiles.
    Cnrom,
    /// 256 KB for code, data and tiles together. The cheap board for real cartridges.
    Unrom,
    /// 512 KB of code and data, 256 KB of tiles, animated backgrounds and saved games.
    Mmc3,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    U8,
    I8,
    U16,
    I16,
    /// An object of the named kind, or nobody.
    Ref(String),
}

/// A state, a variable or an attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Scalar {
    pub ty: Type,
    pub init: i32,
    pub saved: bool,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub ty: Type,
    pub len: u16,
    /// What every item starts as, after those in `first`.
    pub init: i32,
    pub saved: bool,
    pub first: Vec<i32>,
    pub source: Source,
}

impl Array {
    /// What each item starts as.
    pub fn first_values(&self) -> impl Iterator<Item = i32> {
        let all = self.first.iter().copied();
        all.chain(std::iter::repeat(self.init))
            .take(self.len.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub values: Vec<i32>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub points: Vec<[u16; 2]>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
    pub source: Source,
}

impl Grid {
    pub fn can_flood(&self) -> bool {
        self.width.max(self.height) <= 16
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub image: String,
    /// The size of one frame; the whole image if absent.
    pub frame: Option<[u16; 2]>,
    /// The pixel of a frame that is drawn at the object's position.
    pub origin: [u8; 2],
    /// Mirrors each frame within its rectangle. `origin` still counts from the left.
    pub flip_x: bool,
    pub flip_y: bool,
    /// How many of a frame's columns lie left of the line that an object turns about.
    pub pivot: Option<u16>,
    /// The colour that stands for transparent in an opaque image.
    pub key: Option<[u8; 3]>,
    pub animation: Option<Animation>,
    /// The tag of an Aseprite file that gives the frames and their timing.
    pub tag: Option<String>,
    /// Pixels between the frames.
    pub spacing: u16,
    /// Pixels above and left of the first frame.
    pub margin: u16,
    /// A cell of over three colours is shown by several sprites.
    pub stack: bool,
    /// Sprites may leave the 8-pixel grid; if absent, only where the screen stays the same.
    pub fewest_sprites: Option<bool>,
    /// No warning is given about its gaps, its scale or its paper.
    pub as_drawn: bool,
    pub source: Source,
}

/// Groups a sheet's frames into cycles that play by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Animation {
    pub frames: u8,
    /// How long each frame is shown.
    pub ticks: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub image: String,
    pub frame: [u16; 2],
    /// Makes it a font: the character of each frame, from the first.
    pub chars: Option<String>,
    /// These four are as a sheet's.
    pub spacing: u16,
    pub margin: u16,
    pub key: Option<[u8; 3]>,
    pub as_drawn: bool,
    /// Its frames share a palette that need not be the text palette, and bring it to where they are drawn.
    pub own_palette: bool,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub max: u8,
    /// The name of a sheet, or else the path of a PNG.
    pub sprite: Option<String>,
    pub hitbox: [u16; 2],
    pub hitbox_offset: [i8; 2],
    pub hitbox_attrs: HitboxAttrs,
    pub drawing: Drawing,
    pub never_flickers: bool,
    pub world: KindInWorld,
    pub attrs: Named<Scalar>,
    pub source: Source,
}

/// The attributes that stand in for parts of a kind's hitbox.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HitboxAttrs {
    pub x: Option<String>,
    pub y: Option<String>,
    pub width: Option<String>,
    pub height: Option<String>,
}

/// How a kind's objects are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub layer: i16,
    /// Behind the background.
    pub behind: bool,
    /// The attribute that mirrors an object.
    pub facing: Option<String>,
    /// The attribute that picks its palette.
    pub palette: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    pub between: [String; 2],
    pub effect: Effect,
    /// For each side, the attribute that is told who it hit.
    pub hit: [Option<String>; 2],
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Report,
    DespawnBoth,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The only kind that may call it; needed to use attributes.
    pub kind: Option<String>,
    pub args: Named<Type>,
    pub actions: Vec<Action>,
    pub source: Source,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub name: String,
    pub background: Option<String>,
    pub world: SceneInWorld,
    pub fade: bool,
    pub bank: Option<u8>,
    pub background_palettes: Vec<[u8; 4]>,
    pub sprite_palettes: Vec<[u8; 3]>,
    /// Other images for tilesets while this scene runs.
    pub tilesets: Named<String>,
    pub animations: Vec<TileAnimation>,
    /// Cell values to load, row by row.
    pub grids: Named<Vec<Vec<u8>>>,
    pub objects: Vec<Placed>,
    pub source: Source,
}

/// Background tiles that move. Each row of the image holds the frames of one thing.
#[derive(Clone, Debug, PartialEq)]
pub struct TileAnimation {
    pub image: String,
    pub frame: [u16; 2],
    /// How long each frame is shown.
    pub ticks: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placed {
    pub kind: String,
    pub at: [u16; 2],
    pub appears: Appears,
    pub with: Named<i32>,
    /// A variable that is made to refer to the object.
    pub into: Option<String>,
    pub actions: Vec<Action>,
    pub source: Source,
}

impl Settings {
    /// The red, green and blue of a key of `colors`.
    pub fn rgb(name: &str) -> Option<[u8; 3]> {
        let digits = name.strip_prefix('#').unwrap_or(name);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        is_hex.then_some(rgb)
    }
}

impl Sheet {
    /// Whether it can have more than one frame, as far as can be told without reading it.
    pub fn may_have_frames(&self) -> bool {
        let name = self.image.to_ascii_lowercase();
        self.frame.is_some() || name.ends_with(".aseprite") || name.ends_with(".ase")
    }
}
