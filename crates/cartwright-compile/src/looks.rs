//! Numbers every frame that an object can show, and counts the hardware sprites that scenes need.

use crate::{
    budget::{Part, Usage},
    cast::Cast,
    images::Sheets,
    layers::{self, Band, HARDWARE_SPRITES},
    limits,
    look_numbers::{self, Shown},
};
use cartwright_art::game::{Art, Sprite};
use cartwright_runtime::constants::BLANK_FLAGS;
use cartwright_script::{Error, Game, model::Sheet};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

const FLIP_X: u8 = 0x40;
const MOST_CLOCKS: usize = 255;
const MOST_ROTATED: usize = 254;

/// A hardware sprite, placed from its object's position.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub x: i32,
    /// One less than its row, as the PPU wants it.
    pub y: i32,
    pub tile: u8,
    pub flags: u8,
}

impl Piece {
    /// Stands for a single look with no piece.
    pub const BLANK: Piece = Piece {
        x: 0,
        y: 0,
        tile: 0,
        flags: BLANK_FLAGS,
    };

    fn new(sprite: &Sprite, sheet: &Sheet) -> Piece {
        Piece {
            x: i32::from(sprite.dx) - i32::from(sheet.origin[0]),
            y: i32::from(sprite.dy) - i32::from(sheet.origin[1]) - 1,
            tile: sprite.tile,
            flags: sprite.attributes,
        }
    }

    /// `axis` is how far right of the object's position it turns about.
    fn mirrored(self, axis: i32) -> Piece {
        Piece {
            x: 2 * axis - self.x - 8,
            flags: self.flags ^ FLIP_X,
            ..self
        }
    }

    fn is_near(&self) -> bool {
        i8::try_from(self.x).is_ok() && i8::try_from(self.y).is_ok()
    }
}

pub(crate) struct Look {
    pub number: usize,
    pub sheet: usize,
    pub frame: usize,
    pub pieces: Vec<Piece>,
    /// From 1; 0 if it is not animated.
    pub clock: usize,
    /// The look that it turns into, or 0.
    pub mirrored: usize,
}

pub(crate) struct Looks {
    /// Each sheet's in a run, in the order of their numbers. The first `singles` have one piece each, or none.
    pub all: Vec<Look>,
    pub singles: usize,
    /// Numbers past the singles mean different looks to different kinds.
    pub overlap: bool,
    /// By sheet, its first look.
    pub first: BTreeMap<usize, usize>,
    /// The sheet of each clock.
    pub clocks: Vec<usize>,
    /// By scene and kind, the sprites that an object can need.
    pub sizes: Vec<BTreeMap<usize, usize>>,
    pub usage: Vec<Usage>,
    /// By scene.
    pub bands: Vec<Vec<Band>>,
    /// Some scene has more sprites than the hardware, and the game allows that.
    pub rotates: bool,
    /// The sheets whose tiles are switched in as they are drawn.
    switched: BTreeSet<usize>,
}

