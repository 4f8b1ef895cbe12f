//! Prints how the bots fare on each map, for tuning the tables. `--mixes` also tries 256 mixed strategies.

use emberkeep::armoury::Tower;
use emberkeep::maps::MAPS;
use emberkeep_tests::bot::{self, Report, Strategy, WINNERS};
use emberkeep_tests::player::Player;
use std::cmp::Reverse;

fn main() {
    for (index, map) in MAPS.iter().enumerate() {
        println!("{}", map.name);
        let start = Player::on_map(index);
        let try_out = |strategy| (strategy, bot::play(&mut start.clone(), strategy, |_| {}));
        let ranked = |strategies: &mut dyn Iterator<Item = Strategy>| {
            let mut results: Vec<_> = strategies.map(try_out).collect();
            results.sort_by_key(|(_, report)| Reverse((report.lives, report.wave, report.frames)));
            results
        };
        print(&try_out(Strategy::IDLE));
        for tower in Tower::ALL {
            print(
                &ranked(
                    &mut Strategy::single_minded().filter(|strategy| strategy.towers == [tower]),
                )[0],
            );
        }
        print(&try_out(WINNERS[index]));
        if std::env::args().any(|argument| argument == "--mixes") {
            let results = ranked(&mut mixes());
            println!(
                "  {} of {} mixes win. The best:",
                results.iter().filter(|(_, report)| report.won).count(),
                results.len()
            );
            results[..3].iter().for_each(print);
        }
    }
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
