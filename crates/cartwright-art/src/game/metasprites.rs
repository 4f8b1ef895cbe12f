//! Cuts sprite sheets into hardware sprites.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::library::{self, Library};
use super::piece::Piece;
use super::sprite_palettes;
use super::sprite_tiles::{self, Drawn, FLIP_X, FLIP_Y, Pattern};
use super::types::{Request, SceneRequest, SheetRequest, Sprite};
use crate::colour::{CLEAR, Rgb};
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::paint::{Painted, Painter};
use crate::palette::{ColourSet, Palettes, Pins};
use crate::picture::{Picture, Rect};
use crate::tile::{Numbering, TABLE_TILES};
use crate::{frames, key};

const OAM_SPRITES: usize = 64;

/// For each sheet, the OAM tile byte of each pattern that it uses.
pub(super) type PatternNumbers = Vec<BTreeMap<usize, u8>>;

/// All the sprites of a game, not yet placed in CHR.
pub(super) struct Sprites {
    /// For each scene.
    pub palettes: Vec<(Pins, Palettes)>,
    pub patterns: Vec<Pattern>,
    /// For each sheet, the different patterns that it uses.
    pub sheet_patterns: Vec<Vec<usize>>,
    /// For each scene, why its sprites do not fit the PPU's tables unless some are switched.
    pub excess: Vec<Option<Problem>>,
    frame_counts: Vec<usize>,
    placed: Vec<(Position, Drawn)>,
}

#[derive(Clone, Copy)]
struct Position {
    sheet: usize,
    frame: usize,
    dx: u8,
    dy: u8,
}

struct Sheet {
    /// `None` if no scene uses the sheet.
    painted: Option<Painted>,
    frames: Vec<Rect>,
}

impl Sprites {
    pub fn convert(request: &Request, library: &mut Library) -> Result<Self, Vec<Problem>> {
        let height = if request.tall_sprites { 16 } else { 8 };
        let pins = library::all(request.scenes.iter().map(|scene| {
            Pins::sprites(&scene.sprite_palettes, &format!("scene `{}`", scene.name))
        }))?;
        let mut users = vec![Vec::new(); request.sheets.len()];
        for (index, scene) in request.scenes.iter().enumerate() {
            for &sheet in &scene.sheets {
                users[sheet].push(index);
            }
        }
        let pinned = pins
            .iter()
            .fold(ColourSet::default(), |all, pins| all | pins.colours());
        let mut painter = library.painter(pinned);
        let sheets = library::all(request.sheets.iter().zip(&users).map(|(sheet, users)| {
            Sheet::load(
                sheet,
                library,
                (!users.is_empty()).then_some(&mut painter),
                height,
            )
        }))?;

        let (mut positions, mut pieces) = (Vec::new(), Vec::new());
        for (index, sheet) in sheets.iter().enumerate() {
            let Some(source) = &sheet.painted else {
                continue;
            };
            for (frame, &frame_rect) in sheet.frames.iter().enumerate() {
                for region in cells(source, frame_rect, height) {
                    let (dx, dy, pixels) = cut(region, frame_rect, &request.sheets[index], height);
                    positions.push(Position {
                        sheet: index,
                        frame,
                        dx,
                        dy,
                    });
                    let colours = region.colours().besides(CLEAR);
                    pieces.push(Piece {
                        region,
                        pixels,
                        colours,
                        scenes: &users[index],
                    });
                }
            }
        }
        let pinned: Vec<Palettes> = pins.iter().map(Pins::palettes).collect();
        let (mut palettes, slots) = sprite_palettes::pack(&pieces, &pinned, &request.scenes)?;
        let (patterns, drawn) = sprite_tiles::share(&pieces, &slots, &mut palettes, &pinned);

        let mut sheet_patterns: Vec<Numbering<usize>> =
            sheets.iter().map(|_| Numbering::default()).collect();
        for (position, drawn) in positions.iter().zip(&drawn) {
            sheet_patterns[position.sheet].number(drawn.pattern);
        }
        let mut sprites = Self {
            excess: Vec::new(),
            palettes: pins.into_iter().zip(palettes).collect(),
            patterns,
            sheet_patterns: sheet_patterns
                .into_iter()
                .map(|numbering| numbering.values)
                .collect(),
            frame_counts: sheets.iter().map(|sheet| sheet.frames.len()).collect(),
            placed: positions.into_iter().zip(drawn).collect(),
        };
        // 8x8 sprites come from one pattern table, 8x16 sprites from both.
        let limit = TABLE_TILES * height / 8;
        sprites.excess = (request.scenes.iter())
            .map(|scene| sprites.check_tiles(scene, &pieces, limit).err())
            .collect();
        Ok(sprites)
    }

