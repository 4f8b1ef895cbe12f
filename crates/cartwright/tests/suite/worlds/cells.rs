//! Reading and changing cells.

use super::*;
use crate::support::cartwright;
use std::fs;

fn cell_at(x: i64, y: i64) -> Json {
    json!({"cell_at": [x, y]})
}

fn set_cell(x: i64, y: i64, to: Option<&str>) -> Json {
    json!({"set_cell": {"at": [x, y], "to": to}})
}

/// Cells 15 to 17 of the second row are ground, a ledge and a coin.
fn rows() -> Vec<String> {
    vec![" ".repeat(20), format!("{}#=o", " ".repeat(15))]
}

#[test]
fn a_cell_is_read_at_any_of_its_pixels_and_is_0_outside_the_map() {
    for side in [8, 16] {
        let (row, right) = (side, 20 * side);
        let cases = [
            ([15 * side - 1, row], 0),
            ([15 * side, row - 1], 0),
            ([15 * side, row], 1),
            ([16 * side - 1, 2 * row - 1], 1),
            ([16 * side, row], 2),
            ([17 * side, row], 3),
            ([17 * side, 2 * row], 0),
            ([right, row], 0),
            ([65_535, 65_535], 0),
        ];
        let reads = cases.map(|([x, y], _)| json!([set("a", cell_at(x, y)), wait(1)]));
        let mut both = play(&stage(
            side as usize,
            &rows(),
            json!([hero([0, 0], json!(reads))]),
        ));
        assert_eq!(
            both.track(9, |it| ab(it)[0]),
            cases.map(|case| case.1),
            "side {side}"
        );
    }
}

#[test]
fn a_change_is_read_at_once_and_a_full_list_drops_and_counts() {
    let read = |x| json!([set("a", cell_at(272, 16)), set("b", cell_at(x, 0)), wait(1)]);
    let actions = json!([
        set_cell(287, 31, None), set_cell(0, 0, Some("ledge")), read(0),
        set_cell(272, 16, Some("ground")), set_cell(16, 0, Some("coin")), set_cell(999, 0, None), read(16),
        {"enter_scene": "main"},
    ]);
    let mut game = stage(16, &rows(), json!([hero([0, 0], actions)]));
    game["settings"] = json!({"changed_cells": 2});
    let mut both = play(&game);
    assert_eq!(both.track(2, ab), [[0, 2], [1, 0]]);
    let world = both.simulator.snapshot().world.unwrap();
    let changes: Vec<_> = world
        .changed_cells
        .iter()
        .map(|it| (it.at, it.value))
        .collect();
    assert_eq!(
        (changes, world.dropped_changes),
        (vec![([272, 16], 1), ([0, 0], 2)], 1)
    );
    assert_eq!(
        both.run(1).cell_at([272, 16]),
        3,
        "entering the scene restores its map"
    );
}

#[test]
fn a_change_is_still_shown_after_scrolling_away_and_back() {
    let slide = |x, y| json!({"slide_camera": {"x": x, "y": y, "speed": 8}});
    let actions = json!([set_cell(32, 48, Some("coin")), slide(600, 300), slide(0, 0)]);
    let mut both = play(&field(json!([hero([0, 0], actions)])));
    assert_eq!(both.run(150).camera(), [0, 0]);
    assert_lines(&both.picture(), 0..240, "the return", |x, y| {
        match [x / 16, y / 16] {
            [2, 3] => tile_pixel(16, 2, x % 16, y % 16),
            _ => BLACK,
        }
    });
}

#[test]
fn a_map_of_one_screen_gives_both_picture_and_cells_and_takes_text() {
    let actions =
        json!([{"text": {"font": "font", "text": "B", "at": [20, 20]}}, set("a", cell_at(16, 0))]);
    let mut game = stage(16, &[".#".into()], json!([hero([0, 0], actions)]));
    game["tilesets"]["font"] = json!({"image": "tiles8.png", "chars": "AB"});
    let mut both = play(&game);
    assert_eq!(ab(both.run(1))[0], 1);
    assert_lines(&both.picture(), 0..240, "the room", |x, y| {
        match [x / 8, y / 8] {
            [0..4, 0..2] => tile_pixel(16, [3, 0][x / 16], x % 16, y),
            [20, 20] => tile_pixel(8, 1, x % 8, y % 8),
            _ => BLACK,
        }
    });
}

#[test]
fn one_cell_can_say_where_to_read_another() {
    let rows = ["o=  ", "  #=", " o  "].map(String::from);
    let times_16 = |x, y| json!({"mul": [cell_at(x, y), 16]});
    let nested = json!({"cell_at": [times_16(0, 0), times_16(32, 16)]});
    let sum = json!({"add": [{"mul": [cell_at(16, 0), 10]}, {"cell_at": [16, times_16(16, 0)]}]});
    let actions = json!([every_frame(json!([set("a", nested), set("b", sum)]))]);
    let game = stage(16, &rows, json!([hero([0, 0], actions)]));
    assert_eq!(ab(play(&game).run(2)), [2, 23]);
}

#[test]
fn a_recording_and_a_budget_tell_of_dropped_changes() {
    let actions = json!([
        set_cell(0, 0, Some("coin")),
        wait(1),
        ([16, 32, 48, 64].map(|x| set_cell(x, 0, Some("coin")))),
        camera(300, 7)
    ]);
    let mut game = field(json!([hero([0, 0], actions)]));
    game["settings"] = json!({"changed_cells": 2});
    let folder = art();
    fs::write(folder.path().join("game.json"), game.to_string()).unwrap();
    fs::create_dir(folder.path().join("emu-tests")).unwrap();
    let recording = "wait 1\nexpect dropped_changes == 0\nexpect camera_x == 0\n\
        wait 2\nexpect dropped_changes == 3\nexpect camera_x == 300\nexpect camera_y == 7\n";
    fs::write(folder.path().join("emu-tests/dig.rec"), recording).unwrap();
    cartwright(&folder, &["test", "game.json"]).succeeds();

    let budget = cartwright(&folder, &["budget", "game.json", "-r", "dig", "--json"]).succeeds();
    assert_eq!(
        serde_json::from_str::<Json>(&budget).unwrap()["run"]["changed_cells"],
        json!({"max": 2, "most": 2, "frame": 2, "dropped": 3})
    );
    let table = cartwright(&folder, &["budget", "game.json", "-r", "dig"]).succeeds();
    assert!(table.contains("raise `changed_cells`"), "{table}");
}

#[test]
fn a_letter_and_its_accent_are_one_cell() {
    for (key, row) in [("\u{e9}", "e\u{301}#"), ("e\u{301}", "\u{e9}#")] {
        let mut game = stage(16, &[row.into()], json!([]));
        game["scenes"][0]["map"]["legend"][key] = json!({"frame": 2, "cell": "coin"});
        let simulator = play(&game).simulator;
        assert_eq!([0, 16, 32].map(|x| simulator.cell_at([x, 0])), [3, 1, 0]);
    }
}
