//! Flight, exact angles, attachment and hitboxes with offsets, between positions of 16 bits.

use super::*;

fn positions(at: [i64; 2], actions: Json, frames: usize) -> Vec<[u16; 2]> {
    play(&field(json!([hero(at, actions)]))).track(frames, hero_position)
}

fn marked(at: [i64; 2], actions: Json) -> Json {
    json!({"kind": "foe", "at": at, "into": "mark", "actions": actions})
}

#[test]
fn flight_crosses_pages_and_ends_at_the_edge_of_the_world() {
    let actions =
        json!([{"fly": {"angle": 0, "speed": 64}}, {"move_by": {"x": 0, "y": 1, "frames": 1}}]);
    assert_eq!(
        positions([250, 500], actions.clone(), 2),
        [[254, 500], [258, 500]]
    );
    assert_eq!(positions([1017, 500], actions, 4)[3], [1021, 501]);
}

/// Where each flight ends, at 4 pixels a frame, and in which frame.
fn landings(rows: &[String], flights: &[([i64; 2], i64)], steered: bool) -> Vec<([u16; 2], i32)> {
    let flier = |&(at, angle): &([i64; 2], i64)| {
        let fly = json!({"fly": {"angle": angle, "speed": 64, "steered": steered}});
        hero(
            at,
            json!([fly, {"set": {"attr": "walked", "value": "frame"}}]),
        )
    };
    let mut game = stage(16, rows, flights.iter().map(flier).collect());
    game["kinds"]["hero"]["max"] = json!(flights.len());
    let landing = |it: cartwright_sim::Object| (it.world_position(), it.attr("walked").unwrap());
    play(&game).run(6).objects().map(landing).collect()
}

#[test]
fn flight_ends_at_each_edge_of_the_world_and_not_of_the_screen() {
    let cases = [
        (([1015, 300], 0), ([1023, 300], 3)),
        (([600, 631], 64), ([600, 639], 3)),
        (([8, 300], 128), ([0, 300], 3)),
        (([600, 7], 192), ([600, 3], 2)),
        // A step is 724 256ths on each axis, from the middle of a pixel: to 3.3, 6.2 and 9.0 on.
        (([700, 632], 32), ([706, 638], 3)),
        (([1017, 258], 224), ([1023, 252], 3)),
        // What starts outside may fly in, but no further out.
        (([1030, 650], 160), ([1013, 633], 0)),
        (([1030, 300], 0), ([1030, 300], 1)),
        (([230, 230], 32), ([247, 247], 0)),
    ];
    for steered in [false, true] {
        let landed = landings(&empty_rows(64, 40), &cases.map(|case| case.0), steered);
        assert_eq!(landed, cases.map(|case| case.1));
    }
}

#[test]
fn flight_in_a_world_smaller_than_the_screen_ends_at_the_screens_edge() {
    let landed = landings(&empty_rows(4, 4), &[([247, 9], 0), ([9, 231], 64)], false);
    assert_eq!(landed, [([255, 9], 3), ([9, 239], 3)]);
}

#[test]
fn an_exact_angle_is_measured_over_whole_distances() {
    // The angle is 256 * atan2(down, right) / 2 pi, after any halving.
    let cases = [
        ([513, 320], 0),
        ([256, 320], 128),
        ([512, 63], 192),
        ([768, 576], 32),
        ([812, 420], 13),
        ([12, 300], 130),
        ([500, 620], 66),
        ([511, 64], 192),
        ([1023, 0], 233),
        ([512, 320], 0),
    ];
    let aim = |&(at, _): &([i64; 2], i32)| {
        let own = |axis| json!({"of": [{"var": "mark"}, axis]});
        let place = |axis, side| json!({"set": {"place": own(axis), "value": side}});
        let offset = |axis| json!({"sub": [own(axis), axis]});
        json!([
            place("x", at[0]),
            place("y", at[1]),
            set("a", json!({"aim_at": {"var": "mark"}})),
            set("b", json!({"angle_of": [offset("x"), offset("y")]})),
            wait(1),
        ])
    };
    let objects = json!([
        hero([512, 320], cases.iter().map(aim).collect()),
        marked([0, 0], json!([]))
    ]);
    let angles = play(&field(objects)).track(cases.len(), ab);
    assert_eq!(angles, cases.map(|(_, angle)| [angle; 2]));
}