    pub fn patterns_in(&self, scene: &SceneRequest) -> Vec<usize> {
        let all = scene
            .sheets
            .iter()
            .flat_map(|&sheet| &self.sheet_patterns[sheet]);
        all.copied().collect::<Numbering<usize>>().values
    }

    pub fn tiles_in(&self, scene: &SceneRequest) -> usize {
        self.patterns_in(scene)
            .iter()
            .map(|&pattern| self.patterns[pattern].len())
            .sum()
    }

    pub fn patterns_of_frames(&self, sheet: usize) -> Vec<Vec<usize>> {
        let mut frames = vec![Vec::new(); self.frame_counts[sheet]];
        for (position, drawn) in self.placed.iter().filter(|it| it.0.sheet == sheet) {
            frames[position.frame].push(drawn.pattern);
        }
        frames
    }

    /// `number` gives the OAM tile byte for a sheet, a frame and a pattern.
    pub fn metasprites(&self, number: impl Fn(usize, usize, usize) -> u8) -> Vec<Vec<Vec<Sprite>>> {
        let mut sheets: Vec<_> = self
            .frame_counts
            .iter()
            .map(|&count| vec![Vec::new(); count])
            .collect();
        for &(
            Position {
                sheet,
                frame,
                dx,
                dy,
            },
            Drawn {
                pattern,
                attributes,
            },
        ) in &self.placed
        {
            sheets[sheet][frame].push(Sprite {
                dx,
                dy,
                tile: number(sheet, frame, pattern),
                attributes,
            });
        }
        sheets
    }

    fn check_tiles(
        &self,
        scene: &SceneRequest,
        pieces: &[Piece],
        limit: usize,
    ) -> Result<(), Problem> {
        let needed = self.tiles_in(scene);
        if needed <= limit {
            return Ok(());
        }
        let mut seen = vec![false; self.patterns.len()];
        let mut patterns = Vec::new();
        let mut files: BTreeMap<&str, usize> = BTreeMap::new();
        for ((position, drawn), piece) in self.placed.iter().zip(pieces) {
            if scene.sheets.contains(&position.sheet)
                && !std::mem::replace(&mut seen[drawn.pattern], true)
            {
                let pattern = &self.patterns[drawn.pattern];
                *files.entry(&piece.region.source.picture.name).or_default() += pattern.len();
                patterns.push((pattern.clone(), piece.region));
            }
        }
        let over = needed - limit;
        let mut problem = Problem::new(format!(
            "the sprites of scene `{}` need {needed} different tiles, {over} more than the {limit} available",
            scene.name
        ));
        for (name, count) in files {
            problem = problem.detail(format!("{count:>4}  {name}"));
        }
        Err(explain::closest_pairs(problem, &patterns, over))
    }
}

