//! What is not supported in a world, or outside one.

use super::*;

#[track_caller]
fn assert_refused(folder: &TempDir, game: &Json, expected: &str) {
    let refusal = refusal_in(folder, game);
    assert!(
        refusal.contains(expected) && refusal.contains("-->"),
        "{refusal}"
    );
}

fn on_picture(folder: &TempDir, size: [usize; 2], actions: Json) -> Json {
    write_png(&folder.path().join("world.png"), size, |_, _| Some(BLACK));
    let mut game = field(json!([hero([0, 0], actions)]));
    merge(
        &mut game["scenes"][0],
        json!({"map": null, "background": "world.png"}),
    );
    game
}

#[test]
fn a_picture_of_the_wrong_size_is_refused() {
    let folder = art();
    for (size, expected) in [
        ([300, 240], "pad it to 304x240"),
        ([16_392, 8], "at most 16384"),
    ] {
        assert_refused(&folder, &on_picture(&folder, size, json!([])), expected);
    }
}

#[test]
fn an_area_with_too_many_colours_is_named_in_the_worlds_coordinates() {
    let folder = art();
    let game = on_picture(&folder, [256, 240], json!([]));
    write_png(
        &folder.path().join("world.png"),
        [1024, 480],
        |x, y| match [x / 16, y / 16] {
            [50, 20] => Some([0x11, 0x16, 0x19, 0x14, 0x30][x % 5]),
            _ => Some(BLACK),
        },
    );
    assert_refused(&folder, &game, "x 800..815, y 320..335");
}

#[test]
fn what_needs_a_world_is_refused_on_a_plain_screen() {
    let folder = art();
    let cases = [
        (json!({"move_body": {}}), "`move_body` needs a world"),
        (
            json!({"set_cell": {"at": [0, 0]}}),
            "`set_cell` needs a world",
        ),
        (
            set("a", json!({"cell_at": [0, 0]})),
            "`cell_at` needs a world",
        ),
        (
            json!({"move_to": {"x": 256, "y": 0, "frames": 1}}),
            "from 0 to 255, not 256",
        ),
    ];
    for (action, expected) in cases {
        assert_refused(
            &folder,
            &on_picture(&folder, [256, 240], json!([action])),
            expected,
        );
    }
    let mut game = on_picture(&folder, [256, 240], json!([]));
    game["scenes"][0]["objects"][0]["at"] = json!([256, 0]);
    assert_refused(&folder, &game, "from 0 to 255, not 256");
}

#[test]
fn drawing_is_refused_where_scrolling_would_spoil_it() {
    let folder = art();
    let with = |action: Json| {
        let mut game = field(json!([hero([0, 0], json!([action]))]));
        game["tilesets"]["font"] = json!({"image": "tiles8.png", "chars": "AB"});
        game
    };
    let mut game = with(json!({"text": {"font": "font", "text": "A", "at": [0, 9]}}));
    assert_refused(&folder, &game, "it scrolls and has no status bar");
    game["scenes"][0]["status_bar"] = json!({"image": "box.png"});
    assert_refused(&folder, &game, "make it 256 wide");
    write_png(&folder.path().join("bar.png"), [256, 32], |_, _| {
        Some(BLACK)
    });
    game["scenes"][0]["status_bar"] = json!({"image": "bar.png"});
    assert_refused(&folder, &game, "row 9 is not on the status bar");
    let mut game = with(json!({"draw": {"tileset": "tiles", "frame": 0, "at": [0, 0]}}));
    game["scenes"][0]["status_bar"] = json!({"image": "bar.png"});
    assert_refused(&folder, &game, "whose frames bring a palette");
}

