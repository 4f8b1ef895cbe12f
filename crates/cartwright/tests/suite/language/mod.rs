//! Each action, value and condition beyond the core, on the simulator and on the ROM. Every expected
//! value is worked out from the definition in `docs/actions.md`.

mod control;
mod extremes;
mod flight;
mod grids;
mod hits;
mod looks;
mod objects;
mod pictures;
mod scenes;
mod shortcuts;
mod speed;
mod strings;
mod tiles;
mod travel;
mod values;

use crate::both::{Both, load, merge};
use cartwright_sim::Simulator;
use serde_json::Value as Json;
use std::path::Path;

/// What every test's game declares, besides its own additions.
const STAGE: &str = r#"{
    "format": 1,
    "vars": {"a": {"type": "i16"}, "b": {"type": "i16"}, "c": {"type": "i16"}, "mark": {"type": {"ref": "foe"}}},
    "kinds": {
        "hero": {"max": 2, "hitbox": [8, 8], "attrs": {
            "pace": {"type": "u8"}, "walked": {"type": "u16"}, "target": {"type": {"ref": "foe"}}}},
        "foe": {"max": 4, "hitbox": [8, 8], "attrs": {
            "hp": {"type": "u8", "init": 10}, "rival": {"type": {"ref": "hero"}}}}
    }
}"#;

fn parse(text: &str) -> Json {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// The stage with more fields, which must include `scenes`, and its art in `folder`.
#[track_caller]
fn game_in(folder: &Path, fields: &str) -> Both {
    let mut game = parse(STAGE);
    merge(&mut game, parse(&format!("{{{fields}}}")));
    Both::new(&load(&game, folder).unwrap_or_else(|error| panic!("{error}")))
}

#[track_caller]
fn game(fields: &str) -> Both {
    game_in(Path::new("."), fields)
}

/// The fields of a game with one scene: a hero (id 0) at (100, 100), then `others`.
fn one_scene(declarations: &str, actions: &str, others: &str) -> String {
    let comma = |text: &str| if text.is_empty() { "" } else { "," };
    format!(
        r#"{declarations}{} "scenes": [{{"name": "main", "objects": [
            {{"kind": "hero", "at": [100, 100], "actions": [{actions}]}} {} {others}]}}]"#,
        comma(declarations),
        comma(others),
    )
}

#[track_caller]
fn scene(declarations: &str, actions: &str, others: &str) -> Both {
    game(&one_scene(declarations, actions, others))
}

#[track_caller]
fn hero(actions: &str) -> Both {
    scene("", actions, "")
}

fn set(var: &str, value: &str) -> String {
    format!(r#"{{"set": {{"place": {{"var": "{var}"}}, "value": {value}}}}}"#)
}

fn add(var: &str, value: &str) -> String {
    format!(r#"{{"add": {{"place": {{"var": "{var}"}}, "value": {value}}}}}"#)
}

fn every_frame(actions: &str) -> String {
    format!(r#"{{"loop": [{actions}, {{"wait_frames": 1}}]}}"#)
}

/// 1 if the condition holds, else 0.
fn truth(cond: &str) -> String {
    format!(r#"{{"choose": {{"cond": {cond}, "then": 1, "else": 0}}}}"#)
}

/// A foe at a position, with these hit points.
fn foe(x: u8, y: u8, hp: u8) -> String {
    format!(r#"{{"kind": "foe", "at": [{x}, {y}], "with": {{"hp": {hp}}}}}"#)
}

fn var(name: &'static str) -> impl Fn(&Simulator) -> i32 {
    move |simulator| simulator.var(name).unwrap()
}

fn abc(simulator: &Simulator) -> [i32; 3] {
    ["a", "b", "c"].map(|name| simulator.var(name).unwrap())
}

fn hero_position(simulator: &Simulator) -> [u8; 2] {
    simulator.object(0).unwrap().position()
}

fn foe_hp(simulator: &Simulator) -> Vec<i32> {
    simulator
        .objects_of("foe")
        .unwrap()
        .map(|foe| foe.attr("hp").unwrap())
        .collect()
}

/// Has the hero evaluate each value in turn, in frame 1, and asserts what it comes to.
#[track_caller]
fn assert_values<S: AsRef<str>>(declarations: &str, others: &str, cases: &[(S, i32)]) {
    let stores = cases.iter().enumerate().map(|(index, (value, _))| {
        let place = format!(r#"{{"item": {{"array": "out", "index": {index}}}}}"#);
        format!(
            r#"{{"set": {{"place": {place}, "value": {}}}}}"#,
            value.as_ref()
        )
    });
    let mut fields = parse(&format!(
        "{{{}}}",
        one_scene(declarations, &stores.collect::<Vec<_>>().join(","), others)
    ));
    fields["arrays"]["out"] = serde_json::json!({"type": "i16", "len": cases.len()});
    let fields = fields.to_string();
    let results = game(&fields[1..fields.len() - 1])
        .run(1)
        .array("out")
        .unwrap();
    for ((value, expected), result) in cases.iter().zip(results) {
        assert_eq!(result, *expected, "{}", value.as_ref());
    }
}