#[test]
fn a_part_stays_attached_across_pages_saturates_and_is_let_go() {
    let hop = |x, y| json!([{"move_to": {"x": x, "y": y, "frames": 0}}, wait(1)]);
    let tour = json!([hop(250, 260), hop(700, 3), hop(65_530, 600), "despawn"]);
    let follow = json!([
        {"set": {"attr": "target", "value": {"var": "mark"}}},
        {"attach": {"target": "target", "offset": [10, -8]}},
        {"move_to": {"x": 300, "y": 400, "frames": 0}},
    ]);
    let mut both = play(&field(json!([marked([0, 0], tour), hero([0, 0], follow)])));
    let part = |simulator: &Simulator| simulator.object(1).unwrap().world_position();
    assert_eq!(both.track(3, part), [[260, 252], [710, 0], [65_535, 592]]);
    assert_eq!(part(both.run(2)), [300, 400]);
}

/// Whether the hero, at `at`, is reported to meet a foe of 8 by 8 pixels at each place.
fn meetings(at: [i64; 2], kind: Json, places: &[[i64; 2]]) -> Vec<bool> {
    let visit = |[x, y]: &[i64; 2]| json!([{"move_to": {"x": x, "y": y, "frames": 0}}, wait(1)]);
    let note = json!([every_frame(set(
        "a",
        json!({"choose": {"cond": "collided", "then": 1, "else": 0}})
    ))]);
    let mut game = field(json!([
        hero(at, note),
        marked([0, 0], places.iter().map(visit).collect())
    ]));
    merge(&mut game["kinds"]["hero"], kind);
    game["collisions"] = json!([{"between": ["hero", "foe"], "effect": "report"}]);
    let mut both = play(&game);
    both.run(1);
    both.track(places.len(), |simulator| ab(simulator)[0] == 1)
}

/// A box of 12 by 16 pixels that lies 20 right of the hero and 30 above: as constants, and as attributes.
fn offset_boxes() -> [Json; 2] {
    let attr = |ty, init| json!({"type": ty, "init": init});
    [
        json!({"hitbox_offset": [20, -30]}),
        json!({
            "hitbox": [1, 1],
            "attrs": {"l": attr("i8", 20), "t": attr("i8", -30), "w": attr("u8", 12), "h": attr("u8", 16)},
            "hitbox_attrs": {"x": "l", "y": "t", "width": "w", "height": "h"}
        }),
    ]
}

#[test]
fn an_offset_hitbox_reaches_into_other_pages() {
    // It covers 510 to 521, and 245 to 260.
    let cases = [
        ([503, 238], true),
        ([521, 260], true),
        ([502, 250], false),
        ([522, 250], false),
        ([515, 237], false),
        ([515, 261], false),
        ([490, 275], false),
        ([259, 250], false),
        ([771, 250], false),
        ([515, 506], false),
    ];
    for kind in offset_boxes() {
        assert_eq!(
            meetings([490, 275], kind, &cases.map(|case| case.0)),
            cases.map(|case| case.1)
        );
    }
}

#[test]
fn an_offset_hitbox_wraps_at_65536() {
    // It covers 4 to 15, and 65,526 round to 5.
    let cases = [
        ([10, 5], true),
        ([10, 6], false),
        ([10, 65_519], true),
        ([10, 65_518], false),
        ([16, 0], false),
    ];
    for kind in offset_boxes() {
        assert_eq!(
            meetings([65_520, 20], kind, &cases.map(|case| case.0)),
            cases.map(|case| case.1)
        );
    }
}

#[test]
fn a_body_is_stopped_by_its_offset_hitbox() {
    let fall = json!([every_frame(json!({"move_body": {"gravity": 255}}))]);
    let mut rows = empty_rows(40, 20);
    rows[17] = format!("{}#", " ".repeat(16));
    // The box starts in column 16 only because of its offset, and ends 14 above the position.
    let mut game = stage(16, &rows, json!([hero([236, 250], fall)]));
    game["kinds"]["hero"]["hitbox_offset"] = json!([20, -30]);
    assert_eq!(hero_position(play(&game).run(12)), [236, 17 * 16 + 14]);
}
