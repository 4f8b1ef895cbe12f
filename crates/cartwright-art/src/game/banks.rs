//! Gives each scene a CHR bank and pattern tables, and every tile a number.
//!
//! Background tiles are numbered upward from 0 and sprites downward from the end, so that one
//! table can hold both.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Request;
use super::metasprites::{PatternNumbers, Sprites};
use super::scenery::{Scenery, TileNumbers};
use crate::error::Problem;
use crate::tile::{Numbering, TABLE_TILES, Tile};

/// Original CNROM boards have four banks.
const MAX_BANKS: usize = 4;
/// How many tiles the search may handle for each number of banks before it tries one bank more.
const EFFORT: usize = 4_000_000;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Home {
    pub bank: usize,
    pub background_table: usize,
    pub sprite_table: usize,
}

pub(super) struct Layout {
    /// For each scene.
    pub homes: Vec<Home>,
    pub sprite_numbers: PatternNumbers,
    /// Two for each bank.
    tables: Vec<Vec<Option<Tile>>>,
}

impl Layout {
    pub fn chr(&self) -> Vec<u8> {
        // Boards and emulators select a bank by masking its number, so three must become four.
        let mut chr = vec![0; self.tables.len().next_power_of_two() * TABLE_TILES * 16];
        for (bytes, tile) in chr.chunks_exact_mut(16).zip(self.tables.iter().flatten()) {
            if let Some(tile) = tile {
                bytes.copy_from_slice(&tile.0);
            }
        }
        chr
    }

    /// The lowest number of each tile in a scene's background table. Free places are blank tiles.
    pub fn background_numbers(&self, home: Home) -> TileNumbers {
        let table = &self.tables[home.bank * 2 + home.background_table];
        let mut numbers = TileNumbers::new();
        let free = table
            .iter()
            .position(Option::is_none)
            .map(|number| (number, Tile::default()));
        let taken = table
            .iter()
            .enumerate()
            .filter_map(|(number, tile)| Some((number, (*tile)?)));
        for (number, tile) in taken.chain(free) {
            numbers.entry(tile).or_insert(number as u8);
        }
        numbers
    }
}

pub(super) fn lay_out(
    request: &Request,
    sceneries: &[Scenery],
    sprites: &Sprites,
) -> Result<Layout, Problem> {
    let fewest = fewest(request)?;
    let mut search = Search::new(request, sceneries, sprites);
    (fewest..=MAX_BANKS)
        .find_map(|banks| search.run(banks))
        .ok_or_else(|| no_room(request, sceneries, sprites))
}

/// How many banks the scenes that choose theirs ask for.
pub(super) fn fewest(request: &Request) -> Result<usize, Problem> {
    let mut fewest = 1;
    for scene in &request.scenes {
        let bank = usize::from(scene.bank.unwrap_or(0));
        if bank >= MAX_BANKS {
            return Err(Problem::new(format!(
                "scene `{}` asks for CHR bank {bank}; CNROM has banks 0 to {}",
                scene.name,
                MAX_BANKS - 1
            )));
        }
        fewest = fewest.max(bank + 1);
    }
    Ok(fewest)
}

fn no_room(request: &Request, sceneries: &[Scenery], sprites: &Sprites) -> Problem {
    let needs = || {
        request
            .scenes
            .iter()
            .zip(sceneries)
            .map(|(scene, scenery)| (scene, scenery.tiles.len(), sprites.tiles_in(scene)))
    };
    let bank_tiles = 2 * TABLE_TILES;
    let pinned = request.scenes.iter().any(|scene| scene.bank.is_some());
    let mut problem = Problem::new(
        match needs().find(|(_, background, sprite)| background + sprite > bank_tiles) {
            Some((scene, background, sprite)) => format!(
                "scene `{}` needs {} tiles, {} more than the {bank_tiles} in a CHR bank",
                scene.name,
                background + sprite,
                background + sprite - bank_tiles
            ),
            None if pinned => {
                "the art does not fit the CHR banks that the scenes ask for".to_owned()
            }
            None => format!("the art does not fit the {MAX_BANKS} CHR banks of CNROM"),
        },
    );
    for (scene, background, sprite) in needs() {
        let bank = scene
            .bank
            .map(|bank| format!(", in bank {bank}"))
            .unwrap_or_default();
        let image = scene
            .background
            .as_ref()
            .map(|image| format!(" ({})", image.display()))
            .unwrap_or_default();
        problem = problem.detail(format!(
            "{background:>3} background + {sprite:>3} sprite tiles  `{}`{image}{bank}",
            scene.name
        ));
    }
    problem
        .note(format!("a bank is two tables of {TABLE_TILES} tiles, and a scene's background must lie within one"))
        .help(if pinned {
            "let cartwright choose the banks, or reuse tiles between scenes"
        } else {
            "reuse tiles between scenes, or simplify the largest backgrounds"
        })
}

