//! Arithmetic, storage, random numbers and the pads.

use super::*;
use cartwright_script::Buttons;

/// Each `(operator, left, right, result)` with constants, which fold, and with variables of the
/// narrowest types, which do not.
#[track_caller]
fn assert_operations(cases: &[(&str, i32, i32, i32)], wrap: impl Fn(&str) -> String) {
    let (mut vars, mut values) = (Vec::new(), Vec::new());
    for &(operator, left, right, result) in cases {
        let [left_var, right_var] = [left, right].map(|init| {
            let ty = match init {
                0..=255 => "u8",
                -128..0 => "i8",
                256.. => "u16",
                _ => "i16",
            };
            vars.push(format!(
                r#""v{}": {{"type": "{ty}", "init": {init}}}"#,
                vars.len()
            ));
            format!(r#"{{"var": "v{}"}}"#, vars.len() - 1)
        });
        let (left, right) = (left.to_string(), right.to_string());
        // A shift by a whole byte's worth could leave the range of an expression.
        let right_var = if operator == "shl" {
            format!(r#"{{"min": [{right_var}, 14]}}"#)
        } else {
            right_var
        };
        for (left, right) in [
            (&left, &right),
            (&left_var, &right),
            (&left_var, &right_var),
        ] {
            values.push((
                wrap(&format!(r#"{{"{operator}": [{left}, {right}]}}"#)),
                result,
            ));
        }
    }
    assert_values(&format!(r#""vars": {{{}}}"#, vars.join(",")), "", &values);
}

#[test]
fn arithmetic_is_exact_whatever_the_types() {
    let cases = [
        ("add", 200, 100, 300),
        ("add", 40_000, -30_000, 10_000),
        ("sub", 3, 200, -197),
        ("sub", -128, 255, -383),
        ("mul", 181, 181, 32_761),
        ("mul", -7, 255, -1_785),
        ("mul", -100, -100, 10_000),
        ("min", 200, -1, -1),
        ("max", 200, -1, 200),
        ("min", 65_535, 7, 7),
    ];
    assert_operations(&cases, str::to_owned);
}

#[test]
fn division_rounds_toward_zero_and_the_remainder_follows_the_left_side() {
    let cases = [
        ("div", 7, 2, 3),
        ("div", -7, 2, -3),
        ("div", 7, -2, -3),
        ("div", -7, -2, 3),
        ("div", 65_535, 256, 255),
        ("rem", 7, 4, 3),
        ("rem", -7, 4, -3),
        ("rem", 7, -4, 3),
        ("rem", 65_535, 1_000, 535),
    ];
    assert_operations(&cases, str::to_owned);
    let by_zero = [
        (r#"{"div": [9, {"var": "a"}]}"#, 0),
        (r#"{"rem": [9, {"var": "a"}]}"#, 0),
    ];
    assert_values("", "", &by_zero);
}

#[test]
fn bits_are_twos_complement() {
    let cases = [
        ("bit_and", 0b1100, 0b1010, 0b1000),
        ("bit_or", 0b1100, 0b1010, 0b1110),
        ("bit_xor", 0b1100, 0b1010, 0b0110),
        ("bit_and", -2, 511, 510),
        ("bit_or", -256, 5, -251),
        ("bit_xor", -1, 200, -201),
        ("shl", 3, 9, 1_536),
        ("shl", -3, 2, -12),
        ("shr", 40_000, 8, 156),
        ("shr", -7, 1, -4),
        ("shr", -7, 23, -1),
    ];
    assert_operations(&cases, str::to_owned);
}

#[test]
fn comparisons_see_the_integers_and_not_their_bytes() {
    let cases = [
        ("lt", -1, 255, 1),
        ("eq", -1, 255, 0),
        ("ne", -1, 65_535, 1),
        ("ne", 7, 7, 0),
        ("le", 7, 7, 1),
        ("le", 256, 255, 0),
        ("gt", 40_000, -25_536, 1),
        ("gt", 7, 7, 0),
        ("ge", 7, 7, 1),
        ("ge", -200, -128, 0),
    ];
    assert_operations(&cases, truth);
}

#[test]
fn a_value_may_outgrow_sixteen_bits_until_it_is_stored() {
    assert_values(
        r#""vars": {"big": {"type": "u16", "init": 60000}, "low": {"type": "i8", "init": -128}}"#,
        "",
        &[
            (r#"{"div": [{"mul": [{"var": "big"}, 100]}, 400]}"#, 15_000),
            (r#"{"mul": [{"var": "big"}, 100]}"#, 32_767),
            (r#"{"mul": [{"var": "big"}, -100]}"#, -32_768),
            (r#"{"abs": {"var": "low"}}"#, 128),
            (r#"{"abs": {"sub": [{"var": "big"}, 59990]}}"#, 10),
        ],
    );
}

#[test]
fn random_numbers_follow_the_xorshift() {
    // From 1 the state goes $8181, $6021, $E999.
    assert_values(
        "",
        "",
        &[
            (r#"{"random": 256}"#, 0x81),
            (r#"{"random": 256}"#, 0x60),
            (r#"{"random": 256}"#, 0xE9),
        ],
    );
    // 33,153 * 6 / 65,536 is 3.04, 24,609 * 100 / 65,536 is 37.6, and a limit of 0 counts as 1.
    assert_values(
        "",
        "",
        &[
            (r#"{"random": 6}"#, 3),
            (r#"{"random": 100}"#, 37),
            (r#"{"random": {"var": "a"}}"#, 0),
        ],
    );
}

#[test]
fn seed_sets_the_state_and_zero_counts_as_one() {
    let draw = |name| set(name, r#"{"random": 256}"#);
    let actions = format!(
        r#"{{"seed": 24609}}, {}, {{"seed": {{"var": "b"}}}}, {}, {}"#,
        draw("a"),
        draw("b"),
        draw("c")
    );
    assert_eq!(abc(hero(&actions).run(1)), [0xE9, 0x81, 0x60]);
}

#[test]
fn only_what_decides_is_evaluated_and_left_comes_first() {
    // Any evaluation of `roll` would shift the random numbers at the end.
    let roll = r#"{"lt": [{"random": 256}, 128]}"#;
    let (yes, no) = (
        r#"{"eq": [{"var": "a"}, 0]}"#,
        r#"{"eq": [{"var": "a"}, 1]}"#,
    );
    let cases = [
        (truth(&format!(r#"{{"all": [{yes}, {no}, {roll}]}}"#)), 0),
        (truth(&format!(r#"{{"any": [{no}, {yes}, {roll}]}}"#)), 1),
        (truth(&format!(r#"{{"all": [{yes}, {{"not": {no}}}]}}"#)), 1),
        (truth(&format!(r#"{{"any": [{no}, {{"not": {yes}}}]}}"#)), 0),
        (
            format!(r#"{{"choose": {{"cond": {no}, "then": {{"random": 9}}, "else": -5}}}}"#),
            -5,
        ),
        (
            r#"{"sub": [{"random": 256}, {"random": 256}]}"#.into(),
            0x81 - 0x60,
        ),
    ];
    assert_values("", "", &cases);
}

#[test]
fn a_table_clamps_its_index() {
    let entry = |index: i32| {
        format!(r#"{{"table": {{"table": "t", "index": {{"add": [{{"var": "a"}}, {index}]}}}}}}"#)
    };
    let cases = [(entry(1), -2_000), (entry(-1), 5), (entry(256), 300)];
    assert_values(r#""tables": {"t": [5, -2000, 300]}"#, "", &cases);
}

#[test]
fn array_items_saturate_and_a_stray_index_is_clamped() {
    let item = |index: i32| {
        format!(r#"{{"item": {{"array": "row", "index": {{"add": [{{"var": "a"}}, {index}]}}}}}}"#)
    };
    let actions = format!(
        r#"{{"add": {{"place": {}, "value": 200}}}}, {{"add": {{"place": {}, "value": -200}}}},
           {{"set": {{"place": {}, "value": {{"sub": [{}, 27]}}}}}}"#,
        item(-4),
        item(9),
        item(1),
        item(0),
    );
    let mut both = scene(
        r#""arrays": {"row": {"type": "i8", "len": 4, "init": 3}}"#,
        &actions,
        "",
    );
    assert_eq!(both.run(1).array("row").unwrap(), [127, 100, 3, -128]);
}

#[test]
fn the_value_is_evaluated_before_the_place() {
    // The first draw of four is 2 and the second 1.
    let action = r#"{"set": {"place": {"item": {"array": "row", "index": {"random": 4}}}, "value": {"random": 4}}}"#;
    let mut both = scene(r#""arrays": {"row": {"type": "u8", "len": 4}}"#, action, "");
    assert_eq!(both.run(1).array("row").unwrap(), [0, 2, 0, 0]);
}

#[test]
fn a_variable_changes_at_once_and_a_state_at_the_end_of_the_frame() {
    let change = r#"{"trigger_state_change": {"set": {"state": "s", "value": 7}}}"#;
    let actions = [
        &set("a", "7"),
        change,
        &set("b", r#"{"var": "a"}"#),
        &set("c", r#"{"state": "s"}"#),
    ]
    .join(",");
    let mut both = scene(r#""state": {"s": {"type": "u8", "init": 1}}"#, &actions, "");
    assert_eq!(abc(both.run(1)), [7, 7, 1]);
}

#[test]
fn frame_counts_from_one() {
    let mut both = hero(&every_frame(&set("a", r#""frame""#)));
    assert_eq!(both.track(3, var("a")), [1, 2, 3]);
    assert_eq!(abc(both.run(255))[0], 258);
}

/// The frames in which `cond` holds, when each frame has these pads.
fn frames_when(cond: &str, pads: impl IntoIterator<Item = [Buttons; 2]>) -> Vec<u64> {
    let mut both = hero(&every_frame(&set("a", &truth(cond))));
    let holds = |held| {
        Some(both.step(held))
            .filter(|after| abc(after)[0] == 1)
            .map(Simulator::frame)
    };
    pads.into_iter().filter_map(holds).collect()
}

#[test]
fn held_and_pressed_watch_their_own_pad_and_buttons() {
    let (none, a, b, up) = (Buttons::NONE, Buttons::A, Buttons::B, Buttons::UP);
    let pads = [
        [a, none],
        [a, up],
        [a | b, up],
        [up, a],
        [none, none],
        [b, up],
    ];
    assert_eq!(
        frames_when(r#"{"held": {"buttons": ["a", "b"]}}"#, pads),
        [1, 2, 3, 6]
    );
    assert_eq!(
        frames_when(r#"{"pressed": {"buttons": ["a", "b"]}}"#, pads),
        [1, 3, 6]
    );
    assert_eq!(
        frames_when(r#"{"held": {"buttons": ["up"], "pad": 2}}"#, pads),
        [2, 3, 6]
    );
    assert_eq!(
        frames_when(r#"{"pressed": {"buttons": ["up"], "pad": 2}}"#, pads),
        [2, 6]
    );
}

#[test]
fn repeated_fires_after_sixteen_frames_then_every_four_until_the_pad_changes() {
    // Left goes down in frame 1. A joins it in frame 27, which starts the count again.
    let held = |frame| {
        if frame < 27 {
            Buttons::LEFT
        } else {
            Buttons::LEFT | Buttons::A
        }
    };
    let pads = (1..=300).map(|frame| [held(frame), Buttons::NONE]);
    let expected: Vec<u64> = [1, 17, 21, 25]
        .into_iter()
        .chain((43..=300).step_by(4))
        .collect();
    assert_eq!(
        frames_when(r#"{"repeated": {"buttons": ["left"]}}"#, pads),
        expected
    );
}

#[test]
#[ignore = "runs 65,537 frames"]
fn the_longest_wait_and_move_end_as_frame_wraps() {
    let actions = format!(
        r#"{{"parallel": [{{"wait_frames": 65535}}, {{"move_by": {{"x": -100, "y": 155, "frames": 65535}}}}]}},
           {}, {}"#,
        set("a", r#"{"sub": ["frame", 1]}"#),
        every_frame(&set("b", r#""frame""#))
    );
    let mut both = hero(&actions);
    // The rates are 101 and 156 in 65,536, and 32,768 frames are half of that.
    assert_eq!(hero_position(both.run(32_768)), [50, 178]);
    assert_eq!(abc(both.run(32_767)), [0, 0, 0]);
    assert_eq!(hero_position(&both.simulator), [0, 255]);
    assert_eq!(both.track(2, abc), [[-1, 0, 0], [-1, 1, 0]]);
}
