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
    let tables: [(&str, fn(i32) -> i32); 4] = [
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
