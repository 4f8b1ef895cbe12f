//! Art from the game file to the screen.

use crate::both::{Both, load, write_png};
use crate::support::command_line;
use cartwright_art::sample::aseprite::{Document, LayerKind, VISIBLE};
use cartwright_script::{Game, prelude::GameBuilder};
use serde_json::{Value as Json, json};
use std::fs;
use tempfile::TempDir;

const WHITE: u8 = 0x30;

/// One object at 64, 64 that runs `actions`, with `more` added to the game.
fn one_object(actions: Json, more: Json) -> Json {
    let mut game = json!({
        "format": 1,
        "kinds": {"k": {"max": 1}},
        "scenes": [{"name": "s", "objects": [{"kind": "k", "at": [64, 64], "actions": actions}]}],
    });
    for (key, value) in more.as_object().unwrap() {
        game[key] = value.clone();
    }
    game
}

fn showing(sheet: Json, frame: Json) -> Json {
    let show = json!([{"show": {"sheet": "a", "frame": frame}}]);
    one_object(
        show,
        json!({"sheets": {"a": sheet}, "vars": {"last": {"type": "u8", "init": 200}}}),
    )
}

fn played(game: &Json, dir: &TempDir) -> Both {
    let mut both = Both::new(&load(game, dir.path()).unwrap());
    both.run(2);
    both
}

fn built(game: &Json, dir: &TempDir) -> Result<cartwright_compile::Rom, String> {
    let rom =
        load(game, dir.path()).and_then(|it| cartwright_compile::build(&it, &Default::default()));
    rom.map_err(|error| error.to_string())
}

#[test]
fn a_guess_is_told_listed_and_pinned_and_captures_are_as_mesen_shows_them() {
    let dir = TempDir::new().unwrap();
    let bands = [
        [0x1b, 0x70, 0x00],
        [0x87, 0x95, 0xff],
        [0xe0, 0x40, 0x30],
        [0; 3],
    ];
    let image = image::RgbImage::from_fn(256, 224, |x, _| image::Rgb(bands[x as usize / 64]));
    image.save(dir.path().join("bg.png")).unwrap();
    let mut game =
        json!({"format": 1, "kinds": {}, "scenes": [{"name": "s", "background": "bg.png"}]});
    let run = |game: &Json, args: &str| {
        fs::write(dir.path().join("game.json"), game.to_string()).unwrap();
        let outcome = command_line(&dir, args);
        (outcome.stderr.clone(), outcome.succeeds())
    };
    let said = run(&game, "build game.json").0;
    assert_eq!(said.matches("warning:").count(), 1, "{said}");
    assert!(said.contains(r##""colors": {"#e04030": 22}"##), "{said}");
    let listed = run(&game, "budget game.json --colors").1;
    let rows: Vec<String> = (listed.lines().filter(|line| line.contains("bg.png")))
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "#000000 $0F any palette bg.png",
            "#e04030 $16 a guess bg.png",
            "#1b7000 $19 NES Screen Tool and NEXXT bg.png",
            "#8795ff $22 NES Screen Tool and NEXXT bg.png",
        ]
    );

    game["settings"] = json!({"colors": {"#E04030": 0x28}});
    assert_eq!(run(&game, "build game.json").0, "");
    run(&game, "capture game.json --to 2 -o shot.png");
    let shot = image::open(dir.path().join("shot.png"))
        .unwrap()
        .into_rgb8();
    let (blue, yellow) = ([0x92, 0x90, 0xff], [0xbc, 0xbe, 0x00]);
    assert_eq!([64, 128].map(|x| shot.get_pixel(x, 8).0), [blue, yellow]);
}

#[test]
fn both_sides_count_the_frames_between_gutters() {
    let dir = TempDir::new().unwrap();
    // Nine frames, though ten would fit without the gaps.
    write_png(&dir.path().join("a.png"), [80, 8], |x, _| {
        (x % 9 < 8).then_some(0x11 + (x / 9) as u8)
    });
    let sheet = json!({"image": "a.png", "frame": [8, 8], "spacing": 1});
    let picture = played(&showing(sheet, json!({"var": "last"})), &dir).picture();
    assert_eq!([64, 71].map(|x| picture.pixel(x, 64)), [0x19; 2]);
}

