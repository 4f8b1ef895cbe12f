//! What the player reads, and the menus.

use crate::arena::*;
use cartwright_script::Buttons;
use cartwright_sim::Event;
use emberkeep::campaign::STAGES;
use emberkeep::maps::MAPS;
use emberkeep_tests::monkey;
use emberkeep_tests::player::Player;

#[test]
fn the_build_menu_gives_figures_marks_what_is_too_dear_and_counts_towers() {
    let mut player = Player::on_map(0);
    player.buy(first_level("BEAM"), SITE).unwrap();
    player.sim.set_state("gold", 35).unwrap();
    player.press(Buttons::UP);
    player.press(Buttons::A);
    // It opens on the ballista, whatever was built last.
    assert_eq!(
        player.panel(),
        [
            ">b30 c45 f25 m55 s35  ♜ 1/16",
            "BALLISTA †8 ◷2.0/S ◎40",
            "QUICK BOLTS THAT HIT FLIERS"
        ]
    );
    let is_red = [4, 8, 12, 16, 20]
        .map(|column| player.sim.tile([column, 24]).unwrap().tileset == "red_font");
    assert_eq!(is_red, [false, true, false, true, false]);
}

#[test]
fn an_upgrade_shows_what_it_changes_and_resting_on_a_tower_describes_it() {
    let mut player = rich(0);
    player.raise(named("CANNON"), SITE).unwrap();
    assert_eq!(player.panel()[1..], ["CANNON LEVEL 2", "†32 ◷0.9/S ◎48"]);
    // The whole ring of 48 pixels.
    assert_eq!(player.all("panel")[0].look(), Some(("ring", 15)));
    player.point_at(Buttons::A, 1);
    assert_eq!(
        player.panel()[..2],
        [" MORTAR >FLAK  AIM SELL", "$75 †32>22 ◷0.9>1.8 ◎48"]
    );
}

#[test]
fn the_preview_lists_every_wave_within_the_safe_area_and_names_each_boss() {
    for (map, stage) in STAGES.iter().enumerate() {
        let mut player = Player::on_map(map);
        for (round, wave) in (0..).zip(stage.waves) {
            player
                .sim
                .set_var("current_wave", map as i32 * 10 + round)
                .unwrap();
            player.press(Buttons::START);
            player.press(Buttons::START);
            let groups = wave
                .iter()
                .map(|(foe, count)| format!("{count} {}", foe.stats().name));
            let [news, roster, _] = player.panel();
            assert!(news.starts_with("NEXT"));
            assert_eq!(
                roster,
                groups.collect::<Vec<_>>().join(" "),
                "{}",
                MAPS[map].name
            );
        }
        assert!(player.panel()[2].starts_with(&format!("☠{}: ", stage.boss().stats().name)));
    }
}

#[test]
fn no_line_of_the_panel_outlasts_the_others_or_shows_through_another() {
    let mut player = rich(0);
    player.sim.set_state("lives", 200).unwrap();
    let (mut before, mut changes) = (player.panel(), 0);
    for buttons in monkey::pads(5).take(6000) {
        player.tick(buttons);
        if !player.in_battle() {
            break;
        }
        let now = player.panel();
        // The last two lines are wiped together, and then filled in one after the other.
        if now[1..] != before[1..] {
            let is_next = before[2].is_empty() && (before[1].is_empty() || before[1] == now[1]);
            assert!(now[1..] == ["", ""] || is_next, "{before:?} to {now:?}");
            changes += 1;
        }
        // New words on the first line never stand over old ones below.
        if before[0].is_empty() && now[0].starts_with('>') {
            assert_eq!(now[1..], ["", ""]);
        }
        before = now;
    }
    assert!(changes > 200, "{changes}");
}

#[test]
fn the_pause_is_silent_and_quitting_must_be_confirmed() {
    let mut player = Player::on_map(0);
    assert_eq!(player.sim.music(), Some("calm"));
    player.call_wave();
    player.press(Buttons::START);
    assert!(player.sim.is_music_paused());
    for button in [Buttons::SELECT, Buttons::RIGHT, Buttons::A] {
        player.press(button);
    }
    assert_eq!(
        player.panel(),
        [">FIGHT ON  GIVE UP", "", "GIVE UP THIS BATTLE?"]
    );

    let mut quitter = player.clone();
    quitter.press(Buttons::RIGHT);
    quitter.press(Buttons::A);
    assert_eq!(quitter.sim.scene(), "world");

    player.press(Buttons::A);
    assert_eq!(
        (player.sim.scene(), player.sim.music()),
        ("map1", Some("gallop"))
    );
    assert!(!player.sim.is_music_paused());
}

#[test]
fn the_battle_stands_still_in_the_pause_and_in_a_menu() {
    for (open, close) in [(Buttons::START, Buttons::START), (Buttons::A, Buttons::B)] {
        let mut player = Player::on_map(0);
        let [goblin] = muster(&mut player);
        player.press(open);
        assert_eq!(pace(&mut player, goblin, 200), 0);
        player.press(close);
        assert_eq!(pace(&mut player, goblin, 16), 11);
    }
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
    assert_eq!(columns, [6, 6, 5, 4, 0]);
}

#[test]
fn b_hurries_unless_it_has_just_closed_a_menu() {
    let hurries = |player: &mut Player| {
        player.tick(Buttons::B);
        player
            .sim
            .events()
            .contains(&Event::FastForward { ticks: 3 })
    };
    let mut player = Player::on_map(0);
    assert!(hurries(&mut player));
    player.press(Buttons::A);
    assert!(!hurries(&mut player) && !hurries(&mut player));
}