impl Sheet {
    fn load(
        request: &SheetRequest,
        library: &mut Library,
        painter: Option<&mut Painter>,
        height: usize,
    ) -> Result<Self, Problem> {
        let mut picture = library.picture(&request.image)?;
        let frames = frames::cut(&picture, request.frame)?;
        let Some(painter) = painter else {
            return Ok(Self {
                painted: None,
                frames,
            });
        };
        let Rect {
            width: wide,
            height: high,
            ..
        } = frames[0];
        if wide > 256 || high > 240 {
            return Err(Problem::new(format!(
                "a {wide}x{high} sprite is larger than the 256x240 screen"
            ))
            .place(&picture.name)
            .help("if this is a sheet of frames, give the frame size"));
        }
        match request.key {
            Some(key) => key::apply(Rc::make_mut(&mut picture), Rgb(key))?,
            None if needs_index_zero_clear(&picture) => {
                clear_index_zero(Rc::make_mut(&mut picture))
            }
            None => {}
        }
        let painted = painter
            .paint(&picture)
            .ok_or_else(|| explain::too_colourful(&picture, (8, height)))?;
        check_frames(&painted, &frames, height)?;
        Ok(Self {
            painted: Some(painted),
            frames,
        })
    }
}

/// Tile editors export opaque four-colour sheets in which index 0 means transparent. Such a sheet
/// gives itself away by a tile with all four colours, which an opaque sprite cannot have.
fn needs_index_zero_clear(picture: &Picture) -> bool {
    picture.own_indices.is_some()
        && !picture.has_transparency()
        && picture
            .bounds()
            .grid(8, 8)
            .any(|rect| picture.histogram(rect).len() == 4)
}

fn clear_index_zero(picture: &mut Picture) {
    let indices = picture.own_indices.iter().flat_map(|own| &own.pixels);
    for (pixel, _) in picture
        .pixels
        .iter_mut()
        .zip(indices)
        .filter(|&(_, &index)| index == 0)
    {
        *pixel = None;
    }
}

fn check_frames(painted: &Painted, frames: &[Rect], height: usize) -> Result<(), Problem> {
    let picture = &painted.picture;
    let crowded: Vec<Region> = frames
        .iter()
        .flat_map(|&frame| cells(painted, frame, height))
        .filter(|region| region.colours().besides(CLEAR).len() > 3)
        .collect();
    if !crowded.is_empty() {
        let problem = explain::crowded(&crowded, CLEAR, &format!("8x{height} sprite"));
        return Err(match picture.at(0, 0) {
            Some(corner) if !picture.has_transparency() => problem.note(format!(
                "the sheet has no transparent pixels; if {corner} is its background, erase it or name it as the key colour"
            )),
            _ => problem,
        });
    }
    for &frame in frames {
        let count = cells(painted, frame, height).count();
        if count > OAM_SPRITES {
            return Err(Problem::new(format!("a frame needs {count} hardware sprites; the NES has {OAM_SPRITES}"))
                .place(Region { source: painted, rect: frame }.place())
                .help("if this is a sheet of frames, give the frame size; otherwise draw it in the background"));
        }
    }
    Ok(())
}

/// The parts of a frame that need a hardware sprite.
fn cells(source: &Painted, frame: Rect, height: usize) -> impl Iterator<Item = Region<'_>> {
    let regions = frame
        .grid(8, height)
        .map(move |rect| Region { source, rect });
    regions.filter(|region| !region.colours().besides(CLEAR).is_empty())
}

/// A sprite's offset in its frame and its pixels, after the sheet's mirroring.
fn cut(region: Region, frame: Rect, sheet: &SheetRequest, height: usize) -> (u8, u8, Vec<u8>) {
    let rect = region.rect;
    let (mut dx, mut dy) = (rect.x - frame.x, rect.y - frame.y);
    let mut pixels: Vec<u8> = region.source.rows(rect).flatten().copied().collect();
    if sheet.flip_x {
        dx = frame.width - rect.width - dx;
        pixels = sprite_tiles::flipped(&pixels, FLIP_X);
    }
    if sheet.flip_y {
        dy = frame.height - rect.height - dy;
        pixels = sprite_tiles::flipped(&pixels, FLIP_Y);
    }
    // Padding always goes below, because an offset cannot be negative.
    pixels.resize(8 * height, CLEAR);
    (dx as u8, dy as u8, pixels)
}