#[test]
fn slips_in_maps_cells_and_bodies_are_explained() {
    let folder = art();
    let acting = |action: Json| field(json!([hero([0, 0], json!([action]))]));
    let edited = |edit: Json| {
        let mut game = acting(json!({"set_cell": {"at": [0, 0], "to": "coin"}}));
        merge(&mut game["scenes"][0]["map"], edit);
        game
    };
    let mut bodiless = acting(json!({"move_body": {}}));
    bodiless["kinds"]["hero"]["body"] = Json::Null;
    let cases = [
        (edited(json!({"rows": ["..", ".?"]})), "row 1, column 1"),
        (
            edited(json!({"legend": {".": {"frame": 12}}})),
            "has no frame 12",
        ),
        (
            edited(json!({"legend": {"o": {"cell": null}}})),
            "no tile for a `coin` cell",
        ),
        (
            acting(json!({"set_cell": {"at": [0, 0], "to": "con"}})),
            "did you mean `coin`",
        ),
        (
            acting(json!({"camera_follow": {"x": [9, 8], "y": [0, 0]}})),
            "runs backward",
        ),
        (bodiless, "a `hero` has no body"),
    ];
    for (game, expected) in cases {
        assert_refused(&folder, &game, expected);
    }
}

#[test]
fn every_row_of_every_drawing_must_be_on_the_status_bar() {
    let folder = art();
    write_png(&folder.path().join("bar.png"), [256, 32], |_, _| {
        Some(BLACK)
    });
    write_png(&folder.path().join("tall.png"), [16, 16], |_, _| Some(0x11));
    // Each is two rows high.
    let drawings = |row: i32| {
        let (at, from) = ([0, row], json!({"table": {"table": "frames", "index": 0}}));
        [
            json!({"text": {"font": "tall", "text": "A", "at": at}}),
            json!({"number": {"font": "digits", "value": 1, "digits": 1, "at": at}}),
            json!({"draw": {"tileset": "tall", "frame": 0, "at": at}}),
            json!({"draw_tiles": {"tileset": "font", "from": from, "size": [1, 2], "at": at}}),
            json!({"print": {"strings": "talk", "index": 0, "at": at}}),
            json!({"typewrite": {"strings": "talk", "index": 0, "frames": 1, "at": at}}),
        ]
    };
    write_png(&folder.path().join("digits.png"), [88, 16], |_, _| {
        Some(0x11)
    });
    let game = |action: Json, bottom: bool| {
        let mut game = field(json!([hero([0, 0], json!([action]))]));
        let declarations = json!({
            "tilesets": {
                "font": {"image": "tiles8.png", "chars": "A "},
                "tall": {"image": "tall.png", "frame": [8, 16], "chars": "A "},
                "digits": {"image": "digits.png", "frame": [8, 16], "chars": "0123456789 "}
            },
            "tables": {"frames": [0, 1]},
            "strings": {"talk": {"font": "font", "box": [4, 2], "texts": ["A"]}}
        });
        merge(&mut game, declarations);
        game["scenes"][0]["status_bar"] = json!({"image": "bar.png", "bottom": bottom});
        game
    };
    for (row, bottom, outside) in [(3, false, 4), (9, false, 9), (25, true, 25)] {
        for action in drawings(row) {
            let reason = format!("row {outside} is not on the status bar");
            assert_refused(&folder, &game(action, bottom), &reason);
        }
    }
    for (row, bottom) in [(2, false), (26, true), (28, true)] {
        rom_in(&folder, &game(json!(drawings(row)), bottom));
    }
}

#[test]
fn a_background_that_cannot_be_read_is_named_before_what_would_follow_from_it() {
    let folder = art();
    for actions in [
        json!([{"move_body": {}}]),
        json!([{"move_to": {"x": 300, "y": 0, "frames": 1}}]),
    ] {
        let mut game = on_picture(&folder, [512, 240], actions);
        rom_in(&folder, &game);
        game["scenes"][0]["background"] = json!("wrold.png");
        assert_refused(&folder, &game, "wrold.png");
        std::fs::write(folder.path().join("world.jpg"), "not a PNG at all").unwrap();
        game["scenes"][0]["background"] = json!("world.jpg");
        assert_refused(&folder, &game, "export it as PNG");
    }
}
