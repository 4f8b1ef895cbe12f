//! One scene's background and tilesets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::animation::{self, MovingTiles, Strip};
use super::library::{self, Library};
use super::tileset;
use super::types::{SceneRequest, Stamp, TilesetRequest};
use super::world::{Part, WorldArt};
use crate::background::{self, Area, Layer, Role};
use crate::colour::{BLACK, CLEAR};
use crate::enlargement;
use crate::error::{Problem, counted};
use crate::explain::{self, Region};
use crate::paint::{Painted, Painter};
use crate::palette::{ColourSet, Palette, Palettes, Pins};
use crate::picture::Rect;
use crate::screen::{self, Seat};
use crate::tile::{Numbering, TABLE_TILES, Tile};

/// The number of each tile in one pattern table.
pub(super) type TileNumbers = BTreeMap<Tile, u8>;

#[derive(Default)]
pub(super) struct Scenery {
    pub palettes: Palettes,
    pub palette: [u8; 16],
    /// The different tiles in order of first use, those of the tilesets first.
    pub tiles: Vec<Tile>,
    /// How many of `tiles` belong to tilesets.
    pub tileset_tiles: usize,
    /// Those of `tiles` that stand in for an animation.
    pub moving: MovingTiles,
    pub world: Option<WorldArt<Tile>>,
    /// `None` if the screen is blank.
    screen: Option<Vec<Tile>>,
    attributes: Vec<u8>,
    tilesets: Vec<Tileset>,
}

struct Tileset {
    image: PathBuf,
    /// The palette and tiles of each frame that is used.
    frames: Vec<Option<(u8, Vec<Tile>)>>,
    /// The colours that those frames take from each palette.
    colours: [ColourSet; 4],
}

/// A picture cut into areas; `None` for one that is not needed.
struct Source {
    painted: Painted,
    role: Role,
    rects: Vec<Option<Rect>>,
}

impl Source {
    fn of_world((painted, role, rects): Part) -> Self {
        let rects = rects.into_iter().map(Some).collect();
        Self {
            painted,
            role,
            rects,
        }
    }

    fn background(
        image: &Path,
        seat: Seat,
        library: &mut Library,
        painter: &mut Painter,
    ) -> Result<Self, Problem> {
        let picture = library.still(image)?;
        library.warnings.extend(enlargement::of_screen(&picture));
        let picture = screen::fill(picture, seat)?;
        let painted = painter
            .paint(&picture)
            .ok_or_else(|| explain::too_colourful(&picture, (16, 16)))?;
        Ok(Self {
            painted,
            role: Role::Scenery,
            rects: picture.bounds().grid(16, 16).map(Some).collect(),
        })
    }

    fn tileset(
        request: &TilesetRequest,
        library: &mut Library,
        painter: &mut Painter,
    ) -> Result<Self, Problem> {
        let (picture, frames) = tileset::cut_out(request, library)?;
        if let Some(missing) = request
            .used
            .iter()
            .flatten()
            .find(|&&frame| frame >= frames.len())
        {
            let held = counted(frames.len(), "frame");
            return Err(Problem::new(format!(
                "frame {missing} is used, but the tileset has {held}, numbered from 0"
            ))
            .place(&picture.name));
        }
        let size = (frames[0].width, frames[0].height);
        let painted = painter
            .paint(&picture)
            .ok_or_else(|| explain::too_colourful(&picture, size))?;
        let is_used = |frame| {
            request
                .used
                .as_ref()
                .is_none_or(|used| used.contains(&frame))
        };
        let rects = frames
            .into_iter()
            .enumerate()
            .map(|(frame, rect)| is_used(frame).then_some(rect));
        let rects: Vec<Option<Rect>> = rects.collect();
        let role = if size.0 % 16 == 0 && size.1 % 16 == 0 {
            Role::Metatile
        } else if request.own_palette {
            let sets = rects.iter().flatten().map(|&rect| painted.colours(rect));
            Role::Grouped(sets.fold(ColourSet::default(), |all, set| all | set))
        } else {
            Role::Text
        };
        Ok(Self {
            painted,
            role,
            rects,
        })
    }

