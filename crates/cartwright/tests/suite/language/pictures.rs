//! What the emulator shows.

use super::*;
use crate::both::write_png;
use cartwright_emu::Picture;
use cartwright_sim::PaletteLayer;
use tempfile::TempDir;

pub(super) const BLACK: u8 = 0x0F;
pub(super) const RED: u8 = 0x16;
pub(super) const GREEN: u8 = 0x2A;
pub(super) const BLUE: u8 = 0x12;
pub(super) const WHITE: u8 = 0x30;
pub(super) const YELLOW: u8 = 0x28;
pub(super) const FONT: &str = " 0123456789HI";

/// `dots`: four 8x8 frames, frame N being one red pixel at (N + 1, 2).
/// `font`: glyph N is one white pixel, the Nth of its tile.
/// `blocks`: a green 16x16 frame, and a frame of blue, yellow and red columns.
/// `field`: black, with a white square over the first 16x16.
pub(super) fn art() -> TempDir {
    let folder = TempDir::new().unwrap();
    let file = |name: &str| folder.path().join(name);
    write_png(&file("dots.png"), [32, 8], |x, y| {
        (x % 8 == x / 8 + 1 && y == 2).then_some(RED)
    });
    write_png(&file("font.png"), [8 * FONT.len(), 8], |x, y| {
        Some(if y * 8 + x % 8 == x / 8 { WHITE } else { BLACK })
    });
    write_png(&file("blocks.png"), [32, 16], |x, _| {
        Some(if x < 16 {
            GREEN
        } else {
            [BLUE, YELLOW, RED][x % 16 % 3]
        })
    });
    write_png(&file("field.png"), [256, 240], |x, y| {
        Some(if x < 16 && y < 16 { WHITE } else { BLACK })
    });
    folder
}

fn with_sheet(options: &str, actions: &str, others: &str) -> Both {
    let sheets =
        format!(r#""sheets": {{"dots": {{"image": "dots.png", "frame": [8, 8] {options}}}}}"#);
    game_in(art().path(), &one_scene(&sheets, actions, others))
}

fn with_tiles(actions: &str) -> Both {
    let tilesets = format!(
        r#""tilesets": {{"font": {{"image": "font.png", "chars": "{FONT}"}}, "blocks": {{"image": "blocks.png", "frame": [16, 16]}}}}"#
    );
    game_in(art().path(), &one_scene(&tilesets, actions, ""))
}

pub(super) fn pixels_of(picture: &Picture, color: u8) -> Vec<(usize, usize)> {
    let all = (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y)));
    all.filter(|&(x, y)| picture.pixel(x, y) == color).collect()
}

/// The red pixels after each of the next frames.
pub(super) fn dots(both: &mut Both, frames: usize) -> Vec<Vec<(usize, usize)>> {
    let frame = |_| {
        both.run(1);
        pixels_of(&both.picture(), RED)
    };
    (0..frames).map(frame).collect()
}

/// Reads a row of glyphs off the emulator's picture, with `.` where there is none, and asserts that
/// the simulator reads the same.
#[track_caller]
pub(super) fn row_text(both: &Both, row: u8) -> String {
    let mut text = ['.'; 32];
    for (x, y) in pixels_of(&both.picture(), WHITE) {
        if y / 8 == usize::from(row) {
            text[x / 8] = FONT.chars().nth(y % 8 * 8 + x % 8).unwrap();
        }
    }
    let text = String::from_iter(text);
    assert_eq!(both.simulator.text([0, row], 32), text.replace('.', " "));
    text
}

#[test]
fn show_picks_a_frame_clamping_it_and_hide_removes_it() {
    let actions = r#"{"wait_frames": 1}, {"show": {"sheet": "dots"}}, {"wait_frames": 1}, {"show": {"sheet": "dots", "frame": 2}},
                     {"wait_frames": 1}, {"show": {"sheet": "dots", "frame": "x"}}, {"wait_frames": 1}, "hide""#;
    let expected = [
        vec![],
        vec![(101, 102)],
        vec![(103, 102)],
        vec![(104, 102)],
        vec![],
    ];
    assert_eq!(dots(&mut with_sheet("", actions, ""), 5), expected);
}

