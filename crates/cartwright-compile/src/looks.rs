//! Numbers every frame that an object can show, and counts the hardware sprites that scenes need.

use crate::{
    budget::{Part, Usage},
    cast::Cast,
    images::Sheets,
    limits,
};
use cartwright_art::game::{Art, Sprite};
use cartwright_runtime::constants::BLANK_FLAGS;
use cartwright_script::{Error, Game, model::Sheet};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

pub(crate) const HARDWARE_SPRITES: usize = 64;
const MOST_LOOKS: usize = 255;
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

    fn is_near(&self) -> bool {
        i8::try_from(self.x).is_ok() && i8::try_from(self.y).is_ok()
    }
}

pub(crate) struct Look {
    pub sheet: usize,
    pub frame: usize,
    pub pieces: Vec<Piece>,
    /// From 1; 0 if it is not animated.
    pub clock: usize,
}

pub(crate) struct Looks {
    /// Look n is at index n - 1. The first `singles` have one piece each, or none.
    pub all: Vec<Look>,
    pub singles: usize,
    /// By sheet, its first look.
    pub first: BTreeMap<usize, usize>,
    /// The sheet of each clock.
    pub clocks: Vec<usize>,
    /// By scene and kind, the sprites that an object can need.
    pub sizes: Vec<BTreeMap<usize, usize>>,
    pub usage: Vec<Usage>,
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
        let frames_of = |sheet: usize| -> (usize, Vec<Vec<Piece>>) {
            let pieces = |frame: &Vec<Sprite>| {
                frame
                    .iter()
                    .map(|sprite| Piece::new(sprite, &sheets.all[sheet]))
                    .collect()
            };
            (sheet, art.sheets[sheet].iter().map(pieces).collect())
        };
        let (singles, others): (Vec<_>, Vec<_>) =
            (used.into_iter().map(frames_of)).partition(|(sheet, frames)| {
                !art.sprite_pages.contains_key(&(*sheet, 0))
                    && frames
                        .iter()
                        .all(|pieces| pieces.len() <= 1 && pieces.iter().all(Piece::is_near))
            });

        let mut looks = Looks {
            all: Vec::new(),
            singles: singles.iter().map(|(_, frames)| frames.len()).sum(),
            first: BTreeMap::new(),
            clocks: Vec::new(),
            sizes: Vec::new(),
            usage: Vec::new(),
            rotates: false,
            switched: art.sprite_pages.keys().map(|&(sheet, _)| sheet).collect(),
        };
        for (sheet, frames) in singles.into_iter().chain(others) {
            looks.first.insert(sheet, looks.all.len() + 1);
            let animated = sheets.all[sheet]
                .animation
                .is_some_and(|animation| animation.frames > 1);
            looks.clocks.extend(animated.then_some(sheet));
            let clock = if animated { looks.clocks.len() } else { 0 };
            looks
                .all
                .extend(frames.into_iter().enumerate().map(|(frame, pieces)| Look {
                    sheet,
                    frame,
                    pieces,
                    clock,
                }));
        }
        if looks.all.len() > MOST_LOOKS {
            let part =
                |&sheet: &usize| Part::new(&sheets.all[sheet].image, art.sheets[sheet].len(), "");
            let usage = Usage::of_parts(looks.first.keys().map(part).collect(), MOST_LOOKS);
            return Err(limits::over("the game shows", "sprite frames", &usage)
                .help("drop frames that are never shown"));
        }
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
        self.sizes.push(sizes);
        self.usage.push(usage);
        Ok(())
    }

    /// The one sprite that a sheet's first frame always is, if it lies at its object's position.
    pub fn plain(&self, sheet: usize) -> Option<Piece> {
        match &self.all[self.first.get(&sheet)? - 1] {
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
        (alike && !self.rotates && !others.iter().any(|look| is_shown(&look)))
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
