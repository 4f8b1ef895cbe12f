use crate::arena::*;
use cartwright_script::Buttons;
use emberkeep::campaign::STAGES;
use emberkeep_tests::bot::{self, WINNERS};
use emberkeep_tests::player::Player;

#[test]
fn the_passwords_are_the_ones_that_players_have_written_down() {
    for (map, password) in (0..).zip(["GATE", "DUNE", "RIME", "SLAG", "WARD"]) {
        let mut player = Player::power_on();
        player.open_title_menu();
        player.enter_password(password);
        assert_eq!(
            (player.sim.scene(), player.var("unlocked")),
            ("select", map)
        );
    }
}

#[test]
fn a_wrong_password_unlocks_nothing() {
    let mut player = Player::power_on();
    player.open_title_menu();
    player.enter_password("WARE");
    assert!(player.reads("WRONG PASSWORD") && has_heard(&player, "refusal"));
    assert_eq!((player.sim.scene(), player.var("unlocked")), ("title", 0));
}

#[test]
fn a_locked_map_cannot_be_pointed_at() {
    let mut player = Player::power_on();
    player.open_title_menu();
    player.enter_password("DUNE");
    player.wait(20);
    let visited = [(); 4].map(|()| {
        player.press(Buttons::DOWN);
        player.var("map")
    });
    assert_eq!(visited, [0, 1, 0, 1]);
}

#[test]
fn a_win_shows_the_next_password_and_opens_the_next_map() {
    let mut player = Player::on_map(0);
    assert!(bot::play(&mut player, WINNERS[0], |_| {}).won);
    player.wait(70);
    assert!(player.reads("PASSWORD DUNE"));
    player.press(Buttons::START);
    player.defend();
    assert_eq!(player.sim.scene(), "map2");
    let fresh = [STAGES[1].gold.into(), 10, 0];
    assert_eq!(
        ["gold", "lives", "wave"].map(|name| player.state(name)),
        fresh
    );
}

#[test]
fn the_title_left_alone_plays_a_battle_and_comes_back() {
    let mut player = Player::power_on();
    player.wait_until(Player::in_battle);
    player.wait_until(|player| has_heard(player, "enemy_death"));
    assert!(player.reads("DEMO"));

    let mut interrupted = player.clone();
    interrupted.press(Buttons::B);
    assert_eq!(interrupted.sim.scene(), "title");

    player.wait_until(|player| player.state("wave") == 3);
    player.wait_until(|player| !player.in_battle());
    assert_eq!((player.sim.scene(), player.var("unlocked")), ("title", 0));
    assert!(has_heard(&player, "upgrade") && !has_heard(&player, "refusal"));
}

#[test]
fn a_held_direction_repeats_up_to_the_edge() {
    let mut player = Player::on_map(0);
    let column_after = |player: &mut Player, frames| {
        (0..frames).for_each(|_| player.tick(Buttons::LEFT));
        player.cursor().unwrap().0
    };
    // One step at once, the next after 16 frames, then one in every 4.
    let columns = [1, 15, 1, 4, 60].map(|frames| column_after(&mut player, frames));
    assert_eq!(columns, [7, 7, 6, 5, 0]);
}

#[test]
fn the_battle_stands_still_in_the_pause_and_in_a_menu() {
    for (open, close) in [(Buttons::START, Buttons::START), (Buttons::A, Buttons::B)] {
        let mut player = Player::on_map(0);
        player.call_wave();
        player.wait(100);
        let positions = |player: &Player| -> Vec<_> {
            player
                .all("enemy")
                .iter()
                .map(|enemy| enemy.position())
                .collect()
        };
        player.press(open);
        let before = positions(&player);
        player.wait(200);
        assert_eq!(positions(&player), before);
        player.press(close);
        assert_ne!(positions(&player), before);
    }
}