#[test]
fn a_sheet_is_drawn_from_its_origin_and_may_be_flipped() {
    let show = r#"{"show": {"sheet": "dots"}}"#;
    assert_eq!(
        dots(&mut with_sheet(r#", "origin": [4, 7]"#, show, ""), 1),
        [[(97, 95)]]
    );
    assert_eq!(
        dots(
            &mut with_sheet(r#", "flip_x": true, "flip_y": true"#, show, ""),
            1
        ),
        [[(106, 105)]]
    );
}

const ANIMATED: &str = r#", "animation": {"frames": 2, "ticks": 3}"#;

#[test]
fn a_cycle_shows_each_frame_for_its_ticks_and_all_who_show_it_keep_step() {
    let show = r#"{"show": {"sheet": "dots", "frame": 1}}"#;
    let late = format!(
        r#"{{"kind": "foe", "at": [100, 150], "actions": [{{"wait_frames": 1}}, {show}]}}"#
    );
    let mut both = with_sheet(ANIMATED, show, &late);
    both.run(1);
    let frames = dots(&mut both, 12);
    assert!(
        frames
            .iter()
            .all(|dots| *dots == [(dots[0].0, 102), (dots[0].0, 152)]),
        "{frames:?}"
    );
    // Cycle 1 is frames 2 and 3. Where the clock starts is not defined.
    let columns: Vec<_> = frames.iter().map(|dots| dots[0].0).collect();
    let pattern = [103, 103, 103, 104, 104, 104].repeat(3);
    assert!(
        pattern.windows(12).any(|window| window == columns),
        "{columns:?}"
    );
}

#[test]
fn an_animation_rests_while_its_kind_is_paused() {
    let mut both = with_sheet(
        ANIMATED,
        r#"{"show": {"sheet": "dots"}}, {"pause": ["hero"]}"#,
        "",
    );
    let frames = dots(&mut both, 8);
    assert_eq!(frames[1].len(), 1);
    assert!(
        frames[1..].iter().all(|dots| *dots == frames[1]),
        "{frames:?}"
    );
}

#[test]
fn a_block_snaps_to_even_tiles_stays_on_the_screen_and_brings_its_palette() {
    let mut both = with_tiles(
        r#"{"draw": {"tileset": "blocks", "frame": 0, "at": [5, 7]}}, {"draw": {"tileset": "blocks", "frame": "x", "at": [6, 6]}},
           {"wait_frames": 1}, {"draw": {"tileset": "blocks", "frame": 0, "at": ["x", "y"]}}"#,
    );
    let square =
        |left: usize, top: usize| (0..256).map(move |index| (left + index % 16, top + index / 16));
    both.run(1);
    let picture = both.picture();
    assert_eq!(pixels_of(&picture, GREEN), Vec::from_iter(square(32, 48)));
    assert!(square(48, 48).all(|(x, y)| picture.pixel(x, y) == [BLUE, YELLOW, RED][x % 16 % 3]));
    let tile = both.run(1).tile([31, 29]).unwrap();
    assert_eq!((tile.tileset, tile.frame, tile.part), ("blocks", 0, [1, 1]));
    assert_eq!(
        pixels_of(&both.picture(), GREEN),
        Vec::from_iter(square(32, 48).chain(square(240, 224)))
    );
}

#[test]
fn a_repeated_tile_stops_at_the_edge() {
    let mut both = with_tiles(
        r#"{"draw": {"tileset": "font", "frame": 2, "at": [1, 4], "count": 3}}, {"draw": {"tileset": "font", "frame": 3, "at": [8, 4], "count": {"var": "a"}}},
           {"draw": {"tileset": "font", "frame": 4, "at": [28, 4], "count": "x"}}"#,
    );
    both.run(1);
    assert_eq!(row_text(&both, 4), ".111........................3333");
    assert_eq!(row_text(&both, 5), ".".repeat(32));
}

#[test]
fn text_is_moved_to_fit_and_shows_with_its_frame() {
    let mut both = with_tiles(
        r#"{"wait_frames": 1}, {"text": {"font": "font", "text": "HI 5", "at": [2, 9]}}, {"text": {"font": "font", "text": "123", "at": ["x", 9]}}"#,
    );
    both.run(1);
    assert_eq!(row_text(&both, 9), ".".repeat(32));
    both.run(1);
    assert_eq!(row_text(&both, 9), "..HI 5.......................123");
}

#[test]
fn numbers_are_right_aligned_padded_and_clamped() {
    let number = |value: i32, column: u8, digits: u8, zeros: bool| {
        format!(
            r#"{{"number": {{"font": "font", "value": {{"add": [{{"var": "a"}}, {value}]}}, "at": [{column}, 3], "digits": {digits}, "zeros": {zeros}}}}}"#
        )
    };
    let numbers = [
        number(105, 0, 5, false),
        number(42, 6, 4, true),
        number(1_234, 11, 3, false),
        number(-9, 15, 2, false),
        number(70_000, 18, 5, false),
    ];
    let mut both = with_tiles(&numbers.join(","));
    both.run(1);
    assert_eq!(row_text(&both, 3), "  105.0042.999. 0.65535.........");
}

#[test]
fn a_frame_that_draws_the_whole_screen_still_shows_all_of_it() {
    let row = r#"{"draw": {"tileset": "font", "frame": 8, "at": [0, {"var": "a"}], "count": 32}}"#;
    let mut both = with_tiles(&format!(
        r#"{{"repeat": {{"times": 30, "actions": [{row}, {}]}}}}"#,
        add("a", "1")
    ));
    both.run(1);
    assert_eq!(pixels_of(&both.picture(), WHITE).len(), 960);
    assert_eq!(row_text(&both, 29), "7".repeat(32));
}

/// Two scenes of `field`, the first with a red dot at (101, 102).
fn two_fields(actions: &str, fade: bool) -> Both {
    let fields = format!(
        r#""sheets": {{"dots": {{"image": "dots.png", "frame": [8, 8]}}}}, "kinds": {{"hero": {{"sprite": "dots"}}}}, "scenes": [
            {{"name": "one", "background": "field.png", "objects": [{{"kind": "hero", "at": [100, 100], "actions": [{actions}]}}]}},
            {{"name": "two", "background": "field.png", "fade": {fade}, "objects": [{{"kind": "hero", "at": [100, 100]}}]}}]"#
    );
    game_in(art().path(), &fields)
}

#[test]
fn recolor_goes_by_the_arts_colour_and_lasts_until_the_scene_ends() {
    let recolor = |layer: &str, from: u8, to: u8| {
        format!(r#"{{"recolor": {{"layer": "{layer}", "from": {from}, "to": {to}}}}}"#)
    };
    let wait = r#"{"wait_frames": 1}"#.to_owned();
    let actions = [
        recolor("background", WHITE, GREEN),
        recolor("sprites", RED, BLUE),
        wait.clone(),
        recolor("background", WHITE, 13),
        recolor("background", BLACK, YELLOW),
        wait,
        r#"{"enter_scene": "two"}"#.to_owned(),
    ];
    let mut both = two_fields(&actions.join(","), false);
    for expected in [
        [GREEN, BLACK, BLUE],
        [BLACK, YELLOW, BLUE],
        [WHITE, BLACK, RED],
    ] {
        let after = both.run(1);
        let colors = [
            (PaletteLayer::Background, WHITE),
            (PaletteLayer::Background, BLACK),
            (PaletteLayer::Sprites, RED),
        ];
        assert_eq!(
            colors.map(|(layer, color)| after.shown_color(layer, color)),
            expected
        );
        let picture = both.picture();
        assert_eq!(
            [(12, 12), (50, 50), (101, 102)].map(|(x, y)| picture.pixel(x, y)),
            expected
        );
    }
}

#[test]
fn a_fading_scene_brightens_from_black_over_its_first_twelve_frames() {
    let mut both = two_fields(r#"{"enter_scene": "two"}"#, true);
    let mut levels = Vec::new();
    for _ in 0..14 {
        both.run(1);
        let color = both.picture().pixel(12, 12);
        levels.push(if color == BLACK { 0 } else { 1 + color / 16 });
    }
    // The scene is entered after frame 1, so frame 13 is its twelfth.
    assert!(levels.is_sorted(), "{levels:?}");
    assert_eq!((levels[0], levels[12]), (0, 4), "{levels:?}");
    assert!(levels.contains(&2) && levels[6] < 4, "{levels:?}");
}

#[test]
fn a_scene_may_swap_a_tilesets_image() {
    let folder = art();
    write_png(&folder.path().join("night.png"), [32, 16], |_, _| {
        Some(BLUE)
    });
    let draw = r#"{"draw": {"tileset": "blocks", "frame": 0, "at": [2, 2]}}"#;
    let fields = format!(
        r#""tilesets": {{"blocks": {{"image": "blocks.png", "frame": [16, 16]}}}}, "scenes": [
            {{"name": "day", "objects": [{{"kind": "hero", "actions": [{draw}, {{"wait_frames": 1}}, {{"enter_scene": "night"}}]}}]}},
            {{"name": "night", "tilesets": {{"blocks": "night.png"}}, "objects": [{{"kind": "hero", "actions": [{draw}]}}]}}]"#
    );
    let mut both = game_in(folder.path(), &fields);
    for expected in [GREEN, BLACK, BLUE] {
        both.run(1);
        assert_eq!(both.picture().pixel(20, 20), expected);
    }
}
