//! Games at and past the limits on size and depth. They run on a test thread's small stack, unoptimized.

use crate::support::*;
use cartwright_script::prelude::*;

fn wrapped(before: &str, inside: &str, after: &str, times: usize) -> String {
    before.repeat(times) + inside + &after.repeat(times)
}

/// Scripts `s0` to `sN`, each of which calls the next `calls` times.
fn chain(last: usize, calls: usize) -> String {
    let script = |index: usize| {
        let call = format!(r#"{{"call": {{"script": "s{}"}}}}"#, index + 1);
        let calls = vec![call; if index == last { 0 } else { calls }];
        format!(r#""s{index}": {{"actions": [{}]}},"#, calls.join(","))
    };
    (0..=last).map(script).collect()
}

const CALL: &str = r#"{"call": {"script": "s0"}}"#;

#[test]
fn actions_nest_100_deep_and_no_more() {
    for (before, after) in [
        ("[", "]"),
        (r#"{"race": ["#, "]}"),
        (r#"{"spawn": {"kind": "bee", "actions": ["#, "]}}"),
        (
            r#"{"match": {"value": 0, "cases": [{"is": [0], "actions": ["#,
            "]}]}}",
        ),
    ] {
        let nested = |times| file(&wrapped(before, "\"hide\"", after, times), "");
        let game = checked(&nested(99)).unwrap();
        assert_eq!(checked(&game.to_json()).unwrap(), game);
        assert_refused(&nested(100), ACTION_LINE, "nest more than 100 deep");
    }
}

#[test]
fn values_nest_100_deep_with_their_action() {
    let nested = |times| {
        let value = wrapped(r#"{"item": {"array": "deck", "index": "#, "0", "}}", times);
        file(&format!(r#"{{"seed": {value}}}"#), "")
    };
    checked(&nested(98)).unwrap();
    assert_refused(&nested(99), ACTION_LINE, "nest more than 100 deep");
}

#[test]
fn nesting_counts_through_calls() {
    let script = format!(r#""s0": {{"actions": [{}]}},"#, wrapped("[", "", "]", 60));
    checked(&file(&wrapped("[", CALL, "]", 39), &script)).unwrap();
    assert_refused(
        &file(&wrapped("[", CALL, "]", 40), &script),
        ACTION_LINE,
        "counting those of the script `s0`",
    );
}

#[test]
fn scripts_run_16_deep_and_no_more() {
    checked(&file(CALL, &chain(15, 1))).unwrap();
    assert_refused(&file(CALL, &chain(16, 1)), ACTION_LINE, "more than 16 deep");
    let error = checked(&file(CALL, &chain(20_000, 1))).unwrap_err();
    assert!(error.message().contains("more than 16 deep"));
}

#[test]
fn calls_that_multiply_are_refused_without_being_expanded() {
    let error = checked(&file(CALL, &chain(15, 50))).unwrap_err();
    assert!(error.message().contains("over 100000 actions"), "{error}");
}

#[test]
fn a_file_too_deep_or_too_large_is_refused_at_once() {
    assert_refused(&"[".repeat(1_000_000), 1, "nest more than 512 deep");
    let mut padded = file("", "");
    padded += &" ".repeat((8 << 20) - padded.len());
    checked(&padded).unwrap();
    assert_refused(&(padded + " "), 0, "over 8 MiB");
}

#[test]
fn rust_that_nests_without_end_is_refused() {
    let deep_value = (0..5_000).fold(Value::from(X), |value, _| value + 1);
    let deep_cond = (0..5_000).fold(collided(), |cond, _| !cond);
    let deep_action = (0..5_000).fold(hide(), |action, _| sequence(action));
    for action in [seed(deep_value), wait_until(deep_cond), deep_action] {
        let mut game = GameBuilder::new();
        let (bee, sky) = (game.kind("bee").declare(), game.scene("sky"));
        game.define_scene(sky).place(bee, (0, 0), action);
        let error = game.build().check().unwrap_err();
        assert!(
            error.message().contains("nest more than 100 deep"),
            "{error}"
        );
    }
}