    fn areas(&self) -> impl Iterator<Item = Area<'_>> {
        let area = |&rect| Area {
            region: Region {
                source: &self.painted,
                rect,
            },
            role: self.role,
        };
        self.rects.iter().flatten().map(area)
    }

    /// Takes this source's areas from the front of `solved`.
    fn collect(&self, image: &Path, solved: &mut impl Iterator<Item = (u8, Vec<Tile>)>) -> Tileset {
        let mut colours = [ColourSet::default(); 4];
        let frame = |rect: &Option<Rect>| {
            let used = self.painted.colours((*rect)?);
            let (slot, tiles) = solved.next()?;
            colours[usize::from(slot)] = colours[usize::from(slot)] | used;
            Some((slot, tiles))
        };
        let frames = self.rects.iter().map(frame).collect();
        Tileset {
            image: image.to_owned(),
            frames,
            colours,
        }
    }
}

impl Scenery {
    pub fn convert(
        scene: &SceneRequest,
        library: &mut Library,
        earlier: &[Scenery],
    ) -> Result<Self, Vec<Problem>> {
        Self::seated(scene, Seat::Centred, library, earlier).or_else(|problems| {
            let picture = scene
                .background
                .as_ref()
                .and_then(|image| library.still(image).ok());
            let Some(picture) = picture.filter(|picture| screen::is_short(picture)) else {
                return Err(problems);
            };
            match Self::seated(scene, Seat::Top, library, earlier) {
                Ok(scenery) => {
                    library.warn(screen::moved_to_the_top(&picture.name));
                    Ok(scenery)
                }
                // The reading with fewer faults is the one that the artist drew for.
                Err(others) => Err(std::cmp::min_by_key(problems, others, |found| {
                    found.iter().map(Problem::marked).sum::<usize>()
                })),
            }
        })
    }

    fn seated(
        scene: &SceneRequest,
        seat: Seat,
        library: &mut Library,
        earlier: &[Scenery],
    ) -> Result<Self, Vec<Problem>> {
        let owner = format!("scene `{}`", scene.name);
        let pins = Pins::background(&scene.background_palettes, &owner)
            .map_err(|problem| vec![problem])?;
        let has_picture = scene.background.is_some() || scene.world.is_some();
        if !has_picture && scene.tilesets.is_empty() && scene.animations.is_empty() {
            return Ok(Self::blank(&pins));
        }
        let mut painter = library.painter();
        let world = (scene.world.as_ref()).map(|world| world.parts(library, &mut painter));
        let (parts, plan) = world.transpose().map_err(|problem| vec![problem])?.unzip();
        let parts: Vec<Source> = parts.into_iter().flatten().map(Source::of_world).collect();
        let background = scene
            .background
            .as_ref()
            .map(|image| Source::background(image, seat, library, &mut painter));
        let tilesets = scene
            .tilesets
            .iter()
            .map(|tileset| Source::tileset(tileset, library, &mut painter));
        let sources = library::all(background.into_iter().chain(tilesets))?;
        let (background, tilesets) = sources.split_at(usize::from(scene.background.is_some()));
        let background = if plan.is_some() { &parts } else { background };
        let shown = background
            .iter()
            .map(|it| it.painted.colours(it.painted.picture.bounds()));
        let behind = shown.fold(ColourSet::default(), |all, more| all | more);
        let bare = behind.is_empty() || behind.contains(CLEAR);
        let behind = behind
            | pins
                .backdrop()
                .or(bare.then_some(BLACK))
                .into_iter()
                .collect();
        let asked = scene.tilesets.iter().zip(tilesets);
        library::all(asked.map(|(asked, it)| tileset::check(asked, &it.painted, behind, library)))?;
        let strips = scene.animations.iter();
        let strips = library::all(strips.map(|strip| Strip::load(strip, library, &mut painter)))?;

        let layer = Layer {
            has_sprites_behind: scene.has_sprites_behind,
            name: format!("the background of {owner}"),
            area_noun: if tilesets.is_empty() {
                "16x16 background area"
            } else {
                "background area"
            },
            areas: tilesets
                .iter()
                .chain(background)
                .flat_map(Source::areas)
                .collect(),
            backdrop: pins.backdrop().or(background.is_empty().then_some(BLACK)),
            pinned: pins.palettes(),
            preferred: preferred_palettes(scene, &pins, earlier),
            tile_limit: Some(TABLE_TILES),
        };
        let mut solution = layer.solve().map_err(|problem| vec![problem])?;
        let moving = animation::animate(&strips, &layer.areas, &mut solution, &owner)
            .map_err(|problem| vec![problem])?;
        let text_area = layer.areas.iter().position(|area| area.role == Role::Text);
        let text_slot = text_area.map_or(0, |area| solution.areas[area].0);

        let mut solved = solution.areas.into_iter();
        let tilesets: Vec<Tileset> = (tilesets.iter().zip(&scene.tilesets))
            .map(|(source, request)| source.collect(&request.image, &mut solved))
            .collect();
        let world = plan.map(|plan| plan.assemble(&mut solved));
        let mut areas: Vec<_> = solved.collect();
        areas.resize(240, (text_slot, Vec::new()));
        let (screen, attributes) = background::screen(&areas);
        let shown = world.as_ref().map_or(screen.clone(), WorldArt::tiles);

        let frames = tilesets
            .iter()
            .flat_map(|tileset| tileset.frames.iter().flatten());
        let tiles: Numbering<Tile> = frames.flat_map(|(_, tiles)| tiles).copied().collect();
        let tileset_tiles = tiles.len();
        let tiles: Numbering<Tile> = tiles.values.iter().chain(&shown).copied().collect();
        if tiles.len() > TABLE_TILES && !moving.is_empty() {
            return Err(vec![
                Problem::new(format!("with its animations, {owner} needs {} background tiles; the NES allows {TABLE_TILES}", tiles.len()))
                    .note("a tile that moves cannot also serve where the picture is still"),
            ]);
        } else if tiles.len() > TABLE_TILES {
            return Err(vec![
                Problem::new(format!("the tilesets of {owner} take all {TABLE_TILES} tiles, and its empty screen needs 1 more"))
                    .help("make one of the tiles blank"),
            ]);
        }
        Ok(Self {
            palettes: solution.palettes,
            palette: pins.bytes(solution.backdrop, &solution.palettes),
            tiles: tiles.values,
            tileset_tiles,
            moving,
            screen: world.is_none().then_some(screen),
            world,
            attributes: attributes.to_vec(),
            tilesets,
        })
    }

