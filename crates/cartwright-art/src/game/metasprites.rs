//! Cuts sprite sheets into hardware sprites.

use std::collections::BTreeMap;

use super::cover::Window;
use super::cutting::{Cuts, Cutter, Scope};
use super::library::{self, Library};
use super::piece::Piece;
use super::sheet::Sheet;
use super::sprite_palettes;
use super::sprite_tiles::{self, Drawn, Pattern};
use super::types::{Request, Saving, SceneRequest, SheetRequest, Sprite};
use crate::colour::CLEAR;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::palette::{Palettes, Pins};
use crate::tile::{Numbering, TABLE_TILES};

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
    pub savings: BTreeMap<usize, Saving>,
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

impl Sprites {
    pub fn convert(request: &Request, library: &mut Library) -> Result<Self, Vec<Problem>> {
        let height = if request.tall_sprites { 16 } else { 8 };
        let pins = library::all(request.scenes.iter().map(|scene| {
            Pins::sprites(&scene.sprite_palettes, &format!("scene `{}`", scene.name))
        }))?;
        let sheets = library::all(request.sheets.iter().enumerate().map(|(index, sheet)| {
            let is_used = request
                .scenes
                .iter()
                .any(|scene| scene.sheets.contains(&index));
            Sheet::load(sheet, library, is_used, height)
        }))?;
        let pinned: Vec<Palettes> = pins.iter().map(Pins::palettes).collect();
        let cutter = Cutter::new(request, &sheets, &pinned, height);
        let draw = |cuts: Cuts| Ok((Self::draw(request, &sheets, &cuts, &pins, height)?, cuts));

        let asked: Result<_, Vec<Problem>> = cutter.as_asked(Scope::Scene).and_then(draw);
        let mut best = match asked {
            Err(_) if cutter.has_choices() => cutter.as_asked(Scope::Sheet).and_then(draw)?,
            asked => asked?,
        };
        if let Some(Ok(improved)) = cutter.improved_unseen(&best.1).map(draw)
            && (request.scenes.iter()).all(|it| improved.0.tiles_in(it) <= best.0.tiles_in(it))
            && improved.0.patterns.len() <= best.0.patterns.len()
        {
            best = improved;
        }
        Ok(Self {
            savings: cutter.savings(&best.1),
            ..best.0
        })
    }

    fn draw(
        request: &Request,
        sheets: &[Sheet],
        cuts: &Cuts,
        pins: &[Pins],
        height: usize,
    ) -> Result<Self, Vec<Problem>> {
        let mut users = vec![Vec::new(); request.sheets.len()];
        for (index, scene) in request.scenes.iter().enumerate() {
            for &sheet in &scene.sheets {
                users[sheet].push(index);
            }
        }
        let (mut positions, mut pieces) = (Vec::new(), Vec::new());
        for (sheet, cut) in cuts.iter().enumerate() {
            for (frame, (whole, windows)) in sheets[sheet].regions().zip(cut).enumerate() {
                for &window in windows {
                    let (dx, dy, pixels) = mirrored(whole, window, &request.sheets[sheet], height);
                    positions.push(Position {
                        sheet,
                        frame,
                        dx,
                        dy,
                    });
                    pieces.push(Piece {
                        region: Region {
                            rect: window.rect,
                            ..whole
                        },
                        pixels,
                        colours: window.colours,
                        scenes: &users[sheet],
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
            savings: BTreeMap::new(),
            palettes: pins.iter().cloned().zip(palettes).collect(),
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

/// A sprite's offset in its frame and its pixels, after the sheet's mirroring.
fn mirrored(
    frame: Region,
    window: Window,
    sheet: &SheetRequest,
    height: usize,
) -> (u8, u8, Vec<u8>) {
    let mirror =
        |flip, at: usize, size: usize, within: usize| if flip { within - size - at } else { at };
    let (rect, whole) = (window.rect, frame.rect);
    // Padding always goes right and below, because an offset cannot be negative.
    let mut pixels = vec![CLEAR; 8 * height];
    for (x, y) in rect.points() {
        let code = frame.source.at(x, y);
        if window.colours.contains(code) {
            let column = mirror(sheet.flip_x, x - rect.x, 1, rect.width);
            pixels[mirror(sheet.flip_y, y - rect.y, 1, rect.height) * 8 + column] = code;
        }
    }
    let dx = mirror(sheet.flip_x, rect.x - whole.x, rect.width, whole.width);
    let dy = mirror(sheet.flip_y, rect.y - whole.y, rect.height, whole.height);
    (dx as u8, dy as u8, pixels)
}