/// Counts the different things in a table as scenes come and go.
#[derive(Clone)]
struct Load {
    uses: Vec<u32>,
    distinct: usize,
}

impl Load {
    fn change(&mut self, items: &[usize], adding: bool) {
        for &item in items {
            let uses = &mut self.uses[item];
            self.distinct -= usize::from(*uses > 0);
            *uses = if adding { *uses + 1 } else { *uses - 1 };
            self.distinct += usize::from(*uses > 0);
        }
    }
}

struct Search<'a> {
    request: &'a Request,
    sceneries: &'a [Scenery],
    sprites: &'a Sprites,
    /// For each scene, its background tiles and sprite patterns, numbered game-wide.
    needs: Vec<(Vec<usize>, Vec<usize>)>,
    /// How many such numbers there are.
    items: usize,
    /// For each bank: its two tables, and its 8x16 patterns, which may go in either.
    loads: Vec<[Load; 3]>,
    homes: Vec<Home>,
    effort: usize,
}

impl<'a> Search<'a> {
    fn new(request: &'a Request, sceneries: &'a [Scenery], sprites: &'a Sprites) -> Self {
        let mut items: Numbering<&[Tile]> = Numbering::default();
        let mut needs = Vec::new();
        for (scene, scenery) in request.scenes.iter().zip(sceneries) {
            let background = scenery
                .tiles
                .chunks(1)
                .map(|tile| items.number(tile))
                .collect();
            let patterns = sprites.patterns_in(scene).into_iter();
            needs.push((
                background,
                patterns
                    .map(|pattern| items.number(&sprites.patterns[pattern]))
                    .collect(),
            ));
        }
        let homes = vec![Home::default(); needs.len()];
        Self {
            request,
            sceneries,
            sprites,
            needs,
            items: items.len(),
            loads: Vec::new(),
            homes,
            effort: 0,
        }
    }

    fn run(&mut self, banks: usize) -> Option<Layout> {
        if self.items > banks * 2 * TABLE_TILES {
            return None;
        }
        let empty = Load {
            uses: vec![0; self.items],
            distinct: 0,
        };
        self.loads = vec![[empty.clone(), empty.clone(), empty]; banks];
        self.effort = EFFORT;
        let mut order: Vec<usize> = (0..self.needs.len()).collect();
        order.sort_by_key(|&scene| {
            let (background, sprites) = &self.needs[scene];
            (
                self.request.scenes[scene].bank.is_none(),
                Reverse(background.len() + sprites.len()),
            )
        });
        self.place(&order)
    }

    fn place(&mut self, scenes: &[usize]) -> Option<Layout> {
        let Some((&scene, rest)) = scenes.split_first() else {
            self.effort = self.effort.saturating_sub(self.items * 16);
            return self.number_tiles();
        };
        for home in self.options(scene) {
            let (background, sprites) = &self.needs[scene];
            self.effort = self
                .effort
                .checked_sub(1 + background.len() + sprites.len())?;
            self.homes[scene] = home;
            self.change(scene, home, true);
            if self.has_room(home.bank)
                && let Some(layout) = self.place(rest)
            {
                return Some(layout);
            }
            self.change(scene, home, false);
        }
        None
    }

    /// The homes to try, with the usual layout first: background in table 0, sprites in table 1.
    fn options(&self, scene: usize) -> Vec<Home> {
        let is_empty = |bank: usize| self.loads[bank].iter().all(|load| load.distinct == 0);
        let first_empty = (0..self.loads.len()).find(|&bank| is_empty(bank));
        let sprite_table_matters = !self.request.tall_sprites && !self.needs[scene].1.is_empty();
        let mut homes = Vec::new();
        for (background_table, sprite_table) in [(0, 1), (1, 1), (0, 0), (1, 0)] {
            for bank in 0..self.loads.len() {
                let allowed = match self.request.scenes[scene].bank {
                    Some(pinned) => bank == usize::from(pinned),
                    None => !is_empty(bank) || Some(bank) == first_empty,
                };
                let mirror_image = is_empty(bank) && background_table == 1;
                if allowed && !mirror_image && (sprite_table == 1 || sprite_table_matters) {
                    homes.push(Home {
                        bank,
                        background_table,
                        sprite_table,
                    });
                }
            }
        }
        homes
    }

