//! Layers, turning, palettes, and cycles on an object's own clock.

use super::pictures::{BLUE, GREEN, RED, WHITE, art, dots, pixels_of};
use super::*;
use crate::both::write_png;
use tempfile::TempDir;

/// Adds solid 8x8 squares, and `lance`: 16x8, with red pixels in columns 2 and 12 of row 0.
fn more_art() -> TempDir {
    let folder = art();
    for (name, color) in [("red", RED), ("green", GREEN), ("blue", BLUE)] {
        let path = folder.path().join(format!("{name}.png"));
        write_png(&path, [8, 8], |_, _| Some(color));
    }
    write_png(&folder.path().join("lance.png"), [16, 8], |x, y| {
        ([2, 12].contains(&x) && y == 0).then_some(RED)
    });
    folder
}

/// The colour at (100, 100) in each of 16 frames, where one object of each kind stands.
fn front_colors(settings: &str, kinds: &[(&str, u8, &str)]) -> Vec<u8> {
    let declare = |(name, max, options): &(&str, u8, &str)| {
        format!(r#""{name}": {{"max": {max}, "sprite": "{name}.png" {options}}}"#)
    };
    let place =
        |(name, ..): &(&str, u8, &str)| format!(r#"{{"kind": "{name}", "at": [100, 100]}}"#);
    let declared = kinds.iter().map(declare).collect::<Vec<_>>().join(",");
    let placed = kinds.iter().map(place).collect::<Vec<_>>().join(",");
    let declarations = format!(r#""settings": {{{settings}}}, "kinds": {{{declared}}}"#);
    let mut both = game_in(more_art().path(), &one_scene(&declarations, "", &placed));
    let color = |_| {
        both.run(1);
        both.picture().pixel(100, 100)
    };
    (0..16).map(color).collect()
}

#[test]
fn up_to_eight_sprites_keep_one_order_with_the_last_kind_in_front() {
    let steady = front_colors("", &[("green", 4, ""), ("red", 4, "")]);
    assert_eq!(steady, [RED; 16]);
    let rotating = front_colors("", &[("red", 4, ""), ("green", 5, "")]);
    assert!(rotating.contains(&RED) && rotating.contains(&GREEN));
}

#[test]
fn a_higher_layer_is_always_in_front_and_order_rotates_only_within_one() {
    let steady = r#", "layer": -1, "never_flickers": true"#;
    for (settings, max) in [("", 12), (r#""rotate_excess_sprites": true"#, 40)] {
        let over = [
            ("red", max, r#", "layer": 1"#),
            ("green", max, ""),
            ("blue", 1, steady),
        ];
        assert_eq!(front_colors(settings, &over), [RED; 16]);
    }
    let level = front_colors(
        "",
        &[("red", 12, ""), ("blue", 1, steady), ("green", 12, "")],
    );
    assert!(level.contains(&RED) && level.contains(&GREEN) && !level.contains(&BLUE));
}

#[test]
fn each_layer_takes_its_turns_when_there_are_over_64_sprites() {
    let swarm = |kind, y| {
        let at = format!(
            r#"[{{"mul": [{{"rem": [{{"var": "a"}}, 8]}}, 16]}}, {{"add": [{{"mul": [{{"div": [{{"var": "a"}}, 8]}}, 16]}}, {y}]}}]"#
        );
        let spawn = format!(r#"{{"spawn": {{"kind": "{kind}", "at": {at}}}}}"#);
        format!(
            r#"{}, {{"repeat": {{"times": 40, "actions": [{spawn}, {}]}}}}"#,
            set("a", "0"),
            add("a", "1")
        )
    };
    let declarations = r#""settings": {"rotate_excess_sprites": true}, "kinds": {
        "red": {"max": 40, "sprite": "red.png", "layer": 1}, "green": {"max": 40, "sprite": "green.png"}}"#;
    let actions = [swarm("red", 16), swarm("green", 116)].join(",");
    let mut both = game_in(more_art().path(), &one_scene(declarations, &actions, ""));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..2 {
        both.run(1);
        for color in [RED, GREEN] {
            let pixels = pixels_of(&both.picture(), color);
            assert_eq!(pixels.len(), 32 * 64);
            seen.extend(pixels);
        }
    }
    assert_eq!(seen.len(), 80 * 64);
}

#[test]
fn a_kind_that_is_behind_shows_only_over_the_backdrop() {
    let fields = r#""kinds": {"hero": {"sprite": "red.png", "behind": true}, "foe": {"sprite": "green.png"}},
        "scenes": [{"name": "main", "background": "field.png", "objects": [
            {"kind": "hero", "at": [12, 2]}, {"kind": "foe", "at": [2, 2]}]}]"#;
    let mut both = game_in(more_art().path(), fields);
    both.run(1);
    // The white square ends at column 15.
    let shown = [(3, 4), (15, 4), (16, 4)].map(|(x, y)| both.picture().pixel(x, y));
    assert_eq!(shown, [GREEN, WHITE, RED]);
}

#[test]
fn an_object_turns_about_its_pivot_or_its_origin_or_the_middle_of_its_frame() {
    for (options, ahead, turned) in [
        ("", [102, 112], [103, 113]),
        (r#", "origin": [3, 0]"#, [99, 109], [90, 100]),
        (r#", "origin": [3, 0], "pivot": 8"#, [99, 109], [100, 110]),
        (r#", "flip_x": true"#, [103, 113], [102, 112]),
        (
            r#", "flip_x": true, "origin": [3, 0]"#,
            [100, 110],
            [89, 99],
        ),
    ] {
        let declarations = format!(
            r#""sheets": {{"lance": {{"image": "lance.png" {options}}}}}, "kinds": {{"hero": {{"sprite": "lance", "facing": "pace"}}}}"#
        );
        let turn = r#"{"wait_frames": 1}, {"set": {"attr": "pace", "value": 200}}"#;
        let mut both = game_in(more_art().path(), &one_scene(&declarations, turn, ""));
        let expected = [ahead, turned].map(|columns| columns.map(|x| (x, 100)));
        assert_eq!(dots(&mut both, 2), expected, "{options}");
    }
}

#[test]
fn an_attribute_picks_one_of_the_scenes_palettes_or_leaves_the_arts() {
    let fields = format!(
        r#""kinds": {{"hero": {{"sprite": "red.png", "palette": "pace"}}, "foe": {{"sprite": "lance.png"}}}},
        "scenes": [{{"name": "main", "sprite_palettes": [[{GREEN}, 1, 2], [{RED}, 3, 4], [{BLUE}, 5, 6], [{WHITE}, 7, 8]],
            "objects": [{{"kind": "foe", "at": [50, 50]}}, {{"kind": "hero", "at": [100, 100], "actions": [{}]}}]}}]"#,
        every_frame(r#"{"set": {"attr": "pace", "value": {"sub": ["frame", 1]}}}"#)
    );
    let mut both = game_in(more_art().path(), &fields);
    for expected in [RED, GREEN, RED, BLUE, WHITE, GREEN] {
        both.run(1);
        let picture = both.picture();
        assert_eq!(
            [picture.pixel(100, 100), picture.pixel(52, 50)],
            [expected, RED]
        );
    }
}

/// The frame of `dots` that the hero shows after each frame, on the console. Cycles have two frames of two ticks.
fn frames_shown(options: &str, actions: &str, others: &str, frames: usize) -> Vec<usize> {
    let declarations = format!(
        r#""sheets": {{"dots": {{"image": "dots.png", "frame": [8, 8], "animation": {{"frames": 2, "ticks": 2}}}}}},
           "kinds": {{"hero": {{"max": 2 {options}}}}}"#
    );
    let mut both = game_in(art().path(), &one_scene(&declarations, actions, others));
    let frame = |_| {
        let x = dots(&mut both, 1)[0][0].0;
        let frame = if options.is_empty() { x - 101 } else { 106 - x };
        let hero = both.simulator.object(0).unwrap();
        if let Some(played) = hero.played_frame() {
            assert_eq!(usize::from(2 * hero.look().unwrap().1 + played), frame);
        }
        frame
    };
    (0..frames).map(frame).collect()
}

const PLAY: &str = r#"{"play": {"sheet": "dots", "cycle": 1}}"#;
const ONCE: &str = r#"{"play": {"sheet": "dots", "cycle": 1, "once": true}}"#;

#[test]
fn a_played_cycle_starts_at_its_first_frame_and_playing_it_again_does_not_restart_it() {
    let actions = format!(
        r#"{{"show": {{"sheet": "dots"}}}}, {{"wait_frames": 2}}, {}"#,
        every_frame(PLAY)
    );
    let expected = [0, 1, 2, 2, 3, 3, 2, 2];
    assert_eq!(frames_shown("", &actions, "", 8), expected);
    let turned = format!(r#"{{"set": {{"attr": "pace", "value": 1}}}}, {actions}"#);
    assert_eq!(
        frames_shown(r#", "facing": "pace""#, &turned, "", 8),
        expected
    );
}

#[test]
fn a_cycle_played_once_stays_on_its_last_frame_and_always_restarts() {
    let actions = format!(r#"{ONCE}, {{"wait_frames": 6}}, {ONCE}, {{"wait_frames": 1}}, {ONCE}"#);
    let expected = [2, 2, 3, 3, 3, 3, 2, 2, 2, 3];
    assert_eq!(frames_shown("", &actions, "", 10), expected);
}

#[test]
fn show_goes_back_to_the_shared_clock() {
    let actions =
        format!(r#"{ONCE}, {{"wait_frames": 4}}, {{"show": {{"sheet": "dots", "frame": 1}}}}"#);
    // The shared clock is on the second frame of a cycle in frames 2, 3, 6 and 7.
    assert_eq!(frames_shown("", &actions, "", 8), [2, 2, 3, 3, 2, 3, 3, 2]);
}

#[test]
fn an_objects_own_clock_rests_while_it_is_paused() {
    let pauser = r#"{"kind": "foe", "actions": [{"pause": ["hero"]}, {"wait_frames": 3}, {"resume": ["hero"]}]}"#;
    assert_eq!(frames_shown("", PLAY, pauser, 7), [2, 2, 2, 2, 2, 3, 3]);
}
