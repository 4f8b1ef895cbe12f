//! Placing, following and sliding.

use super::*;

fn cameras(actions: Json, frames: usize) -> Vec<[u16; 2]> {
    play(&field(json!([hero([100, 100], actions)]))).track(frames, Simulator::camera)
}

#[test]
fn the_camera_is_clamped_to_the_world_and_read_at_once() {
    let read = [set("a", json!("camera_x")), set("b", json!("camera_y"))];
    let actions = json!([
        camera(300, 20),
        wait(1),
        camera(-5, 9000),
        read,
        wait(1),
        camera(70_000, 399)
    ]);
    let mut both = play(&field(json!([hero([0, 0], actions)])));
    assert_eq!(both.simulator.camera(), [0, 0]);
    // 1,024 - 256 and 640 - 240.
    assert_eq!(
        both.track(3, Simulator::camera),
        [[300, 20], [0, 400], [768, 399]]
    );
    assert_eq!(ab(&both.simulator), [0, 400]);
}

#[test]
fn following_moves_the_camera_only_outside_the_dead_zone() {
    let follow = json!({"camera_follow": {"x": [96, 144], "y": [64, 160]}});
    let visit =
        |[x, y]: [i64; 2]| json!([{"move_to": {"x": x, "y": y, "frames": 0}}, follow, wait(1)]);
    let visits = [
        [144, 160],
        [145, 163],
        [500, 300],
        [452, 204],
        [451, 200],
        [1020, 700],
        [10, 10],
    ];
    assert_eq!(
        cameras(json!(visits.map(visit)), 7),
        [
            [0, 0],
            [1, 3],
            [356, 140],
            [356, 140],
            [355, 136],
            [768, 400],
            [0, 0]
        ]
    );
}

#[test]
fn a_slide_takes_frames_and_holds_off_following() {
    let slide = |x, y| json!({"slide_camera": {"x": x, "y": y, "speed": 8}});
    let follow = every_frame(json!({"camera_follow": {"x": [0, 255], "y": [0, 0]}}));
    let slides = json!([
        slide(20, 9),
        set("a", json!("frame")),
        slide(4, -1),
        set("b", json!("frame"))
    ]);
    let mut both = play(&field(json!([hero(
        [100, 100],
        json!([{"parallel": [slides, follow]}])
    )])));
    assert_eq!(
        both.track(6, Simulator::camera),
        [[8, 8], [16, 9], [20, 9], [12, 1], [4, 0], [4, 100]]
    );
    assert_eq!(ab(&both.simulator), [4, 6]);
}

#[test]
fn placing_the_camera_ends_a_slide() {
    let slide = json!([{"slide_camera": {"x": 700, "y": 0, "speed": 3}}, set("a", json!("frame"))]);
    let actions = json!([{"parallel": [slide, [wait(2), camera(1, 1)]]}]);
    let mut both = play(&field(json!([hero([0, 0], actions)])));
    assert_eq!(
        both.track(4, Simulator::camera),
        [[3, 0], [6, 0], [1, 1], [1, 1]]
    );
    assert_eq!(ab(&both.simulator)[0], 4);
}

#[test]
fn entering_a_scene_puts_the_camera_back() {
    let mut game = field(json!([hero(
        [0, 0],
        json!([camera(300, 300), wait(1), {"enter_scene": "plain"}])
    )]));
    let back = json!([camera(50, 50), wait(1), {"enter_scene": "main"}]);
    let plain = json!({"name": "plain", "objects": [hero([0, 0], back)]});
    game["scenes"].as_array_mut().unwrap().push(plain);
    let expected = [[300, 300], [0, 0], [0, 0], [0, 0], [300, 300]];
    assert_eq!(play(&game).track(5, Simulator::camera), expected);
}

#[test]
fn a_game_with_no_world_pays_nothing_for_the_camera() {
    let with = |actions: Json| {
        let mut game = field(json!([hero([0, 0], actions)]));
        game["scenes"][0]["map"] = Json::Null;
        game
    };
    let follow = json!({"camera_follow": {"x": [0, 0], "y": [0, 0]}});
    let used = with(json!([camera(9, 9), follow, set("a", json!("camera_x"))]));
    assert_eq!(play(&used).run(1).camera(), [0, 0]);
    let unused = with(json!([set("a", json!(0))]));
    assert!(rom_in(&art(), &used).bytes() == rom_in(&art(), &unused).bytes());
}
