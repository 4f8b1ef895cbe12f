//! Games at the edges of what the language allows, where the random games do not go.

use super::*;

fn list<T>(items: impl IntoIterator<Item = T>, item: impl FnMut(T) -> String) -> String {
    items.into_iter().map(item).collect::<Vec<_>>().join(",")
}

fn wait(frames: usize) -> String {
    format!(r#"{{"wait_frames": {frames}}}"#)
}

#[test]
fn a_pool_of_140_fills_is_counted_and_is_reused() {
    let spawn = r#"{"spawn": {"kind": "mote", "actions": [{"wait_frames": 1}, "despawn"]}}"#;
    let round = [
        format!(r#"{{"repeat": {{"times": 150, "actions": [{spawn}]}}}}"#),
        set("a", r#"{"count": {"kind": "mote", "within": 0}}"#),
    ];
    let mut both = scene(
        r#""kinds": {"mote": {"max": 140}}"#,
        &every_frame(&round.join(",")),
        "",
    );
    // Those of frame 1 despawn in frame 3, after the hero's turn.
    assert_eq!(both.track(5, var("a")), [0, 140, 140, 0, 140]);
    assert_eq!(both.simulator.dropped_spawns(), 5 * 150 - 2 * 140);
}

#[test]
fn sixty_branches_each_keep_their_own_time() {
    let branch = |frames| format!(r#"{{"sequence": [{}, {}]}}"#, wait(frames), add("a", "1"));
    let actions = format!(
        r#"{{"parallel": [{}]}}, {}"#,
        list((1..=60).rev(), branch),
        set("b", r#""frame""#)
    );
    let mut both = hero(&actions);
    assert_eq!(abc(both.run(31)), [30, 0, 0]);
    assert_eq!(abc(both.run(31)), [60, 61, 0]);
}

#[test]
fn branches_nest_forty_deep() {
    let wrap = |inner: String, depth: usize| match depth % 2 {
        0 => format!(r#"{{"race": [{}, {inner}]}}"#, wait(99)),
        _ => format!(r#"{{"parallel": [{inner}, {}]}}"#, add("a", "1")),
    };
    let actions = [(0..40).fold(wait(2), wrap), set("b", r#""frame""#)].join(",");
    assert_eq!(abc(hero(&actions).run(4)), [20, 3, 0]);
}

#[test]
fn an_expression_nests_fifty_deep_on_either_side() {
    let deep =
        |wrap: fn(String) -> String| (0..50).fold(r#""x""#.to_owned(), |inner, _| wrap(inner));
    let cases = [
        (deep(|inner| format!(r#"{{"add": [{inner}, "y"]}}"#)), 5_100),
        (deep(|inner| format!(r#"{{"add": ["y", {inner}]}}"#)), 5_100),
        (
            deep(|inner| format!(r#"{{"bit_xor": ["y", {inner}]}}"#)),
            100,
        ),
    ];
    assert_values("", "", &cases);
}

#[test]
fn calls_nest_sixteen_deep_and_each_keeps_its_argument() {
    for (innermost, expected) in [(wait(1), [0, 136]), (add("b", "1"), [136, 136])] {
        let script = |depth: usize| {
            let inner = match depth {
                15 => innermost.clone(),
                _ => format!(
                    r#"{{"call": {{"script": "s{}", "args": [{{"add": [{{"arg": "n"}}, 1]}}]}}}}"#,
                    depth + 1
                ),
            };
            format!(
                r#""s{depth}": {{"args": {{"n": "i16"}}, "actions": [{inner}, {}]}}"#,
                add("a", r#"{"arg": "n"}"#)
            )
        };
        let scripts = format!(r#""scripts": {{{}}}"#, list(0..16, script));
        let call = r#"{"call": {"script": "s0", "args": [1]}}"#;
        assert_eq!(scene(&scripts, call, "").track(2, var("a")), expected);
    }
}

#[test]
fn a_match_of_200_cases_branches_across_pages() {
    let case = |value: i32| {
        format!(
            r#"{{"is": [{value}], "actions": [{}]}}"#,
            add("a", &value.to_string())
        )
    };
    let choice = format!(
        r#"{{"match": {{"value": {{"attr": "pace"}}, "cases": [{}], "else": [{}]}}}}"#,
        list(0..200, case),
        add("b", "1")
    );
    let all = format!(
        r#"{{"repeat": {{"times": 256, "actions": [{choice}, {{"add": {{"attr": "pace", "value": 1}}}}]}}}}"#
    );
    assert_eq!(abc(hero(&all).run(1)), [19_900, 56, 0]);
}

#[test]
fn one_queue_waits_for_200_different_conditions() {
    let until = |frame| format!(r#"{{"wait_until": {{"ge": [{{"attr": "pace"}}, {frame}]}}}}"#);
    let tick = every_frame(r#"{"add": {"attr": "pace", "value": 10}}"#);
    let actions = format!(
        r#"{{"race": [{tick}, {{"sequence": [{}]}}]}}, {}"#,
        list(1..=200, until),
        set("a", r#""frame""#)
    );
    assert_eq!(abc(hero(&actions).run(22))[0], 20);
}

#[test]
fn a_path_of_255_points_is_followed_to_its_end() {
    let point = |index: usize| format!("[{}, 100]", 101 - index % 2);
    let paths = format!(r#""paths": {{"zigzag": [{}]}}"#, list(0..255, point));
    let follow = r#"{"follow": {"path": "zigzag", "speed": 240, "progress": "walked"}}"#;
    let mut both = scene(&paths, &[follow, &set("a", r#""frame""#)].join(","), "");
    // 255 steps at 15 a frame.
    assert_eq!(abc(both.run(19))[0], 18);
    assert_eq!(both.simulator.object(0).unwrap().attr("walked"), Ok(255));
}

#[test]
fn a_flood_crosses_the_largest_grid() {
    let flood = r#"{"flood": {"grid": "g", "from": [15, 15], "below": 1}}"#;
    let corner = r#"{"direction": {"grid": "g", "at": [0, 0]}}"#;
    let actions = [flood, &set("a", r#""frame""#), &set("b", corner)].join(",");
    let mut both = scene(
        r#""grids": {"g": {"width": 16, "height": 16}}"#,
        &actions,
        "",
    );
    // 256 cells and 31 rings are 287 units, from frame 2. The cell on the earlier row claims the corner.
    assert_eq!(abc(both.run(40)), [37, 1, 0]);
}

#[test]
fn waits_either_side_of_a_byte_and_of_the_longest_chain_end_on_time() {
    let lengths = [255, 256, 257, 512, 513, 2_048, 2_049];
    let timed = |(index, frames): (usize, String)| {
        let place = format!(r#"{{"item": {{"array": "ends", "index": {index}}}}}"#);
        format!(
            r#"{{"sequence": [{{"wait_frames": {frames}}}, {{"set": {{"place": {place}, "value": "frame"}}}}]}}"#
        )
    };
    let both_ways = |frames| {
        [
            format!("{frames}"),
            format!(r#"{{"add": [{{"var": "a"}}, {frames}]}}"#),
        ]
    };
    let waits = list(lengths.into_iter().flat_map(both_ways).enumerate(), timed);
    let mut both = scene(
        r#""arrays": {"ends": {"type": "u16", "len": 14}}"#,
        &format!(r#"{{"parallel": [{waits}]}}"#),
        "",
    );
    let expected = lengths.map(|frames| [frames + 1; 2]).concat();
    assert_eq!(both.run(2_050).array("ends").unwrap(), expected);
}
