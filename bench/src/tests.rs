//! Keeps the cycle counts from rising, and the baselines honest.

use cartwright::script::Game;
use cartwright::sim::Simulator;
use serde_json::Value;

use crate::baselines;
use crate::cycles::{self, IDLE, MEASURED_FRAMES, VARIED_DELAY};
use crate::games::{self, Built};
use crate::tables::Tables;

/// Fails on any rise, and on a gain large enough that a later rise could hide behind it.
#[track_caller]
fn assert_costs(game: Value, recorded: (u32, u32)) {
    let run = cycles::checked_run(&Built::from_json(&game).unwrap()).unwrap();
    let now = (run.cycles.0.ceil() as u32, run.cycles.1);
    assert_eq!(run.lag_frames, 0, "lag frames");
    assert!(
        now.0 <= recorded.0 && now.1 <= recorded.1,
        "mean and worst cycles rose from {recorded:?} to {now:?}"
    );
    assert!(
        now.0 * 100 >= recorded.0 * 98,
        "mean and worst cycles fell to {now:?}: record that here and in docs/benchmarks.md"
    );
}

fn varied(name: &str) -> Value {
    games::varied(&games::json(name).unwrap(), VARIED_DELAY)
}

#[test]
fn swarm_costs_no_more() {
    assert_costs(games::json("swarm").unwrap(), (7088, 8050));
}

#[test]
fn siege_costs_no_more() {
    assert_costs(games::json("siege").unwrap(), (7818, 10792));
}

#[test]
fn varied_swarm_costs_no_more() {
    assert_costs(varied("swarm"), (7057, 7999));
}

#[test]
fn varied_siege_costs_no_more() {
    assert_costs(varied("siege"), (7001, 9475));
}

#[test]
fn swarm_does_not_lag_when_its_bees_start_off_their_patrols() {
    let mut game = games::json("swarm").unwrap();
    for bee in game["scenes"][0]["objects"].as_array_mut().unwrap() {
        bee["at"] = serde_json::json!([128, 120]);
    }
    assert_costs(game, (7088, 8050));
}

/// A baseline spends a few video frames waking the PPU, so it is that far behind the simulator.
#[test]
#[ignore = "long"]
fn the_baselines_of_siege_score_as_its_scripts_do() {
    for json in [games::json("siege").unwrap(), varied("siege")] {
        let game = Game::from_json(&json.to_string(), "siege", games::top("bench/games")).unwrap();
        let mut simulator = Simulator::new(&game).unwrap();
        let simulate = |_| {
            simulator.step(IDLE).unwrap();
            ["score", "leaks"].map(|name| simulator.snapshot().state[name])
        };
        let expected: Vec<_> = (0..MEASURED_FRAMES).map(simulate).collect();
        assert!(expected[MEASURED_FRAMES - 1].iter().all(|&sum| sum > 0));

        let built = baselines::build("siege", &Tables::siege(&json).unwrap()).unwrap();
        for baseline in [built.assembly, built.c] {
            let mut console = cycles::boot_plain(&baseline.bytes).unwrap();
            let places = ["_score", "_leaks"].map(|name| baseline.symbols.value(name).unwrap());
            let emulate = |_| {
                console.step(IDLE).unwrap();
                let word = |at: &[u8]| i32::from(u16::from_le_bytes([at[0], at[1]]));
                places.map(|place| word(&console.ram()[place as usize..]))
            };
            let seen: Vec<_> = (0..MEASURED_FRAMES + 8).map(emulate).collect();
            assert!(seen.windows(MEASURED_FRAMES).any(|run| run == expected));
        }
    }
}

/// The figures are those of a separate meter, run on the baselines as first written.
#[test]
#[ignore = "long"]
fn the_baselines_cost_what_they_always_have() {
    let tables_of = [Tables::swarm, Tables::siege];
    let known = [("swarm", [6402.0, 17727.0]), ("siege", [6288.0, 12070.0])];
    for ((name, known), tables_of) in known.into_iter().zip(tables_of) {
        let tables = tables_of(&games::json(name).unwrap()).unwrap();
        let built = baselines::build(name, &tables).unwrap();
        for (baseline, known) in [built.assembly, built.c].into_iter().zip(known) {
            let (mean, _) = cycles::busy_cycles(&baseline.bytes).unwrap();
            assert!((mean - known).abs() < 10.0, "{name}: {mean}, not {known}");
        }
    }
}
