//! Sets up battles on the simulator, by editing its tables and its state.

use emberkeep::armoury::{self, ARMOURY};
use emberkeep::bestiary::Foe;
use emberkeep::campaign::{GROUPS, Mode, STAGES};
use emberkeep::maps::{Cell, centre};
use emberkeep_tests::player::{GAME, Player};

/// A cell of the first map that is out of reach of its gate.
pub const SITE: Cell = (11, 6);
pub const HEALTH: i32 = 960;

/// The last weapon of this name, which for a family's own name is its second level.
pub fn named(name: &str) -> u8 {
    ARMOURY
        .iter()
        .rposition(|weapon| weapon.name == name)
        .unwrap() as u8
}

pub fn first_level(name: &str) -> u8 {
    armoury::parent(named(name)).unwrap()
}

pub fn rich(map: usize) -> Player {
    let mut player = Player::on_map(map);
    player.sim.set_state("gold", 5000).unwrap();
    player
}

/// A map whose first wave is these foes, each with [`HEALTH`]. They stand still unless `march`.
pub fn against(map: usize, foes: &[Foe], march: bool) -> Player {
    let mut game = GAME.clone();
    for group in 0..GROUPS {
        let foe = foes.get(group);
        game.tables[&format!("group{group}_foe")].values[map * 10] =
            foe.map_or(0, |&foe| foe as i32);
        game.tables[&format!("group{group}_count")].values[map * 10] = foe.is_some().into();
    }
    game.tables["starting_gold"].values[map] = 5000;
    game.tables["foe_health"].values.fill(HEALTH);
    if !march {
        game.tables["foe_speed"].values.fill(0);
    }
    let mut player = Player::of(&game);
    player.start(map, Mode::Normal);
    player
}

/// Calls the wave, and waits until so many foes have set out.
pub fn muster<const N: usize>(player: &mut Player) -> [u64; N] {
    player.call_wave();
    player.wait_until(|player| player.all("foe").len() == N);
    player.wait(2);
    std::array::from_fn(|index| player.all("foe")[index].id())
}

pub fn put(player: &mut Player, id: u64, offset: [i8; 2]) {
    let (x, y) = centre(SITE);
    let position = [
        x.wrapping_add_signed(offset[0]),
        y.wrapping_add_signed(offset[1]),
    ];
    player.sim.set_position(id, position).unwrap();
}

/// A tower on [`SITE`], and foes that appear at these offsets from it, all in one frame.
pub fn duel<const N: usize>(weapon: u8, foes: [(Foe, [i8; 2]); N]) -> (Player, [u64; N]) {
    let mut player = against(0, &foes.map(|(foe, _)| foe), false);
    player.raise(weapon, SITE).unwrap();
    let ids = muster(&mut player);
    for (id, (_, offset)) in ids.into_iter().zip(foes) {
        put(&mut player, id, offset);
    }
    (player, ids)
}

/// The first map that a boss ends, with that boss alone on the march.
pub fn boss_fight(boss: Foe) -> (Player, u64) {
    let map = STAGES
        .iter()
        .position(|stage| stage.boss() == boss)
        .unwrap();
    let mut player = against(map, &[boss], true);
    let [id] = muster(&mut player);
    (player, id)
}

pub fn attr(player: &Player, id: u64, name: &str) -> i32 {
    player.sim.object(id).unwrap().attr(name).unwrap()
}

/// The health that a foe of the arena has lost.
pub fn wounds(player: &Player, id: u64) -> i32 {
    HEALTH - attr(player, id, "health")
}

/// Waits for the first blow to land on one of some foes, and gives each one's wounds.
pub fn first_blow<const N: usize>(player: &mut Player, ids: [u64; N]) -> [i32; N] {
    player.wait_until(|player| ids.iter().any(|&id| wounds(player, id) > 0));
    ids.map(|id| wounds(player, id))
}

/// The pixels that a foe covers in so many frames.
pub fn pace(player: &mut Player, id: u64, frames: u32) -> i32 {
    let before = attr(player, id, "progress");
    player.wait(frames);
    attr(player, id, "progress") - before
}
