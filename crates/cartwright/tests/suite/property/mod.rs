//! Random games over the whole language, on the simulator and on the ROM, compared every frame.

mod actions;
mod art;
mod declare;
mod dice;
mod shrink;
mod values;

use crate::both::load;
use cartwright_compile::Options;
use cartwright_emu::Console;
use cartwright_script::{Buttons, Snapshot};
use cartwright_sim::{Event, Object, Simulator, Timeline};
use dice::Dice;
use serde_json::Value as Json;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tempfile::TempDir;

/// A scene's picture is not compared until it has had time to fade in.
const FADE_FRAMES: u64 = 13;

#[derive(Debug)]
enum Verdict {
    Agreed {
        frames: u64,
        pictures: u64,
    },
    /// The language's rules refuse the game.
    Invalid(String),
    OverBudget(String),
    /// `symptom` is what shrinking preserves.
    Failed {
        symptom: &'static str,
        frame: u64,
        detail: String,
    },
}

/// A folder of art, and how to build games in it.
struct Lab {
    folder: TempDir,
    options: Options,
}

#[derive(Debug, Default)]
struct Tally {
    agreed: u64,
    frames: u64,
    pictures: u64,
    invalid: u64,
    over_budget: u64,
    failed: Vec<u64>,
}

/// The buttons of each frame. Most games are short; a few outlast a byte's worth of frames.
fn pads(seed: u64) -> Vec<[Buttons; 2]> {
    let mut dice = Dice::new(!seed);
    let frames = if dice.percent(4) { 300 } else { 48 };
    let restless = [0; 2].map(|_| dice.pick(&[3, 10, 40]));
    let mut held = [0; 2].map(|_| Buttons::from_bits(dice.below(256) as u8));
    let frame = |_| {
        for (pad, chance) in held.iter_mut().zip(restless) {
            if dice.percent(chance) {
                *pad = Buttons::from_bits((dice.below(256) & dice.below(256)) as u8);
            }
        }
        held
    };
    (0..frames).map(frame).collect()
}

fn failed(symptom: &'static str, frame: u64, detail: impl ToString) -> Verdict {
    Verdict::Failed {
        symptom,
        frame,
        detail: detail.to_string(),
    }
}

impl Lab {
    fn new() -> Lab {
        let folder = TempDir::new().unwrap();
        art::write_all(folder.path());
        Lab {
            folder,
            options: Options::default(),
        }
    }

    fn judge(&self, game: &Json, pads: &[[Buttons; 2]], every_picture: bool) -> Verdict {
        let compare = || {
            self.compare(game, pads, every_picture)
                .unwrap_or_else(|verdict| verdict)
        };
        catch_unwind(AssertUnwindSafe(compare))
            .unwrap_or_else(|_| failed("a panic", 0, "see above"))
    }

    fn compare(
        &self,
        game: &Json,
        pads: &[[Buttons; 2]],
        every_picture: bool,
    ) -> Result<Verdict, Verdict> {
        let invalid = |error: &dyn ToString| Verdict::Invalid(error.to_string());
        let game = load(game, self.folder.path()).map_err(|error| invalid(&error))?;
        let mut simulator = Simulator::new(&game).map_err(|error| invalid(&error))?;
        let rom = cartwright_compile::build(&game, &self.options).map_err(|error| {
            match error.to_string() {
                report if is_about_a_budget(&report) => Verdict::OverBudget(report),
                report => failed("the build failed", 0, report),
            }
        })?;
        let mut console =
            Console::boot(&rom).map_err(|error| failed("the ROM failed", 0, error))?;
        compare_state(&console, &simulator)?;
        let (mut pictures, mut settled) = (0, 0);
        for (index, &held) in pads.iter().enumerate() {
            let frame = index as u64 + 1;
            let entered = |event: &Event| matches!(event, Event::SceneEntered { .. });
            let fades = |simulator: &Simulator| {
                game.scenes
                    .iter()
                    .any(|scene| scene.fade && scene.name == simulator.scene())
            };
            if simulator.events().iter().any(entered) && fades(&simulator) {
                settled = frame + FADE_FRAMES;
            }
            simulator.step(held).map_err(|error| invalid(&error))?;
            console
                .step(held)
                .map_err(|error| failed("the ROM failed", frame, error))?;
            compare_state(&console, &simulator)?;
            let last = index + 1 == pads.len() || simulator.has_stopped();
            let fading =
                frame < settled || simulator.events().iter().any(entered) && fades(&simulator);
            if !game.sheets.is_empty() | !game.tilesets.is_empty()
                && !fading
                && (every_picture || last || frame == 7)
            {
                let picture = console
                    .picture()
                    .map_err(|error| failed("the ROM failed", frame, error))?;
                if let Some(detail) =
                    art::check(&picture, &console.sprites_per_line(), &game, &simulator)
                {
                    return Err(failed("the picture is wrong", frame, detail));
                }
                pictures += 1;
            }
            if last {
                break;
            }
        }
        if console.stopped() != simulator.has_stopped() {
            return Err(failed("only one has stopped", simulator.frame(), ""));
        }
        Ok(Verdict::Agreed {
            frames: simulator.frame(),
            pictures,
        })
    }

