//! Random games over the whole language, on the simulator and on the ROM, compared every frame.

mod actions;
mod arcade;
mod art;
mod cartridge;
mod darts;
mod declare;
pub mod dice;
mod faults;
mod judge;
mod kernels;
mod names;
mod pictures;
mod shrink;
mod squads;
mod themes;
mod values;
mod worlds;

use crate::both::load;
use cartwright_script::Game;
use cartwright_sim::{Object, Simulator, Timeline};
use judge::{Lab, Play, Verdict};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;

/// Enough that over 5,000 games fit the console.
const LONG_RUN: &str = "100..5200";

#[derive(Debug, Default)]
struct Tally {
    agreed: u64,
    frames: u64,
    pictures: u64,
    invalid: u64,
    over_budget: u64,
    failed: Vec<u64>,
}

/// Games being judged by several threads.
struct Run {
    lab: Lab,
    make: fn(u64) -> Json,
    seeds: Mutex<Range<u64>>,
    /// How many of the failures to shrink.
    to_shrink: usize,
    tally: Mutex<Tally>,
    opcodes: Mutex<BTreeSet<&'static str>>,
}

impl Run {
    fn next_seed(&self) -> Option<u64> {
        self.seeds.lock().unwrap().next()
    }

    fn judge(&self, seed: u64) {
        let (game, play) = ((self.make)(seed), Play::new(seed));
        let play = if setting("PROPERTY_BRIEF", "").is_empty() {
            play
        } else {
            play.brief()
        };
        let verdict = self.lab.judge(&game, &play);
        let mut tally = self.tally.lock().unwrap();
        let headline = |report: &str| report.lines().next().unwrap_or_default().to_owned();
        match verdict {
            Verdict::Agreed {
                frames,
                pictures,
                opcodes,
            } => {
                tally.agreed += 1;
                tally.frames += frames;
                tally.pictures += pictures;
                self.opcodes.lock().unwrap().extend(opcodes);
            }
            Verdict::Invalid(report) => {
                println!("seed {seed} is invalid: {}", headline(&report));
                tally.invalid += 1;
            }
            Verdict::OverBudget(report) => {
                println!("seed {seed} is over budget: {}", headline(&report));
                tally.over_budget += 1;
            }
            Verdict::Failed(failure) => {
                println!("seed {seed}: {failure}");
                tally.failed.push(seed);
                if tally.failed.len() <= self.to_shrink {
                    drop(tally);
                    let (small, verdict) = self.lab.shrink(game, &play, &failure);
                    println!("seed {seed} shrinks to {small}\n  {verdict:?}");
                }
            }
        }
    }
}

fn whole_game(seed: u64) -> Json {
    match worlds::is_in_worlds(seed) {
        true => declare::game(seed),
        false => cartridge::enlarge(declare::game(seed), seed),
    }
}

/// Returns the names of the instructions that the games were compiled to.
fn assert_all_agree(
    make: fn(u64) -> Json,
    seeds: Range<u64>,
    to_shrink: usize,
) -> BTreeSet<&'static str> {
    let games = seeds.end - seeds.start;
    let run = Run {
        lab: Lab::new(),
        make,
        seeds: seeds.into(),
        to_shrink,
        tally: Mutex::default(),
        opcodes: Mutex::default(),
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(|| run.next_seed()).for_each(|seed| run.judge(seed)));
        }
    });
    let tally = run.tally.into_inner().unwrap();
    println!("{tally:?}");
    assert_eq!(tally.failed, [0; 0], "these seeds failed");
    assert!(
        tally.invalid + tally.over_budget <= games / 20 + 1,
        "too many games were refused"
    );
    run.opcodes.into_inner().unwrap()
}

#[test]
fn random_games_agree() {
    assert_all_agree(whole_game, 0..100, 1);
}

#[test]
fn random_kernels_agree() {
    assert_all_agree(kernels::game, 0..60, 1);
}

/// A game none of whose placed objects gets to its own actions.
fn stuck_game(seed: u64) -> Json {
    let mut game = declare::game(seed);
    let count = json!({"add": {"place": "x", "value": 1}});
    let ends = [
        json!("despawn"),
        json!({"loop": [count, {"wait_frames": 1}]}),
    ];
    let scenes = game["scenes"].as_array_mut().unwrap().iter_mut();
    let objects = scenes.filter_map(|scene| scene.get_mut("objects")?.as_array_mut());
    for actions in objects
        .flatten()
        .filter_map(|it| it.get_mut("actions")?.as_array_mut())
    {
        actions.insert(0, ends[seed as usize % 2].clone());
    }
    game
}

