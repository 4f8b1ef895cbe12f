//! Goldens of every sprite, tile, song and effect, of which a play shows only a few. The ROM here
//! is made of Emberkeep's images and sounds: A turns a page, and B plays the next piece.

use cartwright_art::game::count_frames;
use cartwright_emu::Suite;
use cartwright_script::Game;
use cartwright_script::sound::score::{QUARTER_NOTE, Track};
use emberkeep_tests::FOLDER;
use emberkeep_tests::player::GAME;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

/// A name, and the objects that show it.
type Page = (String, Vec<Value>);

fn frames(image: &str, size: [u16; 2]) -> usize {
    count_frames(&GAME.base, Path::new(image), Some(size.into())).unwrap()
}

fn await_button(button: &str) -> Value {
    json!({"wait_until": {"pressed": {"buttons": [button]}}})
}

/// Rows are 64 pixels wide, so that no line has over eight sprites.
fn sprite_pages(game: &mut Value) -> Vec<Page> {
    let mut pages = Vec::new();
    for (name, sheet) in &GAME.sheets {
        let size = sheet.frame.unwrap_or([8, 16]);
        game["sheets"][name] = json!({"image": sheet.image, "frame": size});
        let [width, height] = size.map(usize::from);
        let (columns, rows) = ((64 / width).max(1), (128 / height).max(1));
        game["kinds"][name] = json!({"max": columns * rows});
        let all: Vec<usize> = (0..frames(&sheet.image, size)).collect();
        for (number, page) in (1..).zip(all.chunks(columns * rows)) {
            let object = |(place, frame): (usize, &usize)| {
                let at = [
                    16 + place % columns * (width + 8),
                    16 + place / columns * (height + 8),
                ];
                json!({"kind": name, "at": at, "actions": [{"show": {"sheet": name, "frame": frame}}]})
            };
            pages.push((
                format!("{name}-{number}"),
                page.iter().enumerate().map(object).collect(),
            ));
        }
    }
    pages
}

fn tile_pages(game: &mut Value) -> Vec<Page> {
    let mut images = BTreeMap::new();
    for (name, tileset) in &GAME.tilesets {
        let swapped = GAME
            .scenes
            .iter()
            .filter_map(|scene| scene.tilesets.get(name));
        images.extend(
            swapped
                .chain([&tileset.image])
                .map(|image| (image, tileset.frame)),
        );
    }
    let page = |(image, size): (&String, [u16; 2])| {
        let name = Path::new(image).file_stem().unwrap().to_str().unwrap();
        game["tilesets"][name] = json!({"image": image, "frame": size});
        let draw = |frame| json!({"draw": {"tileset": name, "frame": frame, "at": [4 + frame % 12 * 2, 4 + frame / 12 * 2]}});
        let actions: Vec<Value> = (0..frames(image, size)).map(draw).collect();
        (
            name.to_owned(),
            vec![json!({"kind": "usher", "actions": actions})],
        )
    };
    images.into_iter().map(page).collect()
}

/// Each piece's name, the action that plays it, and its length in frames.
fn pieces() -> Vec<(String, Value, usize)> {
    let effects = GAME.sounds.iter().map(|(name, sound)| {
        let length = sound.score().unwrap().channels.iter().map(Vec::len).max();
        (
            format!("sound-{name}"),
            json!({"play_sound": name}),
            length.unwrap(),
        )
    });
    let songs = GAME.music.iter().map(|(name, song)| {
        let score = song.score().unwrap();
        let length = score.tracks.iter().map(Track::length).max().unwrap();
        let frames = length * 3600 / (QUARTER_NOTE * u32::from(score.tempo));
        (
            format!("music-{name}"),
            json!({"play_music": name}),
            frames as usize,
        )
    });
    effects.chain(songs).collect()
}

#[test]
fn every_image_and_piece_of_sound_is_as_it_was() {
    let mut game = json!({
        "format": 1, "settings": {"tall_sprites": GAME.settings.tall_sprites},
        "music": GAME.music, "sounds": GAME.sounds, "kinds": {"usher": {"max": 2}},
    });
    let (mut playlist, mut sound) = (Vec::new(), String::new());
    for (name, play, frames) in pieces() {
        playlist.extend([await_button("b"), play, json!({"wait_frames": 1})]);
        // Long enough to hear how it ends, or starts again.
        let ticks = frames + 30;
        sound += &format!("listen {name} {ticks}\npress b\nwait {ticks}\n");
    }
    let mut pages = vec![(
        "jukebox".into(),
        vec![json!({"kind": "usher", "actions": playlist})],
    )];
    pages.extend(sprite_pages(&mut game));
    let first_tile_page = pages.len();
    pages.extend(tile_pages(&mut game));

    let (mut scenes, mut art) = (Vec::new(), String::new());
    for (index, (name, objects)) in pages.iter().enumerate() {
        let (next, _) = &pages[(index + 1) % pages.len()];
        let usher = json!({"kind": "usher", "actions": [await_button("a"), {"enter_scene": next}]});
        scenes.push(json!({"name": name, "objects": ([&objects[..], &[usher]].concat())}));
        if index < first_tile_page {
            // Black outlines need another colour behind them.
            scenes[index]["background_palettes"] = json!([[0x0C, 0, 0, 0]]);
        }
        if index > 0 {
            art += &format!("press a\ncapture {name}\n");
        }
    }
    game["scenes"] = scenes.into();

    let game = Game::from_json(&game.to_string(), "catalogue", &GAME.base);
    let folder = Path::new(FOLDER);
    Suite::new(&game.unwrap(), folder.join("catalogue"))
        .recording("art", art.parse().unwrap())
        .recording("sound", sound.parse().unwrap())
        .report_folder(
            folder
                .with_file_name("target")
                .join("cartwright/report-catalogue"),
        )
        .assert();
}
