//! The game file: round trips, places, and bad input.

use crate::sample;
use cartwright_script::Game;

#[test]
fn the_whole_language_survives_a_round_trip() {
    let game = sample::game();
    let json = game.to_json();
    let again = Game::from_json(&json, "game.json", "").unwrap();
    assert_eq!(again, game);
    assert_eq!(again.to_json(), json);
}
