//! Gives some random games saved values, and some long tables.

use super::dice::Dice;
use serde_json::{Value as Json, json};

pub fn enlarge(mut game: Json, seed: u64) -> Json {
    let mut dice = Dice::new(seed ^ 0xB0A2D);
    if dice.percent(20) {
        for sort in ["state", "vars", "arrays"] {
            for declared in declarations(&mut game, sort).filter(|it| it["type"].is_string()) {
                declared["saved"] = dice.percent(60).into();
            }
        }
        add_saves(&mut game["scenes"], &mut dice);
    }
    if dice.percent(20) {
        for values in declarations(&mut game, "tables").filter_map(Json::as_array_mut) {
            let (short, len) = (values.len(), dice.pick(&[257, 512, 700]));
            (short..len).for_each(|_| values.push(values[dice.below(short)].clone()));
        }
    }
    game
}

fn declarations<'a>(
    game: &'a mut Json,
    sort: &str,
) -> impl Iterator<Item = &'a mut Json> + use<'a> {
    let named = game.get_mut(sort).and_then(Json::as_object_mut);
    named.into_iter().flat_map(|named| named.values_mut())
}

fn add_saves(json: &mut Json, dice: &mut Dice) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| add_saves(item, dice)),
        Json::Object(fields) => {
            for (key, field) in fields {
                add_saves(field, dice);
                if let ("actions" | "loop", Json::Array(actions)) = (key.as_str(), field) {
                    let action = match dice.below(10) {
                        0..3 => json!("save"),
                        3 => json!("erase_save"),
                        4 | 5 => json!({"if": {"cond": "has_save", "then": [{"seed": 9}]}}),
                        _ => continue,
                    };
                    actions.insert(dice.below(actions.len() + 1), action);
                }
            }
        }
        _ => {}
    }
}

pub fn needs_a_battery(game: &Json) -> bool {
    let text = game.to_string();
    ["\"saved\":true", "save\""]
        .iter()
        .any(|word| text.contains(word))
}
