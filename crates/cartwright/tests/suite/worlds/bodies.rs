//! Velocity, gravity and the cells that stop a hitbox of 12 by 16 pixels.

use super::*;
use crate::property::dice::Dice;

const LEFT: i32 = 1;
const RIGHT: i32 = 2;
const TOP: i32 = 4;
const BOTTOM: i32 = 8;

fn body(at: [i64; 2], [vx, vy]: [i64; 2], gravity: i64) -> Json {
    let mut body = hero(
        at,
        json!([every_frame(json!({"move_body": {"gravity": gravity}}))]),
    );
    body["with"] = json!({"vx": vx, "vy": vy});
    json!([body])
}

/// Its position and what it touches, in each of the next frames.
fn flight(side: usize, rows: &[&str], body: Json, frames: usize) -> Vec<([u16; 2], i32)> {
    let rows: Vec<String> = rows.iter().map(|&row| row.into()).collect();
    play(&stage(side, &rows, body)).track(frames, |simulator| {
        let touching = simulator.object(0).unwrap().attr("touching").unwrap();
        (hero_position(simulator), touching)
    })
}

#[test]
fn fractions_of_a_pixel_add_up_and_gravity_comes_first() {
    // Across, -0.375 a frame. Down, 0.5, 1, 1.5 and 2.
    let path = flight(16, &["    "; 4], body([20, 0], [-96, 0], 128), 4);
    assert_eq!(path, [[19, 0], [19, 1], [18, 3], [18, 5]].map(|at| (at, 0)));
}

#[test]
fn speed_is_limited_to_8_pixels_and_a_fall_to_max_fall() {
    let mut game = field(body([100, 100], [30_000, 32_767], 255));
    game["kinds"]["hero"]["body"]["max_fall"] = json!(640);
    assert_eq!(
        play(&game).track(2, hero_position),
        [[108, 102], [116, 105]]
    );
    let game = field(body([100, 100], [-30_000, -32_768], 0));
    assert_eq!(play(&game).track(2, hero_position), [[92, 92], [84, 84]]);
}

#[test]
fn a_solid_cell_stops_every_side_flush() {
    let room = ["#####", "#   #", "#   #", "#   #", "#####"];
    let cases = [
        (
            [2048, 0],
            [
                ([42, 30], 0),
                ([50, 30], 0),
                ([52, 30], RIGHT),
                ([52, 30], 0),
            ],
        ),
        (
            [-2048, 0],
            [
                ([26, 30], 0),
                ([18, 30], 0),
                ([16, 30], LEFT),
                ([16, 30], 0),
            ],
        ),
        (
            [0, 2048],
            [
                ([34, 38], 0),
                ([34, 46], 0),
                ([34, 48], BOTTOM),
                ([34, 48], 0),
            ],
        ),
        (
            [0, -2048],
            [([34, 22], 0), ([34, 16], TOP), ([34, 16], 0), ([34, 16], 0)],
        ),
    ];
    for (velocity, expected) in cases {
        assert_eq!(flight(16, &room, body([34, 30], velocity, 0), 4), expected);
    }
}

#[test]
fn the_least_gravity_keeps_a_body_on_the_ground_until_its_last_pixel_leaves() {
    let path = flight(16, &["   ", "#  ", "   "], body([13, 0], [256, 256], 1), 4);
    assert_eq!(
        path,
        [
            ([14, 0], BOTTOM),
            ([15, 0], BOTTOM),
            ([16, 1], 0),
            ([17, 1], 0)
        ]
    );
}

#[test]
fn a_one_way_cell_stops_only_a_fall_from_above() {
    let ledge = ["   ", "   ", "== ", "   "];
    let ends = |at, velocity| flight(16, &ledge, body(at, velocity, 0), 3)[2].0;
    assert_eq!(ends([4, 10], [0, 1024]), [4, 16]);
    assert_eq!(ends([4, 17], [0, 1024]), [4, 29]);
    assert_eq!(ends([4, 48], [0, -2048]), [4, 24]);
    assert_eq!(ends([34, 32], [-2048, 0]), [10, 32]);
}

#[test]
fn a_wall_of_8_pixels_stops_8_pixels_a_frame_from_any_start() {
    for x in 0..8 {
        let path = flight(
            8,
            &["        ", "    #   ", "        "],
            body([x, 3], [2048, 0], 0),
            4,
        );
        assert_eq!(path[3].0, [20, 3]);
    }
}

#[test]
fn a_world_has_walls_and_a_ceiling_but_no_floor() {
    let ends = |velocity| flight(16, &["  "; 2], body([10, 10], velocity, 0), 5)[4].0;
    assert_eq!(ends([-2048, -2048]), [0, 0]);
    assert_eq!(ends([2048, 0]), [20, 10]);
    assert_eq!(ends([0, 2048]), [10, 50]);
}

/// A position that wrapped round would send a camera that follows it to the far end.
#[test]
fn a_body_with_an_offset_stops_at_0_or_at_a_wall_before_that() {
    let ends = |rows: &[&str], offset: i64| {
        let rows: Vec<String> = rows.iter().map(|&row| row.into()).collect();
        let mut game = stage(16, &rows, body([5, 5], [-2048, -2048], 0));
        game["kinds"]["hero"]["hitbox_offset"] = json!([offset, offset]);
        play(&game).track(1, |simulator| {
            let touching = simulator.object(0).unwrap().attr("touching").unwrap();
            (hero_position(simulator), touching)
        })[0]
    };
    assert_eq!(ends(&["   "; 3], 2), ([0, 0], LEFT | TOP));
    assert_eq!(ends(&["   "; 3], 12), ([0, 0], LEFT | TOP));
    assert_eq!(ends(&["#  "; 3], 12), ([4, 0], LEFT | TOP));
    assert_eq!(ends(&["   "; 3], -3), ([3, 3], LEFT | TOP));
}