#[test]
fn a_tag_plays_with_the_timing_of_its_file() {
    let dir = TempDir::new().unwrap();
    let mut document = Document::new(8, 8, 100);
    document
        .layer(LayerKind::Image, VISIBLE, 0)
        .cel(0, [0; 3], 8, &[0x11; 64]);
    for (code, milliseconds) in [(0x12, 50), (0x13, 100), (0x14, 50)] {
        document.frame(milliseconds).cel(0, [0; 3], 8, &[code; 64]);
    }
    let path = dir.path().join("a.aseprite");
    fs::write(&path, document.tag("walk", [1, 3], 2).bytes()).unwrap();

    let game = showing(json!({"image": "a.aseprite", "tag": "walk"}), json!(0));
    let mut both = played(&game, &dir);
    let mut seen = Vec::new();
    for _ in 0..40 {
        both.run(1);
        seen.push(both.picture().pixel(64, 64));
    }
    let runs: Vec<_> = seen
        .chunk_by(|a, b| a == b)
        .map(|run| (run[0], run.len()))
        .collect();
    let round = [(0x14, 3), (0x13, 6), (0x12, 3), (0x13, 6)];
    assert!(runs.windows(4).any(|window| window == round), "{runs:02x?}");
    // These are the files that `--watch` follows.
    let mut files = Vec::new();
    load(&game, dir.path())
        .unwrap()
        .for_each_art_path(&mut |file| files.push(file.clone()));
    assert_eq!(files, ["a.aseprite"]);
    assert_eq!(built(&game, &dir).unwrap().inputs(), [path]);

    let untagged = showing(json!({"image": "a.aseprite"}), json!({"var": "last"}));
    assert_eq!(played(&untagged, &dir).picture().pixel(64, 64), 0x14);
}

#[test]
fn art_across_the_grid_takes_four_sprites_and_looks_the_same() {
    let dir = TempDir::new().unwrap();
    let art = |x, y| ((4..20).contains(&x) && (4..20).contains(&y)).then_some(WHITE);
    write_png(&dir.path().join("a.png"), [32, 32], art);
    let mut game = showing(json!({"image": "a.png"}), json!(0));
    let sprites = |game: &Json| built(game, &dir).unwrap().budget().scenes[0].sprites.used;
    assert_eq!(sprites(&game), 4);
    let picture = played(&game, &dir).picture();
    game["sheets"]["a"]["fewest_sprites"] = false.into();
    assert_eq!(
        (sprites(&game), played(&game, &dir).picture()),
        (9, picture)
    );

    // On line 0 the two would differ, so there the author must ask.
    game["sheets"]["a"] = json!({"image": "a.png"});
    game["scenes"][0]["objects"][0]["at"] = json!([64, 0]);
    assert_eq!(sprites(&game), 9);
    game["kinds"]["k"]["max"] = 8.into();
    let refusal = built(&game, &dir).unwrap_err();
    assert!(
        refusal.contains("`a` would take 4 sprites, not 9"),
        "{refusal}"
    );
    game["sheets"]["a"]["fewest_sprites"] = true.into();
    assert_eq!(sprites(&game), 32);
}

#[test]
fn stacked_sprites_show_five_colours_in_a_cell() {
    let dir = TempDir::new().unwrap();
    let colours = [0x12, WHITE, 0x28, 0x19, 0x16];
    write_png(&dir.path().join("a.png"), [8, 8], |x, _| {
        colours.get(x).copied()
    });
    let game = showing(json!({"image": "a.png", "stack": true}), json!(0));
    let picture = played(&game, &dir).picture();
    assert_eq!([64, 65, 66, 67, 68].map(|x| picture.pixel(x, 66)), colours);
}

