//! The errors for a game that does not fit.

use crate::budget::{Part, Usage};
use cartwright_script::{Error, Game};

/// How many of a limit's users an error lists.
const MOST_LISTED: usize = 12;
/// How many kinds are each tried alone as the one to shrink.
const MOST_TRIED: usize = 3;

/// Such as "the game needs 2100 bytes of RAM; the limit is 2048", with who uses them.
pub(crate) fn over(who: &str, what: &str, usage: &Usage) -> Error {
    let (used, limit) = (usage.used, usage.limit);
    let mut error = Error::new(format!(
        "{who} {used} {what}; the limit is {limit}, {} fewer",
        used - limit
    ));
    let (listed, rest) = usage.parts.split_at(usage.parts.len().min(MOST_LISTED));
    for part in listed {
        let detail = if part.detail.is_empty() {
            String::new()
        } else {
            format!(" ({})", part.detail)
        };
        error = error.note(format!("{:>5}  {}{detail}", part.used, part.name));
    }
    if !rest.is_empty() {
        error = error.note(format!(
            "{:>5}  {} others",
            rest.iter().map(|part| part.used).sum::<usize>(),
            rest.len()
        ));
    }
    error
}

/// Refuses a count of things that the runtime numbers with a byte.
pub(crate) fn at_most(limit: usize, used: usize, what: &str) -> Result<(), Error> {
    if used > limit {
        return Err(over("the game has", what, &Usage::plain(used, limit)));
    }
    Ok(())
}

/// Refuses too many of something that kinds own. `owners` has the kind of each, or `None` if all share it.
pub(crate) fn over_all_kinds(
    game: &Game,
    limit: usize,
    owners: impl Iterator<Item = Option<usize>>,
    what: &str,
) -> Result<(), Error> {
    let shared = game.kinds.len();
    let names = game.kinds.keys().map(String::as_str).chain(["every kind"]);
    let mut parts: Vec<Part> = names.map(|name| Part::new(name, 0, "")).collect();
    owners.for_each(|kind| parts[kind.unwrap_or(shared)].used += 1);
    let usage = Usage::of_parts(parts, limit);
    if usage.used <= limit {
        return Ok(());
    }
    let mut error = over("the game has", &format!("{what}, over all kinds"), &usage);
    if let Some(largest) = game.kinds.get(&usage.parts[0].name) {
        error = error.at(&largest.source);
    }
    Err(error
        .help("`max` does not count here: give these kinds fewer, or merge kinds that are alike"))
}

/// By kind.
pub(crate) fn declared_maxes(game: &Game) -> Vec<usize> {
    game.kinds.values().map(|kind| kind.max.into()).collect()
}

/// The least `max` that a kind may have: no scene can place more than that.
fn least_max(game: &Game, kind: &str) -> usize {
    let placed = game.scenes.iter().map(|scene| {
        let objects = scene.objects.iter();
        objects.filter(|object| object.kind == kind).count()
    });
    placed.fold(1, usize::max)
}

/// Says which smaller pools `fits` accepts, sparing the objects that scenes place if it can.
/// `kinds` has the largest user first, and `fits` is given every kind's `max`.
pub(crate) fn smaller_pools(
    game: &Game,
    kinds: &[usize],
    fits: impl Fn(&[usize]) -> bool,
) -> Option<String> {
    let declared = declared_maxes(game);
    let placed: Vec<usize> = game
        .kinds
        .keys()
        .map(|kind| least_max(game, kind))
        .collect();
    let choices = [(placed, ""), (vec![1; declared.len()], " and fewer placed")];
    choices.iter().find_map(|(least, proviso)| {
        let maxes = shrink(&declared, least, kinds, &fits)?;
        let mut changed = (0..maxes.len()).filter(|&kind| maxes[kind] != declared[kind]);
        let (count, first) = (changed.clone().count(), changed.next()?);
        let is_a_cap =
            (maxes.iter().zip(&declared)).all(|(&max, &was)| max == was.min(maxes[first]));
        if count > MOST_LISTED && is_a_cap {
            return Some(format!(
                "it fits with `max` at most {} for every kind{proviso}",
                maxes[first]
            ));
        }
        let changes: Vec<String> = (game.kinds.keys().enumerate())
            .filter(|&(kind, _)| maxes[kind] != declared[kind])
            .map(|(kind, name)| format!("{} for `{name}`", maxes[kind]))
            .collect();
        Some(format!(
            "it fits with `max` {}{proviso}",
            changes.join(", ")
        ))
    })
}

/// Lowers the `max` of one of `kinds` if that is enough, or else of all of them in proportion.
fn shrink(
    declared: &[usize],
    least: &[usize],
    kinds: &[usize],
    fits: impl Fn(&[usize]) -> bool,
) -> Option<Vec<usize>> {
    let kinds = (kinds.iter().copied()).filter(|&kind| least[kind] < declared[kind]);
    let mut alone = kinds.clone().take(MOST_TRIED);
    let one = alone.find_map(|kind| {
        let choices = (least[kind]..declared[kind]).map(|max| {
            let mut maxes = declared.to_vec();
            maxes[kind] = max;
            maxes
        });
        largest(choices.collect(), &fits)
    });
    one.or_else(|| {
        let choices = (0..100).map(|percent| {
            let mut maxes = declared.to_vec();
            for kind in kinds.clone() {
                maxes[kind] = (declared[kind] * percent / 100).max(least[kind]);
            }
            maxes
        });
        largest(choices.collect(), &fits)
    })
}

/// Halves its way through growing `choices`, since each try lays out the whole game. A larger
/// one may happen to pack better and be missed, but what it gives has been seen to fit.
fn largest(mut choices: Vec<Vec<usize>>, fits: impl Fn(&[usize]) -> bool) -> Option<Vec<usize>> {
    choices.dedup();
    choices.first().filter(|smallest| fits(smallest))?;
    let (mut fitting, mut too_large) = (0, choices.len());
    while fitting + 1 < too_large {
        let middle = fitting.midpoint(too_large);
        match fits(&choices[middle]) {
            true => fitting = middle,
            false => too_large = middle,
        }
    }
    Some(choices.swap_remove(fitting))
}
