use emberkeep::armoury::Tower;
use emberkeep::maps::MAPS;
use emberkeep_tests::balance::rank;
use emberkeep_tests::bot::{Strategy, WINNERS};

#[test]
fn doing_nothing_loses_every_map() {
    for map in 0..MAPS.len() {
        let (_, report) = &rank(map, [Strategy::IDLE])[0];
        assert!(!report.won, "map {map}: {report:?}");
    }
}

#[test]
fn a_mix_of_all_four_towers_wins_every_map_while_short_of_gold() {
    for (map, winner) in WINNERS.into_iter().enumerate() {
        let (_, report) = &rank(map, [winner])[0];
        let uses_all = Tower::ALL.iter().all(|tower| report.built.contains(tower));
        let mostly_short = report.frames_short * 4 > report.frames * 3;
        assert!(
            report.won && uses_all && mostly_short,
            "map {map}: {report:?}"
        );
    }
}

#[test]
fn no_tower_alone_wins_the_last_three_maps() {
    for map in 2..MAPS.len() {
        let strategies = Tower::ALL.into_iter().flat_map(Strategy::single_minded);
        let best = &rank(map, strategies)[0];
        assert!(!best.1.won, "map {map}: {best:?}");
    }
}
