//! Moves a random game into worlds. Its own actions then run on positions of 16 bits.

use super::dice::Dice;
use serde_json::{Value as Json, json};
use std::ops::Range;

/// The quick run's games that are in worlds.
pub const SEEDS: Range<u64> = 1_000_000..1_000_020;

pub fn is_in_worlds(seed: u64) -> bool {
    SEEDS.contains(&seed) || seed >= 100 && seed % 16 == 5
}

pub fn add_to(game: &mut Json, dice: &mut Dice) {
    let tileset = dice.pick(&[("block.png", 16), ("font.png", 8)]);
    game["tilesets"]["terrain"] = json!({"image": tileset.0, "frame": [tileset.1, tileset.1]});
    game["cells"] = json!({
        "rock": {"value": 1, "blocks": "everything"},
        "ledge": {"value": 2, "blocks": "falls"},
        "gem": {"value": 63}
    });
    game["settings"]["changed_cells"] = json!(dice.pick(&[1, 3, 16]));
    game["vars"]["probed"] = json!({"type": "u16"});
    for kind in game["kinds"].as_object_mut().unwrap().values_mut() {
        kind["fixed"] = json!(dice.percent(10));
    }
    let offset = [dice.between(-4, 4), dice.between(-4, 4)];
    game["kinds"]["rover"] = json!({
        "max": dice.between(2, 4),
        "hitbox": [dice.between(1, 24), dice.between(1, 24)],
        "hitbox_offset": offset,
        "body": {"max_fall": dice.pick(&[300, 1024, 2048])}
    });
    game["kinds"]["dart"] = json!({
        "max": 2,
        "hitbox": [dice.between(1, 120), dice.between(1, 120)],
        "hitbox_offset": [dice.edgy(-128, 127), dice.between(-60, 0)],
        "attrs": {"owner": {"type": {"ref": "rover"}}, "heading": {"type": "u8"}, "reach": {"type": "i8"}}
    });
    if dice.percent(50) {
        game["kinds"]["dart"]["hitbox_attrs"] = json!({"x": "reach", "height": "heading"});
    }
    let rule = json!({"between": ["dart", "rover"], "effect": "report"});
    game["collisions"].as_array_mut().unwrap().push(rule);
    let fixed: Vec<String> = (game["kinds"].as_object().unwrap().iter())
        .filter(|(_, kind)| kind["fixed"] == true)
        .map(|(name, _)| name.clone())
        .collect();
    for (index, scene) in game["scenes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .enumerate()
    {
        if index > 0 && dice.percent(25) {
            continue;
        }
        let size = [dice.pick(&[256, 400, 768]), dice.pick(&[240, 304, 560])];
        scene["map"] = map(size.map(|side| side / tileset.1), dice);
        let shift = size.map(|side| dice.pick(&[0, (side - 256).max(0)]));
        let objects = scene["objects"].as_array_mut().unwrap();
        for object in objects
            .iter_mut()
            .filter(|it| !fixed.iter().any(|name| it["kind"] == *name))
        {
            object["at"] =
                json!([0, 1].map(|axis| object["at"][axis].as_i64().unwrap_or(0) + shift[axis]));
        }
        for number in 0..dice.between(1, 6) {
            let appears = if number == 0 {
                "at_start"
            } else {
                dice.pick(&["once", "again"])
            };
            objects.push(json!({
                "kind": "rover",
                "at": size.map(|side| dice.between(0, side - 1)),
                "appears": appears,
                "actions": [{"loop": roving(number == 0, size, dice)}]
            }));
        }
    }
}

fn map([columns, rows]: [i64; 2], dice: &mut Dice) -> Json {
    let mut row = || -> String {
        (0..columns)
            .map(|_| dice.pick(b"         #=o") as char)
            .collect()
    };
    json!({
        "tileset": "terrain",
        "legend": {
            "#": {"frame": 0, "cell": "rock"},
            "=": {"frame": 1, "cell": "ledge"},
            "o": {"frame": 2, "cell": "gem"}
        },
        "rows": (0..rows).map(|_| row()).collect::<Vec<_>>()
    })
}

fn roving(leads: bool, [width, height]: [i64; 2], dice: &mut Dice) -> Vec<Json> {
    let mut actions = Vec::new();
    for _ in 0..dice.between(2, 7) {
        let [x, y] = [width, height].map(|side| dice.between(0, side + 20));
        let near = ["x", "y"].map(|axis| json!({"add": [axis, dice.between(-20, 30)]}));
        let speed = json!({"attr": dice.pick(&["vx", "vy"])});
        let probed = json!({"var": "probed"});
        actions.push(match dice.below(if leads { 10 } else { 7 }) {
            0 | 1 => json!({"set": {"place": speed, "value": dice.edgy(-2500, 2500)}}),
            2 => json!({"repeat": {"times": 5, "actions": [
                {"move_body": {"gravity": dice.edgy(0, 255)}}, {"wait_frames": 1}
            ]}}),
            3 => json!({"set_cell": {"at": near, "to": dice.pick(&[None, Some("rock"), Some("gem")])}}),
            4 => json!({"add": {"place": probed, "value": {"cell_at": near}}}),
            5 => json!({"add": {"place": probed, "value": dice.pick(&["camera_x", "camera_y"])}}),
            6 if !leads => json!({"if": {"cond": {"eq": [{"random": 4}, 0]}, "then": ["despawn"]}}),
            6 | 7 => json!({"camera": {"x": x, "y": y}}),
            8 => json!({"camera_follow": {"x": [100, 140], "y": [80, 120]}}),
            _ => json!({"race": [{"slide_camera": {"x": x, "y": y, "speed": dice.between(1, 8)}}, {"wait_frames": 9}]}),
        });
    }
    actions.insert(dice.below(actions.len()), shooting(dice));
    if dice.percent(20) {
        actions.push(json!({"fast_forward": dice.between(1, 8)}));
    }
    actions.extend([
        json!({"if": {"cond": "collided", "then": [{"add": {"place": {"var": "probed"}, "value": 100}}]}}),
        json!({"move_body": {"gravity": 64}}),
        json!({"wait_frames": 1}),
    ]);
    actions
}

/// Spawns a dart that rides on its rover for a while, and then flies at another.
fn shooting(dice: &mut Dice) -> Json {
    let offset = [0; 2].map(|_| dice.edgy(-255, 255));
    let ride = json!({"race": [{"attach": {"target": "owner", "offset": offset}}, {"wait_frames": dice.between(1, 4)}]});
    let prey = json!({"best": {"kind": "rover", "by": dice.pick(&["nearest", "farthest"])}});
    let point = ["x", "y"].map(|axis| json!({"sub": [dice.between(0, 800), axis]}));
    let angle = dice.pick(&[json!({"aim_at": prey}), json!({"angle_of": point})]);
    let fly = json!({"fly": {"angle": {"attr": "heading"}, "speed": dice.edgy(60, 255), "steered": dice.percent(40)}});
    let actions = json!([
        ride,
        {"set": {"attr": "heading", "value": angle}},
        {"race": [fly, {"tween": {"place": {"attr": "reach"}, "by": dice.between(-128, 127), "frames": 60}}]},
        "despawn",
    ]);
    json!({"spawn": {"kind": "dart", "with": {"owner": "me"}, "actions": actions}})
}