    /// With nothing pinned every colour is black, so any tile will do and none is reserved.
    fn blank(pins: &Pins) -> Self {
        Self {
            palettes: pins.palettes(),
            palette: pins.bytes(BLACK, &pins.palettes()),
            tiles: if pins.is_empty() {
                Vec::new()
            } else {
                vec![Tile::default()]
            },
            attributes: vec![0; 64],
            ..Self::default()
        }
    }

    pub fn nametable(&self, numbers: &TileNumbers) -> Vec<u8> {
        let mut nametable = match &self.screen {
            Some(screen) => screen.iter().map(|tile| numbers[tile]).collect(),
            None => vec![numbers.get(&Tile::default()).copied().unwrap_or(0); 960],
        };
        nametable.extend(&self.attributes);
        nametable
    }

    pub fn stamps(&self, numbers: &TileNumbers) -> Vec<Vec<Option<Stamp>>> {
        let stamp = |(palette, tiles): &(u8, Vec<Tile>)| Stamp {
            tiles: tiles.iter().map(|tile| numbers[tile]).collect(),
            palette: *palette,
        };
        let stamps = |tileset: &Tileset| {
            tileset
                .frames
                .iter()
                .map(|frame| frame.as_ref().map(stamp))
                .collect()
        };
        self.tilesets.iter().map(stamps).collect()
    }
}

/// The palette entries that this scene's tilesets have in the earlier scene most like it. Keeping
/// them gives both scenes the same tiles and stamps, which are then stored once.
fn preferred_palettes(scene: &SceneRequest, pins: &Pins, earlier: &[Scenery]) -> Option<Palettes> {
    let is_shared =
        |tileset: &&Tileset| scene.tilesets.iter().any(|own| own.image == tileset.image);
    let shared_frames = |other: &&Scenery| {
        other
            .tilesets
            .iter()
            .filter(is_shared)
            .flat_map(|tileset| &tileset.frames)
            .flatten()
            .count()
    };
    let model = earlier
        .iter()
        .rev()
        .max_by_key(shared_frames)
        .filter(|model| shared_frames(model) > 0)?;
    let mut palettes = pins.palettes();
    for (slot, palette) in palettes
        .iter_mut()
        .enumerate()
        .filter(|(_, palette)| palette.is_empty())
    {
        let is_used = |&code: &u8| {
            model
                .tilesets
                .iter()
                .filter(is_shared)
                .any(|tileset| tileset.colours[slot].contains(code))
        };
        *palette = Palette(model.palettes[slot].0.map(|entry| entry.filter(is_used)));
    }
    Some(palettes)
}
