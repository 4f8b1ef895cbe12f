use crate::arena::*;
use cartwright_script::{Buttons, Status};
use emberkeep::bestiary::Foe;
use emberkeep::campaign::{STAGES, WAVES};
use emberkeep_tests::player::Player;

#[test]
fn the_preview_lists_the_next_wave() {
    let mut player = Player::on_map(3);
    player.wait(10);
    assert_eq!(player.sim.text([1, 27], 30).trim(), "5gGOBLIN  4iIMP");
}

#[test]
fn each_leak_costs_a_life_and_the_tenth_loses() {
    let mut player = Player::on_map(0);
    player.wait_until(|player| player.state("lives") == 0);
    let leaks = player.heard.iter().filter(|sound| *sound == "leak");
    assert_eq!(leaks.count(), 10);
    player.wait(2);
    assert_eq!(
        (player.sim.status(), player.sim.scene()),
        (Status::Lost, "defeat")
    );
}

#[test]
fn a_full_field_holds_a_wave_back_and_loses_none_of_it() {
    for (map, stage) in STAGES.iter().enumerate() {
        let mut player = Player::on_map(map);
        let mut most = 0;
        // Every wave is called at once and nothing is shot, until only the boss is left.
        while player.state("wave") < WAVES.into()
            || player.state("enemies") != 1
            || player.enemies_seen < 2
        {
            player.sim.set_state("lives", 10).unwrap();
            player.press(Buttons::SELECT);
            most = most.max(player.all("enemy").len());
        }
        let groups = stage.waves.iter().copied().flatten();
        let listed: u32 = groups.map(|group| u32::from(group.count)).sum();
        assert_eq!((player.enemies_seen, player.enemies_dropped), (listed, 0));
        assert!(map == 4 || most == 24, "map {map} held only {most}");
    }
}

/// The first map's last wave, with only its boss on the field.
fn facing_the_boss() -> (Player, u64) {
    let mut player = Player::on_map(0);
    player.sim.set_var("current_wave", 9).unwrap();
    let [boss] = pose(&mut player, [(Foe::Ogre, [0, 0])]);
    player.sim.set_attr(boss, "health", 400).unwrap();
    (player, boss)
}

#[test]
fn the_bar_follows_the_health_of_the_boss() {
    let (mut player, boss) = facing_the_boss();
    assert_eq!(player.sim.music(), Some("boss"));
    for (health, bar) in [(400, "██████████"), (210, "█████▌░░░░"), (1, "▌░░░░░░░░░")]
    {
        player.sim.set_attr(boss, "health", health).unwrap();
        player.wait(100);
        assert_eq!(player.sim.text([21, 1], 10), bar);
    }
    player.sim.set_attr(boss, "health", 0).unwrap();
    player.sim.set_attr(boss, "struck", 1).unwrap();
    player.wait(20);
    assert_eq!(player.sim.text([20, 1], 11).trim(), "");
    assert_eq!(player.sim.music(), Some("battle"));
}

#[test]
fn a_boss_that_leaks_comes_round_again() {
    let (mut player, boss) = facing_the_boss();
    player.sim.set_attr(boss, "speed", 64).unwrap();
    player.wait_until(|player| player.state("lives") == 8);
    assert_eq!(attr(&player, boss, "health"), 400);
}

#[test]
fn the_endless_siege_goes_on_and_keeps_growing() {
    let mut player = Player::besieged_on(0);
    let mut goblin_health = Vec::new();
    for wave in 1..=41 {
        // Each enemy is slain as it appears.
        let mut health = None;
        while player.state("wave") < wave || player.var("countdown") == 0 {
            player.press(Buttons::SELECT);
            let ids: Vec<u64> = player.all("enemy").iter().map(|enemy| enemy.id()).collect();
            for id in ids {
                health = health.max(Some(attr(&player, id, "health")));
                player.sim.set_attr(id, "health", 0).unwrap();
                player.sim.set_attr(id, "struck", 1).unwrap();
            }
        }
        if wave % 10 == 1 {
            goblin_health.push(health.unwrap());
        }
    }
    assert!(player.in_battle());
    assert_eq!(goblin_health[0], 20);
    let more_than_doubles = goblin_health.windows(2).all(|pair| pair[1] > 2 * pair[0]);
    assert!(more_than_doubles, "{goblin_health:?}");
}