#[test]
fn a_changed_cell_stops_a_body_as_its_new_type_does() {
    let mut objects = body([0, 0], [0, 2048], 0);
    let changes =
        json!([{"set_cell": {"at": [0, 16]}}, {"set_cell": {"at": [0, 48], "to": "ledge"}}]);
    objects[0]["actions"]
        .as_array_mut()
        .unwrap()
        .insert(0, changes);
    assert_eq!(flight(16, &[" ", "#", " ", " "], objects, 6)[5].0, [0, 32]);
}

/// The simulator moves a pixel at a time, and the ROM in one leap.
#[test]
fn bodies_of_any_size_agree_as_they_bounce_through_random_worlds() {
    for seed in 0..6 {
        let (mut dice, side) = (Dice::new(seed), [16, 8][seed as usize % 2]);
        let mut row = |_| {
            (0..35)
                .map(|_| dice.pick(b"#=o                ") as char)
                .collect()
        };
        let rows: Vec<String> = (0..37).map(&mut row).collect();
        let random = |limit: i64| json!({"mul": [{"sub": [{"random": 256}, 128]}, limit]});
        let kick = |attr| json!({"if": {"cond": {"lt": [{"random": 8}, 1]}, "then": [{"set": {"attr": attr, "value": random(20)}}]}});
        let dig = json!({"set_cell": {"at": [{"add": ["x", random(1)]}, "y"], "to": "ground"}});
        let round = json!([kick("vx"), kick("vy"), {"move_body": {"gravity": {"random": 16}}}]);
        let actions =
            json!([{"loop": [dig, {"repeat": {"times": 9, "actions": [round, wait(1)]}}]}]);
        let objects =
            (0..6).map(|_| hero([0; 2].map(|_| dice.between(0, 34 * side)), actions.clone()));
        let mut game = stage(side as usize, &rows, objects.collect());
        let hitbox = [0; 2].map(|_| dice.pick(&[1, 7, 8, 16, 17, 40]));
        let body = json!({"max_fall": dice.pick(&[300, 1024, 2048])});
        merge(
            &mut game["kinds"]["hero"],
            json!({"max": 6, "hitbox": hitbox, "body": body}),
        );
        let touched = play(&game).track(120, |simulator| {
            (simulator.objects()).fold(0, |sides, it| sides | it.attr("touching").unwrap())
        });
        assert_eq!(
            touched.iter().fold(0, |all, sides| all | sides),
            15,
            "seed {seed}"
        );
    }
}

/// Bodies crowd the corners of chunks, where a sweep passes from one to the next. A world this large has
/// several sets of blocks, and on UNROM they are in banks.
#[test]
fn bodies_agree_at_the_seams_of_large_worlds_as_they_dig_and_build() {
    for seed in 0..4 {
        let (mut dice, side) = (Dice::new(seed), [16, 8][seed as usize % 2]);
        let mut blocks = |_| (0..80).map(|_| dice.pick(b"#=o       ") as char).collect();
        let blocks: Vec<Vec<char>> = (0..80).map(&mut blocks).collect();
        let cells = 80 * 16 / side;
        let row = |y: usize| {
            (0..cells)
                .map(|x| blocks[y * side / 16][x * side / 16])
                .collect()
        };
        let rows: Vec<String> = (0..cells).map(row).collect();
        let around = |middle: Json, reach: i64| json!({"add": [middle, {"sub": [{"random": 2 * reach}, reach]}]});
        let seam = || around(json!({"mul": [{"random": 6}, 256]}), 24);
        let kick =
            |attr| json!({"set": {"attr": attr, "value": {"mul": [around(json!(0), 128), 18]}}});
        let change = |to: Json| json!({"set_cell": {"at": [around(json!("x"), 32), around(json!("y"), 32)], "to": to}});
        let sometimes =
            |action: Json| json!({"if": {"cond": {"eq": [{"random": 16}, 0]}, "then": [action]}});
        let actions = json!([{"loop": [
            {"move_to": {"x": {"max": [seam(), 0]}, "y": {"max": [seam(), 0]}, "frames": 0}},
            sometimes(change(json!("ground"))),
            sometimes(change(Json::Null)),
            {"repeat": {"times": 6, "actions": [kick("vx"), kick("vy"), {"move_body": {}}, wait(1)]}},
        ]}]);
        let mut game = stage(
            side,
            &rows,
            (0..12).map(|_| hero([0, 0], actions.clone())).collect(),
        );
        let hitbox = [[16, 16], [12, 30], [50, 18], [16, 8]][seed as usize];
        let offset = [[0, 0], [0, -7], [-3, 16], [5, 0]][seed as usize];
        merge(
            &mut game["kinds"]["hero"],
            json!({"max": 12, "hitbox": hitbox, "hitbox_offset": offset}),
        );
        game["settings"] = json!({"board": if seed < 2 { "UNROM" } else { "MMC3" }});
        let stops = play(&game).track(150, |simulator| {
            simulator
                .objects()
                .filter(|it| it.attr("touching") != Ok(0))
                .count()
        });
        assert!(stops.iter().sum::<usize>() > 50, "seed {seed}");
    }
}
