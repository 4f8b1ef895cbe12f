use cartwright_script::Buttons;
use emberkeep::campaign::{Mode, STAGES};
use emberkeep::maps::MAPS;
use emberkeep_tests::bot::{self, Skill, Strategy};
use emberkeep_tests::player::Player;

fn with_password(password: &str) -> Player {
    let mut player = Player::power_on();
    player.open_title_menu();
    player.enter_password(password);
    player.wait(40);
    player
}

/// Wins the battle by slaying every foe as it appears, with so many lives left.
fn walk_over(player: &mut Player, lives: i32) {
    player.sim.set_state("lives", lives).unwrap();
    while player.in_battle() {
        let foes: Vec<u64> = player.all("foe").iter().map(|foe| foe.id()).collect();
        foes.into_iter()
            .for_each(|id| player.sim.set_attr(id, "health", 0).unwrap());
        player.press(if player.var("countdown") > 0 {
            Buttons::SELECT
        } else {
            Buttons::NONE
        });
    }
    player.wait(130);
}

/// Switches the power off and on, and goes to the world map.
fn come_back(player: &mut Player) {
    player.sim.restart();
    player.open_title_menu();
    player.press(Buttons::A);
    player.wait(40);
}

#[test]
fn the_released_passwords_open_the_maps_that_they_did() {
    let released = [
        ("GATE", "GREENVALE"),
        ("DUNE", "SUNSCAR"),
        ("RIME", "FROSTFELL"),
        ("SLAG", "CINDERPEAK"),
        ("WARD", "THE BAILEY"),
    ];
    for (password, name) in released {
        let mut player = with_password(password);
        assert!(player.panel()[0].contains(name) && !player.reads("PASSWORD"));
        player.defend();
        assert!(player.in_battle() && MAPS[player.var("map") as usize].name == name);
    }
}

#[test]
fn a_wrong_password_unlocks_nothing() {
    let player = with_password("WARE");
    assert!(player.reads("IS WRONG") && player.has_heard("refusal"));
    assert_eq!((player.sim.scene(), player.var("unlocked")), ("title", 0));
}

#[test]
fn a_locked_map_cannot_be_pointed_at() {
    let mut player = with_password("DUNE");
    let visited = [(); 4].map(|()| {
        player.press(Buttons::RIGHT);
        player.var("map")
    });
    assert_eq!(visited, [0, 1, 2, 0]);
}

#[test]
fn a_win_earns_stars_by_its_lives_and_opens_the_next_map_and_the_battery_keeps_both() {
    for (lives, stars) in [(5, "★☆☆"), (6, "★★☆"), (9, "★★☆"), (10, "★★★")]
    {
        let mut player = Player::on_map(0);
        walk_over(&mut player, lives);
        assert!(player.reads("PASSWORD  MILL"));
        come_back(&mut player);
        assert!(player.panel()[0].starts_with("2 MILLBROOK"));
        player.press(Buttons::LEFT);
        assert!(player.panel()[0].ends_with(stars), "{:?}", player.panel());
    }
}

#[test]
fn a_worse_win_takes_no_star_away_and_the_hard_mode_has_its_own() {
    let mut player = Player::in_mode(0, Mode::Hard);
    walk_over(&mut player, 10);
    player.press(Buttons::START);
    player.press(Buttons::LEFT);
    player.defend();
    assert_eq!(
        ["gold", "lives", "wave"].map(|name| player.state(name)),
        [STAGES[0].gold.into(), 10, 0]
    );
    walk_over(&mut player, 1);
    come_back(&mut player);
    player.press(Buttons::LEFT);
    assert!(player.panel()[0].ends_with("☆☆☆"));
    player.press(Buttons::SELECT);
    assert!(player.reads("HARD") && player.panel()[0].ends_with("★★★"));
}

#[test]
fn an_endless_siege_goes_past_the_tenth_wave_and_its_best_is_saved() {
    let mut player = Player::in_mode(0, Mode::Endless);
    let report = bot::play(
        &mut player,
        &Strategy::winner(0).plan(&MAPS[0]),
        Skill::Practised,
        |_| {},
    );
    assert!(!report.won && report.wave > 10, "{report:?}");
    come_back(&mut player);
    assert_eq!(player.var("unlocked"), 0);
    player.press(Buttons::SELECT);
    player.press(Buttons::SELECT);
    assert!(player.panel()[0].ends_with(&format!("BEST ⚑{:3}", report.wave - 1)));
}

#[test]
fn the_last_win_leads_to_the_ending() {
    let mut player = Player::on_map(MAPS.len() - 1);
    walk_over(&mut player, 7);
    player.press(Buttons::START);
    for words in [
        "THE LONG NIGHT LIFTS",
        "GOBLIN",
        "THE END",
        "★ 2/72",
        "PRESS START",
    ] {
        player.wait_until(|player| player.reads(words));
    }
    assert_eq!(player.sim.music(), Some("dawn"));
    player.press(Buttons::START);
    assert_eq!(player.sim.scene(), "title");
}

#[test]
fn the_title_left_alone_plays_a_battle_and_comes_back() {
    let mut player = Player::power_on();
    player.wait_until(Player::in_battle);
    player.wait_until(|player| player.has_heard("foe_death"));
    assert!(player.reads("DEMO"));

    let mut interrupted = player.clone();
    interrupted.press(Buttons::B);
    assert_eq!(interrupted.sim.scene(), "title");

    player.wait_until(|player| player.state("wave") == 3);
    player.wait_until(|player| !player.in_battle());
    assert_eq!(
        (player.sim.scene(), player.sim.has_save()),
        ("title", false)
    );
    assert!(player.has_heard("upgrade") && !player.has_heard("refusal"));
}