    fn change(&mut self, scene: usize, home: Home, adding: bool) {
        let (background, sprites) = &self.needs[scene];
        let loads = &mut self.loads[home.bank];
        loads[home.background_table].change(background, adding);
        loads[if self.request.tall_sprites {
            2
        } else {
            home.sprite_table
        }]
        .change(sprites, adding);
    }

    fn has_room(&self, bank: usize) -> bool {
        let [first, second, tall] = self.loads[bank].each_ref().map(|load| load.distinct);
        first.max(second) <= TABLE_TILES
            && tall <= (TABLE_TILES - first) / 2 + (TABLE_TILES - second) / 2
    }

    /// Can fail though every table has room, because a sheet needs the same numbers in each bank.
    fn number_tiles(&self) -> Option<Layout> {
        let mut backgrounds: Vec<Numbering<Tile>> = (0..self.loads.len() * 2)
            .map(|_| Numbering::default())
            .collect();
        for tilesets_only in [true, false] {
            for (scenery, home) in self.sceneries.iter().zip(&self.homes) {
                let count = if tilesets_only {
                    scenery.tileset_tiles
                } else {
                    scenery.tiles.len()
                };
                for &tile in &scenery.tiles[..count] {
                    backgrounds[home.bank * 2 + home.background_table].number(tile);
                }
            }
        }
        let padded = |tiles: Numbering<Tile>| {
            (0..TABLE_TILES)
                .map(|number| tiles.values.get(number).copied())
                .collect()
        };
        let mut tables: Vec<Vec<Option<Tile>>> = backgrounds.into_iter().map(padded).collect();

        // Where a sheet's tile bytes count from: a table, or for 8x16 sprites a bank's first table.
        let mut origins = vec![BTreeSet::new(); self.request.sheets.len()];
        for (scene, home) in self.request.scenes.iter().zip(&self.homes) {
            for &sheet in &scene.sheets {
                origins[sheet].insert(
                    home.bank * 2
                        + if self.request.tall_sprites {
                            0
                        } else {
                            home.sprite_table
                        },
                );
            }
        }
        let mut sheets: Vec<usize> = (0..origins.len()).collect();
        sheets.sort_by_key(|&sheet| Reverse(origins[sheet].len()));
        let mut sprite_numbers = vec![BTreeMap::new(); origins.len()];
        for sheet in sheets {
            for &pattern in &self.sprites.sheet_patterns[sheet] {
                let byte = place_pattern(
                    &self.sprites.patterns[pattern],
                    &origins[sheet],
                    &mut tables,
                    false,
                )?;
                sprite_numbers[sheet].insert(pattern, byte);
            }
        }
        Some(Layout {
            homes: self.homes.clone(),
            sprite_numbers,
            tables,
        })
    }
}

/// Stores a pattern under one OAM tile byte for all `origins`, reusing copies that are there.
/// `is_confined` keeps an 8x16 one out of the first table.
pub(super) fn place_pattern(
    pattern: &[Tile],
    origins: &BTreeSet<usize>,
    tables: &mut [Vec<Option<Tile>>],
    is_confined: bool,
) -> Option<u8> {
    let tall = pattern.len() == 2;
    let places = |byte: usize| {
        let (table, first) = if tall {
            (byte & 1, byte & !1)
        } else {
            (0, byte)
        };
        origins.iter().flat_map(move |origin| {
            pattern
                .iter()
                .enumerate()
                .map(move |(half, &tile)| (origin + table, first + half, tile))
        })
    };
    let newly_taken = |byte: usize| {
        places(byte).try_fold(0, |taken, (table, number, tile)| {
            match tables[table][number] {
                None => Some(taken + 1),
                Some(held) => (held == tile).then_some(taken),
            }
        })
    };
    let (.., byte) = (0..TABLE_TILES)
        .filter(|byte| !(tall && is_confined) || byte & 1 == 1)
        .filter_map(|byte| Some((newly_taken(byte)?, tall && byte & 1 == 0, Reverse(byte))))
        .min()?;
    for (table, number, tile) in places(byte.0) {
        tables[table][number] = Some(tile);
    }
    Some(byte.0 as u8)
}
