//! Decides how the frames of each sheet are cut into hardware sprites.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cover::{self, OAM_SPRITES, Window};
use super::library;
use super::sheet::Sheet;
use super::stacking::{self, Cell};
use super::types::{Exposure, Request, Saving, SceneRequest};
use crate::colour::CLEAR;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::palette::{self, ColourSet, Palettes};
use crate::picture::Rect;
use crate::tile::Numbering;

/// The most sprites that the PPU shows on a line.
const LINE_SPRITES: usize = 8;

/// By sheet, then frame.
pub(super) type Cuts = Vec<Vec<Vec<Window>>>;

/// Whose colours decide which three a sprite may combine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those of all sheets that share a scene with it, which saves the most sprites.
    Scene,
    /// Its own, which asks the least of the palettes.
    Sheet,
}

pub(super) struct Cutter<'a> {
    request: &'a Request,
    sheets: &'a [Sheet],
    /// By scene.
    pinned: &'a [Palettes],
    height: usize,
    grid: Cuts,
}

impl<'a> Cutter<'a> {
    pub fn new(
        request: &'a Request,
        sheets: &'a [Sheet],
        pinned: &'a [Palettes],
        height: usize,
    ) -> Self {
        let on_grid = |sheet: &Sheet| {
            sheet
                .regions()
                .map(|it| cover::on_grid(it, height))
                .collect()
        };
        Self {
            request,
            sheets,
            pinned,
            height,
            grid: sheets.iter().map(on_grid).collect(),
        }
    }

    /// Whether the scope makes a difference to [`Self::as_asked`].
    pub fn has_choices(&self) -> bool {
        let mut sheets = self.request.sheets.iter();
        sheets.any(|sheet| sheet.stack || sheet.fewest_sprites == Some(true))
    }

    /// On the grid, but for the sheets that ask for more.
    pub fn as_asked(&self, scope: Scope) -> Result<Cuts, Vec<Problem>> {
        library::all(
            self.request
                .sheets
                .iter()
                .enumerate()
                .map(|(sheet, asked)| {
                    if !asked.stack {
                        self.check_colours(sheet)?;
                    }
                    let searches = asked.fewest_sprites.unwrap_or(asked.stack);
                    let cut = if asked.stack || searches {
                        self.cut(sheet, scope, searches)?
                    } else {
                        self.grid[sheet].clone()
                    };
                    self.check_count(sheet, &cut).map(|()| cut)
                }),
        )
    }

    /// `cuts` with fewer sprites for the sheets that have no say, where the screen stays the same.
    pub fn improved_unseen(&self, cuts: &Cuts) -> Option<Cuts> {
        let mut improved: Option<Cuts> = None;
        for (sheet, asked) in self.request.sheets.iter().enumerate() {
            let is_open = asked.fewest_sprites.is_none() && !asked.stack;
            if !is_open || asked.exposure == Exposure::AnyEdge || !self.has_room(sheet, cuts) {
                continue;
            }
            let Ok(found) = self.cut(sheet, Scope::Scene, true) else {
                continue;
            };
            let mut trial = improved.as_ref().unwrap_or(cuts).clone();
            let mut saves = false;
            for ((cut, found), frame) in
                (trial[sheet].iter_mut().zip(found)).zip(self.sheets[sheet].regions())
            {
                let on_line_0 = |cut: &[Window]| seen_on_line_0(frame, cut, asked.flip_y);
                if found.len() < cut.len()
                    && (asked.exposure == Exposure::NoEdge || on_line_0(&found) == on_line_0(cut))
                {
                    (*cut, saves) = (found, true);
                }
            }
            if saves && self.has_room(sheet, &trial) {
                improved = Some(trial);
            }
        }
        improved
    }

