//! Runs one random game on both sides, and says how they compare.

use super::dice::Dice;
use super::{art, cartridge, shrink};
use crate::both::{extremes, load};
use cartwright_compile::Options;
use cartwright_emu::{Console, Region};
use cartwright_script::{Buttons, Game, Snapshot, cartridge::Board};
use cartwright_sim::{Event, Simulator};
use serde_json::Value as Json;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tempfile::TempDir;

/// A scene's picture is not compared until it has had time to fade in.
const FADE_FRAMES: u64 = 13;
/// The frame whose picture is compared, besides the last.
const EARLY_PICTURE: u64 = 7;

/// Before this frame some games are reset, or have their power cut if they can save.
const RESTART_FRAME: u64 = 20;

#[derive(Debug)]
pub enum Verdict {
    Agreed {
        frames: u64,
        pictures: u64,
        /// The names of the instructions in its bytecode.
        opcodes: Vec<&'static str>,
    },
    /// The language's rules refuse the game.
    Invalid(String),
    OverBudget(String),
    Failed(Failure),
}

#[derive(Debug)]
pub struct Failure {
    /// What shrinking preserves.
    pub symptom: Symptom,
    pub frame: u64,
    pub detail: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?} in frame {}: {}",
            self.symptom, self.frame, self.detail
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    Panic,
    BuildFailed,
    ConsoleFailed,
    WrongState,
    WrongPicture,
}

impl Symptom {
    fn at(self, frame: u64, detail: impl ToString) -> Verdict {
        Verdict::Failed(Failure {
            symptom: self,
            frame,
            detail: detail.to_string(),
        })
    }
}

/// How a game is played: the buttons of each frame, and the console.
#[derive(Clone)]
pub struct Play {
    pub pads: Vec<[Buttons; 2]>,
    console: cartwright_emu::Options,
    /// Few enough, at times, that most instructions take the longer form.
    short_opcodes: Option<usize>,
    /// Whether to make native even the code that is too cold to gain from it.
    all_native: bool,
    /// A board to name, and how far to fill its banks: at times so little that all cross them.
    board: Option<(Board, Option<usize>)>,
    restarts: bool,
    /// Whether to leave out the ROM that is optimized for size.
    is_brief: bool,
}

impl Play {
    /// Most games are short; a few outlast a byte's worth of frames.
    pub fn new(seed: u64) -> Play {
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
        let pads = (0..frames).map(frame).collect();
        let region = if dice.percent(10) {
            Region::Pal
        } else {
            Region::Ntsc
        };
        let console = cartwright_emu::Options::default()
            .region(region)
            .ram_seed(seed);
        Play {
            pads,
            console,
            short_opcodes: dice.percent(10).then_some(16),
            board: dice.percent(60).then(|| {
                let board = dice.pick(&[Board::Unrom, Board::Mmc3]);
                (board, dice.pick(&[None, Some(256), Some(256), Some(1024)]))
            }),
            restarts: dice.percent(30),
            all_native: dice.percent(75),
            is_brief: false,
        }
    }

    /// A fifth of the work: a few frames of one ROM, built for speed and with no banks.
    pub fn brief(mut self) -> Play {
        self.pads.truncate(10);
        (self.board, self.restarts, self.is_brief) = (None, false, true);
        self
    }
}

/// A folder of art, and how to build games in it.
pub struct Lab {
    pub folder: TempDir,
    pub options: Options,
}

impl Lab {
    pub fn new() -> Lab {
        let folder = TempDir::new().unwrap();
        art::write_all(folder.path());
        Lab {
            folder,
            options: Options::default(),
        }
    }

    pub fn judge(&self, game: &Json, play: &Play) -> Verdict {
        let compare = || self.compare(game, play).unwrap_or_else(|verdict| verdict);
        catch_unwind(AssertUnwindSafe(compare))
            .unwrap_or_else(|_| Symptom::Panic.at(0, "see above"))
    }

    fn compare(&self, game: &Json, play: &Play) -> Result<Verdict, Verdict> {
        let has_battery = cartridge::needs_a_battery(game);
        let game = load(game, self.folder.path()).map_err(|error| invalid(&error))?;
        let [(for_size, options), (_, all_native)] = extremes(&game, &self.options);
        let for_speed = if play.all_native {
            all_native
        } else {
            options.clone()
        };
        if play.is_brief {
            return self.compare_rom(game, for_speed, play, has_battery);
        }
        let in_bytecode = self
            .compare_rom(for_size, options, play, has_battery)
            .map_err(|verdict| verdict.under("size"))?;
        let mut verdict = self
            .compare_rom(game, for_speed, play, has_battery)
            .map_err(|verdict| verdict.under("speed"))?;
        if let (Verdict::Agreed { opcodes, .. }, Verdict::Agreed { opcodes: more, .. }) =
            (&mut verdict, in_bytecode)
        {
            opcodes.extend(more);
        }
        Ok(verdict)
    }

