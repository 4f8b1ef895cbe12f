//! Long tables, and many paths and sprite frames, on a flat board and on the banked ones.

use super::*;
use serde_json::Map;

fn on_every_board(studio: &Studio, game: &Json, check: impl Fn(Both)) {
    check(studio.run(game));
    for board in BANKED_BOARDS {
        let game = on_board(board, game);
        let rom = studio.try_build(&game, Some(2048));
        check(studio.play(&game, &rom.unwrap_or_else(|error| panic!("{error}"))));
    }
}

#[test]
fn a_table_of_any_type_can_have_over_256_entries() {
    type Entry = fn(i32) -> i32;
    let tables: [(&str, Entry); 4] = [
        ("bytes", |it| it % 251),
        ("signed", |it| it % 255 - 128),
        ("words", |it| it * 61),
        ("deep", |it| 500 - it * 31),
    ];
    let indices = [-1, 0, 127, 128, 255, 256, 511, 640, 999, 1000];
    let reads = tables.iter().enumerate().map(|(number, (name, _))| {
        let read = entry(name, json!({"var": "index"}));
        json!({"set": {"place": {"item": {"array": "out", "index": number}}, "value": {"div": [read, 2]}}})
    });
    let reads: Json = reads.collect();
    let steps = indices.map(|index| json!({"sequence": [set("index", index), {"call": {"script": "read"}}, {"wait_frames": 1}]}));
    let game = json!({
        "vars": {"index": {"type": "i16"}},
        "arrays": {"out": {"type": "i16", "len": 4}},
        "tables": tables.iter().map(|(name, value)| (name.to_string(), (0..1000).map(value).collect())).collect::<Map<_, _>>(),
        "kinds": {"reader": {"max": 1}},
        "scripts": {"read": {"actions": reads}},
        "scenes": one_scene("reader", steps.into()),
    });
    on_every_board(&Studio::new(), &game, |mut both| {
        for index in indices {
            let expected = tables.map(|(_, value)| value(index.clamp(0, 999)) / 2);
            assert_eq!(both.run(1).array("out").unwrap(), expected, "at {index}");
        }
    });
}

#[test]
fn one_object_can_follow_paths_of_over_255_points_in_all() {
    // Each goes right a pixel a point, along its own row.
    let path = |row: usize| (0..200).map(|x| json!([x, 10 * row])).collect::<Json>();
    let follows = (1..=4).map(|row| json!({"follow": {"path": format!("row{row}"), "speed": 255}}));
    let game = json!({
        "paths": (1..=4).map(|row| (format!("row{row}"), path(row))).collect::<Map<_, _>>(),
        "kinds": {"walker": {"max": 1}},
        "scenes": one_scene("walker", follows.collect()),
    });
    on_every_board(&Studio::new(), &game, |mut both| {
        let mut ends = both.track(110, |it| it.object(0).unwrap().position());
        ends.retain(|[x, _]| *x == 199);
        ends.dedup();
        assert_eq!(ends, [[199, 10], [199, 20], [199, 30], [199, 40]]);
    });
}

const SPRITE_INKS: [Option<u8>; 4] = [None, Some(0x1A), Some(0x2A), Some(0x3A)];

/// A pixel of a 16x8 frame. No two frames are alike, though they have just 26 tiles between them.
fn costume(sheet: usize, frame: usize, x: usize, y: usize) -> Option<u8> {
    let number = sheet * 200 + frame;
    SPRITE_INKS[shade([number % 26, number / 26][x % 16 / 8], x, y)]
}

/// An `a` and a `b` show sheets 0 and 1. In the next scene the `a` shows sheet 2, in cycles of two.
fn wardrobe(studio: &Studio) -> Json {
    let sheets = (0..3).map(|sheet| {
        let image = format!("s{sheet}.png");
        studio.paint(&image, [3200, 8], |x, y| costume(sheet, x / 16, x, y));
        (
            format!("s{sheet}"),
            json!({"image": image, "frame": [16, 8]}),
        )
    });
    studio.paint("dot.png", [16, 8], |_, _| Some(0x2A));
    let show = |sheet: &str, frame: Json| json!({"show": {"sheet": sheet, "frame": frame}});
    let object = |kind, y, actions: Json| json!({"kind": kind, "at": [40, y], "actions": actions});
    let cycling = |sheet| {
        json!([every_frame(json!([show(
            sheet,
            json!({"mul": ["frame", 33]})
        )]))])
    };
    let mut game = json!({
        "sheets": sheets.collect::<Map<_, _>>(),
        "kinds": {"a": {"max": 2}, "b": {"max": 2}, "dot": {"max": 3}},
        "scenes": [
            {"name": "one", "objects": [
                object("a", 40, cycling("s0")),
                object("b", 60, cycling("s1")),
                object("dot", 80, json!([show("dot", 1.into()), {"wait_frames": 6}, {"enter_scene": "two"}])),
            ]},
            {"name": "two", "objects": [object("a", 40, json!([show("s2", 99.into())]))]},
        ],
    });
    game["sheets"]["s2"]["animation"] = json!({"frames": 2, "ticks": 1});
    game["sheets"]["dot"] = json!({"image": "dot.png", "frame": [8, 8]});
    game
}

#[test]
fn a_game_and_even_a_scene_can_show_over_255_frames() {
    let studio = Studio::new();
    let mut game = wardrobe(&studio);
    let assert_shown = |both: &Both, top: usize, sheet, frame| {
        let picture = both.picture();
        let is_right = |at: usize| {
            let (x, y) = (at % 16, at / 16);
            picture.pixel(40 + x, top + y) == costume(sheet, frame, x, y).unwrap_or(BLACK)
        };
        assert!((0..128).all(is_right), "frame {frame} of sheet {sheet}");
    };
    on_every_board(&studio, &game, |mut both| {
        for frame in 1..=6 {
            both.run(1);
            assert_shown(&both, 40, 0, 33 * frame);
            assert_shown(&both, 60, 1, 33 * frame);
            assert_eq!(both.picture().pixel(40, 80), 0x2A);
        }
        both.run(1);
        for frame in 8..10 {
            both.run(1);
            assert_shown(&both, 40, 2, 198 + frame % 2);
        }
    });
    game["scenes"][0]["objects"][1]["kind"] = "a".into();
    studio.refuses(
        &game,
        &["`one`, a `a` can show 400 sprite frames", "200  s1.png"],
    );
}