    /// What `fewest_sprites` would do for the largest frame of each sheet that has not tried it.
    pub fn savings(&self, cuts: &Cuts) -> BTreeMap<usize, Saving> {
        let saving = |sheet: usize| {
            let sizes = cuts[sheet].iter().map(Vec::len);
            let mut frames: Vec<_> = sizes.zip(self.sheets[sheet].regions()).collect();
            frames.sort_by_key(|&(size, _)| Reverse(size));
            let from = frames
                .first()
                .map(|&(size, _)| size)
                .filter(|&size| size > 1)?;
            let (palettes, mut to) = (self.own_palettes(sheet), 0);
            for (size, frame) in frames {
                if size > to {
                    let found = cover::search(frame, self.height, &palettes, size);
                    to = to.max(found.map_or(size, |found| found.len()));
                }
            }
            (to < from).then_some((sheet, Saving { from, to }))
        };
        let untried = (self.request.sheets.iter().enumerate())
            .filter(|(_, asked)| asked.fewest_sprites.is_none() && !asked.stack);
        untried.filter_map(|(sheet, _)| saving(sheet)).collect()
    }

    fn scenes_of(&self, sheet: usize) -> impl Iterator<Item = (usize, &SceneRequest)> {
        let scenes = self.request.scenes.iter().enumerate();
        scenes.filter(move |(_, scene)| scene.sheets.contains(&sheet))
    }

    /// Whether no scene that shows `sheet` can ever drop a sprite.
    fn has_room(&self, sheet: usize, cuts: &Cuts) -> bool {
        self.scenes_of(sheet).all(|(_, scene)| {
            let most = |measure: &dyn Fn(&Vec<Window>) -> usize| -> usize {
                let pools = scene.pools.iter().map(|pool| {
                    let frames = pool.sheets.iter().flat_map(|&sheet| &cuts[sheet]);
                    pool.objects * frames.map(measure).max().unwrap_or(0)
                });
                pools.sum()
            };
            most(&|cut| cover::widest_line(cut, self.height)) <= LINE_SPRITES
                && most(&Vec::len) <= OAM_SPRITES
        })
    }

    fn cut(&self, sheet: usize, scope: Scope, searches: bool) -> Result<Vec<Vec<Window>>, Problem> {
        let palettes = self.palettes(sheet, scope)?;
        let layered = |cell: &Window| {
            let layers = match cell.colours.len() {
                ..=3 if palettes.iter().any(|it| it.covers(cell.colours)) => None,
                _ => stacking::layers(cell.colours, &palettes),
            };
            let (rect, layers) = (cell.rect, layers.unwrap_or(vec![cell.colours]));
            layers
                .into_iter()
                .map(move |colours| Window { rect, colours })
        };
        let frames = self.sheets[sheet].regions().zip(&self.grid[sheet]);
        let cuts = frames.map(|(frame, cells)| {
            let stacked: Vec<Window> = cells.iter().flat_map(layered).collect();
            let found =
                searches.then(|| cover::search(frame, self.height, &palettes, stacked.len()));
            found.flatten().unwrap_or(stacked)
        });
        Ok(cuts.collect())
    }

    fn cells(&self, sheet: usize) -> impl Iterator<Item = Cell> {
        let stacks = self.request.sheets[sheet].stack;
        let colours = self.grid[sheet].iter().flatten().map(|cell| cell.colours);
        colours.map(move |colours| Cell { colours, stacks })
    }

    /// The sets of the sheet's cells that lie within no other. The grid needs them all anyway.
    fn own_palettes(&self, sheet: usize) -> Vec<ColourSet> {
        let sets = palette::distinct(self.cells(sheet).map(|cell| cell.colours));
        let is_widest = |&set: &ColourSet| !sets.iter().any(|&it| it != set && it.covers(set));
        sets.iter().copied().filter(is_widest).collect()
    }

