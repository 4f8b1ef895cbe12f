//! Runs a game on the simulator and on its ROM together.

use cartwright_art::NES_PALETTE;
use cartwright_compile::Options;
use cartwright_emu::{Console, Picture};
use cartwright_script::{Buttons, Game, model::Optimize};
use cartwright_sim::Simulator;
use serde_json::{Value as Json, json};
use std::path::Path;

/// Every step asserts that each ROM's state equals the simulator's, so whatever a test then asserts
/// of `simulator` holds of all.
pub struct Both {
    pub simulator: Simulator,
    /// Has the ROM that the tool would build.
    pub console: Console,
    /// Have the game as bytecode alone, and with as much native code as it can have.
    pub extremes: Vec<Console>,
}

/// The game and its options, with every script as bytecode and with all that can be as native code.
pub fn extremes(game: &Game, options: &Options) -> [(Game, Options); 2] {
    let (mut for_size, mut all_native) = (game.clone(), options.clone());
    (for_size.settings.optimize, all_native.all_native) = (Optimize::Size, true);
    [(for_size, options.clone()), (game.clone(), all_native)]
}

pub fn load(game: &Json, folder: &Path) -> Result<Game, cartwright_script::Error> {
    Game::from_json(&game.to_string(), "game.json", folder)
}

/// Adds the fields of `from`, at any depth.
pub fn merge(into: &mut Json, from: Json) {
    match from {
        Json::Object(fields) if into.is_object() => {
            for (name, field) in fields {
                merge(&mut into[name], field);
            }
        }
        other => *into = other,
    }
}

impl Both {
    /// For a ROM that has been built or started in some particular way.
    pub fn of(simulator: Simulator, console: Console) -> Both {
        Both {
            simulator,
            console,
            extremes: Vec::new(),
        }
    }

    #[track_caller]
    pub fn new(game: &Game) -> Both {
        let simulator = Simulator::new(game).unwrap_or_else(|error| panic!("{error}"));
        let boot = |game: &Game, options: &Options| {
            let rom = cartwright_compile::build(game, options);
            Console::boot(&rom.unwrap_or_else(|error| panic!("{error}"))).unwrap()
        };
        let options = Options::default();
        let both = Both {
            simulator,
            console: boot(game, &options),
            extremes: extremes(game, &options)
                .map(|(game, options)| boot(&game, &options))
                .into(),
        };
        both.assert_agree();
        both
    }

    #[track_caller]
    fn assert_agree(&self) {
        let (expected, consoles) = (
            self.simulator.snapshot(),
            [&self.console].into_iter().chain(&self.extremes),
        );
        for (console, name) in consoles.zip(["usual", "bytecode", "native"]) {
            assert_eq!(
                console.snapshot(),
                Some(&expected),
                "the {name} ROM is on the left"
            );
        }
    }

    #[track_caller]
    pub fn step(&mut self, pads: [Buttons; 2]) -> &Simulator {
        self.simulator.step(pads).unwrap();
        for console in self.extremes.iter_mut().chain([&mut self.console]) {
            console.step(pads).unwrap();
        }
        self.assert_agree();
        &self.simulator
    }

    /// Runs some frames with no button held.
    #[track_caller]
    pub fn run(&mut self, frames: usize) -> &Simulator {
        self.track(frames, |_| ());
        &self.simulator
    }

    /// Reads something after each of the next frames.
    #[track_caller]
    pub fn track<T>(&mut self, frames: usize, read: impl Fn(&Simulator) -> T) -> Vec<T> {
        let mut readings = Vec::new();
        for _ in 0..frames {
            readings.push(read(self.step([Buttons::NONE; 2])));
        }
        readings
    }

    pub fn picture(&self) -> Picture {
        let picture = self.console.picture().unwrap();
        let is_same = |console: &Console| console.picture().unwrap() == picture;
        assert!(
            self.extremes.iter().all(is_same),
            "the ROMs show different pictures"
        );
        picture
    }
}

/// `color` gives each pixel's NES colour, or `None` for transparent.
pub fn write_png(
    path: &Path,
    [width, height]: [usize; 2],
    color: impl Fn(usize, usize) -> Option<u8>,
) {
    let image = image::RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let rgb = color(x as usize, y as usize).map(|color| NES_PALETTE[usize::from(color)]);
        image::Rgba(rgb.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]))
    });
    image.save(path).unwrap();
}

/// One long note on the first pulse.
pub fn song() -> Json {
    json!({"tempo": 60, "pulse1": "a4:1 |"})
}

/// One note of six frames on the second pulse.
pub fn sound() -> Json {
    json!({"pulse2": "a5:6f"})
}
