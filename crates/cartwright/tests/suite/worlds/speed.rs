//! Fast-forward in a world.

use super::*;
use cartwright_emu::Console;
use cartwright_script::Buttons;

fn tile_at(column: usize, row: usize) -> char {
    char::from(TILES.as_bytes()[3 + hash(row << 8 | column) % 9])
}

/// A hero that the camera follows diagonally, and that drops a coin in every fifth frame.
fn rush(ticks: u8, speed: i64, has_bar: bool) -> (TempDir, Json) {
    let drop = json!({"set_cell": {"at": ["x", {"add": ["y", 40]}], "to": "coin"}});
    let round = json!([
        {"add": {"place": "x", "value": speed}},
        {"add": {"place": "y", "value": speed}},
        {"camera_follow": {"x": [100, 100], "y": [100, 100]}},
        {"if": {"cond": {"eq": [{"rem": ["frame", 5]}, 0]}, "then": [drop]}},
    ]);
    let rows: Vec<String> = (0..48)
        .map(|row| (0..48).map(|column| tile_at(column, row)).collect())
        .collect();
    let objects = json!([hero(
        [100, 100],
        json!([{"fast_forward": ticks}, every_frame(round)])
    )]);
    let (folder, mut game) = (art(), stage(16, &rows, objects));
    game["kinds"]["hero"]["sprite"] = json!("box.png");
    if has_bar {
        write_png(&folder.path().join("bar.png"), [256, 32], |_, _| {
            Some(BLACK)
        });
        game["scenes"][0]["status_bar"] = json!({"image": "bar.png"});
    }
    (folder, game)
}

#[test]
fn every_frame_has_the_state_and_the_picture_that_it_has_at_normal_speed() {
    for (speed, has_bar) in [(2, false), (2, true), (5, true), (8, false)] {
        let [mut slow, mut fast] = [1, 4].map(|ticks| {
            let (folder, game) = rush(ticks, speed, has_bar);
            let simulator = Simulator::new(&load(&game, folder.path()).unwrap()).unwrap();
            Both::of(simulator, Console::boot(&rom_in(&folder, &game)).unwrap())
        });
        for frame in 1..=40 {
            let corner = [frame * speed as u16; 2];
            assert_eq!([slow.run(1).camera(), fast.run(1).camera()], [corner; 2]);
            let expected = slow.picture();
            let what = format!("frame {frame} at {speed} pixels a frame");
            assert_lines(&fast.picture(), 8..232, &what, |x, y| expected.pixel(x, y));
        }
        let [slow, fast] = [slow, fast].map(|both| both.console.video_frames());
        // The picture moves 8 pixels at most, however many frames it stands for.
        let gain = if speed == 2 { 15 } else { 0 };
        assert!(
            fast + gain <= slow,
            "{fast} video frames for {slow} at {speed} pixels a frame"
        );
    }
}

/// A plain ROM is stepped by video frames, so these are the pictures that a player sees.
#[test]
fn no_picture_that_is_shown_has_a_wrong_tile() {
    for speed in [2, 5, 8] {
        let (folder, game) = rush(8, speed, false);
        let mut console =
            Console::boot_plain(rom_in(&folder, &game).bytes(), &Default::default()).unwrap();
        let (mut corner, mut at_normal_speed) = (0, 0);
        for frame in 0..40 {
            console.step([Buttons::NONE; 2]).unwrap();
            let picture = console.picture().unwrap();
            // The coins and the hero keep to the diagonal, and so out of this part.
            let part = || (8..60).flat_map(|y| (130..256).map(move |x| (x, y)));
            let is_at = |corner: &usize| {
                part().all(|(x, y)| {
                    let [column, row] = [x, y].map(|side| side + corner);
                    let frame = TILES.find(tile_at(column / 16, row / 16)).unwrap();
                    picture.pixel(x, y) == tile_pixel(16, frame, column % 16, row % 16)
                })
            };
            match (corner..=corner + 8).find(is_at) {
                Some(found) => corner = found,
                None => assert_eq!(corner, 0, "video frame {frame} at {speed} pixels a frame"),
            }
            at_normal_speed += if corner > 0 { speed as usize } else { 0 };
        }
        // The picture moves 8 pixels at most, so it gains only if two frames fit in that.
        let least = at_normal_speed.max(1) + usize::from(2 * speed <= 8);
        assert!(
            corner >= least,
            "it reached {corner} at {speed} pixels a frame"
        );
    }
}

/// Each of these lengthens the main loop, whose branches must still reach.
#[test]
fn a_world_can_rush_fade_change_scene_and_be_won() {
    let rush = |ending: Json| {
        json!([hero(
            [0, 0],
            json!([{"fast_forward": 4}, camera(4, 4), wait(3), ending])
        )])
    };
    let mut game = field(rush(json!({"enter_scene": "last"})));
    let mut last = game["scenes"][0].clone();
    let win = json!({"trigger_state_change": {"game_over": "won"}});
    merge(
        &mut last,
        json!({"name": "last", "fade": true, "objects": rush(win)}),
    );
    game["scenes"].as_array_mut().unwrap().push(last);
    assert_eq!(play(&game).run(8).status(), cartwright_script::Status::Won);
}