#[test]
fn a_keyed_font_shows_the_backdrop_and_takes_accents_either_way() {
    let dir = TempDir::new().unwrap();
    // Frame n has a bar in column n + 1, on black paper.
    write_png(&dir.path().join("font.png"), [32, 8], |x, _| {
        Some(if x % 8 == x / 8 + 1 { WHITE } else { 0x0f })
    });
    write_png(&dir.path().join("bg.png"), [256, 240], |_, _| Some(0x14));
    let game = |font: Json, text: &str| {
        let write = json!([{"text": {"font": "f", "text": text, "at": [2, 2]}}]);
        let mut game = one_object(write, json!({"tilesets": {"f": font}}));
        game["scenes"][0]["background"] = "bg.png".into();
        game
    };
    for (chars, text) in [("e\u{301}ab", "\u{e9}a"), ("\u{e9}ab", "e\u{301}a")] {
        let font = json!({"image": "font.png", "chars": chars, "key": [0, 0, 0]});
        let picture = played(&game(font, text), &dir).picture();
        let ink: Vec<usize> = (0..256).filter(|&x| picture.pixel(x, 16) != 0x14).collect();
        assert_eq!(ink, [17, 26]);
    }
    let unkeyed = game(json!({"image": "font.png", "chars": "aq\u{303}"}), "a");
    let said = built(&unkeyed, &dir).unwrap().warnings().join("\n");
    assert!(
        said.contains("`key` [0, 0, 0]") && said.contains(r"accent \u{303}"),
        "{said}"
    );
}

#[test]
fn mistaken_options_are_refused() {
    let dir = TempDir::new().unwrap();
    write_png(&dir.path().join("a.png"), [8, 8], |_, _| Some(WHITE));
    let plain = json!({"image": "a.png"});
    for (sheet, colors, expected) in [
        (
            &json!({"image": "a.png", "spacing": 1}),
            json!({}),
            "needs the size of a `frame`",
        ),
        (
            &json!({"image": "a.png", "tag": "walk"}),
            json!({}),
            "only an Aseprite file has tags",
        ),
        (
            &plain,
            json!({"red": 22}),
            "`red` in `colors` is not a colour",
        ),
        (
            &plain,
            json!({"#ff0000": 64}),
            "the NES colour for `#ff0000`",
        ),
        (&plain, json!({"#ff0000": 13}), "$0D"),
        (
            &plain,
            json!({"#ff0000": 22, "FF0000": 6}),
            "two different NES colours",
        ),
    ] {
        let mut game = showing(sheet.clone(), json!(0));
        game["settings"] = json!({"colors": colors});
        let refusal = built(&game, &dir).unwrap_err();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn the_rust_options_are_those_of_the_file() {
    let mut game = GameBuilder::new();
    game.color([0xc0, 0x30, 0x10], 0x16);
    let sheet = game
        .sheet("a", "a.aseprite")
        .frame(8, 8)
        .tag("walk")
        .spacing(1)
        .margin(2);
    let _ = sheet.stack().fewest_sprites(false).as_drawn().declare();
    let font = game.font("f", "f.png", "e\u{301}");
    game.tileset_options(font)
        .spacing(3)
        .margin(4)
        .key([1, 2, 3])
        .as_drawn();
    let _ = game.scene("s");
    let game = game.build();
    let file: Json = serde_json::from_str(&game.to_json()).unwrap();
    assert_eq!(file["settings"], json!({"colors": {"#c03010": 22}}));
    let sheet = json!({
        "image": "a.aseprite", "frame": [8, 8], "tag": "walk", "spacing": 1, "margin": 2,
        "stack": true, "fewest_sprites": false, "as_drawn": true,
    });
    let font = json!({
        "image": "f.png", "chars": "\u{e9}", "spacing": 3, "margin": 4, "key": [1, 2, 3], "as_drawn": true,
    });
    assert_eq!(
        [&file["sheets"]["a"], &file["tilesets"]["f"]],
        [&sheet, &font]
    );
    assert_eq!(
        Game::from_json(&game.to_json(), "game.json", "").unwrap(),
        game
    );
}
