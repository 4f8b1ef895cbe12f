//! Builds games from JSON and from images drawn on the spot.

use std::fs;

use cartwright_art::sample;
use cartwright_compile::Rom;
use cartwright_script::Game;
use serde_json::Value;
use tempfile::TempDir;

pub struct Studio(TempDir);

impl Studio {
    pub fn new() -> Studio {
        Studio(TempDir::new().unwrap())
    }

    /// Saves NES colours, `width` to a row, and returns the file's name.
    pub fn draw(&self, name: &str, width: usize, colours: &[u8]) -> String {
        let file = format!("{name}.png");
        fs::write(self.0.path().join(&file), sample::png(colours, width)).unwrap();
        file
    }

    pub fn try_build(&self, mut game: Value) -> Result<Rom, String> {
        game["format"] = 1.into();
        let path = self.0.path().join("game.json");
        fs::write(&path, game.to_string()).unwrap();
        let game = Game::load(&path).unwrap_or_else(|error| panic!("{error}"));
        cartwright_compile::build(&game, &Default::default()).map_err(|error| error.to_string())
    }

    #[track_caller]
    pub fn build(&self, game: Value) -> Rom {
        self.try_build(game)
            .unwrap_or_else(|error| panic!("{error}"))
    }
}
