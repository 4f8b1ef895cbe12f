//! Spawning, references, searches and who was hit.

use super::*;
use cartwright_sim::Object;

const MARKED_HP: &str = r#"{"of": [{"var": "mark"}, {"attr": "hp"}]}"#;

fn marked(simulator: &Simulator) -> Option<u64> {
    simulator.var_target("mark").unwrap().map(Object::id)
}

#[test]
fn with_is_evaluated_by_the_spawner_and_saturates() {
    let spawn = |hp: &str| {
        format!(r#"{{"spawn": {{"kind": "foe", "with": {{"hp": {hp}, "rival": "me"}}}}}}"#)
    };
    let mut both = hero(
        &[
            spawn(r#"{"add": ["x", 5]}"#),
            spawn(r#"{"mul": ["x", 3]}"#),
            spawn(r#"{"sub": [0, "x"]}"#),
        ]
        .join(","),
    );
    assert_eq!(foe_hp(both.run(1)), [105, 255, 0]);
    assert_eq!(
        both.simulator
            .object(3)
            .unwrap()
            .attr_target("rival")
            .unwrap()
            .map(Object::id),
        Some(0)
    );
}

#[test]
fn into_reaches_the_new_object_at_once_though_no_search_does() {
    let spawn = r#"{"spawn": {"kind": "foe", "into": {"var": "mark"}}}"#;
    let hurt = format!(r#"{{"add": {{"place": {MARKED_HP}, "value": -3}}}}"#);
    let count = every_frame(&set("b", r#"{"count": {"kind": "foe"}}"#));
    let mut both = hero(&[spawn, &hurt, &set("a", MARKED_HP), &count].join(","));
    assert_eq!(both.track(2, abc), [[7, 0, 0], [7, 1, 0]]);
}

#[test]
fn a_dropped_spawn_empties_into_and_still_evaluates_its_arguments() {
    let spawn =
        r#"{"spawn": {"kind": "foe", "with": {"hp": {"random": 256}}, "into": {"var": "mark"}}}"#;
    let actions = [
        spawn,
        r#"{"wait_frames": 1}"#,
        spawn,
        &set("a", r#"{"random": 256}"#),
    ]
    .join(",");
    let mut both = scene(r#""kinds": {"foe": {"max": 1}}"#, &actions, "");
    assert_eq!(both.track(2, marked), [Some(1), None]);
    assert_eq!(
        (abc(&both.simulator)[0], both.simulator.dropped_spawns()),
        (0xE9, 1)
    );
}

#[test]
fn a_reference_lasts_out_the_frame_and_stays_empty_when_the_slot_is_reused() {
    let watch = [
        set("a", &truth(r#"{"exists": {"var": "mark"}}"#)),
        set("b", MARKED_HP),
        format!(r#"{{"add": {{"place": {MARKED_HP}, "value": 1}}}}"#),
    ];
    let others = format!(
        r#"{{"kind": "foe", "into": "mark", "actions": [{{"wait_frames": 1}}, "despawn"]}}, {{"kind": "hero", "actions": [{}]}}"#,
        every_frame(&watch.join(","))
    );
    let mut both = scene(
        r#""kinds": {"foe": {"max": 1}}"#,
        r#"{"wait_frames": 2}, {"spawn": {"kind": "foe"}}"#,
        &others,
    );
    assert_eq!(
        both.track(4, abc),
        [[1, 10, 0], [1, 11, 0], [0, 0, 0], [0, 0, 0]]
    );
    assert_eq!(foe_hp(&both.simulator), [10]);
}

#[test]
fn a_reference_in_an_argument_goes_empty_too() {
    let scripts = format!(
        r#""kinds": {{"foe": {{"max": 1}}}}, "scripts": {{"watch": {{"args": {{"who": {{"ref": "foe"}}}}, "actions": [{}]}}}}"#,
        every_frame(&set("a", r#"{"of": [{"arg": "who"}, "x"]}"#))
    );
    let others = r#"{"kind": "foe", "at": [7, 0], "into": "mark", "actions": ["despawn"]},
                    {"kind": "hero", "at": [9, 0], "actions": [{"wait_frames": 1}, {"spawn": {"kind": "foe"}}]}"#;
    let mut both = scene(
        &scripts,
        r#"{"call": {"script": "watch", "args": [{"var": "mark"}]}}"#,
        others,
    );
    assert_eq!(both.track(3, var("a")), [7, 0, 0]);
}

#[test]
fn references_compare_and_chain() {
    let rival = r#"{"of": [{"var": "mark"}, {"attr": "rival"}]}"#;
    let actions = [
        set("a", &truth(&format!(r#"{{"eq": [{rival}, "nobody"]}}"#))),
        format!(r#"{{"set": {{"place": {rival}, "value": "me"}}}}"#),
        set("b", &truth(&format!(r#"{{"ne": [{rival}, "me"]}}"#))),
        set("c", &format!(r#"{{"of": [{rival}, "y"]}}"#)),
    ];
    assert_eq!(
        abc(scene("", &actions.join(","), r#"{"kind": "foe", "into": "mark"}"#).run(1)),
        [1, 0, 100]
    );
}

/// From the hero, these are 5, the root of 26, 5 and the root of 48,050 pixels away.
fn crowd() -> String {
    [
        foe(103, 104, 20),
        foe(99, 105, 40),
        foe(100, 95, 40),
        foe(255, 255, 5),
    ]
    .join(",")
}

#[test]
fn count_includes_the_rim_and_leaves_out_the_searcher() {
    let cases = [
        (r#"{"count": {"kind": "foe"}}"#, 4),
        (r#"{"count": {"kind": "hero"}}"#, 0),
        (r#"{"count": {"kind": "foe", "within": 4}}"#, 0),
        (r#"{"count": {"kind": "foe", "within": 5}}"#, 2),
        (r#"{"count": {"kind": "foe", "within": 219}}"#, 3),
        (
            r#"{"count": {"kind": "foe", "within": {"add": ["x", 120]}}}"#,
            4,
        ),
        (
            r#"{"count": {"kind": "foe", "within": 5, "where": {"gt": [{"of": ["candidate", {"attr": "hp"}]}, 20]}}}"#,
            1,
        ),
    ];
    assert_values("", &crowd(), &cases);
}

#[test]
fn best_ranks_by_value_or_distance_and_the_oldest_wins_a_tie() {
    let x_of_best =
        |search: &str| format!(r#"{{"of": [{{"best": {{"kind": "foe", {search}}}}}, "x"]}}"#);
    let cases = [
        (r#""by": "nearest""#, 103),
        (r#""by": "farthest""#, 255),
        (r#""by": "farthest", "within": 100"#, 99),
        (
            r#""by": {"highest": {"of": ["candidate", {"attr": "hp"}]}}"#,
            99,
        ),
        (
            r#""by": {"highest": {"of": ["candidate", {"attr": "hp"}]}}, "within": 5"#,
            100,
        ),
        (
            r#""by": {"lowest": {"of": ["candidate", {"attr": "hp"}]}}"#,
            255,
        ),
        (
            r#""by": {"lowest": {"sub": [{"of": ["candidate", "y"]}, 100]}}"#,
            100,
        ),
        (r#""by": "nearest", "within": 4"#, 0),
    ];
    assert_values(
        "",
        &crowd(),
        &cases.map(|(search, x)| (x_of_best(search), x)),
    );
}

#[test]
fn near_needs_a_target_within_the_radius() {
    let near = |target: &str, radius: u8| {
        truth(&format!(
            r#"{{"near": {{"target": {target}, "radius": {radius}}}}}"#
        ))
    };
    let (mark, empty) = (r#"{"var": "mark"}"#, r#"{"attr": "target"}"#);
    let cases = [
        (near(mark, 13), 1),
        (near(mark, 12), 0),
        (near(empty, 255), 0),
    ];
    assert_values(
        "",
        r#"{"kind": "foe", "at": [88, 105], "into": "mark"}"#,
        &cases,
    );
}

#[test]
fn for_each_goes_oldest_first_from_where_the_searcher_began() {
    let each = format!(
        r#"{{"for_each": {{"kind": "foe", "within": 6, "actions": [{},
            {{"add": {{"place": {{"of": ["candidate", {{"attr": "hp"}}]}}, "value": {{"var": "a"}}}}}},
            {{"set": {{"place": "x", "value": 0}}}}]}}}}"#,
        add("a", "1")
    );
    assert_eq!(foe_hp(scene("", &each, &crowd()).run(1)), [21, 42, 43, 5]);
}

#[test]
fn a_search_misses_what_has_despawned_earlier_in_the_frame() {
    let count = |name| set(name, r#"{"count": {"kind": "foe"}}"#);
    let others = format!(
        r#"{{"kind": "foe", "actions": ["despawn"]}}, {{"kind": "hero", "actions": [{}]}}"#,
        count("b")
    );
    assert_eq!(abc(scene("", &count("a"), &others).run(1)), [1, 0, 0]);
}

#[test]
fn hit_names_the_oldest_overlap_and_is_left_alone_afterwards() {
    let rule = r#""collisions": [{"between": ["hero", "foe"], "effect": "report", "hit": ["target", "rival"]}]"#;
    let foes = [foe(108, 100, 1), foe(107, 107, 1), foe(93, 93, 1)].join(",");
    let mut both = scene(
        rule,
        r#"{"wait_frames": 1}, {"set": {"place": "x", "value": 0}}"#,
        &foes,
    );
    let hits = |after: &Simulator| {
        let hit = |id, attr| {
            after
                .object(id)
                .unwrap()
                .attr_target(attr)
                .unwrap()
                .map(Object::id)
        };
        [
            hit(0, "target"),
            hit(1, "rival"),
            hit(2, "rival"),
            hit(3, "rival"),
        ]
    };
    assert_eq!(both.track(2, hits), [[Some(2), None, Some(0), Some(0)]; 2]);
}

#[test]
fn dropped_spawns_saturate() {
    let burst = r#"{"repeat": {"times": 33000, "actions": [{"spawn": {"kind": "hero"}}]}}"#;
    // The pool has room for one more.
    let counts = hero(&every_frame(burst)).track(2, Simulator::dropped_spawns);
    assert_eq!(counts, [32_999, 65_535]);
}
