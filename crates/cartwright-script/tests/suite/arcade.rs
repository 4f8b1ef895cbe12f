//! What is refused of flights, hitboxes, looks, tiles and strings.

use crate::support::*;
use cartwright_script::prelude::*;

/// The usual file with more fields, which start on line 1.
fn with(fields: &str, actions: &str) -> String {
    file(actions, "").replacen('{', &format!("{{{fields},"), 1)
}

const TALK: &str =
    r#""strings": {"talk": {"font": "font", "box": [4, 2], "texts": ["A", ["A", "B"]]}}"#;

#[test]
fn an_action_that_cannot_work_is_refused_at_its_line() {
    let table = r#"
        {"fly": {"angle": 0, "speed": 256}} => from 0 to 255, not 256
        {"fly": {"angle": {"attr": "lean"}, "speed": 1, "steered": true}} => a constant or a `u8` attribute
        {"loop": [{"fly": {"angle": 0, "speed": 1}}]} => without yielding
        {"attach": {"target": "fuel"}} => must be a reference
        {"wait_until": {"hit_by": "bee"}} => no rule reports collisions between `bird` and `bee`
        {"seed": {"aim_at": 3}} => expected a reference
        {"play": {"sheet": "wings"}} => has no cycles to play
        {"print": {"strings": "tlak", "index": 0, "at": [0, 0]}} => did you mean `talk`?
        {"print": {"strings": "talk", "index": 2, "at": [0, 0]}} => from 0 to 1, not 2
        {"print": {"strings": "talk", "index": 0, "page": 1, "at": [0, 0]}} => `page` must be 0, not 1
        {"print": {"strings": "talk", "index": 0, "at": [0, 29]}} => from 0 to 28, not 29
        {"typewrite": {"strings": "talk", "index": 0, "at": [0, 0], "frames": 0}} => from 1 to 255, not 0
        {"draw_tiles": {"tileset": "font", "from": 1, "at": [0, 0], "size": [1, 1]}} => must be an item of an array
        {"draw_tiles": {"tileset": "blocks", "from": 1, "at": [0, 0], "size": [1, 1]}} => needs 8x8 frames
        {"draw_tiles": {"tileset": "font", "from": {"item": {"array": "deck", "index": 0}}, "at": [0, 0], "size": [3, 2]}} => reach over 6 values, and `deck` has 4
        {"draw_tiles": {"tileset": "font", "from": {"item": {"array": "deck", "index": 2}}, "at": [0, 0], "size": [3, 1]}} => from 0 to 1, not 2
        {"draw_tiles": {"tileset": "font", "from": {"cell": {"grid": "map", "at": [0, 0]}}, "at": [0, 0], "size": [3, 3]}} => do not fit in `map`
        "#;
    for (action, expected) in cases(table) {
        assert_refused(&with(TALK, action), ACTION_LINE, expected);
    }
    let flood = r#"{"flood": {"grid": "map", "from": [0, 0], "below": 1}}"#;
    let tall = file(flood, "").replace(r#""height": 2"#, r#""height": 17"#);
    assert_refused(&tall, ACTION_LINE, "only a grid of up to 16x16 can flood");
}

#[test]
fn a_declaration_that_cannot_work_is_refused() {
    let table = r#"
        "max": 2, -> "max": 2, "facing": "lean", => `lean` must be a `u8`, to serve as `facing`
        "max": 2, -> "max": 2, "palette": "fule", => did you mean `fuel`?
        "max": 2, -> "max": 2, "hitbox_attrs": {"x": "fuel"}, => must be an `i8`
        "max": 2, -> "max": 2, "hitbox_offset": [128, 0], => from -128 to 127
        "len": 4 -> "len": 4, "init": [1, 2, 3, 4, 5] => has 4 items, and 5 first values
        "len": 4 -> "len": 4, "init": [1, 256] => from 0 to 255, not 256
        "width": 3, "height": 2 -> "width": 13, "height": 20 => from 1 to 256, not 260
        "frame": [8, 8] -> "frame": [8, 8], "pivot": 9 => from 0 to 8, not 9
        "frame": [16, 16] -> "frame": [16, 16], "own_palette": true => their own palette already
        "#;
    for (change, expected) in cases(table) {
        let (old, new) = change.split_once(" -> ").unwrap();
        let said = checked(&file("", "").replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_word_a_page_or_a_character_that_does_not_fit_is_refused_at_its_own_line() {
    let table = r#"
        "A ABABA" => the word "ABABA" has 5 characters, and the box is 4 wide
        "AAA BBB 123" => this page takes 3 lines of 4 characters, and the box has 2
        "A\nB\n1" => the first line left over is "1"
        "AC" => the font `font` has no 'C'
        "#;
    for (page, expected) in cases(table) {
        let strings = TALK.replace(r#""B""#, &format!("\n{page}"));
        assert_refused(&with(&strings, ""), 2, expected);
    }
}

#[test]
fn in_rust_a_page_is_refused_at_the_call_that_adds_it() {
    let mut game = GameBuilder::new();
    let font = game.font("font", "font.png", " AB");
    let talk = game.strings("talk", font, (2, 1)).text("AB");
    let (talk, line) = (talk.text("A B"), line!());
    talk.declare();
    let scene = game.scene("scene");
    game.define_scene(scene);
    let error = game.build().check().unwrap_err();
    assert_eq!(error.place().unwrap().line, line);
}

#[test]
fn lines_break_alike_whatever_the_line_endings() {
    let pages = |text: &str| {
        let game = checked(&with(
            &TALK.replace(r#"["A", ["#, &format!("[{text:?}, [")),
            "",
        ))
        .unwrap();
        game.strings["talk"].pages().remove(0)
    };
    assert_eq!(pages("A  B \n 1\n"), [["A  B", " 1"]]);
    assert_eq!(pages("A  B \r\n 1\r\n"), [["A  B", " 1"]]);
}

#[test]
fn every_declaration_survives_a_round_trip() {
    let mut game = GameBuilder::new();
    let sheet = game.sheet("s", "s.png").frame(8, 8).pivot(3).declare();
    let kind = game.kind("k").sprite(sheet).layer(-2).behind();
    let kind = kind.hitbox(5, 6).hitbox_offset(-1, 2).declare();
    game.facing(kind, "left");
    game.palette(kind, "tint");
    let hitbox = game.changing_hitbox(kind);
    game.array_of::<i16>("list", [-1, 300]);
    let font = game.tall_font("font", "font.png", " AB");
    game.own_palette(font);
    let talk = game.strings("talk", font, (1, 1)).flow();
    talk.texts(["A B", ""]).pages(["A", "B"]).declare();
    let scene = game.scene("scene");
    game.define_scene(scene)
        .place(kind, (0, 0), hitbox.set((0, 0), (1, 1)));
    let game = game.build();
    assert_eq!(checked(&game.to_json()).unwrap(), game);
    let first = game.kinds["k"].attrs.values().map(|attr| attr.init);
    assert!(first.eq([0, 0, -1, 2, 5, 6]));
}
