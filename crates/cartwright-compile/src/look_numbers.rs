//! Gives each sheet its run of look numbers. An object keeps its look in a byte, so a game with over
//! 255 gives the same numbers to sheets that no kind shows in one scene.

use crate::{
    budget::{Part, Usage},
    cast::Cast,
    limits,
};
use cartwright_script::{Error, Game};
use std::{cmp::Reverse, collections::BTreeMap};

pub(crate) const MOST_LOOKS: usize = 255;

/// A sheet that some scene shows.
pub(crate) struct Shown {
    pub sheet: usize,
    /// Its image, and how many looks it has.
    pub part: Part,
    /// Each look is one sprite at most, which is quicker to draw.
    pub is_single: bool,
}

pub(crate) struct Numbers {
    /// By sheet, its first look.
    pub first: BTreeMap<usize, usize>,
    /// The looks up to this one are single sprites, and mean the same to every kind.
    pub singles: usize,
    /// The others mean different things to different kinds.
    pub overlap: bool,
}

pub(crate) fn number(game: &Game, cast: &Cast, shown: &[Shown]) -> Result<Numbers, Error> {
    let overlap = shown.iter().map(|it| it.part.used).sum::<usize>() > MOST_LOOKS;
    let wardrobes = || cast.scenes.iter().flat_map(|scene| scene.kinds.values());
    let meet =
        |a: usize, b: usize| !overlap || wardrobes().any(|it| it.contains(&a) && it.contains(&b));
    // Every single takes a number from all kinds, so they give way if the rest need it.
    let mut stuck = 0;
    for mut room in [MOST_LOOKS, 128, 64, 32, 0] {
        let mut order = Vec::from_iter(shown);
        if overlap {
            order.sort_by_key(|it| it.part.used);
        }
        let (singles, mut others): (Vec<&Shown>, Vec<&Shown>) = order.into_iter().partition(|it| {
            let left = room.checked_sub(it.part.used).filter(|_| it.is_single);
            left.inspect(|&left| room = left).is_some()
        });
        if overlap {
            let uses = |sheet| wardrobes().filter(|it| it.contains(&sheet)).count();
            others.sort_by_cached_key(|it| Reverse((uses(it.sheet), it.part.used)));
        }
        let count: usize = singles.iter().map(|it| it.part.used).sum();
        let mut runs = BTreeMap::<usize, std::ops::Range<usize>>::new();
        let unplaced = singles.iter().chain(&others).find(|it| {
            let in_the_way = |&(&other, run): &(&usize, &std::ops::Range<usize>)| {
                run.start <= count || meet(it.sheet, other)
            };
            let mut taken =
                Vec::from_iter(runs.iter().filter(in_the_way).map(|(_, run)| run.clone()));
            taken.sort_by_key(|run| run.start);
            let len = it.part.used;
            let start = (taken.iter()).fold(1_usize, |at, run| {
                if at + len > run.start {
                    at.max(run.end)
                } else {
                    at
                }
            });
            runs.insert(it.sheet, start..start + len);
            start + len > MOST_LOOKS + 1
        });
        match unplaced {
            Some(it) => stuck = it.sheet,
            None => {
                return Ok(Numbers {
                    first: runs
                        .into_iter()
                        .map(|(sheet, run)| (sheet, run.start))
                        .collect(),
                    singles: count,
                    overlap,
                });
            }
        }
    }
    Err(refusal(game, cast, shown, stuck))
}

fn refusal(game: &Game, cast: &Cast, shown: &[Shown], stuck: usize) -> Error {
    for (scene, cast) in game.scenes.iter().zip(&cast.scenes) {
        for (&kind, sheets) in &cast.kinds {
            let parts = shown.iter().filter(|it| sheets.contains(&it.sheet));
            let usage = Usage::of_parts(parts.map(|it| it.part.clone()).collect(), MOST_LOOKS);
            if usage.used > usage.limit {
                let (name, kind) = game.kinds.get_index(kind).expect("a kind's index");
                let who = format!("in the scene `{}`, a `{name}` can show", scene.name);
                return limits::over(&who, "sprite frames", &usage)
                    .at(&kind.source)
                    .help("drop frames that are never shown, or split the kind in two");
            }
        }
    }
    let stuck = shown.iter().find(|it| it.sheet == stuck);
    let image = stuck.map_or("", |it| &it.part.name);
    Error::new(format!(
        "of a kind's {MOST_LOOKS} frame numbers, no run is free for {image} among all the kinds that show it"
    ))
    .help("give one of those kinds a copy of the sheet")
}