#[test]
fn actions_that_are_never_reached_still_build() {
    assert_all_agree(stuck_game, 0..6, 1);
}

#[test]
#[ignore = "takes minutes"]
fn many_unreached_actions_build() {
    assert_long_run_agrees(stuck_game, "6..400");
}

fn setting(name: &str, default: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| default.into())
}

#[test]
fn random_games_in_worlds_agree() {
    assert_all_agree(whole_game, worlds::SEEDS, 1);
}

/// `PROPERTY_SEEDS=FROM..TO` picks the games, and `PROPERTY_SHRINK` how many failures to shrink.
fn assert_long_run_agrees(make: fn(u64) -> Json, usual_seeds: &str) -> BTreeSet<&'static str> {
    let seeds = setting("PROPERTY_SEEDS", usual_seeds);
    let (from, to) = seeds.split_once("..").expect("PROPERTY_SEEDS is FROM..TO");
    let to_shrink = setting("PROPERTY_SHRINK", "1").parse().unwrap();
    assert_all_agree(make, from.parse().unwrap()..to.parse().unwrap(), to_shrink)
}

#[test]
#[ignore = "takes minutes"]
fn many_random_kernels_agree() {
    assert_long_run_agrees(kernels::game, "60..2000");
}

#[test]
#[ignore = "takes minutes"]
fn many_random_games_agree() {
    let (seeds, opcodes) = (
        setting("PROPERTY_SEEDS", LONG_RUN),
        assert_long_run_agrees(whole_game, LONG_RUN),
    );
    let table = cartwright_compile::reference_table();
    let all = table.lines().filter_map(|row| row.split('`').nth(1));
    // It is listed as a part of the instruction that it comes before.
    let all = all.filter(|&name| name != "extend");
    let unused: Vec<_> = all.filter(|name| !opcodes.contains(name)).collect();
    println!(
        "{} kinds of instruction were used, and not {unused:?}",
        opcodes.len()
    );
    assert!(
        unused.is_empty() || seeds != LONG_RUN,
        "no game uses {unused:?}"
    );
}

#[test]
fn random_games_give_the_same_rom_after_export() {
    let lab = Lab::new();
    let build = |game: &Game| cartwright_compile::build(game, &lab.options).ok();
    let mut compared = 0;
    for seed in 0..20 {
        let game = load(&declare::game(seed), lab.folder.path()).unwrap();
        let again = Game::from_json(&game.to_json(), "again.json", lab.folder.path()).unwrap();
        if let Some(rom) = build(&game) {
            assert!(rom.bytes() == build(&again).unwrap().bytes(), "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared >= 18, "only {compared} games built");
}

#[test]
fn the_quick_run_uses_the_whole_language() {
    let text: String = (0..100)
        .map(|seed| declare::game(seed).to_string())
        .collect();
    let others = "attr of var item cell x y state arg frame table add sub mul min max div rem bit_and bit_or \
                  bit_xor shl shr abs choose random angle_to direction count nobody me candidate best highest \
                  lowest nearest farthest within where lt le gt ge eq ne all any not collided exists near \
                  reached held pressed repeated progress into with hit despawn_both on_won on_lost game_over";
    let actions = actions::ACTIONS.iter().map(|action| action.0);
    let unused: Vec<_> = actions
        .chain(others.split_whitespace())
        .chain(arcade::WORDS.split_whitespace())
        .filter(|word| !text.contains(&format!("\"{word}\"")))
        .collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn random_games_go_back_and_forth_in_time() {
    let lab = Lab::new();
    let games = (0..100)
        .filter_map(|seed| Some((seed, load(&declare::game(seed), lab.folder.path()).ok()?)));
    let mut travelled = 0;
    for (seed, game) in games {
        let Ok(start) = Simulator::new(&game) else {
            continue;
        };
        let (mut timeline, mut states) = (Timeline::new(start.clone()), vec![start]);
        for held in Play::new(seed).pads {
            timeline.step(held).unwrap();
            states.push(states[states.len() - 1].stepped(held).unwrap());
        }
        states.dedup();
        for state in states.iter().rev() {
            assert_eq!(timeline.simulator(), state, "seed {seed}");
            // Walking the action tree for a debugger must work wherever an object has got to.
            assert!(
                state
                    .objects()
                    .flat_map(Object::remaining_actions)
                    .all(|action| action.source.line > 0)
            );
            timeline.step_back();
        }
        for state in states.iter().step_by(7) {
            timeline.seek(state.frame()).unwrap();
            assert_eq!(timeline.simulator(), state, "seed {seed}");
        }
        travelled += 1;
    }
    assert!(travelled >= 95, "only {travelled} games were valid");
}
