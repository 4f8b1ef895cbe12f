//! Lets a scene show more sprite art than the PPU can address, by giving a 1 KB window of the sprite
//! table to sheets of which only a part can be seen at once.

use std::collections::{BTreeMap, BTreeSet};

use super::metasprites::Sprites;
use super::types::{Request, Showing};
use crate::tile::{Numbering, TABLE_TILES};

pub(super) const WINDOW_TILES: usize = 64;
const WINDOWS: usize = TABLE_TILES / WINDOW_TILES;

/// Sheets that take turns in one window.
pub(super) struct Stream {
    pub sheets: BTreeSet<usize>,
    pub window: usize,
    /// The patterns of each page, in order.
    pub pages: Vec<Vec<usize>>,
    /// By sheet and frame, an index into `pages`.
    pub page_of: BTreeMap<(usize, usize), usize>,
}

impl Stream {
    /// `None` if what can be seen at once is more than a window holds.
    fn new(sheets: BTreeSet<usize>, request: &Request, sprites: &Sprites) -> Option<Stream> {
        let room = WINDOW_TILES / if request.tall_sprites { 2 } else { 1 };
        let mut pages: Vec<Numbering<usize>> = Vec::new();
        let mut page_of = BTreeMap::new();
        for &sheet in &sheets {
            let frames = sprites.patterns_of_frames(sheet);
            let turns = match request.sheets[sheet].showing {
                Showing::InStep { frames } => frames,
                Showing::Alone { .. } | Showing::Freely => frames.len(),
            };
            for turn in 0..turns {
                let together = (turn..frames.len()).step_by(turns);
                let wanted: BTreeSet<usize> = (together.clone())
                    .flat_map(|frame| frames[frame].iter().copied())
                    .collect();
                if wanted.len() > room {
                    return None;
                }
                let fits = |page: &Numbering<usize>| {
                    let new = wanted.iter().filter(|it| !page.values.contains(it));
                    page.len() + new.count() <= room
                };
                let page = pages.iter().position(fits).unwrap_or(pages.len());
                pages.resize_with(pages.len().max(page + 1), Numbering::default);
                for &pattern in &wanted {
                    pages[page].number(pattern);
                }
                page_of.extend(together.map(|frame| ((sheet, frame), page)));
            }
        }
        Some(Stream {
            sheets,
            window: 0,
            pages: pages.into_iter().map(|page| page.values).collect(),
            page_of,
        })
    }

    pub fn is_in(&self, sheets: &[usize]) -> bool {
        sheets.iter().any(|sheet| self.sheets.contains(sheet))
    }
}

/// The tiles that a scene's sprites take of the PPU's tables.
pub(super) fn tiles_taken(sheets: &[usize], streams: &[Stream], sprites: &Sprites) -> usize {
    let is_still = |sheet: &&usize| streams.iter().all(|it| !it.sheets.contains(sheet));
    let patterns: BTreeSet<usize> = (sheets.iter().filter(is_still))
        .flat_map(|&sheet| sprites.sheet_patterns[sheet].iter().copied())
        .collect();
    let still: usize = patterns.iter().map(|&it| sprites.patterns[it].len()).sum();
    still + WINDOW_TILES * streams.iter().filter(|it| it.is_in(sheets)).count()
}

/// Streams the largest art of each scene that has too much, until it fits or nothing more can be.
pub(super) fn choose(request: &Request, sprites: &Sprites) -> Vec<Stream> {
    let mut spare = candidates(request, sprites);
    let mut chosen: Vec<Stream> = Vec::new();
    loop {
        let mut crowded = (request.scenes.iter())
            .filter(|scene| tiles_taken(&scene.sheets, &chosen, sprites) > TABLE_TILES);
        let next = crowded.find_map(|scene| {
            let options = spare.iter().enumerate().filter_map(|(index, stream)| {
                let mut here = scene.sheets.clone();
                here.retain(|sheet| stream.sheets.contains(sheet));
                let tiles = tiles_taken(&here, &[], sprites);
                let window = free_window(stream, &chosen, request)?;
                (tiles > WINDOW_TILES).then_some((tiles, index, window))
            });
            options.max()
        });
        let Some((_, index, window)) = next else {
            return chosen;
        };
        chosen.push(Stream {
            window,
            ..spare.remove(index)
        });
    }
}

fn candidates(request: &Request, sprites: &Sprites) -> Vec<Stream> {
    let mut by_owner = BTreeMap::<usize, BTreeSet<usize>>::new();
    let mut groups = Vec::new();
    for (index, sheet) in request.sheets.iter().enumerate() {
        match sheet.showing {
            Showing::Freely => {}
            Showing::InStep { .. } => groups.push(BTreeSet::from([index])),
            // A sheet with a frame too large for a window stays out, so that the others still can.
            Showing::Alone { owner } => {
                if Stream::new(BTreeSet::from([index]), request, sprites).is_some() {
                    by_owner.entry(owner).or_default().insert(index);
                }
            }
        }
    }
    (by_owner.into_values().chain(groups))
        .filter_map(|sheets| Stream::new(sheets, request, sprites))
        .collect()
}

fn free_window(stream: &Stream, chosen: &[Stream], request: &Request) -> Option<usize> {
    let meets = |other: &Stream| {
        (request.scenes.iter())
            .any(|scene| stream.is_in(&scene.sheets) && other.is_in(&scene.sheets))
    };
    (0..WINDOWS)
        .find(|&window| !(chosen.iter()).any(|other| other.window == window && meets(other)))
}
