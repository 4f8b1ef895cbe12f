//! The simulator's own API. What each action does is tested beside the ROM, in the `cartwright` crate.

mod causes;
mod queries;
mod runaway;
mod time_travel;

use cartwright_script::{Buttons, Game};
use cartwright_sim::Simulator;

const IDLE: [Buttons; 2] = [Buttons::NONE; 2];

fn start(json: &str) -> Simulator {
    Simulator::new(&Game::from_json(json, "game.json", ".").unwrap()).unwrap()
}
