//! Drawing on the status bar, and its standing still. `scrolling` checks its picture beside any camera.

use super::*;
use cartwright_emu::{Console, Options, Region};

const DIGITS: &str = "0123456789 A";

fn map_pixel(x: usize, y: usize) -> u8 {
    tile_pixel(16, 4 + (x / 16 + y / 16) % 8, x % 16, y % 16)
}

/// A patterned world beside a black bar on these lines.
fn barred(lines: &Range<usize>, actions: Json) -> (TempDir, Json) {
    let folder = art();
    write_png(
        &folder.path().join("bar.png"),
        [256, lines.len()],
        |_, _| Some(BLACK),
    );
    let row = |row: usize| TILES[4..].chars().cycle().skip(row).take(32).collect();
    let rows: Vec<String> = (0..32).map(row).collect();
    let mut game = stage(16, &rows, json!([hero([0, 0], actions)]));
    game["tilesets"]["font"] = json!({"image": "tiles8.png", "chars": DIGITS});
    game["scenes"][0]["status_bar"] = json!({"image": "bar.png", "bottom": lines.start > 0});
    (folder, game)
}

fn view_pixel(bar: &Range<usize>, [left, top]: [u16; 2], x: usize, y: usize) -> u8 {
    let above = if bar.start == 0 { bar.end } else { 0 };
    map_pixel(usize::from(left) + x, usize::from(top) + y - above)
}

#[test]
fn text_and_numbers_go_on_the_bar_and_stay_as_the_world_moves() {
    for bar in [0..32, 208..240, 0..48, 216..240] {
        let (first, last) = (bar.start / 8, bar.end / 8 - 1);
        let actions = json!([
            {"text": {"font": "font", "text": "A1", "at": [3, first]}},
            {"number": {"font": "font", "value": 42, "digits": 2, "at": [30, last]}},
            // A row that is off the bar is clamped to it.
            {"text": {"font": "font", "text": "7", "at": [9, {"add": [{"var": "a"}, 15]}]}},
            {"slide_camera": {"x": 100, "y": 200, "speed": 8}},
        ]);
        let (folder, game) = barred(&bar, actions);
        let mut both = play_in(&folder, &game);
        assert_eq!(both.run(25).camera(), [100, 200]);
        let nearest = if first == 0 { last } else { first };
        let glyphs = [
            ([3, first], 11),
            ([4, first], 1),
            ([30, last], 4),
            ([31, last], 2),
            ([9, nearest], 7),
        ];
        let seven = both.simulator.tile([9, nearest as u8]).unwrap();
        assert_eq!(seven.character, Some('7'));
        assert_lines(
            &both.picture(),
            8..240,
            &format!("a bar at {bar:?}"),
            |x, y| match glyphs.iter().find(|glyph| glyph.0 == [x / 8, y / 8]) {
                Some(&(_, frame)) => tile_pixel(8, frame, x % 8, y % 8),
                None if bar.contains(&y) => BLACK,
                None => view_pixel(&bar, [100, 200], x, y),
            },
        );
    }
}

/// The seam of the nametables passes the bar, one line at a time.
#[test]
fn a_band_of_one_line_is_right_on_ntsc_and_pal() {
    for (bar, start) in [(0..32, 220), (208..240, 220), (208..240, 13)] {
        let step = json!({"camera": {"x": {"mul": [{"min": ["frame", 99]}, 3]}, "y": {"add": [{"min": ["frame", 99]}, start]}}});
        let (folder, game) = barred(&bar, json!([every_frame(step)]));
        for region in [Region::Ntsc, Region::Pal] {
            let mut both = play_in(&folder, &game);
            both.console =
                Console::boot_with(&rom_in(&folder, &game), &Options::default().region(region))
                    .unwrap();
            for _ in 0..7 {
                let corner = both.run(1).camera();
                let what = format!("{bar:?} at {corner:?} on {region:?}");
                assert_lines(&both.picture(), 0..240, &what, |x, y| {
                    match bar.contains(&y) {
                        true => BLACK,
                        false => view_pixel(&bar, corner, x, y),
                    }
                });
            }
        }
    }
}

#[test]
fn the_bar_stands_still_while_the_game_lags() {
    let toil = json!({"repeat": {"times": 9000, "actions": [set("a", json!({"random": 9}))]}});
    let bar = 0..32;
    let (folder, game) = barred(
        &bar,
        json!([camera(5, 7), wait(1), toil, {"loop": [toil, wait(1)]}]),
    );
    let mut both = play_in(&folder, &game);
    let mut plain =
        Console::boot_plain(rom_in(&folder, &game).bytes(), &Options::default()).unwrap();
    both.run(2);
    assert!(both.console.cost().lag_frames >= 8);
    // A plain ROM is stepped by video frames, so it shows those in the middle of a tick.
    let late = both.console.video_frames();
    for frame in 0..late + 6 {
        plain.step(Default::default()).unwrap();
        if frame >= late - 4 {
            assert_lines(
                &plain.picture().unwrap(),
                0..240,
                "a lag frame",
                |x, y| match bar.contains(&y) {
                    true => BLACK,
                    false => view_pixel(&bar, [5, 7], x, y),
                },
            );
        }
    }
}

#[test]
fn sprites_are_placed_in_the_view_and_pass_under_the_bar() {
    let bar = 0..32;
    let (folder, mut game) = barred(&bar, json!([camera(0, 5)]));
    game["kinds"]["hero"]["sprite"] = json!("box.png");
    let mut both = play_in(&folder, &game);
    both.run(1);
    assert_lines(&both.picture(), 0..240, "the hero", |x, y| match (x, y) {
        (_, 0..32) => BLACK,
        (0..16, 32..43) => WHITE,
        _ => view_pixel(&bar, [0, 5], x, y),
    });
}
