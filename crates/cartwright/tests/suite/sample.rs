//! A small game whose every figure can be worked out by hand.

use std::fs;

use cartwright::art::NES_PALETTE;
use tempfile::TempDir;

/// The launcher fires in frames 1, 11, 21 and so on. A spark flies 2 pixels a frame for 25 frames,
/// scoring in the next, so every third finds the pool full. Pressing A wins.
pub const GAME: &str = r#"{
  "format": 1,
  "state": {"score": {"type": "u16"}},
  "kinds": {
    "launcher": {"max": 2, "attrs": {"fired": {"type": "u8"}}},
    "spark": {"max": 2, "sprite": "art/spark.png"}
  },
  "scenes": [{"name": "yard", "objects": [
    {"kind": "launcher", "at": [40, 100], "actions": [{"loop": [
      {"spawn": {"kind": "spark", "actions": [
        {"move_to": {"x": 90, "y": 100, "frames": 25}},
        {"trigger_state_change": {"add": {"state": "score", "value": 5}}},
        "despawn"
      ]}},
      {"add": {"attr": "fired", "value": 1}},
      {"wait_frames": 10}
    ]}]},
    {"kind": "launcher", "actions": [
      {"wait_until": {"pressed": {"buttons": ["a"]}}},
      {"trigger_state_change": {"game_over": "won"}}
    ]}
  ]}]
}"#;

pub const WHITE: u8 = 0x30;

/// A folder with `game.json`, its art, and the recording `win`, which wins in frame 41.
pub fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "game.json", GAME);
    write(&dir, "emu-tests/win.rec", "wait 40\npress a\nwait 10\n");
    paint_spark(&dir, WHITE);
    dir
}

pub fn write(dir: &TempDir, name: &str, text: &str) {
    cartwright::write_atomically(&dir.path().join(name), text).unwrap();
}

pub fn read(dir: &TempDir, name: &str) -> Vec<u8> {
    fs::read(dir.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub fn read_text(dir: &TempDir, name: &str) -> String {
    String::from_utf8(read(dir, name)).unwrap()
}

/// A 4x4 square in the top left of one sprite.
pub fn paint_spark(dir: &TempDir, colour: u8) {
    let [r, g, b] = NES_PALETTE[usize::from(colour)];
    let pixel = |x, y| image::Rgba([r, g, b, if x < 4 && y < 4 { 255 } else { 0 }]);
    fs::create_dir_all(dir.path().join("art")).unwrap();
    let path = dir.path().join("art/spark.png");
    image::RgbaImage::from_fn(8, 8, pixel).save(path).unwrap();
}
