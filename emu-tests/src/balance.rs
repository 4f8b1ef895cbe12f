//! How the bots fare, for tuning the tables.

use crate::bot::{self, FORMS, Report, Skill, Strategy};
use crate::monkey::Dice;
use crate::player::Player;
use emberkeep::maps::MAPS;
use std::cmp::Reverse;

/// Plays each strategy from the start of a battle. The best comes first.
pub fn rank(
    start: &Player,
    strategies: impl IntoIterator<Item = Strategy>,
) -> Vec<(Strategy, Report)> {
    let map = &MAPS[start.var("map") as usize];
    let try_out = |strategy: Strategy| {
        let report = bot::play(
            &mut start.clone(),
            &strategy.plan(map),
            Skill::Practised,
            |_| {},
        );
        (strategy, report)
    };
    let mut results: Vec<_> = strategies.into_iter().map(try_out).collect();
    results.sort_by_key(|(_, report)| Reverse((report.lives, report.wave, report.frames)));
    results
}

/// One family alone: either of its forms or both, built tall or wide.
pub fn single_minded() -> impl Iterator<Item = Strategy> {
    let families = ["V", "L", "VL", "M", "F", "MF", "BG", "A", "S", "AS"];
    families
        .into_iter()
        .flat_map(|forms| [3, 8].map(|width| Strategy::new(forms, width)))
}

/// Seeded mixes of six towers, of which the first two do harm and the third is a beam.
pub fn mixes() -> impl Iterator<Item = Strategy> {
    let mut dice = Dice::new(1);
    std::iter::repeat_with(move || {
        let choices = ["VLVLMF", "VLMFAS", "AS", FORMS, FORMS, FORMS];
        let towers = choices.map(|forms| char::from(forms.as_bytes()[dice.below(forms.len())]));
        Strategy::new(&String::from_iter(towers), 4 + dice.below(5))
    })
}

/// Prints the best of one family alone, the recorded winner, and the best of some mixes.
pub fn survey(start: &Player, tries: usize) {
    let map = start.var("map") as usize;
    let print = |label: &str, (strategy, report): &(Strategy, Report)| {
        println!(
            "  {label:9}{report} (\"{}\", {})",
            strategy.towers, strategy.width
        );
    };
    println!("{} {}", map + 1, MAPS[map].name);
    rank(start, single_minded())[..2]
        .iter()
        .for_each(|result| print("alone", result));
    print("recorded", &rank(start, [Strategy::winner(map)])[0]);
    let results = rank(start, mixes().take(tries));
    results
        .iter()
        .take(4)
        .for_each(|result| print("mixed", result));
    let wins = results.iter().filter(|(_, report)| report.won).count();
    println!("  {wins} of {tries} mixes win");
}
