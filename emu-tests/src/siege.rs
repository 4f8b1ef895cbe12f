//! The heaviest battle: every pool full at once.

use crate::player::{GAME, Player};
use cartwright_emu::Recording;
use cartwright_script::Reading::Int;
use cartwright_script::{Game, Snapshot};
use emberkeep::armoury::Tower::{self, *};
use emberkeep::armoury::{ARMOURY, LEVELS};
use emberkeep::bestiary::Foe;

const SIEGE_FRAMES: u32 = 800;

/// Mostly the towers that shoot most often.
#[rustfmt::skip]
const TOWERS: [Tower; 16] = [
    Frost, Frost, Ballista, Frost, Ballista, Frost, Ballista, Cannon,
    Frost, Ballista, Frost, Ballista, Beam, Frost, Ballista, Frost,
];

/// Emberkeep's own scripts, with tables that give the first map all the gold it can use, and a
/// first wave of tough slimes.
pub fn game() -> Game {
    let mut game = GAME.clone();
    for (table, first) in [
        ("starting_gold", 2000),
        ("map_toughness", 250),
        ("group_foe", Foe::Slime as i32),
        ("group_count", 200),
        ("group_interval", 14),
    ] {
        game.tables[table].values[0] = first;
    }
    game.tables["foe_health"].values[Foe::Slime as usize] = 40;
    game
}

/// Builds sixteen towers to their top level, and calls the wave.
pub fn record(game: &Game) -> Recording {
    let mut player = Player::of(game);
    player.start_campaign(0);
    // Two columns between two roads, so that all of them have a target at once.
    let beside_the_road = (2..9).flat_map(|row| [(3, row), (4, row)]);
    let sites = beside_the_road.chain([(1, 8), (1, 7)]).zip(TOWERS);
    for (cell, tower) in sites {
        player.build(tower, cell).expect("there is gold enough");
        (1..LEVELS).for_each(|_| player.upgrade(cell).expect("there is gold enough"));
    }
    player.call_wave();
    player.wait(SIEGE_FRAMES);
    player.recording("# Every pool full.")
}

/// The enemies, built towers and shots of a frame.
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
        of_kind("enemy").count(),
        towers.count(),
        of_kind("shot").count(),
    ]
}
