//! Works out what to blame when a background has no solution.

use std::collections::HashSet;

use super::{Layer, Role, Solution};
use crate::colour::CLEAR;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::palette::{self, ColourSet};

impl Layer<'_> {
    pub(super) fn no_palettes(&self, colours: &[ColourSet], backdrops: &[u8]) -> Problem {
        let regions: Vec<Region> = self.areas.iter().map(|area| area.region).collect();
        let crowded = |backdrop: u8| {
            (0..colours.len()).filter(move |&index| colours[index].besides(backdrop).len() > 3)
        };
        let best_palettes =
            |backdrop| palette::pack_most(&self.demands(colours, backdrop), self.pinned);
        let left_over = |backdrop: u8| {
            let palettes = best_palettes(backdrop);
            colours
                .iter()
                .filter(|set| !palette::fits(&palettes, set.besides(backdrop)))
                .count()
        };
        // Blame as little as possible: assume the backdrop that leaves the fewest faults.
        let fewest = backdrops
            .iter()
            .map(|&backdrop| crowded(backdrop).count())
            .min();
        let backdrop = backdrops
            .iter()
            .copied()
            .filter(|&backdrop| Some(crowded(backdrop).count()) == fewest)
            .min_by_key(|&backdrop| left_over(backdrop))
            .expect("black is always a candidate");

        let mut crowded: Vec<usize> = crowded(backdrop).collect();
        // Areas that no backdrop could save come first.
        crowded.sort_by_key(|&index| colours[index].besides(CLEAR).len() <= 4);
        let text = self.text_colours(colours, backdrop).unwrap_or_default();
        let problem = if !crowded.is_empty() {
            let crowded: Vec<Region> = crowded.into_iter().map(|index| regions[index]).collect();
            explain::crowded(&crowded, backdrop, self.area_noun)
        } else if palette::pack(&[text], self.pinned).is_none() {
            self.text_does_not_fit(colours, backdrop, &regions)
        } else if let Some((area, set)) = self
            .groups()
            .find(|(_, set)| set.besides(backdrop).besides(CLEAR).len() > 3)
        {
            let count = set.besides(backdrop).besides(CLEAR).len();
            Problem::new(format!("the frames of this tileset share one palette of 3 colours, and those drawn have {count}"))
                .place(&area.region.source.picture.name)
                .help("split it into tilesets of 3 colours, each with `own_palette`")
        } else {
            let pinned = palette::pinned_remark(&self.pinned);
            let headline = format!(
                "the colours of {} need more than the NES's 4 palettes{pinned}",
                self.name
            );
            explain::left_over(headline, &regions, backdrop, &best_palettes(backdrop))
        };
        if backdrop == CLEAR {
            return problem;
        }
        let name = explain::colour_name(backdrop, &regions);
        problem.note(format!("the backdrop, which all palettes share, is {name}"))
    }

    fn text_does_not_fit(
        &self,
        colours: &[ColourSet],
        backdrop: u8,
        regions: &[Region],
    ) -> Problem {
        let mut files: Vec<(&str, ColourSet)> = Vec::new();
        for (area, set) in self
            .areas
            .iter()
            .zip(colours)
            .filter(|(area, _)| area.role == Role::Text)
        {
            let name = area.region.source.picture.name.as_str();
            match files.last_mut() {
                Some((last, all)) if *last == name => *all = *all | set.besides(backdrop),
                _ => files.push((name, set.besides(backdrop))),
            }
        }
        let mut problem = Problem::new(format!(
            "the fonts and small tilesets in {} must share one palette, and none can hold their colours",
            self.name
        ));
        for (name, set) in files {
            let names: Vec<_> = set
                .iter()
                .map(|code| explain::colour_name(code, regions))
                .collect();
            problem = problem.place(name).detail(names.join(", "));
        }
        problem.help("draw them in the same 3 colours; only frames whose sides are multiples of 16 set their own palette")
    }

    pub(crate) fn too_many_tiles(&self, solution: &Solution, limit: usize) -> Problem {
        let mut seen = HashSet::new();
        let mut tiles = Vec::new();
        let mut files: Vec<(&str, usize)> = Vec::new();
        for (area, (_, drawn)) in self.areas.iter().zip(&solution.areas) {
            let source = area.region.source;
            for (rect, &tile) in area.region.rect.grid(8, 8).zip(drawn) {
                if seen.insert(tile) {
                    tiles.push((vec![tile], Region { source, rect }));
                    match files.last_mut() {
                        Some((name, count)) if *name == source.picture.name => *count += 1,
                        _ => files.push((&source.picture.name, 1)),
                    }
                }
            }
        }
        let over = tiles.len() - limit;
        let mut problem = Problem::new(format!(
            "{} needs {} different tiles, {over} more than the {limit} available",
            self.name,
            tiles.len()
        ));
        if files.len() > 1 {
            for (name, count) in files {
                problem = problem.detail(format!("{count:>4}  {name}"));
            }
        }
        explain::closest_pairs(problem, &tiles, over)
    }
}
