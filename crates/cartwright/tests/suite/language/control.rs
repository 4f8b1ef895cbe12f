//! `while`, `match` and shared scripts.

use super::*;

#[test]
fn while_goes_round_without_yielding() {
    let body = [add("a", "1"), add("b", r#"{"var": "a"}"#)].join(",");
    let sum =
        format!(r#"{{"while": {{"cond": {{"lt": [{{"var": "a"}}, 100]}}, "actions": [{body}]}}}}"#);
    let never = format!(
        r#"{{"while": {{"cond": {{"lt": [{{"var": "a"}}, 0]}}, "actions": [{}]}}}}"#,
        set("b", "0")
    );
    assert_eq!(
        abc(hero(&[sum, never, set("c", "1")].join(",")).run(1)),
        [100, 5_050, 1]
    );
}

#[test]
fn while_tests_only_between_rounds() {
    let rounds = format!(
        r#"{{"while": {{"cond": {{"lt": ["frame", 5]}}, "actions": [{}, {{"wait_frames": 3}}]}}}}"#,
        add("a", "1")
    );
    // Rounds start in frames 1 and 4; the test fails in frame 7.
    assert_eq!(
        hero(&[rounds, set("a", "9")].join(",")).track(7, var("a")),
        [1, 1, 1, 2, 2, 2, 9]
    );
}

#[test]
fn match_takes_the_case_that_lists_the_value_or_else() {
    let choice = format!(
        r#"{{"match": {{"value": {{"mul": [{{"sub": [{{"min": ["frame", 9]}}, 2]}}, 128]}}, "cases": [
            {{"is": [0, 384], "actions": [{}]}}, {{"is": [-128], "actions": [{}]}}], "else": [{}]}}}}"#,
        set("a", "1"),
        set("a", "2"),
        set("a", "3"),
    );
    // The value is -128, 0, 128, 256 and 384: 128 and 256 share only their low bytes with a case.
    assert_eq!(
        hero(&every_frame(&choice)).track(5, var("a")),
        [2, 1, 3, 3, 1]
    );
}

#[test]
fn run_time_counts_and_durations_are_clamped_and_evaluated_once() {
    let rounds =
        |body: &str| format!(r#"{{"repeat": {{"times": {{"var": "b"}}, "actions": [{body}]}}}}"#);
    let wait = r#"{"wait_frames": {"var": "b"}}"#;
    let actions = [
        &set("b", "-5"),
        wait,
        &rounds(&set("c", "1")),
        &set("b", "300"),
        &rounds(&[add("a", "1"), add("b", "1")].join(",")),
    ];
    assert_eq!(abc(hero(&actions.join(",")).run(1)), [300, 600, 0]);
}

/// The stage sorts keys, so the arguments are named in alphabetical order.
const PULSE: &str = r#""scripts": {
    "pulse": {"args": {"after": "u8", "amount": "i8"}, "actions": [
        {"wait_frames": {"arg": "after"}}, {"add": {"place": {"var": "a"}, "value": {"arg": "amount"}}}]},
    "twice": {"args": {"amount": "i16"}, "actions": [
        {"call": {"script": "pulse", "args": [1, {"arg": "amount"}]}},
        {"call": {"script": "pulse", "args": [1, {"div": [{"arg": "amount"}, 10]}]}}]}}"#;

fn pulse(after: u8, amount: i8) -> String {
    format!(r#"{{"call": {{"script": "pulse", "args": [{after}, {amount}]}}}}"#)
}

#[test]
fn a_call_takes_as_long_as_its_script() {
    let actions = [pulse(0, 1), pulse(2, 10), add("a", "100")].join(",");
    assert_eq!(
        scene(PULSE, &actions, "").track(4, var("a")),
        [1, 1, 111, 111]
    );
}

#[test]
fn each_branch_and_each_object_has_its_own_arguments() {
    let branches = format!(r#"{{"parallel": [{}, {}]}}"#, pulse(3, 1), pulse(1, 10));
    let other = format!(r#"{{"kind": "foe", "actions": [{}]}}"#, pulse(2, 100));
    assert_eq!(
        scene(PULSE, &branches, &other).track(4, var("a")),
        [0, 10, 110, 111]
    );
}

#[test]
fn arguments_are_clamped_and_outlive_an_inner_call() {
    let call = r#"{"call": {"script": "twice", "args": [500]}}"#;
    // 500 becomes 127 as an i8, but is still 500 when it is divided.
    assert_eq!(scene(PULSE, call, "").track(3, var("a")), [0, 127, 177]);
}

#[test]
fn a_script_of_a_kind_uses_its_callers_attributes_and_may_spawn_its_own_caller() {
    let scripts = r#""scripts": {"split": {"kind": "foe", "actions": [
        {"add": {"attr": "hp", "value": -1}},
        {"spawn": {"kind": "foe", "with": {"hp": {"div": [{"attr": "hp"}, 2]}}, "actions": [{"call": {"script": "split"}}]}}]}}"#;
    let first =
        r#"{"kind": "foe", "with": {"hp": 41}, "actions": [{"call": {"script": "split"}}]}"#;
    assert_eq!(
        scene(scripts, "", first).track(3, foe_hp),
        [vec![40, 20], vec![40, 19, 9], vec![40, 19, 8, 4]]
    );
}

#[test]
fn a_race_stops_a_call_and_a_despawn_in_a_call_stops_the_caller() {
    let race = format!(
        r#"{{"race": [{}, {{"wait_frames": 1}}]}}, {}"#,
        pulse(2, 1),
        pulse(2, 10)
    );
    assert_eq!(scene(PULSE, &race, "").track(4, var("a")), [0, 0, 0, 10]);

    let actions = format!(r#"{{"call": {{"script": "leave"}}}}, {}"#, set("a", "1"));
    let mut both = scene(
        r#""scripts": {"leave": {"actions": ["despawn"]}}"#,
        &actions,
        "",
    );
    assert_eq!(abc(both.run(1)), [0, 0, 0]);
    assert_eq!(both.simulator.objects().len(), 0);
}

#[test]
fn repeat_counts_on_either_side_of_each_multiple_of_256() {
    let repeat =
        |body: &str| format!(r#"{{"repeat": {{"times": {{"var": "b"}}, "actions": [{body}]}}}}"#);
    // A wait of no frames puts the counter with the object, where it would outlast a yield.
    let waiting = |var| repeat(&format!(r#"{}, {{"wait_frames": 0}}"#, add(var, "1")));
    let script = format!(
        r#""scripts": {{"count": {{"actions": [{}]}}}}"#,
        waiting("c")
    );
    for times in [0, 1, 255, 256, 257, 511, 512, 513] {
        let (begin, instant) = (set("b", &times.to_string()), repeat(&add("a", "1")));
        let actions = format!(
            r#"{begin}, {instant}, {}, {{"call": {{"script": "count"}}}}"#,
            waiting("a")
        );
        assert_eq!(
            abc(scene(&script, &actions, "").run(1)),
            [2 * times, times, times]
        );
    }
}
