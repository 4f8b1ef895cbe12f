//! Finds the backdrop, palettes and tiles that show a set of background areas.

mod refusal;
mod sharing;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::colour::{BLACK, CLEAR};
use crate::error::Problem;
use crate::explain::Region;
use crate::palette::{self, ColourSet, Palettes};
use crate::tile::{TABLE_TILES, Tile};
use sharing::{Arrangement, Sharing};

/// How many other packings to try, for each backdrop, when the first needs too many tiles.
const SPARE_PACKINGS: usize = 24;
/// How many cells to score in looking for fewer tiles, on the quick pass and on the thorough one:
/// for each backdrop, and then at random with the best of them.
const EFFORT: [usize; 2] = [400_000, 4_000_000];
const WANDERING_EFFORT: [usize; 2] = [1_500_000, 6_000_000];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Part of a picture: it takes whichever palette saves tiles.
    Scenery,
    /// Drawn at run time with its palette. It takes the first that fits, in every scene alike.
    Metatile,
    /// Drawn at run time without a palette, so all text shares one.
    Text,
    /// Drawn at run time with the palette of its whole tileset, which has these colours.
    Grouped(ColourSet),
}

#[derive(Clone, Copy)]
pub(crate) struct Area<'a> {
    pub region: Region<'a>,
    pub role: Role,
}

pub(crate) struct Layer<'a> {
    /// How messages name the whole, and one area of it.
    pub name: String,
    pub area_noun: &'static str,
    pub areas: Vec<Area<'a>>,
    /// `None` to search; [`CLEAR`] keeps pixel value 0 for transparent pixels alone.
    pub backdrop: Option<u8>,
    pub pinned: Palettes,
    /// Entries to keep where they are if that fits, as another scene has them.
    pub preferred: Option<Palettes>,
    /// The most different tiles allowed; `None` if tiles are not to be shared at all.
    pub tile_limit: Option<usize>,
    /// Sprites go behind it, so what looks like the backdrop must be the backdrop.
    pub has_sprites_behind: bool,
}

pub(crate) struct Solution {
    pub backdrop: u8,
    pub palettes: Palettes,
    /// The palette of each area, and its tiles row by row.
    pub areas: Vec<(u8, Vec<Tile>)>,
}

struct Attempt {
    tiles: usize,
    solution: Solution,
    arrangement: Arrangement,
}

impl Solution {
    /// Draws the blank areas with a solid tile that is needed anyway, through a spare palette entry
    /// set to the backdrop. Returns whether that could be done and freed the blank tile.
    fn drop_blank_tile(&mut self) -> bool {
        let blank = Tile::default();
        let users = |tile: Tile| {
            self.areas
                .iter()
                .filter(move |(_, tiles)| tiles.contains(&tile))
        };
        if users(blank).count() == 0
            || users(blank)
                .flat_map(|(_, tiles)| tiles)
                .any(|&tile| tile != blank)
        {
            return false;
        }
        let solid = |entry: usize| Tile::from_values([entry as u8 + 1; 64]);
        let spare = (0..4)
            .flat_map(|slot| (0..3).map(move |entry| (slot, entry)))
            .find(|&(slot, entry)| {
                self.palettes[slot].0[entry].is_none() && users(solid(entry)).count() > 0
            });
        let Some((slot, entry)) = spare else {
            return false;
        };
        self.palettes[slot].0[entry] = Some(self.backdrop);
        for area in self
            .areas
            .iter_mut()
            .filter(|(_, tiles)| tiles.contains(&blank))
        {
            area.0 = slot as u8;
            area.1.fill(solid(entry));
        }
        true
    }
}

