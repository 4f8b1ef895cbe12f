//! Gives some kernels darts that fly until they despawn near the ends of their types, and a hero
//! that they read. Most are just on one side or the other of what the back end may assume of those.

use super::dice::Dice;
use serde_json::{Value as Json, json};

fn log(slot: usize, value: Json) -> Json {
    json!({"set": {"place": {"item": {"array": "log", "index": slot}}, "value": value}})
}

fn of(reference: &str, field: Json) -> Json {
    json!({"of": [{"var": reference}, field]})
}

fn hero_queue(dice: &mut Dice) -> Json {
    let step = json!({"add": {"place": "x", "value": dice.between(-9, 9)}});
    let own = log(0, of("hero", json!("x")));
    let end = match dice.below(6) {
        0 => json!("despawn"),
        1 => json!({"set": {"place": {"var": "hero"}, "value": "nobody"}}),
        _ => json!({"wait_frames": 1}),
    };
    json!([{"repeat": {"times": 3, "actions": [step, own, {"wait_frames": 1}]}}, end])
}

fn dart_queue(dice: &mut Dice, (min, max, shift): (i64, i64, i64), speed: i64) -> Json {
    let position = json!({"attr": "p"});
    let velocity = match dice.percent(60) {
        true => json!({"attr": "v"}),
        false => json!(speed),
    };
    let mut margin = || (speed.abs() >> shift) + dice.between(-1, 2);
    let (low, high) = ((min >> shift) + margin(), (max >> shift) - margin());
    let pixel = json!({"attr": "pixel"});
    let mut leaves = vec![json!("despawn")];
    if dice.percent(15) {
        leaves.insert(0, log(1, position.clone()));
    }
    let gap = json!({"abs": {"sub": ["y", of("hero", json!("x"))]}});
    let is_near = json!({dice.pick(&["lt", "le", "gt", "ge"]): [gap, dice.edgy(0, 256)]});
    let round = json!({"loop": [
        {"add": {"place": position, "value": velocity}},
        {"set": {"place": pixel, "value": {"shr": [position, shift]}}},
        {"if": {"cond": {"any": [{"lt": [pixel, low]}, {"gt": [pixel, high]}]}, "then": leaves}},
        {"if": {"cond": is_near, "then": [{"add": {"place": of("hero", json!("y")), "value": 1}}], "else": [log(4, of("hero", json!("x")))]}},
        {"wait_frames": 1},
    ]});
    let watch = json!({"loop": [log(2, position), {"wait_frames": 1}]});
    match dice.percent(15) {
        true => json!([{"parallel": [round, watch]}]),
        false => json!([round]),
    }
}

pub fn add(game: &mut Json, seed: u64) {
    let mut dice = Dice::new(seed ^ 0xDA27);
    if !dice.percent(35) {
        return;
    }
    let (ty, range) = dice.pick(&[
        ("u8", (0, 255, 0)),
        ("i8", (-128, 127, 0)),
        ("u16", (0, 65_535, 8)),
        ("i16", (-32_768, 32_767, 4)),
    ]);
    let (min, max, shift) = range;
    let speed = dice.between(1, 6 << shift) * dice.pick(&[1, -1]);
    game["kinds"]["hero"] = json!({"max": 1});
    game["kinds"]["dart"] = json!({"max": 8, "attrs": {
        "p": {"type": ty}, "v": {"type": "i16"}, "pixel": {"type": "i16"}}});
    game["vars"]["hero"] = json!({"type": {"ref": "hero"}});
    let mut hero =
        json!({"kind": "hero", "at": [dice.edgy(0, 255), 9], "actions": hero_queue(&mut dice)});
    if dice.percent(90) {
        hero["into"] = "hero".into();
    }
    let queue = dart_queue(&mut dice, range, speed);
    let mut objects = vec![hero];
    for frames_to_fly in [1, 1, 1, 2, 2, 2, 9, 30] {
        let way = dice.pick(&[1, -1]) * speed;
        let gap = dice.between(0, frames_to_fly * speed.abs());
        let start = if way > 0 { max - gap } else { min + gap };
        objects.push(json!({"kind": "dart", "at": [0, dice.edgy(0, 255)], "with": {"p": start, "v": way}, "actions": queue}));
    }
    if dice.percent(15) {
        game["vars"]["seen"] = json!({"type": {"ref": "dart"}});
        game["kinds"]["watcher"] = json!({"max": 1});
        objects[1]["into"] = "seen".into();
        let watch = log(3, of("seen", json!({"attr": "p"})));
        objects
            .push(json!({"kind": "watcher", "actions": [{"loop": [watch, {"wait_frames": 1}]}]}));
    }
    let placed = game["scenes"][0]["objects"].as_array_mut().unwrap();
    placed.extend(objects);
}
