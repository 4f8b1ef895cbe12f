//! Positions of 16 bits.

use super::*;

fn positions(at: [i64; 2], actions: Json, frames: usize) -> Vec<[u16; 2]> {
    play(&field(json!([hero(at, actions)]))).track(frames, hero_position)
}

#[test]
fn moves_cross_pages_and_wrap_at_65536() {
    let actions = json!([
        {"move_to": {"x": 1000, "y": 10, "frames": 3}},
        {"move_by": {"x": -1001, "y": 300, "frames": 2}},
        {"tween": {"place": "x", "by": 601, "frames": 2}},
        {"move_to": {"x": "y", "y": "x", "frames": 0}},
    ]);
    // 750 and 490 pixels in three frames, each rounded toward the start.
    assert_eq!(
        positions([250, 500], actions, 8),
        [
            [500, 337],
            [750, 174],
            [1000, 10],
            [500, 160],
            [65_535, 310],
            [299, 310],
            [600, 310],
            [310, 600]
        ]
    );
}

#[test]
fn a_stored_position_saturates() {
    let add = |place, value| json!({"add": {"place": place, "value": value}});
    let actions = json!([add("x", 10), add("y", -400), wait(1), add("x", 65_535)]);
    assert_eq!(positions([250, 300], actions, 2), [[260, 0], [65_535, 0]]);
}

#[test]
fn travel_reaches_points_paths_and_objects_far_away() {
    let pace = |mut action: Json| {
        merge(&mut action, json!({"speed": 160, "progress": "walked"}));
        action
    };
    let actions = json!([
        {"move_toward": pace(json!({"x": 265, "y": 250}))},
        {"follow": pace(json!({"path": "round"}))},
        {"set": {"attr": "target", "value": {"var": "mark"}}},
        {"home": pace(json!({"target": "target"}))},
    ]);
    let mut game = field(
        json!([hero([250, 250], actions), {"kind": "foe", "at": [900, 600], "into": "mark"}]),
    );
    game["paths"] = json!({"round": [[265, 262], [247, 262]]});
    let mut both = play(&game);
    assert_eq!(
        both.track(6, hero_position),
        [
            [260, 250],
            [265, 250],
            [265, 260],
            [257, 262],
            [247, 262],
            [257, 272]
        ]
    );
    assert_eq!(hero_position(both.run(65)), [900, 600]);
    let walked = both.simulator.object(0).unwrap().attr("walked").unwrap();
    assert_eq!(walked, 15 + 12 + 18 + 653);
}

#[test]
fn a_spawn_starts_at_its_spawner_or_where_it_is_told() {
    let spawns = json!([
        {"spawn": {"kind": "foe"}},
        {"spawn": {"kind": "foe", "at": [5, 6]}},
        {"spawn": {"kind": "foe", "at": [{"add": ["x", 300]}, 300], "into": {"var": "mark"}}},
        {"add": {"place": {"of": [{"var": "mark"}, "y"]}, "value": 256}},
    ]);
    let mut both = play(&field(json!([hero([600, 400], spawns)])));
    let foes = both.run(1).objects_of("foe").unwrap();
    let foes: Vec<_> = foes.map(|foe| foe.world_position()).collect();
    assert_eq!(foes, [[600, 400], [5, 6], [900, 556]]);
}

#[test]
fn hitboxes_meet_across_a_page_and_not_a_page_apart() {
    // The hero covers 250 to 261 and 250 to 265.
    let cases = [
        ([261, 265], true),
        ([243, 243], true),
        ([262, 250], false),
        ([242, 250], false),
        ([506, 250], false),
        ([250, 506], false),
    ];
    for (at, expected) in cases {
        let mut game = field(json!([hero([250, 250], json!([])), foe(at)]));
        game["collisions"] = json!([{"between": ["hero", "foe"], "effect": "despawn_both"}]);
        assert_eq!(play(&game).run(1).objects().len() == 0, expected, "{at:?}");
    }
}

