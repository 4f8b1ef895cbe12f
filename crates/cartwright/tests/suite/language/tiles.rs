//! Rectangles of tiles, tilesets with their own palettes, large grids and arrays' first values.

use super::pictures::{BLACK, BLUE, FONT, GREEN, RED, WHITE, YELLOW, art, row_text};
use super::*;
use crate::both::write_png;

fn with_font(declarations: &str, actions: &str) -> Both {
    let font = format!(
        r#""tilesets": {{"font": {{"image": "font.png", "chars": "{FONT}"}}}}, {declarations}"#
    );
    game_in(art().path(), &one_scene(&font, actions, ""))
}

fn draw_tiles(from: &str, rest: &str) -> String {
    format!(r#"{{"draw_tiles": {{"tileset": "font", "from": {from}, {rest}}}}}"#)
}

fn rows(both: &Both, rows: std::ops::Range<u8>) -> Vec<String> {
    rows.map(|row| row_text(both, row)[..6].to_owned())
        .collect()
}

#[test]
fn an_array_starts_with_its_list_and_then_zeros() {
    let arrays = r#""arrays": {"low": {"type": "u8", "len": 4, "init": [7, 255]},
                              "wide": {"type": "i16", "len": 3, "init": [-300, 0, 1000]}}"#;
    let read = set("a", r#"{"item": {"array": "wide", "index": {"var": "b"}}}"#);
    let mut both = scene(arrays, &read, "");
    let simulator = both.run(1);
    assert_eq!(simulator.array("low").unwrap(), [7, 255, 0, 0]);
    assert_eq!(simulator.array("wide").unwrap(), [-300, 0, 1000]);
    assert_eq!(simulator.var("a").unwrap(), -300);
}

#[test]
fn a_rectangle_is_read_row_by_row_and_frames_past_the_last_are_the_last() {
    let array = r#""arrays": {"map": {"type": "u8", "len": 7, "init": [0, 2, 3, 4, 5, 200, 11]}}"#;
    let from = r#"{"item": {"array": "map", "index": 1}}"#;
    let mut both = with_font(array, &draw_tiles(from, r#""at": [1, 2], "size": [3, 2]"#));
    both.run(1);
    assert_eq!(rows(&both, 1..5), ["......", ".123..", ".4IH..", "......"]);
}

#[test]
fn a_stride_skips_values_and_a_start_past_the_end_is_pulled_back() {
    let table = r#""tables": {"map": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}"#;
    // Two rows of 2, 4 apart, reach over 6 values, so the start is at most 4.
    let from = r#"{"table": {"table": "map", "index": "x"}}"#;
    let draw = draw_tiles(from, r#""at": [0, "y"], "size": [2, 2], "stride": 4"#);
    let mut both = with_font(table, &draw);
    both.run(1);
    assert_eq!(rows(&both, 28..30), ["45....", "89...."]);
}

#[test]
fn a_row_may_cross_from_one_page_of_a_long_table_to_the_next() {
    let table = format!(
        r#""tables": {{"map": {:?}}}"#,
        Vec::from_iter((0..600).map(|at| at % 10 + 1))
    );
    let from = r#"{"table": {"table": "map", "index": {"add": ["x", 154]}}}"#;
    let draw = draw_tiles(from, r#""at": [0, 0], "size": [5, 2], "stride": 255"#);
    let mut both = with_font(&table, &draw);
    both.run(1);
    // The rows start at entries 254 and 509.
    assert_eq!(rows(&both, 0..2), ["45678.", "90123."]);
}

const BOARD: &str = r#""grids": {"board": {"width": 10, "height": 20}}"#;

#[test]
fn a_grid_holds_a_board_of_10_by_20_that_a_scene_loads() {
    let mut board = vec!["0000000000"; 20];
    (board[0], board[19]) = ("1000000002", "300000000F");
    let cell = |x, y| format!(r#"{{"cell": {{"grid": "board", "at": [{x}, {y}]}}}}"#);
    let actions = [
        set("a", &cell(r#""x""#, r#""y""#)),
        set("b", &cell("9", r#"{"var": "c"}"#)),
        format!(
            r#"{{"add": {{"place": {}, "value": 20}}}}"#,
            cell("1", r#"{"add": [{"var": "c"}, 17]}"#)
        ),
    ];
    let mut both = game(&format!(
        r#"{BOARD}, "scenes": [{{"name": "main", "grids": {{"board": {board:?}}},
            "objects": [{{"kind": "hero", "at": [100, 100], "actions": [{}]}}]}}]"#,
        actions.join(",")
    ));
    assert_eq!(abc(both.run(1)), [15, 2, 0]);
    let cells = &both.simulator.snapshot().grids["board"];
    assert_eq!((cells[17][1], cells[19][0]), (15, 3));
}

#[test]
fn a_whole_board_is_drawn_in_the_three_vblanks_that_its_260_bytes_need() {
    let mark = r#"{"set": {"place": {"cell": {"grid": "board", "at": [2, 19]}}, "value": 8}}"#;
    let from = r#"{"cell": {"grid": "board", "at": [0, 0]}}"#;
    let draw = draw_tiles(from, r#""at": [0, 5], "size": [10, 20]"#);
    let mut both = with_font(BOARD, &format!(r#"{{"wait_frames": 1}}, {mark}, {draw}"#));
    both.run(1);
    let before = both.console.video_frames();
    both.run(1);
    assert_eq!(both.console.video_frames() - before, 3);
    assert_eq!(rows(&both, 23..26), ["      ", "  7   ", "......"]);
}

#[test]
fn dropping_a_boards_rows_and_redrawing_it_waits_only_for_vblank() {
    let item = |index: &str| format!(r#"{{"item": {{"array": "board", "index": {index}}}}}"#);
    let (here, above) = (
        item(r#"{"var": "at"}"#),
        item(r#"{"sub": [{"var": "at"}, 10]}"#),
    );
    let drop = format!(
        r#"{{"while": {{"cond": {{"gt": [{{"var": "at"}}, 9]}}, "actions": [{{"set": {{"place": {here}, "value": {above}}}}}, {}]}}}}"#,
        add("at", "-1")
    );
    let draw = draw_tiles(&item("0"), r#""at": [0, 5], "size": [10, 20]"#);
    let declarations = r#""vars": {"at": {"type": "u8", "init": 199}},
        "arrays": {"board": {"type": "u8", "len": 200, "init": [2, 3]}}"#;
    let mut both = with_font(
        declarations,
        &format!(r#"{{"wait_frames": 1}}, {drop}, {draw}"#),
    );
    both.run(2);
    assert_eq!(both.console.cost().lag_frames, 2);
    assert_eq!(rows(&both, 6..8), ["12    ", "      "]);
}

#[test]
fn part_of_a_flooded_grid_is_drawn_by_its_values_alone() {
    let grid = r#""grids": {"maze": {"width": 4, "height": 3}}"#;
    let actions = [
        r#"{"set": {"place": {"cell": {"grid": "maze", "at": [3, 2]}}, "value": 6}}"#,
        r#"{"flood": {"grid": "maze", "from": [0, 0], "below": 16}}"#,
        &draw_tiles(
            r#"{"cell": {"grid": "maze", "at": ["x", "y"]}}"#,
            r#""at": [0, 0], "size": [2, 2]"#,
        ),
    ];
    let mut both = with_font(grid, &actions.join(","));
    both.run(6);
    assert_eq!(rows(&both, 0..2), ["  ....", " 5...."]);
}

/// Each of `first` and `second` has a solid frame for each of three colours, and `third` has a fourth colour too.
fn tinted(folder: &Path, tilesets: &[&str], actions: &str) -> cartwright_script::Game {
    let colors: [&[u8]; 3] = [
        &[RED, GREEN, BLUE],
        &[YELLOW, 0x14, 0x1C],
        &[RED, GREEN, BLUE, YELLOW],
    ];
    for (name, colors) in ["first", "second", "third"].into_iter().zip(colors) {
        let path = folder.join(format!("{name}.png"));
        write_png(&path, [8 * colors.len(), 8], |x, _| Some(colors[x / 8]));
    }
    let mut game = parse(STAGE);
    merge(
        &mut game,
        parse(&format!("{{{}}}", one_scene("", actions, ""))),
    );
    game["tilesets"]["font"] = serde_json::json!({"image": "font.png", "chars": FONT});
    for name in tilesets {
        game["tilesets"][name] =
            serde_json::json!({"image": format!("{name}.png"), "own_palette": true});
    }
    game["tables"]["row"] = serde_json::json!([0, 1, 2, 0, 1, 2, 0, 1, 2, 0]);
    load(&game, folder).unwrap()
}

#[test]
fn tilesets_with_their_own_palettes_give_them_to_just_the_areas_that_they_touch() {
    let actions = r#"{"text": {"font": "font", "text": "HIHIHIHIHIHIHI", "at": [0, 3]}},
        {"draw_tiles": {"tileset": "first", "from": {"table": {"table": "row", "index": 0}}, "at": [3, 1], "size": [5, 2]}},
        {"draw": {"tileset": "second", "frame": "x", "at": [10, 2]}}"#;
    let folder = art();
    let mut both = Both::new(&tinted(folder.path(), &["first", "second"], actions));
    both.run(1);
    let picture = both.picture();
    let tile = |(column, row): (usize, usize)| picture.pixel(8 * column, 8 * row);
    let drawn = [(3, 1), (4, 1), (7, 1), (3, 2), (7, 2), (10, 2), (8, 2)];
    assert_eq!(drawn.map(tile), [RED, GREEN, GREEN, BLUE, RED, 0x1C, BLACK]);
    // The text shares the areas of columns 2 to 7, 10 and 11 with those tiles, and stays white elsewhere.
    let is_white = |column: usize| picture.pixel(8 * column + 3 + column % 2, 25) == WHITE;
    let white: Vec<usize> = (0..14).filter(|&column| is_white(column)).collect();
    assert_eq!(white, [0, 1, 8, 9, 12, 13]);
}

#[test]
fn a_tileset_with_its_own_palette_is_refused_a_fourth_colour() {
    let folder = art();
    let game = tinted(
        folder.path(),
        &["third"],
        r#"{"draw": {"tileset": "third", "frame": "x", "at": [0, 0]}}"#,
    );
    let error = cartwright_compile::build(&game, &Default::default()).err();
    let said = error.unwrap().to_string();
    assert!(
        said.contains("share one palette of 3 colours, and those drawn have 4"),
        "{said}"
    );
}
