//! Runs a game on the simulator and on its ROM together.

use cartwright_art::NES_PALETTE;
use cartwright_emu::{Console, Picture};
use cartwright_script::{Buttons, Game};
use cartwright_sim::Simulator;
use serde_json::{Value as Json, json};
use std::path::Path;

/// Every step asserts that the ROM's state equals the simulator's, so whatever a test then asserts
/// of `simulator` holds of both.
pub struct Both {
    pub simulator: Simulator,
    pub console: Console,
}

pub fn load(game: &Json, folder: &Path) -> Result<Game, cartwright_script::Error> {
    Game::from_json(&game.to_string(), "game.json", folder)
}

impl Both {
    #[track_caller]
    pub fn new(game: &Game) -> Both {
        let simulator = Simulator::new(game).unwrap_or_else(|error| panic!("{error}"));
        let rom = cartwright_compile::build(game, &Default::default())
            .unwrap_or_else(|error| panic!("{error}"));
        let console = Console::boot(&rom).unwrap();
        let both = Both { simulator, console };
        both.assert_agree();
        both
    }

    #[track_caller]
    fn assert_agree(&self) {
        assert_eq!(
            self.console.snapshot(),
            Some(&self.simulator.snapshot()),
            "the ROM is on the left"
        );
    }

    #[track_caller]
    pub fn step(&mut self, pads: [Buttons; 2]) -> &Simulator {
        self.simulator.step(pads).unwrap();
        self.console.step(pads).unwrap();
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
        self.console.picture().unwrap()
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
