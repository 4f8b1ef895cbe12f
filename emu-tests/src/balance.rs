//! How the bots fare, for tuning the tables.

use crate::bot::{self, Report, Strategy, WINNERS};
use crate::player::Player;
use emberkeep::armoury::Tower;
use emberkeep::maps::MAPS;
use std::cmp::Reverse;

/// Plays each strategy on a map, from 0. The best comes first.
pub fn rank(map: usize, strategies: impl IntoIterator<Item = Strategy>) -> Vec<(Strategy, Report)> {
    let start = Player::on_map(map);
    let try_out = |strategy| (strategy, bot::play(&mut start.clone(), strategy, |_| {}));
    let mut results: Vec<_> = strategies.into_iter().map(try_out).collect();
    results.sort_by_key(|(_, report)| Reverse((report.lives, report.wave, report.frames)));
    results
}

/// Prints the idle bot, the best of each tower alone, the recorded winner and the best mixes.
pub fn survey(map: usize) {
    println!("{}", MAPS[map].name);
    print(&rank(map, [Strategy::IDLE])[0]);
    for tower in Tower::ALL {
        print(&rank(map, Strategy::single_minded(tower))[0]);
    }
    print(&rank(map, [WINNERS[map]])[0]);
    let results = rank(map, mixes());
    let wins = results.iter().filter(|(_, report)| report.won).count();
    println!("  {wins} of {} mixes win. The best:", results.len());
    results[..3].iter().for_each(print);
}

/// A spread of the ways to open with six towers.
fn mixes() -> impl Iterator<Item = Strategy> {
    (0..256).map(|number: usize| {
        let digits = number * 1567;
        let towers: Vec<_> = (0..6)
            .map(|place| Tower::ALL[digits >> (2 * place) & 3])
            .collect();
        Strategy::new(towers.leak(), 6 + number % 3 * 2)
    })
}

fn print((Strategy { towers, width, aim }, report): &(Strategy, Report)) {
    let outcome = match report.won {
        true => format!("won with {:2} lives", report.lives),
        false => format!("lost in wave {:2}  ", report.wave),
    };
    let (seconds, short) = (
        report.frames / 60,
        report.frames_short * 100 / report.frames,
    );
    println!("  {outcome} {seconds:4} s, {short:2}% short of gold: {towers:?} x{width}, {aim:?}");
}