    fn palettes(&self, sheet: usize, scope: Scope) -> Result<Vec<ColourSet>, Problem> {
        let pinned = (self.scenes_of(sheet).map(|(scene, _)| self.pinned[scene]))
            .max_by_key(palette::count_used)
            .unwrap_or_default();
        if scope == Scope::Scene {
            let neighbours = self.scenes_of(sheet).flat_map(|(_, scene)| &scene.sheets);
            let neighbours: Numbering<usize> = neighbours.copied().collect();
            let cells = neighbours
                .values
                .iter()
                .flat_map(|&sheet| self.cells(sheet));
            if let Some(found) = stacking::palettes(&cells.collect::<Vec<_>>(), pinned) {
                return Ok(found);
            }
        }
        let own = &self.sheets[sheet];
        let Some(painted) = own
            .painted
            .as_ref()
            .filter(|_| self.request.sheets[sheet].stack)
        else {
            return Ok(self.own_palettes(sheet));
        };
        stacking::palettes(&self.cells(sheet).collect::<Vec<_>>(), pinned).ok_or_else(|| {
            let colours = self.cells(sheet).flat_map(|cell| cell.colours.iter());
            Problem::new(format!(
                "the sheet's {} colours do not fit the NES's 4 sprite palettes of 3{}",
                colours.collect::<ColourSet>().len(),
                palette::pinned_remark(&pinned)
            ))
            .place(&painted.picture.name)
        })
    }

    fn check_colours(&self, sheet: usize) -> Result<(), Problem> {
        let Some(source) = &self.sheets[sheet].painted else {
            return Ok(());
        };
        let cells = self.grid[sheet].iter().flatten();
        let crowded = cells.filter(|cell| cell.colours.len() > 3);
        let crowded: Numbering<_> = crowded.map(|cell| cell.rect).collect();
        let crowded: Vec<_> = (crowded.values.into_iter())
            .map(|rect| Region { source, rect })
            .collect();
        if crowded.is_empty() {
            return Ok(());
        }
        let mut problem = explain::crowded(&crowded, CLEAR, &format!("8x{} sprite", self.height));
        if let Some(corner) = source
            .picture
            .at(0, 0)
            .filter(|_| !source.picture.has_transparency())
        {
            problem = problem.note(format!(
                "the sheet has no transparent pixels; if {corner} is its background, erase it or name it as the `key`"
            ));
        }
        let colours = source.colours(source.picture.bounds()).besides(CLEAR);
        // Stacking would build such a sheet too, with its paper as a box round each sprite.
        let key_will_do = self.sheets[sheet].paper.is_some_and(|paper| {
            let inks = |rect: Rect| {
                let drawn =
                    (rect.points()).filter(|&(x, y)| source.picture.at(x, y) != Some(paper));
                drawn.map(|(x, y)| source.at(x, y)).collect::<ColourSet>()
            };
            crowded.iter().all(|cell| inks(cell.rect).len() <= 3)
        });
        Err(match colours.len() {
            ..=12 if !key_will_do => problem.help("to keep every colour, set `stack` on the sheet, which lays one sprite over another"),
            _ => problem,
        })
    }

    fn check_count(&self, sheet: usize, cut: &[Vec<Window>]) -> Result<(), Problem> {
        let mut frames = self.sheets[sheet].regions().zip(cut.iter().map(Vec::len));
        match frames.find(|&(_, count)| count > OAM_SPRITES) {
            None => Ok(()),
            Some((frame, count)) => Err(Problem::new(format!("a frame needs {count} hardware sprites; the NES has {OAM_SPRITES}"))
                .place(frame.place())
                .help("if this is a sheet of frames, give the frame size; otherwise draw it in the background")),
        }
    }
}

/// Which pixels of a frame show when its top is on line 0, where no sprite can start.
fn seen_on_line_0(frame: Region, cut: &[Window], flip_y: bool) -> Vec<bool> {
    let bottom = frame.rect.y + frame.rect.height;
    let is_dropped = |window: &Window| match flip_y {
        false => window.rect.y == frame.rect.y,
        true => window.rect.y + window.rect.height == bottom,
    };
    let shows = |(x, y)| {
        let mut kept = cut.iter().filter(|window| !is_dropped(window));
        kept.any(|it| it.rect.contains(x, y) && it.colours.contains(frame.source.at(x, y)))
    };
    frame.rect.points().map(shows).collect()
}
