//! Sets up battles on the simulator, by editing its state.

use emberkeep::armoury::Tower;
use emberkeep::bestiary::Foe;
use emberkeep_tests::player::{Cell, Player};

/// A cell of the first map that is out of reach of its entrance, and its centre.
pub const SITE: Cell = (11, 6);
const CENTRE: [i32; 2] = [184, 120];
pub const HEALTH: i32 = 1000;

pub fn rich(map: usize) -> Player {
    let mut player = Player::on_map(map);
    player.sim.set_state("gold", 5000).unwrap();
    player
}

/// The first map with one tower, on [`SITE`].
pub fn with_tower(tower: Tower, level: u8) -> Player {
    let mut player = rich(0);
    player.build(tower, SITE).unwrap();
    (0..level).for_each(|_| player.upgrade(SITE).unwrap());
    player
}

/// Calls a wave, and stands its first enemies still at these offsets from [`SITE`], all in one frame.
/// Nothing else sets out. Each has [`HEALTH`], and walks on once it has been hit.
pub fn pose<const N: usize>(player: &mut Player, foes: [(Foe, [i32; 2]); N]) -> [u64; N] {
    player.call_wave();
    player.wait_until(|player| player.all("enemy").len() == N);
    player.wait(1);
    let herald = player.all("herald")[0].id();
    player.sim.despawn(herald).unwrap();
    let ids: Vec<u64> = player.all("enemy").iter().map(|enemy| enemy.id()).collect();
    for (&id, (foe, offset)) in ids.iter().zip(foes) {
        let position = [0, 1].map(|axis| (CENTRE[axis] + offset[axis]) as u8);
        player.sim.set_position(id, position).unwrap();
        for (name, value) in [("foe", foe as i32), ("health", HEALTH), ("speed", 0)] {
            player.sim.set_attr(id, name, value).unwrap();
        }
    }
    ids.try_into().unwrap()
}

pub fn attr(player: &Player, id: u64, name: &str) -> i32 {
    player.sim.object(id).unwrap().attr(name).unwrap()
}

/// The health that an enemy of [`pose`] has lost.
pub fn wounds(player: &Player, id: u64) -> i32 {
    HEALTH - attr(player, id, "health")
}

pub fn has_heard(player: &Player, sound: &str) -> bool {
    player.heard.iter().any(|heard| heard == sound)
}
