//! Renames a game's declarations, to clash with each other, the runtime and the assembler.

use super::dice::Dice;
use serde_json::Value as Json;

const AWKWARD: [&str; 28] = [
    "x",
    "A",
    "lda",
    "game",
    "frame",
    "self",
    "acc",
    "queue",
    "operand",
    "forget",
    "despawn",
    "ship",
    "Ship",
    "ship 1",
    "ship_1",
    "ship-1",
    "ship_1_2",
    "ship_x",
    "ship_motion",
    "ship_next",
    "1up",
    "\u{e9}",
    "\u{65e5}",
    "a\"b",
    "; {}",
    "$$",
    "@here",
    ".end\\",
];

/// Arguments keep their names, which give their order.
pub fn make_awkward(game: &Json, dice: &mut Dice) -> Json {
    let mut text = game.to_string();
    for prefix in "svrtpgkafc".chars() {
        let mut unused = AWKWARD.to_vec();
        for index in 0..12 {
            let name = Json::from(unused.swap_remove(dice.below(unused.len())));
            text = text.replace(&format!("\"{prefix}{index}\""), &name.to_string());
        }
    }
    serde_json::from_str(&text).unwrap()
}
