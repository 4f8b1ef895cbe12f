//! Keeps the cycle counts from rising, the baselines honest, and the manual true.

use std::fs;

use cartwright::script::cartridge::Board;
use serde_json::Value;

use crate::bodies::{Cost, Play};
use crate::cycles;
use crate::games::{self, Built};
use crate::workloads::{self, Workload};

/// The cells of the row of a page's table that starts with `name`.
fn row(page: &str, name: &str) -> Vec<String> {
    let text = fs::read_to_string(games::top(page)).unwrap();
    let cells = |line: &str| {
        line.split('|')
            .skip(1)
            .map(|cell| cell.trim().to_owned())
            .collect()
    };
    let mut rows = text.lines().map(cells);
    let is_named = |row: &Vec<String>| {
        row.first()
            .is_some_and(|first| first.split(':').next() == Some(name))
    };
    rows.find(is_named)
        .unwrap_or_else(|| panic!("{page} has no row for {name}"))
}

/// The mean and worst cycles of cartwright, assembly and C, as the benchmark's page has them.
fn published(workload: &Workload, is_varied: bool) -> [(f64, u32); 3] {
    let name = format!(
        "{}{}",
        workload.name,
        if is_varied { ", varied" } else { "" }
    );
    let row = row("docs/benchmarks.md", &name);
    [1, 2, 3].map(|column| {
        let cell = row[column].replace(',', "");
        let (mean, worst) = cell.split_once(" / ").unwrap();
        (mean.parse().unwrap(), worst.parse().unwrap())
    })
}

/// The mean and worst cycles of a tick, for each game and then its variation. The manual has
/// the same figures.
const RECORDED: [[(u32, u32); 2]; 5] = [
    [(7073, 8035), (7041, 7981)],
    [(7217, 9642), (6486, 8631)],
    [(4142, 4389), (4200, 4451)],
    [(5324, 7728), (5231, 8424)],
    [(2948, 3437), (2952, 3453)],
];
const COUNTS_DIFFER_BY: f64 = 12.0;

/// Fails on any rise, and on a gain large enough that a later rise could hide behind it.
#[track_caller]
fn assert_costs(name: &str, game: &Value, recorded: (u32, u32)) {
    let run = cycles::checked_run(&Built::from_json(game).unwrap()).unwrap();
    let now = (run.cycles.0.ceil() as u32, run.cycles.1);
    assert_eq!(run.lag_frames, 0, "{name} lags");
    assert!(
        now.0 <= recorded.0 && now.1 <= recorded.1,
        "{name}: mean and worst cycles rose from {recorded:?} to {now:?}"
    );
    assert!(
        now.0 * 100 >= recorded.0 * 98,
        "{name}: mean and worst cycles fell to {now:?}: record that here and in docs/benchmarks.md"
    );
}

fn assert_all_cost_no_more(is_varied: bool) {
    for (workload, recorded) in workloads::ALL.iter().zip(RECORDED) {
        let recorded = recorded[usize::from(is_varied)];
        assert_costs(workload.name, &workload.game(is_varied).unwrap(), recorded);
        let (mean, _) = published(workload, is_varied)[0];
        assert!(
            (mean - f64::from(recorded.0)).abs() < COUNTS_DIFFER_BY,
            "the manual gives {} {mean}",
            workload.name
        );
    }
}

#[test]
fn the_five_games_cost_no_more_than_the_manual_says() {
    assert_all_cost_no_more(false);
}

#[test]
fn nor_do_their_variations() {
    assert_all_cost_no_more(true);
}

#[test]
fn the_readme_repeats_the_benchmark() {
    for workload in &workloads::ALL {
        let row = row("README.md", workload.name);
        let repeated = [1, 2, 3].map(|column| row[column].replace(',', "").parse::<f64>().unwrap());
        assert_eq!(repeated, published(workload, false).map(|(mean, _)| mean));
    }
}

#[test]
fn swarm_does_not_lag_when_its_bees_start_off_their_patrols() {
    let swarm = &workloads::ALL[0];
    let mut game = swarm.game(false).unwrap();
    for bee in game["scenes"][0]["objects"].as_array_mut().unwrap() {
        bee["at"] = serde_json::json!([128, 120]);
    }
    assert_costs(swarm.name, &game, RECORDED[0][0]);
}

#[test]
#[ignore = "long"]
fn the_baselines_compute_the_same_and_cost_what_the_manual_says() {
    for workload in &workloads::ALL {
        for is_varied in [false, true] {
            let measured = cycles::compare(workload, is_varied).unwrap().cycles;
            let measured = measured.map(|(mean, worst)| (mean.round(), worst));
            assert_eq!(
                measured[1..],
                published(workload, is_varied)[1..],
                "{}",
                workload.name
            );
        }
    }
}

/// The figures are those of a separate meter, run on the baselines as first written.
#[test]
fn the_baselines_cost_what_they_always_have() {
    let known = [
        [6402.0, 17727.0],
        [6288.0, 12070.0],
        [3358.0, 6338.0],
        [4183.0, 8607.0],
        [2904.0, 4754.0],
    ];
    for (workload, known) in workloads::ALL.iter().zip(known) {
        for (&(mean, _), known) in published(workload, false)[1..].iter().zip(known) {
            assert!(
                (mean - known).abs() < 10.0,
                "{}: {mean}, not {known}",
                workload.name
            );
        }
    }
}

#[test]
fn bodies_cost_what_the_manual_says() {
    let boards = [Board::Nrom, Board::Mmc3, Board::Unrom];
    for (name, play) in [("Running", Play::Run(2, 0)), ("Digging", Play::Dig)] {
        let measured = boards.map(|board| Cost::of_play(play, 16, board).unwrap().to_string());
        let published = row("docs/benchmarks.md", name);
        assert_eq!(measured, [1, 2, 3].map(|it| published[it].replace(',', "")));
    }
}
