//! Relative moves, turning and travel at a speed.

use super::*;

/// The hero's position and `a` after each frame; `a` becomes 1 when the action has ended.
fn journey(declarations: &str, action: &str, others: &str, frames: usize) -> Vec<([u8; 2], i32)> {
    let mut both = scene(declarations, &[action, &set("a", "1")].join(","), others);
    both.track(frames, |after| (hero_position(after), abc(after)[0]))
}

#[test]
fn move_by_rounds_toward_its_start_and_wraps() {
    // The rates are ceil(256 * 7 / 3) = 598 and ceil(256 * 110 / 3) = 9,387.
    let expected = [
        ([102, 64], 0),
        ([104, 27], 0),
        ([107, 246], 0),
        ([107, 246], 1),
    ];
    assert_eq!(
        journey(
            "",
            r#"{"move_by": {"x": 7, "y": -110, "frames": 3}}"#,
            "",
            4
        ),
        expected
    );
}

#[test]
fn rotate_is_a_tween_and_a_position_can_be_tweened() {
    let mut both = hero(
        r#"{"rotate": {"attr": "pace", "by": -64, "frames": 2}}, {"tween": {"place": "y", "by": 300, "frames": 2}}"#,
    );
    let read = |after: &Simulator| {
        (
            after.object(0).unwrap().attr("pace").unwrap(),
            hero_position(after)[1],
        )
    };
    assert_eq!(
        both.track(4, read),
        [(224, 100), (192, 100), (192, 250), (192, 144)]
    );
}

#[test]
fn a_step_takes_the_lesser_axis_only_when_it_is_over_half_the_greater() {
    // The distances left go (5, 2), (4, 2), (3, 2), (2, 1), (1, 1).
    let expected = [
        ([101, 100], 0),
        ([102, 100], 0),
        ([103, 99], 0),
        ([104, 99], 0),
        ([105, 98], 0),
        ([105, 98], 1),
    ];
    assert_eq!(
        journey(
            "",
            r#"{"move_toward": {"x": 105, "y": 98, "speed": 16}}"#,
            "",
            6
        ),
        expected
    );
}

#[test]
fn a_speed_carries_its_remainder_and_stops_on_the_goal() {
    // 24 sixteenths make 1, 2, 1 and 2 steps; the last has only one pixel to go.
    let expected = [
        ([99, 100], 0),
        ([97, 100], 0),
        ([96, 100], 0),
        ([95, 100], 0),
        ([95, 100], 1),
    ];
    assert_eq!(
        journey(
            "",
            r#"{"move_toward": {"x": 95, "y": 100, "speed": 24}}"#,
            "",
            5
        ),
        expected
    );
}

#[test]
fn travel_to_where_it_stands_takes_one_frame() {
    let expected = [([100, 100], 0), ([100, 100], 1)];
    assert_eq!(
        journey(
            "",
            r#"{"move_toward": {"x": 100, "y": 100, "speed": 0}}"#,
            "",
            2
        ),
        expected
    );
}

const ROAD: &str =
    r#""paths": {"road": [[100, 100], [104, 100], [104, 100], [104, 101], [98, 101]]}"#;

#[test]
fn follow_spends_spare_steps_round_corners() {
    let expected = [
        ([103, 100], 0),
        ([103, 101], 0),
        ([100, 101], 0),
        ([98, 101], 0),
        ([98, 101], 1),
    ];
    assert_eq!(
        journey(ROAD, r#"{"follow": {"path": "road", "speed": 48}}"#, "", 5),
        expected
    );
}

#[test]
fn follow_reads_its_speed_every_frame_and_counts_its_steps() {
    let speed_up = every_frame(r#"{"add": {"attr": "pace", "value": 12}}"#);
    let actions = format!(
        r#"{{"set": {{"attr": "walked", "value": 65534}}}},
           {{"race": [{speed_up}, {{"follow": {{"path": "road", "speed": {{"attr": "pace"}}, "progress": "walked"}}}}]}}"#
    );
    // The speeds add up to 12, 36, 72, 120 and 180: 0, 2, 4, 7 and all 11 steps.
    let read = |after: &Simulator| {
        (
            hero_position(after),
            after.object(0).unwrap().attr("walked").unwrap(),
        )
    };
    let expected = [
        ([100, 100], 65_534),
        ([102, 100], 0),
        ([104, 100], 2),
        ([102, 101], 5),
        ([98, 101], 9),
    ];
    assert_eq!(scene(ROAD, &actions, "").track(5, read), expected);
}

const HOME: &str = r#"{"set": {"attr": "target", "value": {"var": "mark"}}}, {"home": {"target": "target", "speed": 48}}"#;

#[test]
fn home_catches_a_moving_target() {
    let runner = r#"{"kind": "foe", "at": [105, 100], "into": "mark", "actions": [{"move_by": {"x": 50, "y": 0, "frames": 50}}]}"#;
    // The hero runs first, so it sees the target at 105, 106 and 107.
    let expected = [([103, 100], 0), ([106, 100], 0), ([106, 100], 1)];
    assert_eq!(journey("", HOME, runner, 3), expected);
}

#[test]
fn home_gives_up_a_frame_after_it_finds_its_target_gone() {
    let doomed = r#"{"kind": "foe", "at": [100, 200], "into": "mark", "actions": [{"wait_frames": 1}, "despawn"]}"#;
    let expected = [
        ([100, 103], 0),
        ([100, 106], 0),
        ([100, 106], 0),
        ([100, 106], 1),
    ];
    assert_eq!(journey("", HOME, doomed, 4), expected);
}

#[test]
fn angle_to_gives_sixteen_directions_clockwise_from_the_right() {
    let cases = [
        ((0, 0), 0),
        ((50, 9), 0),
        // At a fifth and at two thirds, the larger turn wins.
        ((50, 10), 16),
        ((30, 19), 16),
        ((30, 20), 32),
        ((19, 30), 48),
        ((0, 155), 64),
        ((-10, 50), 80),
        ((-100, 100), 96),
        ((-100, -1), 128),
        ((-50, -10), 144),
        ((1, -100), 192),
        ((155, -100), 240),
        ((155, -1), 0),
    ];
    let angle = set("a", r#"{"angle_to": {"var": "mark"}}"#);
    let visits = cases.map(|((dx, dy), _)| {
        let put = |axis, to: i32| {
            format!(
                r#"{{"set": {{"place": {{"of": [{{"var": "mark"}}, "{axis}"]}}, "value": {to}}}}}"#
            )
        };
        format!(
            r#"{}, {}, {angle}, {{"wait_frames": 1}}"#,
            put("x", 100 + dx),
            put("y", 100 + dy)
        )
    });
    let actions = [
        visits.join(","),
        set("a", "1"),
        set("mark", r#""nobody""#),
        angle,
    ]
    .join(",");
    let mut both = scene("", &actions, r#"{"kind": "foe", "into": "mark"}"#);
    assert_eq!(both.track(cases.len(), var("a")), cases.map(|case| case.1));
    assert_eq!(abc(both.run(1))[0], 0);
}
