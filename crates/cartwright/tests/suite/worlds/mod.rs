//! Worlds, on the simulator and on the ROM. Every expected value is worked out from `docs/actions.md`.

mod aiming;
mod bodies;
mod camera;
mod cells;
mod largest;
mod objects;
mod refusals;
mod scrolling;
mod speed;
mod status_bar;
mod tiled;
mod waking;
mod walls;
mod watching;

use crate::both::{Both, load, merge, write_png};
use cartwright_emu::Picture;
use cartwright_sim::Simulator;
use serde_json::{Value as Json, json};
use std::ops::Range;
use tempfile::TempDir;

const BLACK: u8 = 0x0F;
/// No sprite is drawn in a colour of these.
const PALETTES: [[u8; 4]; 4] = [
    [BLACK, 0x01, 0x11, 0x21],
    [BLACK, 0x06, 0x16, 0x26],
    [BLACK, 0x09, 0x19, 0x29],
    [BLACK, 0x04, 0x14, 0x24],
];
const WHITE: u8 = 0x30;
/// The characters of the maps that are the frames of `tiles16.png` and `tiles8.png`, in order.
const TILES: &str = "#=o.abcdefgh";

fn hash(key: usize) -> usize {
    let mixed = (key as u32).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 8) as usize
}

/// A pixel of one of any number of different patterns, none with any symmetry.
fn pattern(number: usize, palette: usize, x: usize, y: usize) -> u8 {
    PALETTES[palette][hash(number << 8 | y << 4 | x) % 4]
}

/// A frame of 16 pixels has its own palette. Those of 8 share one, so that they can lie side by side.
fn tile_pixel(side: usize, frame: usize, x: usize, y: usize) -> u8 {
    pattern(frame, if side == 16 { frame % 4 } else { 0 }, x, y)
}

/// The tiles, and `box.png`: a white square of 16 pixels.
fn art() -> TempDir {
    let folder = TempDir::new().unwrap();
    for side in [8, 16] {
        let file = folder.path().join(format!("tiles{side}.png"));
        write_png(&file, [side * TILES.len(), side], |x, y| {
            Some(tile_pixel(side, x / side, x % side, y))
        });
    }
    write_png(&folder.path().join("box.png"), [16, 16], |_, _| Some(WHITE));
    folder
}

/// A game whose one scene is a map of `TILES`: `#` is solid, `=` one way, and `o` a coin of value 3.
fn stage(side: usize, rows: &[String], objects: Json) -> Json {
    let symbol = |(frame, key): (usize, char)| {
        let cell = ["ground", "ledge", "coin"].get(frame);
        (key.to_string(), json!({"frame": frame, "cell": cell}))
    };
    let legend: serde_json::Map<_, _> = TILES.chars().enumerate().map(symbol).collect();
    json!({
        "format": 1,
        "vars": {"a": {"type": "u16"}, "b": {"type": "u16"}, "mark": {"type": {"ref": "foe"}}},
        "cells": {
            "ground": {"value": 1, "blocks": "everything"},
            "ledge": {"value": 2, "blocks": "falls"},
            "coin": {"value": 3}
        },
        "tilesets": {"tiles": {"image": format!("tiles{side}.png"), "frame": [side, side]}},
        "kinds": {
            "hero": {"max": 1, "hitbox": [12, 16], "body": {"max_fall": 2048},
                "attrs": {"target": {"type": {"ref": "foe"}}, "walked": {"type": "u16"}}},
            "foe": {"max": 4, "hitbox": [8, 8], "attrs": {"hp": {"type": "u8", "init": 10}}}
        },
        "scenes": [{"name": "main", "map": {"tileset": "tiles", "legend": legend, "rows": rows}, "objects": objects}]
    })
}

fn empty_rows(columns: usize, rows: usize) -> Vec<String> {
    vec![" ".repeat(columns); rows]
}

/// An empty world of 1,024 by 640 pixels.
fn field(objects: Json) -> Json {
    stage(16, &empty_rows(64, 40), objects)
}

fn hero(at: [i64; 2], actions: Json) -> Json {
    json!({"kind": "hero", "at": at, "actions": actions})
}

fn foe(at: [i64; 2]) -> Json {
    json!({"kind": "foe", "at": at})
}

fn set(var: &str, value: Json) -> Json {
    json!({"set": {"place": {"var": var}, "value": value}})
}

fn wait(frames: usize) -> Json {
    json!({"wait_frames": frames})
}

fn every_frame(actions: Json) -> Json {
    json!({"loop": [actions, wait(1)]})
}

fn camera(x: i64, y: i64) -> Json {
    json!({"camera": {"x": x, "y": y}})
}

#[track_caller]
fn play_in(folder: &TempDir, game: &Json) -> Both {
    Both::new(&load(game, folder.path()).unwrap_or_else(|error| panic!("{error}")))
}

#[track_caller]
fn play(game: &Json) -> Both {
    play_in(&art(), game)
}

fn rom_in(folder: &TempDir, game: &Json) -> cartwright_compile::Rom {
    let game = load(game, folder.path()).unwrap_or_else(|error| panic!("{error}"));
    cartwright_compile::build(&game, &Default::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// Why the game is refused.
#[track_caller]
fn refusal_in(folder: &TempDir, game: &Json) -> String {
    let built = load(game, folder.path())
        .and_then(|game| cartwright_compile::build(&game, &Default::default()));
    built.expect_err("it is refused").to_string()
}

fn hero_position(simulator: &Simulator) -> [u16; 2] {
    simulator.object(0).unwrap().world_position()
}

fn ab(simulator: &Simulator) -> [i32; 2] {
    ["a", "b"].map(|name| simulator.var(name).unwrap())
}

#[track_caller]
fn assert_lines(
    picture: &Picture,
    lines: Range<usize>,
    what: &str,
    expected: impl Fn(usize, usize) -> u8,
) {
    for (x, y) in lines.flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y))) {
        assert_eq!(
            picture.pixel(x, y),
            expected(x, y),
            "pixel {x}, {y} of {what}"
        );
    }
}