impl Looks {
    pub fn new(game: &Game, sheets: &Sheets, cast: &Cast, art: &Art) -> Result<Looks, Error> {
        let used: BTreeSet<usize> = cast
            .scenes
            .iter()
            .flat_map(|scene| &scene.facts.sheets)
            .copied()
            .collect();
        let axes = turning_axes(game, sheets, cast)?;
        let frames_of = |sheet: usize| -> (usize, Vec<Vec<Piece>>) {
            let pieces = |frame: &Vec<Sprite>| {
                frame
                    .iter()
                    .map(|sprite| Piece::new(sprite, &sheets.all[sheet]))
                    .collect()
            };
            let mut frames: Vec<Vec<Piece>> = art.sheets[sheet].iter().map(pieces).collect();
            if let Some(&axis) = axes.get(&sheet) {
                let turn =
                    |pieces: &Vec<Piece>| pieces.iter().map(|it| it.mirrored(axis)).collect();
                frames.extend(frames.iter().map(turn).collect::<Vec<_>>());
            }
            (sheet, frames)
        };
        let mut frames: Vec<_> = used.into_iter().map(frames_of).collect();
        let shown = frames.iter().map(|(sheet, frames)| {
            let detail = match axes.contains_key(sheet) {
                true => format!("{} x 2 ways to face", frames.len() / 2),
                false => String::new(),
            };
            let is_small =
                |pieces: &Vec<Piece>| pieces.len() <= 1 && pieces.iter().all(Piece::is_near);
            Shown {
                sheet: *sheet,
                part: Part::new(&sheets.all[*sheet].image, frames.len(), detail),
                is_single: !art.sprite_pages.contains_key(&(*sheet, 0))
                    && frames.iter().all(is_small),
            }
        });
        let numbers = look_numbers::number(game, cast, &Vec::from_iter(shown))?;
        frames.sort_by_key(|(sheet, _)| numbers.first[sheet]);

        let mut looks = Looks {
            all: Vec::new(),
            singles: numbers.singles,
            first: numbers.first,
            overlap: numbers.overlap,
            clocks: Vec::new(),
            sizes: Vec::new(),
            usage: Vec::new(),
            bands: Vec::new(),
            rotates: false,
            switched: art.sprite_pages.keys().map(|&(sheet, _)| sheet).collect(),
        };
        for (sheet, frames) in frames {
            let animated = sheets.all[sheet]
                .animation
                .is_some_and(|animation| animation.frames > 1);
            looks.clocks.extend(animated.then_some(sheet));
            let clock = if animated { looks.clocks.len() } else { 0 };
            let (first, count) = (looks.first[&sheet], art.sheets[sheet].len());
            let turns = axes.contains_key(&sheet);
            let look = |(index, pieces)| Look {
                number: first + index,
                sheet,
                frame: index % count,
                pieces,
                clock,
                mirrored: if turns {
                    first + count + index % count
                } else {
                    0
                },
            };
            looks.all.extend(frames.into_iter().enumerate().map(look));
        }
        limits::at_most(MOST_CLOCKS, looks.clocks.len(), "animated sheets")?;
        for scene in 0..game.scenes.len() {
            looks.count_sprites(game, cast, art, scene)?;
        }
        Ok(looks)
    }

    fn count_sprites(
        &mut self,
        game: &Game,
        cast: &Cast,
        art: &Art,
        scene: usize,
    ) -> Result<(), Error> {
        let largest = |sheets: &BTreeSet<usize>| {
            sheets
                .iter()
                .flat_map(|&sheet| &art.sheets[sheet])
                .map(Vec::len)
                .max()
        };
        let sizes = cast.scenes[scene]
            .kinds
            .iter()
            .map(|(&kind, sheets)| (kind, largest(sheets).unwrap_or(0)));
        let sizes: BTreeMap<usize, usize> = sizes.filter(|&(_, size)| size > 0).collect();
        let usage_of = |steady_only: bool, limit| {
            let kinds = sizes
                .iter()
                .filter_map(|(&kind, &size)| Some((game.kinds.get_index(kind)?, size)));
            let parts = kinds
                .filter(|((_, kind), _)| kind.never_flickers || !steady_only)
                .map(|((name, kind), size)| {
                    Part::new(
                        name,
                        usize::from(kind.max) * size,
                        format!("{} x {size}", kind.max),
                    )
                });
            Usage::of_parts(parts.collect(), limit)
        };
        let usage = usage_of(false, HARDWARE_SPRITES);
        let who = format!("the scene `{}` can show", game.scenes[scene].name);
        let source = &game.scenes[scene].source;
        if usage.used > usage.limit {
            let steady = usage_of(true, HARDWARE_SPRITES - 1);
            let rotated = usage_of(false, MOST_ROTATED + steady.used);
            if !game.settings.rotate_excess_sprites {
                let mut help = smaller_pools(game, &sizes, usage.limit);
                if steady.used <= steady.limit && rotated.used <= rotated.limit {
                    help += ", or turn on `rotate_excess_sprites` to show them in turns";
                }
                let mut error = limits::over(&who, "sprites", &usage).at(source);
                let shown = cast.scenes[scene].facts.sheets.iter();
                for (&sheet, saving) in shown.filter_map(|it| art.savings.get_key_value(it)) {
                    let name = game
                        .sheets
                        .get_index(sheet)
                        .map_or("a kind's image".to_owned(), |(name, _)| format!("`{name}`"));
                    error = error.note(format!(
                        "as a sheet with `fewest_sprites`, {name} would take {} sprites, not {}",
                        saving.to, saving.from
                    ));
                }
                return Err(error.help(help));
            }
            if steady.used > steady.limit {
                let error = limits::over(&who, "sprites that never flicker", &steady);
                return Err(error
                    .at(source)
                    .help("leave at least one sprite for the others to take turns in"));
            }
            if rotated.used > rotated.limit {
                let mut taking_turns = sizes.clone();
                taking_turns.retain(|&kind, _| !game.kinds[kind].never_flickers);
                let help = smaller_pools(game, &taking_turns, MOST_ROTATED);
                return Err(limits::over(&who, "sprites in turns", &rotated)
                    .at(source)
                    .help(help));
            }
            self.rotates = true;
        }
        let bands = layers::bands(game, &sizes);
        if bands.iter().any(|band| band.entries == 0) {
            let steady = bands.iter().filter(|band| !band.rotates);
            let (steady, rings) = (
                steady.map(|band| band.entries).sum::<usize>(),
                bands.iter().filter(|band| band.rotates).count(),
            );
            let parts = vec![
                Part::new("in a fixed order", steady, ""),
                Part::new("one for each layer that takes turns", rings, ""),
            ];
            let usage = Usage::of_parts(parts, HARDWARE_SPRITES);
            return Err(limits::over(&who, "sprites", &usage)
                .at(source)
                .help("use fewer layers, or let more kinds flicker"));
        }
        self.bands.push(bands);
        self.sizes.push(sizes);
        self.usage.push(usage);
        Ok(())
    }