#[test]
fn searches_and_angles_measure_whole_distances() {
    let x_of = |by: &str| json!({"of": [{"best": {"kind": "foe", "by": by}}, "x"]});
    let near = json!({"near": {"target": {"var": "mark"}, "radius": 255}});
    let actions = json!([
        set("a", json!({"count": {"kind": "foe", "within": 20}})),
        set("b", x_of("nearest")),
        wait(1),
        set("a", json!({"angle_to": {"var": "mark"}})),
        set("b", x_of("farthest")),
        wait(1),
        set("a", json!({"choose": {"cond": near, "then": 1, "else": 0}})),
    ]);
    let marked = json!({"kind": "foe", "at": [1010, 10], "into": "mark"});
    // The first foe is a page from the hero, and the second 13 pixels, across a page's edge.
    let objects = json!([
        hero([500, 500], actions),
        foe([756, 500]),
        foe([513, 500]),
        marked
    ]);
    assert_eq!(
        play(&field(objects)).track(3, ab),
        [[1, 513], [224, 1010], [0, 1010]]
    );
}

#[test]
fn a_kind_that_is_in_no_world_keeps_its_byte_positions() {
    let mut game = field(json!([]));
    let drift = json!([{"move_by": {"x": 10, "y": 0, "frames": 1}}]);
    let title = json!({"name": "title", "objects": [hero([250, 0], drift)]});
    game["scenes"].as_array_mut().unwrap().insert(0, title);
    assert_eq!(hero_position(play(&game).run(1)), [4, 0]);
}

/// The corners of what is white.
fn white_box(picture: &Picture) -> Option<[usize; 4]> {
    let all = (0..240).flat_map(|y| (0..256).map(move |x| (x, y)));
    let white: Vec<_> = all.filter(|&(x, y)| picture.pixel(x, y) == WHITE).collect();
    let (&(left, top), &(right, bottom)) = (white.first()?, white.last()?);
    assert_eq!(white.len(), (right + 1 - left) * (bottom + 1 - top));
    Some([left, top, right, bottom])
}

#[test]
fn sprites_leave_by_every_edge_and_do_not_wrap() {
    // The box covers 392 to 407 and 292 to 307. A piece that would start left of the screen, or above line 1, is hidden.
    let cases = [
        ([300, 200], Some([92, 92, 107, 107])),
        ([393, 200], Some([7, 92, 14, 107])),
        ([401, 200], None),
        ([140, 200], Some([252, 92, 255, 107])),
        ([136, 200], None),
        ([44, 200], None),
        ([556, 200], None),
        ([300, 299], Some([92, 1, 107, 8])),
        ([300, 301], None),
        ([300, 56], Some([92, 236, 107, 239])),
        ([300, 40], None),
    ];
    for (origin, at) in [([0, 0], [392, 292]), ([15, 15], [407, 307])] {
        let tour = cases.map(|([x, y], _)| json!([camera(x, y), wait(1)]));
        let mut game = field(json!([hero(at, json!(tour))]));
        game["sheets"] = json!({"box": {"image": "box.png", "origin": origin}});
        game["kinds"]["hero"]["sprite"] = json!("box");
        let mut both = play(&game);
        for (corner, expected) in cases {
            both.run(1);
            assert_eq!(
                white_box(&both.picture()),
                expected,
                "{corner:?}, origin {origin:?}"
            );
        }
    }
}

#[test]
fn a_fixed_kind_stays_on_the_screen() {
    let mut game = field(json!([hero([40, 50], json!([camera(500, 300)]))]));
    merge(
        &mut game["kinds"]["hero"],
        json!({"sprite": "box.png", "fixed": true}),
    );
    let mut both = play(&game);
    both.run(1);
    assert_eq!(white_box(&both.picture()), Some([40, 50, 55, 65]));
}

#[test]
fn a_kind_behind_one_that_is_fixed_and_takes_turns_still_follows_the_camera() {
    let place = |kind, at| json!({"kind": kind, "at": at});
    let mut game = field(json!([
        hero([0, 0], json!([camera(100, 0)])),
        place("front", [120, 20]),
        place("icon", [60, 60]),
        place("back", [200, 100]),
    ]));
    let steady =
        |layer| json!({"max": 1, "sprite": "box.png", "layer": layer, "never_flickers": true});
    let icon = json!({"max": 16, "sprite": "box.png", "fixed": true});
    let kinds = json!({"front": steady(1), "icon": icon, "back": steady(-1)});
    let settings = json!({"rotate_excess_sprites": true});
    merge(&mut game, json!({"settings": settings, "kinds": kinds}));
    let mut both = play(&game);
    both.run(4);
    let picture = both.picture();
    let is_white = |(x, y): (usize, usize)| picture.pixel(x + 8, y + 8) == WHITE;
    assert_eq!(
        [(20, 20), (60, 60), (100, 100), (200, 100)].map(is_white),
        [true, true, true, false]
    );
}
