//! The heaviest battle: every pool full at once.

use crate::bot;
use crate::player::{GAME, Player};
use cartwright_emu::Recording;
use cartwright_script::Reading::Int;
use cartwright_script::{Game, Snapshot};
use emberkeep::armoury::ARMOURY;
use emberkeep::bestiary::Foe;
use emberkeep::campaign::Mode;

const SIEGE_FRAMES: u32 = 900;

/// Mostly the towers that shoot most often, as letters of [`bot::FORMS`].
const TOWERS: &str = "VLVVLFVGVLDVLVAV";

/// Emberkeep's own scripts, with tables that give the first map all the gold it can use, and a
/// first wave of tough slimes.
pub fn game() -> Game {
    let mut game = GAME.clone();
    for (table, first) in [
        ("starting_gold", 3000),
        ("group0_foe", Foe::Slime as i32),
        ("group0_count", 200),
    ] {
        game.tables[table].values[0] = first;
    }
    game.tables["foe_health"].values[Foe::Slime as usize] = 700;
    game
}

/// Builds sixteen towers to their final forms, and calls the wave.
pub fn record(game: &Game) -> Recording {
    let mut player = Player::of(game);
    player.start(0, Mode::Normal);
    // Either side of the second stretch of road, so that all of them have a target at once.
    let beside_the_road = (3..9).flat_map(|row| [(4, row - 1), (6, row)]);
    let sites = beside_the_road.chain([(7, 6), (7, 7), (7, 3), (8, 6)]);
    for (cell, form) in sites.zip(TOWERS.chars()) {
        player
            .raise(bot::weapon(form), cell)
            .expect("there is gold enough");
    }
    player.call_wave();
    player.wait(SIEGE_FRAMES);
    player.recording("# Every pool full.")
}

/// The foes, built towers and shots of a frame.
pub fn census(snapshot: &Snapshot) -> [usize; 3] {
    let of_kind = |kind| {
        snapshot
            .objects
            .iter()
            .filter(move |object| object.kind == kind)
    };
    let unbuilt = Int(ARMOURY.len() as i32);
    let towers = of_kind("tower").filter(|tower| tower.attrs["weapon"] != unbuilt);
    [
        of_kind("foe").count(),
        towers.count(),
        of_kind("shot").count(),
    ]
}
