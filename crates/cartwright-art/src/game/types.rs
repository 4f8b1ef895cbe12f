//! What the compiler asks for, and what it gets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::world::{WorldArt, WorldRequest};
pub use crate::gutters::Gutters;
pub use crate::paint::ColourChoice;

#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The folder that images and the reference palette are relative to.
    pub base: PathBuf,
    /// Whether the whole game uses 8x16 sprites.
    pub tall_sprites: bool,
    pub reference_palette: Option<PathBuf>,
    /// The NES colours that the author chose for some RGB values.
    pub colours: Vec<([u8; 3], u8)>,
    /// Where marked copies of refused images go.
    pub error_dir: Option<PathBuf>,
    pub sheets: Vec<SheetRequest>,
    pub scenes: Vec<SceneRequest>,
    pub chr: Chr,
}

/// How the board holds tiles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Chr {
    /// In up to four banks of 8 KB, one for a whole scene.
    #[default]
    Banks,
    /// In [`Pages`] that can be switched in any frame.
    Pages,
    /// In [`Pages`] that are copied to CHR RAM as a scene starts.
    Copied,
    /// In banks if they fit.
    BanksOrPages,
}

/// Which of a sheet's frames can be seen at once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Showing {
    #[default]
    Freely,
    /// One frame of all the sheets that have this owner.
    Alone { owner: usize },
    /// The same frame of each cycle of this many.
    InStep { frames: usize },
}

/// Background tiles that move. Each row of the image holds the frames of one thing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AnimationRequest {
    pub image: PathBuf,
    pub frame: (u16, u16),
    pub ticks: u8,
}

/// A sprite sheet. Its metasprites are the same in every scene that uses it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SheetRequest {
    pub image: PathBuf,
    /// Frames run row by row; `None` makes the whole image one frame.
    pub frame: Option<(u16, u16)>,
    /// Mirrors each frame left to right.
    pub flip_x: bool,
    pub flip_y: bool,
    /// A colour to treat as transparent.
    pub key: Option<[u8; 3]>,
    pub showing: Showing,
    pub gutters: Gutters,
    /// Takes only the frames of this Aseprite tag, as the steps of a cycle.
    pub tag: Option<String>,
    /// Lets several sprites show a cell of over three colours.
    pub stack: bool,
    /// Whether sprites may leave the grid. `None` lets them where the screen stays the same.
    pub fewest_sprites: Option<bool>,
    pub exposure: Exposure,
    /// No warning is given about its gutters, its scale or its paper.
    pub as_drawn: bool,
}

/// Where a sheet's objects can lose whole sprites, because those would start off the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Exposure {
    #[default]
    AnyEdge,
    /// Only those at the top of the frame, on line 0.
    TopLine,
    NoEdge,
}

/// The objects of one kind in a scene.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pool {
    pub objects: usize,
    /// Those that they can show.
    pub sheets: Vec<usize>,
}

/// The hardware sprites of a sheet's largest frame, as they are and with `fewest_sprites`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Saving {
    pub from: usize,
    pub to: usize,
}

/// What a sheet or tileset holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    /// Of one frame, in pixels.
    pub width: usize,
    pub frames: usize,
    /// For a tag, the frames in each cycle and the ticks that each is shown for.
    pub cycle: Option<(u8, u8)>,
}

#[derive(Debug, Clone, Default)]
pub struct SceneRequest {
    pub name: String,
    /// `None` is black, or the pinned backdrop.
    pub background: Option<PathBuf>,
    /// Takes the place of `background`.
    pub world: Option<WorldRequest>,
    /// Indices into [`Request::sheets`].
    pub sheets: Vec<usize>,
    pub pools: Vec<Pool>,
    pub tilesets: Vec<TilesetRequest>,
    /// Some sprites go behind the background.
    pub has_sprites_behind: bool,
    /// They need [`Chr::Pages`].
    pub animations: Vec<AnimationRequest>,
    pub bank: Option<u8>,
    /// Pinned, from palette 0. The first colour of the first is the backdrop.
    pub background_palettes: Vec<[u8; 4]>,
    /// Pinned, from palette 0.
    pub sprite_palettes: Vec<[u8; 3]>,
}

/// Background pieces that scripts draw at run time. Transparent pixels show the backdrop.
///
/// A frame whose sides are multiples of 16 has a palette of its own. All others in a scene share
/// the text palette, which is also given to every area that it can show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TilesetRequest {
    pub image: PathBuf,
    pub frame: (u16, u16),
    /// The only frames that need tiles; `None` for all.
    pub used: Option<Vec<usize>>,
    pub gutters: Gutters,
    /// A colour to treat as transparent.
    pub key: Option<[u8; 3]>,
    pub is_font: bool,
    /// No warning is given about its gutters, its scale or its paper.
    pub as_drawn: bool,
    /// Its frames share one palette, which need not be the text palette.
    pub own_palette: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Art {
    /// One, two or four banks of 8 KB, or else the [`Pages`].
    pub chr: Vec<u8>,
    /// By sheet and frame, the page that must be switched in to show it, if any.
    pub sprite_pages: BTreeMap<(usize, usize), SpritePage>,
    /// By sheet, then frame. The frames of a sheet that no scene uses are empty.
    pub sheets: Vec<Vec<Vec<Sprite>>>,
    pub scenes: Vec<SceneArt>,
    /// By sheet, for those that have any.
    pub savings: BTreeMap<usize, Saving>,
    pub colours: Vec<ColourChoice>,
    /// Each prints without a leading `warning: `.
    pub warnings: Vec<String>,
}

/// One hardware sprite, placed from the top-left corner of its frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub dx: u8,
    pub dy: u8,
    /// The OAM tile byte.
    pub tile: u8,
    /// The OAM attribute byte.
    pub attributes: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SceneArt {
    /// `None` if its tiles are in `bank`.
    pub pages: Option<Pages>,
    pub bank: u8,
    /// 0 or 1.
    pub background_table: u8,
    /// 0 or 1, and possibly the background's. The PPU ignores it for 8x16 sprites.
    pub sprite_table: u8,
    /// 960 tile numbers, then 64 attribute bytes.
    pub nametable: Vec<u8>,
    pub world: Option<WorldArt>,
    pub palette: [u8; 32],
    /// By tileset, then frame; `None` for a frame that is not used.
    pub tilesets: Vec<Vec<Option<Stamp>>>,
    pub background_tiles: usize,
    /// In 8x8 tiles: an 8x16 sprite counts two.
    pub sprite_tiles: usize,
    pub background_palettes: usize,
    pub sprite_palettes: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Row by row.
    pub tiles: Vec<u8>,
    pub palette: u8,
}

/// Where a scene's tiles are, in KB from the start of [`Art::chr`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pages {
    /// Shown in turn; there is one if nothing moves.
    pub background: Vec<BackgroundStep>,
    /// 1 KB each, from $1000.
    pub sprites: [u8; 4],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BackgroundStep {
    /// 2 KB each, from $0000.
    pub pages: [u8; 2],
    pub ticks: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SpritePage {
    /// Which of [`Pages::sprites`] it replaces.
    pub window: u8,
    pub page: u8,
}