    /// The smallest game found that fails as `game` does, and how it fails.
    fn shrink(
        &self,
        game: Json,
        pads: &[[Buttons; 2]],
        wanted: &str,
        frame: u64,
    ) -> (Json, Verdict) {
        let pads = &pads[..pads.len().min(frame as usize + 2)];
        let every_picture = wanted.contains("picture") && pads.len() < 12;
        let pads = if wanted.contains("picture") {
            &pads[..frame as usize]
        } else {
            pads
        };
        let fails = |game: &Json| matches!(self.judge(game, pads, every_picture), Verdict::Failed { symptom, .. } if symptom == wanted);
        let small = shrink::shrink(game, fails);
        let verdict = self.judge(&small, pads, every_picture);
        (small, verdict)
    }

    /// Prints each failure, and shrinks the first `to_shrink` of them.
    fn run(&self, seeds: Range<u64>, to_shrink: usize) -> Tally {
        let mut tally = Tally::default();
        for seed in seeds {
            let (game, pads) = (declare::game(seed), pads(seed));
            match self.judge(&game, &pads, false) {
                Verdict::Agreed { frames, pictures } => {
                    tally.agreed += 1;
                    tally.frames += frames;
                    tally.pictures += pictures;
                }
                Verdict::Invalid(report) => {
                    println!(
                        "seed {seed} is invalid: {}",
                        report.lines().next().unwrap_or_default()
                    );
                    tally.invalid += 1;
                }
                Verdict::OverBudget(report) => {
                    println!(
                        "seed {seed} is over budget: {}",
                        report.lines().next().unwrap_or_default()
                    );
                    tally.over_budget += 1;
                }
                Verdict::Failed {
                    symptom,
                    frame,
                    detail,
                } => {
                    println!("seed {seed}, frame {frame}: {symptom}: {detail}");
                    tally.failed.push(seed);
                    if tally.failed.len() <= to_shrink {
                        let (small, verdict) = self.shrink(game, &pads, symptom, frame);
                        println!("  shrunk to {small}\n  {verdict:?}");
                    }
                }
            }
        }
        tally
    }
}

fn is_about_a_budget(report: &str) -> bool {
    report.contains("available")
}

fn compare_state(console: &Console, simulator: &Simulator) -> Result<(), Verdict> {
    let (rom, expected) = (console.snapshot(), simulator.snapshot());
    if rom == Some(&expected) {
        return Ok(());
    }
    let [rom, expected] = [rom, Some(&expected)]
        .map(|snapshot: Option<&Snapshot>| serde_json::to_value(snapshot).unwrap());
    Err(failed(
        "the state differs",
        simulator.frame(),
        difference("", &rom, &expected),
    ))
}

/// Names the first place where two snapshots differ.
fn difference(path: &str, rom: &Json, expected: &Json) -> String {
    let parts: Vec<(String, _, _)> = match (rom, expected) {
        (Json::Object(rom), Json::Object(expected)) if rom.len() == expected.len() => rom
            .iter()
            .zip(expected.values())
            .map(|((key, rom), expected)| (key.clone(), rom, expected))
            .collect(),
        (Json::Array(rom), Json::Array(expected)) if rom.len() == expected.len() => rom
            .iter()
            .zip(expected)
            .enumerate()
            .map(|(index, (rom, expected))| (index.to_string(), rom, expected))
            .collect(),
        _ => Vec::new(),
    };
    match parts.into_iter().find(|(_, rom, expected)| rom != expected) {
        Some((key, rom, expected)) => difference(&format!("{path}/{key}"), rom, expected),
        None => format!("{path} is {rom} on the ROM and {expected} on the simulator"),
    }
}

fn assert_all_agree(seeds: Range<u64>, to_shrink: usize) {
    let games = seeds.end - seeds.start;
    let tally = Lab::new().run(seeds, to_shrink);
    println!("{tally:?}");
    assert_eq!(tally.failed, [0; 0], "these seeds failed");
    assert!(
        tally.invalid + tally.over_budget <= games / 20 + 1,
        "too many games were refused"
    );
}

#[test]
fn random_games_agree() {
    assert_all_agree(0..100, 1);
}

/// `PROPERTY_SEEDS=FROM..TO` picks the games, and `PROPERTY_SHRINK` how many failures to shrink.
#[test]
#[ignore = "takes minutes"]
fn many_random_games_agree() {
    let setting = |name, default: &str| std::env::var(name).unwrap_or_else(|_| default.into());
    let seeds = setting("PROPERTY_SEEDS", "100..1100");
    let (from, to) = seeds.split_once("..").expect("PROPERTY_SEEDS is FROM..TO");
    let to_shrink = setting("PROPERTY_SHRINK", "1").parse().unwrap();
    assert_all_agree(from.parse().unwrap()..to.parse().unwrap(), to_shrink);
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
        for held in pads(seed) {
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