impl Layer<'_> {
    pub fn solve(&self) -> Result<Solution, Problem> {
        let colours: Vec<ColourSet> = self
            .areas
            .iter()
            .map(|area| area.region.colours())
            .collect();
        let backdrops = self.backdrops(&colours);
        let limit = self.tile_limit.unwrap_or(usize::MAX);
        let attempt = |backdrop, arrangement: Arrangement| {
            let mut solution = self.draw(backdrop, &arrangement);
            let saved = self.may_hide_backdrop(&colours) && solution.drop_blank_tile();
            let tiles = arrangement.tiles - usize::from(saved);
            Attempt {
                tiles,
                solution,
                arrangement,
            }
        };
        let mut attempts = Vec::new();
        for thorough in [false, true] {
            for &backdrop in &backdrops {
                let found = self.arrange(&colours, backdrop, thorough);
                attempts.extend(found.map(|found| attempt(backdrop, found)));
                if let Some(fitting) = attempts.pop_if(|last| last.tiles <= limit) {
                    return Ok(fitting.solution);
                }
            }
            let Some(best) = attempts.iter().min_by_key(|attempt| attempt.tiles) else {
                break;
            };
            let backdrop = best.solution.backdrop;
            let text = self.text_colours(&colours, backdrop);
            let mut sharing = Sharing::new(
                &self.areas,
                backdrop,
                text,
                WANDERING_EFFORT[usize::from(thorough)],
            );
            if sharing.fewest_possible() <= limit {
                let found = sharing.wander(best.arrangement.clone(), &self.pinned, limit);
                attempts.push(attempt(backdrop, found));
                if let Some(fitting) = attempts.pop_if(|last| last.tiles <= limit) {
                    return Ok(fitting.solution);
                }
            }
        }
        Err(match attempts.iter().min_by_key(|attempt| attempt.tiles) {
            Some(best) => self.too_many_tiles(&best.solution, limit),
            None => self.no_palettes(&colours, &backdrops),
        })
    }

    /// Whether this is a plain opaque screen, whose pixel values matter to nobody.
    fn may_hide_backdrop(&self, colours: &[ColourSet]) -> bool {
        self.tile_limit == Some(TABLE_TILES)
            && !self.has_sprites_behind
            && palette::count_used(&self.pinned) == 0
            && self.is_all_scenery()
            && !colours.iter().any(|set| set.contains(CLEAR))
    }

    fn is_all_scenery(&self) -> bool {
        self.areas.iter().all(|area| area.role == Role::Scenery)
    }

    /// Every colour that could be the backdrop, likeliest first. Text shows the backdrop through
    /// it, so the likeliest is the colour of the empty parts of the picture.
    fn backdrops(&self, colours: &[ColourSet]) -> Vec<u8> {
        if let Some(backdrop) = self.backdrop {
            return vec![backdrop];
        }
        let mut votes = [(0, 0); 64];
        let mut candidates = ColourSet::from_iter([BLACK]);
        let mut transparent = false;
        for (area, &set) in self.areas.iter().zip(colours) {
            candidates = candidates | set.besides(CLEAR);
            if area.role == Role::Scenery {
                let Region { source, rect } = area.region;
                transparent |= set.contains(CLEAR) && source.picture.has_hole_in(rect);
                for code in set.iter() {
                    let (filled, touched) = &mut votes[usize::from(code)];
                    *filled += usize::from(set.len() == 1);
                    *touched += 1;
                }
            }
        }
        let mut candidates: Vec<u8> = candidates.iter().collect();
        candidates.sort_by_key(|&code| {
            let black = code == BLACK;
            Reverse((transparent && black, votes[usize::from(code)], black))
        });
        // Falling back on a font's only colour would save palettes and tiles by hiding the text.
        let likeliest = candidates[0];
        let hides_a_shape = |code| {
            let shape = ColourSet::from_iter([CLEAR, code]);
            let mut regions = self.areas.iter().map(|area| area.region).zip(colours);
            regions.any(|(it, &set)| set == shape && it.source.picture.has_hole_in(it.rect))
        };
        candidates.retain(|&code| code == likeliest || !hides_a_shape(code));
        candidates
    }

    fn text_colours(&self, colours: &[ColourSet], backdrop: u8) -> Option<ColourSet> {
        let text = self
            .areas
            .iter()
            .zip(colours)
            .filter(|(area, _)| area.role == Role::Text);
        text.map(|(_, set)| set.besides(backdrop))
            .reduce(|all, set| all | set)
    }

    /// The first area of each tileset that has a palette of its own, and all of its colours.
    fn groups(&self) -> impl Iterator<Item = (&Area<'_>, ColourSet)> {
        let runs = self.areas.chunk_by(|a, b| a.role == b.role);
        runs.filter_map(|run| match run[0].role {
            Role::Grouped(set) => Some((&run[0], set)),
            Role::Scenery | Role::Metatile | Role::Text => None,
        })
    }

    /// The sets of colours that must each fit a palette.
    fn demands(&self, colours: &[ColourSet], backdrop: u8) -> Vec<ColourSet> {
        let sets = palette::distinct(colours.iter().map(|set| set.besides(backdrop)));
        self.text_colours(colours, backdrop)
            .into_iter()
            .chain(self.groups().map(|(_, set)| set.besides(backdrop)))
            .chain(sets)
            .collect()
    }

    /// The arrangement with the fewest tiles that was found, if palettes exist for this backdrop.
    fn arrange(&self, colours: &[ColourSet], backdrop: u8, thorough: bool) -> Option<Arrangement> {
        let demands = self.demands(colours, backdrop);
        let packing = palette::pack(&demands, self.pinned)?;
        let text = self.text_colours(colours, backdrop);
        let mut sharing = Sharing::new(&self.areas, backdrop, text, EFFORT[usize::from(thorough)]);
        let Some(limit) = self.tile_limit else {
            return sharing.arrange(packing);
        };
        if let Some(preferred) = self.preferred
            && let Some(packing) = palette::pack(&demands, preferred)
            && let Some(found) = sharing.best_order(packing, &preferred)
            && found.tiles <= limit
        {
            return Some(found);
        }
        let mut best = sharing.best_order(packing, &self.pinned)?;
        // With tilesets, spare palettes stay spare, so that later scenes can prefer these ones.
        if !thorough && self.is_all_scenery() {
            best = sharing.recolour(best, &self.pinned, sharing.fewest_possible());
        }
        if thorough && sharing.fewest_possible() <= limit {
            let mut tried = Vec::new();
            let _ = palette::each_packing(&demands, self.pinned, &mut |packing| {
                let mut contents = packing.map(|palette| palette.colours());
                contents.sort();
                if !tried.contains(&contents) {
                    tried.push(contents);
                    let found = sharing.improve(packing, &self.pinned, limit);
                    if let Some(found) = found.filter(|found| found.tiles < best.tiles) {
                        best = found;
                    }
                }
                let done =
                    best.tiles <= limit || tried.len() == SPARE_PACKINGS || sharing.is_tired();
                if done {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        }
        Some(best)
    }

    fn draw(&self, backdrop: u8, arrangement: &Arrangement) -> Solution {
        let values = arrangement
            .palettes
            .map(|palette| sharing::values(palette, backdrop));
        let draw_area = |(area, &slot): (&Area, &u8)| {
            let tile = |rect| {
                let cell = area.region.source.cell(rect);
                Tile::from_values(cell.map(|code| values[usize::from(slot)][usize::from(code)]))
            };
            (slot, area.region.rect.grid(8, 8).map(tile).collect())
        };
        let areas = self
            .areas
            .iter()
            .zip(&arrangement.slots)
            .map(draw_area)
            .collect();
        Solution {
            backdrop,
            palettes: arrangement.palettes,
            areas,
        }
    }
}

/// The 960 tiles and 64 attribute bytes of a screen, from its 16x16 areas row by row.
pub(crate) fn screen(areas: &[(u8, Vec<Tile>)]) -> (Vec<Tile>, [u8; 64]) {
    let mut tiles = vec![Tile::default(); 960];
    let mut attributes = [0; 64];
    for (index, (slot, corners)) in areas.iter().enumerate() {
        let (column, row) = (index % 16, index / 16);
        attributes[row / 2 * 8 + column / 2] |= slot << (row % 2 * 4 + column % 2 * 2);
        for (corner, &tile) in corners.iter().enumerate() {
            tiles[(row * 2 + corner / 2) * 32 + column * 2 + corner % 2] = tile;
        }
    }
    (tiles, attributes)
}
