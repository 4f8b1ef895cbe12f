//! Cells and floods.

use super::*;

/// A hero with these actions beside a grid `g` of these rows. A second hero then copies each cell's
/// direction, plus 10 if it is reached, into the array `seen` every frame.
fn field(rows: &[&str], actions: &str) -> Both {
    let (width, height) = (rows[0].len(), rows.len());
    let cell = format!(
        r#"{{"grid": "g", "at": [{{"rem": [{{"var": "c"}}, {width}]}}, {{"div": [{{"var": "c"}}, {width}]}}]}}"#
    );
    let copy = format!(
        r#"{}, {{"repeat": {{"times": {}, "actions": [
            {{"set": {{"place": {{"item": {{"array": "seen", "index": {{"var": "c"}}}}}},
                       "value": {{"add": [{{"direction": {cell}}}, {{"mul": [{}, 10]}}]}}}}}}, {}]}}}}"#,
        set("c", "0"),
        width * height,
        truth(&format!(r#"{{"reached": {cell}}}"#)),
        add("c", "1"),
    );
    game(&format!(
        r#""grids": {{"g": {{"width": {width}, "height": {height}}}}}, "arrays": {{"seen": {{"type": "u8", "len": {}}}}},
           "scenes": [{{"name": "main", "grids": {{"g": {rows:?}}}, "objects": [
               {{"kind": "hero", "actions": [{actions}]}}, {{"kind": "hero", "actions": [{}]}}]}}]"#,
        width * height,
        every_frame(&copy),
    ))
}

fn seen(simulator: &Simulator) -> Vec<i32> {
    simulator.array("seen").unwrap()
}

fn flood(x: u8, y: u8, below: u8, steer: bool) -> String {
    format!(
        r#"{{"flood": {{"grid": "g", "from": [{x}, {y}], "below": {below}, "steer": {steer}}}}}"#
    )
}

#[test]
fn cells_load_with_the_scene_saturate_and_clamp_their_position() {
    let cell = |x: &str, y: &str| format!(r#"{{"cell": {{"grid": "g", "at": [{x}, {y}]}}}}"#);
    let (far, before) = (r#"{"add": ["x", 9]}"#, r#"{"sub": ["x", 9]}"#);
    let actions = [
        set("a", &cell("1", "1")),
        format!(r#"{{"add": {{"place": {}, "value": 9}}}}"#, cell(far, far)),
        format!(
            r#"{{"set": {{"place": {}, "value": {before}}}}}"#,
            cell(before, before)
        ),
    ];
    let after = field(&["123", "4ab"], &actions.join(",")).run(1).clone();
    assert_eq!(abc(&after)[0], 10);
    assert_eq!(after.snapshot().grids["g"], [[0, 2, 3], [4, 10, 15]]);
}

#[test]
fn a_flood_does_eight_units_a_frame_and_points_back_the_way_it_came() {
    let mut both = field(
        &["000", "020", "001", "220"],
        &[flood(0, 0, 2, true), set("a", "1")].join(","),
    );
    assert_eq!(seen(both.run(1)), [10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    // Rings of 1, 2 and 2 cells, each followed by a unit to change ring, are 8 units.
    assert_eq!(
        seen(both.run(1)),
        [10, 13, 13, 14, 0, 14, 14, 13, 0, 0, 0, 0]
    );
    assert_eq!(abc(&both.simulator)[0], 0);
    // (2, 1) is on an earlier row than (1, 2), so it claims (2, 2). Seven units end the flood.
    assert_eq!(
        seen(both.run(1)),
        [10, 13, 13, 14, 0, 14, 14, 13, 14, 0, 0, 14]
    );
    assert_eq!(abc(&both.simulator)[0], 1);
}

#[test]
fn a_flood_that_does_not_steer_tests_reach_and_keeps_the_old_directions() {
    let wall = r#"{"set": {"place": {"cell": {"grid": "g", "at": [1, 0]}}, "value": 1}}"#;
    // Four rings of one cell are exactly 8 units, so the second flood starts in frame 2.
    let mut both = field(
        &["000f"],
        &[&flood(3, 0, 1, true), wall, &flood(0, 0, 1, false)].join(","),
    );
    assert_eq!(
        both.track(3, seen),
        [[0, 0, 0, 10], [11, 1, 1, 0], [11, 1, 1, 0]]
    );
}

#[test]
fn a_second_flood_starts_the_first_over_and_both_work_on_it() {
    let floods = format!(
        r#"{{"parallel": [{}, {}]}}"#,
        flood(0, 0, 1, true),
        flood(0, 11, 1, true)
    );
    let mut both = field(&["0"; 12], &floods);
    // Sixteen units take eight rings, which mark eight more cells.
    assert_eq!(
        seen(both.run(2)),
        [0, 0, 0, 12, 12, 12, 12, 12, 12, 12, 12, 10]
    );
}
