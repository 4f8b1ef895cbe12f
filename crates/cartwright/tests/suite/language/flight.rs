//! Flight, exact angles, sines and attachment.

use super::*;

fn fly(angle: &str, speed: &str) -> String {
    format!(r#"{{"fly": {{"angle": {angle}, "speed": {speed}}}}}"#)
}

/// The same number, where the compiler cannot know it.
fn at_run_time(number: i32) -> String {
    format!(r#"{{"add": [{{"var": "c"}}, {number}]}}"#)
}

#[test]
fn a_flight_starts_from_the_middle_of_its_pixel_whether_or_not_it_is_constant() {
    // At 20 of 256 the cosine is 226 and the sine 121, so at speed 24 the steps are 339 and 181 256ths.
    // From 128, x runs through 467, 806, 1145 and 1484, and y through 309, 490, 671 and 852.
    let right_down = [[101, 101], [103, 101], [104, 102], [105, 103]];
    // Half a turn on, x runs through -211, -550, -889 and -1228, and y through -53, -234, -415 and -596.
    let left_up = [[99, 99], [97, 99], [96, 98], [95, 97]];
    for (angle, expected) in [(20, right_down), (148, left_up), (-108, left_up)] {
        for flight in [
            fly(&angle.to_string(), "24"),
            fly(&at_run_time(angle), &at_run_time(24)),
        ] {
            assert_eq!(hero(&flight).track(4, hero_position), expected, "{flight}");
        }
    }
}

#[test]
fn a_flight_ends_in_the_frame_in_which_it_would_leave_any_edge() {
    // At 15 pixels a frame from (100, 100).
    for (angle, frames, last) in [
        (0, 10, [250, 100]),
        (64, 9, [100, 235]),
        (128, 6, [10, 100]),
        (192, 6, [100, 10]),
    ] {
        let flight = fly(&at_run_time(angle), "240");
        let mut both = hero(&format!("{flight}, {}", set("a", r#""frame""#)));
        let simulator = both.run(14);
        assert_eq!(hero_position(simulator), last);
        assert_eq!(simulator.var("a").unwrap(), frames + 1);
    }
}

#[test]
fn what_starts_below_the_screen_may_fly_up_but_not_along_or_down() {
    for (angle, expected) in [(192, [100, 248]), (0, [100, 250]), (64, [100, 250])] {
        let low = r#"{"set": {"place": "y", "value": 250}}"#;
        let mut both = hero(&format!("{low}, {}", fly(&angle.to_string(), "16")));
        assert_eq!(hero_position(both.run(2)), expected);
    }
}

#[test]
fn every_angle_flies_as_its_sine_and_cosine_say() {
    // Each round flies for 4 frames at the top speed, and is put back.
    let round = format!(
        r#"{{"move_to": {{"x": 100, "y": 100, "frames": 0}}}}, {{"race": [{{"wait_frames": 4}}, {}]}}, {}"#,
        fly(r#"{"var": "a"}"#, "255"),
        add("a", "1")
    );
    let mut both = hero(&format!(
        r#"{{"repeat": {{"times": 256, "actions": [{round}]}}}}"#
    ));
    for angle in 0..256 {
        let (sine, cosine) = (f64::from(angle) * std::f64::consts::TAU / 256.0).sin_cos();
        let expected = [cosine, sine].map(|part| {
            let step = 255 * (256.0 * part).round() as i32 / 16;
            (100 + (128 + 4 * step).div_euclid(256)) as u8
        });
        assert_eq!(hero_position(both.run(4)), expected, "at {angle}");
    }
}

#[test]
fn a_steered_flight_reads_its_angle_every_frame() {
    let flight = r#"{"fly": {"angle": {"attr": "pace"}, "speed": 32, "steered": true}}"#;
    let turn = r#"[{"wait_frames": 1}, {"tween": {"attr": "pace", "by": 192, "frames": 3}}]"#;
    let mut both = hero(&format!(r#"{{"parallel": [{turn}, {flight}]}}"#));
    let square = [[102, 100], [102, 102], [100, 102], [100, 100], [100, 98]];
    assert_eq!(both.track(5, hero_position), square);
}

#[test]
fn sines_run_to_256_and_angles_wrap() {
    let cases = [
        ("sin", 0, 0),
        ("sin", 1, 6),
        ("sin", 32, 181),
        ("sin", 64, 256),
        ("sin", 192, -256),
        ("sin", -32, -181),
        ("cos", 0, 256),
        ("cos", 20, 226),
        ("cos", 128, -256),
        ("cos", 256 + 96, -181),
    ];
    let both_ways = cases.iter().flat_map(|&(name, angle, expected)| {
        [angle.to_string(), at_run_time(angle)]
            .map(|angle| (format!(r#"{{"{name}": {angle}}}"#), expected))
    });
    assert_values("", "", &both_ways.collect::<Vec<_>>());
}

#[test]
fn an_exact_angle_is_the_nearest_of_256() {
    // In 256ths of a turn, atan(3/4) is 26.2, atan(1/81) is 0.503 and atan(1/82) is 0.497.
    let cases = [
        (0, 0, 0),
        (4, 3, 26),
        (3, 4, 38),
        (-4, 3, 102),
        (-3, -4, 166),
        (4, -3, 230),
        (81, 1, 1),
        (82, 1, 0),
        (82, -1, 0),
        (0, -9, 192),
        (-255, 255, 96),
        (-20_000, 15_000, 102),
    ];
    let mut cases = Vec::from(cases.map(|(right, down, expected)| {
        let [right, down] = [right, down].map(at_run_time);
        (format!(r#"{{"angle_of": [{right}, {down}]}}"#), expected)
    }));
    let nearest = r#"{"aim_at": {"best": {"kind": "foe", "by": "nearest"}}}"#;
    cases.extend([(nearest.into(), 166), (r#"{"aim_at": "nobody"}"#.into(), 0)]);
    assert_values("", &foe(70, 60, 1), &cases);
}

#[test]
#[ignore = "takes a minute"]
fn every_slope_of_two_bytes_has_its_exact_angle() {
    let angle = r#"{"angle_of": [{"var": "a"}, {"var": "b"}]}"#;
    let store = format!(
        r#"{{"set": {{"place": {{"item": {{"array": "out", "index": {{"var": "b"}}}}}}, "value": {angle}}}}}"#
    );
    let row = format!(
        r#"{}, {{"repeat": {{"times": 256, "actions": [{store}, {}]}}}}, {}"#,
        set("b", "0"),
        add("b", "1"),
        add("a", "1")
    );
    let out = r#""arrays": {"out": {"type": "u8", "len": 256}}"#;
    let mut both = scene(out, &every_frame(&row), "");
    for right in 0..256 {
        let exact = |down| f64::from(down).atan2(right.into()) * 128.0 / std::f64::consts::PI;
        let expected: Vec<i32> = (0..256).map(|down| exact(down).round() as i32).collect();
        assert_eq!(both.run(1).array("out").unwrap(), expected);
    }
}

#[test]
fn a_part_keeps_its_offset_stops_at_the_edge_and_is_let_go_when_its_body_leaves() {
    let part = r#"{"spawn": {"kind": "foe", "with": {"rival": "me"}, "actions": [
        {"attach": {"target": "rival", "offset": [-20, "frame"]}}, {"set": {"attr": "hp", "value": "frame"}}]}}"#;
    let mut both = hero(&format!(
        r#"{part}, {{"move_by": {{"x": -90, "y": 0, "frames": 3}}}}, "despawn""#
    ));
    let path = both.track(5, |simulator| simulator.object(1).unwrap().position());
    // The body is at 70, 40 and 10, and despawns in frame 4.
    assert_eq!(path, [[100, 100], [20, 102], [0, 103], [0, 104], [0, 104]]);
    assert_eq!(foe_hp(&both.simulator), [5]);
}
