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