    fn compare_rom(
        &self,
        mut game: Game,
        mut options: Options,
        play: &Play,
        has_battery: bool,
    ) -> Result<Verdict, Verdict> {
        let mut simulator = Simulator::new(&game).map_err(|error| invalid(&error))?;
        options.short_opcodes = play.short_opcodes;
        if let Some((board, bank_bytes)) = play.board {
            let board = if has_battery { Board::Mmc3 } else { board };
            (game.settings.board, options.bank_bytes) = (Some(board), bank_bytes);
        }
        let mut rom = cartwright_compile::build(&game, &options);
        // Small banks run out before large ones would.
        while rom.is_err() && options.bank_bytes.is_some_and(|bytes| bytes < 0x4000) {
            options.bank_bytes = options.bank_bytes.map(|bytes| 2 * bytes);
            rom = cartwright_compile::build(&game, &options);
        }
        let rom = rom.map_err(|error| match error.to_string() {
            report if is_about_a_budget(&report) => Verdict::OverBudget(report),
            report => Symptom::BuildFailed.at(0, report),
        })?;
        let mut console = Console::boot_with(&rom, &play.console)
            .map_err(|error| Symptom::ConsoleFailed.at(0, error))?;
        compare_state(&console, &simulator)?;

        let (mut pictures, mut settled) = (0, fades_until(&game, &simulator).unwrap_or(0));
        for (frame, &held) in (1..).zip(&play.pads) {
            if frame == RESTART_FRAME && play.restarts {
                simulator.restart();
                let restarted = if has_battery {
                    console.power_cycle()
                } else {
                    console.reset()
                };
                restarted.map_err(|error| Symptom::ConsoleFailed.at(frame, error))?;
                settled = fades_until(&game, &simulator).map_or(0, |until| frame + until);
            }
            simulator.step(held).map_err(|error| invalid(&error))?;
            console
                .step(held)
                .map_err(|error| Symptom::ConsoleFailed.at(frame, error))?;
            compare_state(&console, &simulator)?;
            let earlier = frame - simulator.frame();
            settled = fades_until(&game, &simulator).map_or(settled, |until| earlier + until);
            let last = frame == play.pads.len() as u64 || simulator.has_stopped();
            let has_art = !game.sheets.is_empty() || !game.tilesets.is_empty();
            if has_art && frame > settled && (last || frame == EARLY_PICTURE) {
                compare_picture(&console, &game, &simulator)?;
                pictures += 1;
            }
            if last {
                break;
            }
        }
        if console.stopped() != simulator.has_stopped() {
            return Err(Symptom::WrongState.at(simulator.frame(), "only one has stopped"));
        }
        let instructions = rom
            .debug()
            .scripts
            .iter()
            .flat_map(|script| &script.instructions);
        let opcodes = instructions.map(|instruction| instruction.name).collect();
        Ok(Verdict::Agreed {
            frames: simulator.frame(),
            pictures,
            opcodes,
        })
    }

    /// The smallest game found that fails as `game` does, and how it fails.
    pub fn shrink(&self, game: Json, play: &Play, failure: &Failure) -> (Json, Verdict) {
        let mut play = play.clone();
        // Only the last picture is sure to be compared.
        let spare = if failure.symptom == Symptom::WrongPicture {
            0
        } else {
            2
        };
        play.pads.truncate(failure.frame as usize + spare);
        let fails = |game: &Json| match self.judge(game, &play) {
            Verdict::Failed(again) => again.symptom == failure.symptom,
            _ => false,
        };
        let small = shrink::shrink(game, fails);
        let verdict = self.judge(&small, &play);
        (small, verdict)
    }
}

fn invalid(error: &dyn ToString) -> Verdict {
    Verdict::Invalid(error.to_string())
}

impl Verdict {
    /// Says under which `optimize` setting a game failed.
    fn under(self, setting: &str) -> Verdict {
        match self {
            // It has been built for size by then.
            Verdict::OverBudget(report) if setting == "speed" => Symptom::BuildFailed.at(0, report),
            Verdict::Failed(it) => it
                .symptom
                .at(it.frame, format!("for {setting}, {}", it.detail)),
            other => other,
        }
    }
}

fn is_about_a_budget(report: &str) -> bool {
    report.contains("; the limit is")
}

/// If a scene has just been entered, the last frame in which it may be dark.
fn fades_until(game: &Game, simulator: &Simulator) -> Option<u64> {
    let entered = |event: &Event| matches!(event, Event::SceneEntered { .. });
    let scene = game
        .scenes
        .iter()
        .find(|scene| scene.name == simulator.scene())?;
    let until = if scene.fade {
        simulator.frame() + FADE_FRAMES
    } else {
        0
    };
    simulator.events().iter().any(entered).then_some(until)
}

fn compare_picture(console: &Console, game: &Game, simulator: &Simulator) -> Result<(), Verdict> {
    let frame = simulator.frame();
    let picture = console
        .picture()
        .map_err(|error| Symptom::ConsoleFailed.at(frame, error))?;
    match art::check(&picture, &console.sprites_per_line(), game, simulator) {
        Some(detail) => Err(Symptom::WrongPicture.at(frame, detail)),
        None => Ok(()),
    }
}

fn compare_state(console: &Console, simulator: &Simulator) -> Result<(), Verdict> {
    let (rom, expected) = (console.snapshot(), simulator.snapshot());
    if rom == Some(&expected) {
        return Ok(());
    }
    let [rom, expected] = [rom, Some(&expected)]
        .map(|snapshot: Option<&Snapshot>| serde_json::to_value(snapshot).unwrap());
    Err(Symptom::WrongState.at(simulator.frame(), difference("", &rom, &expected)))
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
