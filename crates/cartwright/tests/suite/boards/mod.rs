//! UNROM and MMC3: banks, the limits that they lift, tiles that move, and saved games.

mod choice;
mod crossing;
mod large;
mod lifted;
mod saves;
mod tiles;
mod tools;

use crate::both::{Both, load, write_png};
use cartwright_compile::{Options, Rom};
use cartwright_emu::Console;
use cartwright_script::Game;
use cartwright_sim::Simulator;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

const BANKED_BOARDS: [&str; 2] = ["UNROM", "MMC3"];
const BLACK: u8 = 0x0F;
const INKS: [u8; 4] = [BLACK, 0x16, 0x27, 0x30];

/// A game's folder.
struct Studio(TempDir);

impl Studio {
    fn new() -> Studio {
        Studio(TempDir::new().unwrap())
    }

    fn paint(&self, name: &str, size: [usize; 2], color: impl Fn(usize, usize) -> Option<u8>) {
        write_png(&self.0.path().join(name), size, color);
    }

    #[track_caller]
    fn game(&self, game: &Json) -> Game {
        let mut game = game.clone();
        game["format"] = 1.into();
        load(&game, self.0.path()).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_build(&self, game: &Json, bank_bytes: Option<usize>) -> Result<Rom, String> {
        let mut options = Options::default();
        options.bank_bytes = bank_bytes;
        cartwright_compile::build(&self.game(game), &options).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn build(&self, game: &Json) -> Rom {
        (self.try_build(game, None)).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    fn refuses(&self, game: &Json, phrases: &[&str]) {
        let error = self.try_build(game, None).map(drop).unwrap_err();
        for phrase in phrases {
            assert!(error.contains(phrase), "no `{phrase}` in:\n{error}");
        }
    }

    /// Powers on with noise in every RAM and register.
    #[track_caller]
    fn play(&self, game: &Json, rom: &Rom) -> Both {
        let options = cartwright_emu::Options::default().ram_seed(7);
        Both::of(
            Simulator::new(&self.game(game)).unwrap(),
            Console::boot_with(rom, &options).unwrap(),
        )
    }

    #[track_caller]
    fn run(&self, game: &Json) -> Both {
        self.play(game, &self.build(game))
    }
}

fn on_board(board: &str, game: &Json) -> Json {
    let mut game = game.clone();
    game["settings"]["board"] = board.into();
    game
}

/// A number that looks random, and depends only on `keys`.
fn noise(keys: &[usize]) -> usize {
    let mix = |state: u64, &key: &usize| {
        let state = (state ^ key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        state ^ state >> 29
    };
    (keys.iter().chain(&[1, 2]).fold(7, mix) >> 16) as usize
}

/// A pixel of one of endless different 8x8 patterns: 0 to 3.
fn shade(pattern: usize, x: usize, y: usize) -> usize {
    noise(&[pattern, x % 8, y % 8]) % 4
}

fn one_scene(kind: &str, actions: Json) -> Json {
    json!([{"name": "main", "objects": [{"kind": kind, "at": [64, 64], "actions": actions}]}])
}

fn set(var: &str, value: impl Into<Json>) -> Json {
    json!({"set": {"place": {"var": var}, "value": value.into()}})
}

fn add(var: &str, value: impl Into<Json>) -> Json {
    json!({"add": {"place": {"var": var}, "value": value.into()}})
}

fn entry(table: &str, index: impl Into<Json>) -> Json {
    json!({"table": {"table": table, "index": index.into()}})
}

fn on_press(button: &str, then: Json) -> Json {
    json!({"if": {"cond": {"pressed": {"buttons": [button]}}, "then": then}})
}

fn every_frame(actions: Json) -> Json {
    json!({"loop": [{"sequence": actions}, {"wait_frames": 1}]})
}