    /// The most bands of any scene whose order rotates.
    pub fn most_rings(&self) -> usize {
        let rings = |bands: &Vec<Band>| bands.iter().filter(|band| band.rotates).count();
        self.bands.iter().map(rings).max().unwrap_or(0)
    }

    /// The one sprite that a sheet's first frame always is, if it lies at its object's position.
    pub fn plain(&self, sheet: usize) -> Option<Piece> {
        match self.all.iter().find(|look| look.sheet == sheet)? {
            Look {
                pieces, clock: 0, ..
            } if !self.rotates && !self.switched.contains(&sheet) => match pieces[..] {
                [only @ Piece { x: 0, y: -1, .. }] => Some(only),
                _ => None,
            },
            _ => None,
        }
    }

    /// The offsets of the sheets' looks, and whether any is animated, if all are single sprites in one place.
    pub fn uniform(&self, sheets: &BTreeSet<usize>) -> Option<(i32, i32, bool)> {
        let (singles, others) = self.all.split_at(self.singles);
        let is_shown = |look: &&Look| sheets.contains(&look.sheet);
        let shown = || singles.iter().filter(is_shown);
        let mut offsets = shown()
            .flat_map(|look| &look.pieces)
            .map(|piece| (piece.x, piece.y));
        let (x, y) = offsets.next()?;
        let alike = offsets.all(|other| other == (x, y));
        (alike && !others.iter().any(|look| is_shown(&look)))
            .then(|| (x, y, shown().any(|look| look.clock > 0)))
    }

    /// Some look among the singles has no piece.
    pub fn has_blanks(&self) -> bool {
        self.all[..self.singles]
            .iter()
            .any(|look| look.pieces.is_empty())
    }

    /// Some piece is further from its object than a signed byte reaches.
    pub fn are_wide(&self) -> bool {
        !self
            .all
            .iter()
            .flat_map(|look| &look.pieces)
            .all(Piece::is_near)
    }
}

/// For each sheet that a kind with `facing` can show, how far right of the object's position it turns about.
fn turning_axes(game: &Game, sheets: &Sheets, cast: &Cast) -> Result<BTreeMap<usize, i32>, Error> {
    let kinds = cast.scenes.iter().flat_map(|scene| &scene.kinds);
    let turning = kinds.filter(|(kind, _)| game.kinds[**kind].drawing.facing.is_some());
    let turned: BTreeSet<usize> = turning.flat_map(|(_, shown)| shown).copied().collect();
    let axis = |index: usize| {
        let sheet = &sheets.all[index];
        let origin = u16::from(sheet.origin[0]);
        let pivot = match (sheet.pivot, sheet.frame) {
            (Some(pivot), _) => pivot,
            _ if origin != 0 => origin,
            (_, Some([width, _])) => width / 2,
            _ => crate::images::width(game, &sheet.image)? / 2,
        };
        Ok((index, i32::from(pivot) - i32::from(origin)))
    };
    turned.into_iter().map(axis).collect()
}

/// How to show no more than `limit` sprites, where `sizes` has the sprites of one object of each kind.
fn smaller_pools(game: &Game, sizes: &BTreeMap<usize, usize>, limit: usize) -> String {
    let mut kinds: Vec<usize> = sizes.keys().copied().collect();
    kinds.sort_by_key(|&kind| Reverse(sizes[&kind] * usize::from(game.kinds[kind].max)));
    let fits = |maxes: &[usize]| {
        let sprites = sizes.iter().map(|(&kind, size)| maxes[kind] * size);
        sprites.sum::<usize>() <= limit
    };
    limits::smaller_pools(game, &kinds, fits).unwrap_or_else(|| "draw smaller sprites".to_owned())
}
