//! Hitboxes with offsets, hitboxes that change, and who hit whom.

use super::*;

const REPORT: &str = r#""collisions": [{"between": ["hero", "foe"], "effect": "report"}]"#;

/// The frames of 1 to 30 in which the hero was told of a hit, as it steps along an axis from 86 to 115.
fn hits_along(axis: &str, kinds: &str, first: &str) -> Vec<i32> {
    let step = format!(r#"{{"set": {{"place": "{axis}", "value": {{"add": ["frame", 85]}}}}}}"#);
    let note = set("a", &truth(r#""collided""#));
    let actions = format!("{first} {}", every_frame(&format!("{note}, {step}")));
    let declarations = format!(r#"{REPORT}, "kinds": {{{kinds}}}"#);
    let told = scene(&declarations, &actions, &foe(100, 100, 1)).track(31, var("a"));
    // What it is told in one frame is of its position in the frame before.
    let positions = (85..).zip(told).filter(|&(_, told)| told == 1);
    positions.map(|(position, _)| position).collect()
}

#[test]
fn offsets_move_both_boxes_however_the_rule_is_tested() {
    let changing =
        r#", "hitbox_attrs": {"x": "left"}, "attrs": {"left": {"type": "i8", "init": -3}}"#;
    // Large pools are tested by strips, and a box that can change by a routine of its own.
    for (heroes, foes, options) in [(2, 4, ""), (6, 20, ""), (2, 4, changing)] {
        let kinds = format!(
            r#""hero": {{"max": {heroes}, "hitbox": [4, 2], "hitbox_offset": [-3, 5] {options}}},
               "foe": {{"max": {foes}, "hitbox": [2, 6], "hitbox_offset": [-1, 2]}}"#
        );
        // The foe has columns 99 and 100, and the hero x - 3 to x.
        assert_eq!(hits_along("x", &kinds, ""), Vec::from_iter(99..=103));
        // The foe has rows 102 to 107, and the hero y + 5 and y + 6.
        assert_eq!(hits_along("y", &kinds, ""), Vec::from_iter(96..=102));
    }
}

#[test]
fn a_script_changes_its_hitbox_and_one_of_no_width_hits_nothing() {
    let kinds = r#""hero": {"hitbox_attrs": {"x": "left", "width": "pace"}, "attrs": {"left": {"type": "i8"}}},
                   "foe": {"hitbox_attrs": {"width": "hp"}}"#;
    let reach = r#"{"set": {"attr": "left", "value": 6}}, {"set": {"attr": "pace", "value": 3}},"#;
    // The foe is one column wide, at 100, and the hero has x + 6 to x + 8.
    assert_eq!(hits_along("x", kinds, reach), [92, 93, 94]);
    assert_eq!(hits_along("x", kinds, ""), [0; 0]);
}

#[test]
fn a_box_that_is_offset_past_the_edge_does_not_wrap() {
    for options in ["", r#", "hitbox_attrs": {"height": "hp"}"#] {
        let kinds = format!(
            r#"{REPORT}, "kinds": {{"hero": {{"hitbox_offset": [-110, 0]}}, "foe": {{"max": 4 {options}}}}}"#
        );
        // The hero has columns -10 to -3, which are not 246 to 253.
        let note = every_frame(&set("a", &truth(r#""collided""#)));
        let mut both = scene(&kinds, &note, &foe(246, 100, 8));
        assert_eq!(both.track(3, var("a")), [0, 0, 0]);
    }
}

#[test]
fn a_script_can_tell_which_kind_and_which_object_hit_it_in_the_last_frame() {
    let declarations = r#""kinds": {"coin": {"max": 1, "hitbox": [8, 8]}}, "collisions": [
        {"between": ["foe", "hero"], "effect": "report"}, {"between": ["hero", "coin"], "effect": "report"}]"#;
    let notes = [
        set("a", &truth(r#"{"hit_by": "foe"}"#)),
        set("b", r#"{"of": [{"hitter": "foe"}, {"attr": "hp"}]}"#),
        set("c", &truth(r#"{"hit_by": "coin"}"#)),
    ];
    let leaves = |frames, hp| {
        format!(
            r#"{{"kind": "foe", "at": [104, 104], "with": {{"hp": {hp}}}, "actions": [{{"wait_frames": {frames}}}, "despawn"]}}"#
        )
    };
    let coin = r#"{"kind": "coin", "actions": [{"wait_frames": 1}, {"move_to": {"x": 96, "y": 96, "frames": 0}}]}"#;
    let others = [leaves(1, 7), leaves(2, 9), coin.into()].join(",");
    let mut both = scene(declarations, &every_frame(&notes.join(",")), &others);
    let expected = [[0, 0, 0], [1, 7, 0], [1, 9, 1], [0, 0, 1]];
    assert_eq!(both.track(4, abc), expected);
}

#[test]
fn a_hitter_that_a_rule_removed_is_nobody_though_it_did_hit() {
    let declarations = r#""kinds": {"wall": {"max": 1, "hitbox": [8, 8]}}, "collisions": [
        {"between": ["hero", "foe"], "effect": "report"}, {"between": ["foe", "wall"], "effect": "despawn_both"}]"#;
    let notes = [
        set("a", &truth(r#"{"hit_by": "foe"}"#)),
        set("b", &truth(r#"{"exists": {"hitter": "foe"}}"#)),
    ];
    let others = foe(100, 100, 1) + r#", {"kind": "wall", "at": [100, 100]}"#;
    let mut both = scene(declarations, &every_frame(&notes.join(",")), &others);
    assert_eq!(both.track(3, abc), [[0, 0, 0], [1, 0, 0], [0, 0, 0]]);
}
