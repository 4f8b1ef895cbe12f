use crate::arena::*;
use emberkeep::armoury::{ARMOURY, Aim, Power};
use emberkeep::bestiary::Foe::{self, *};

fn blow<const N: usize>(weapon: u8, foes: [(Foe, [i8; 2]); N]) -> [i32; N] {
    let (mut player, ids) = duel(weapon, foes);
    first_blow(&mut player, ids)
}

fn is_ever_hurt(weapon: u8, foe: Foe, offset: [i8; 2]) -> bool {
    let (mut player, [id]) = duel(weapon, [(foe, offset)]);
    player.wait(200);
    wounds(&player, id) > 0
}

#[test]
fn every_tower_deals_the_damage_at_the_rate_that_its_menu_gives() {
    for (weapon, stats) in (0..).zip(&ARMOURY[..16]) {
        let (mut player, [id]) = duel(weapon, [(Goblin, [20, 0])]);
        let power = i32::from(stats.power);
        assert_eq!(first_blow(&mut player, [id]), [power], "{}", stats.name);
        if stats.name != "VIPER" {
            player.wait(u32::from(stats.reload) * 2 - 1);
            assert_eq!(wounds(&player, id), power * 2, "{}", stats.name);
            player.wait(1);
            assert_eq!(wounds(&player, id), power * 3, "{}", stats.name);
        }
    }
}

#[test]
fn a_range_ends_at_its_ring() {
    let ballista = first_level("BALLISTA");
    assert!(is_ever_hurt(ballista, Goblin, [24, 32]));
    assert!(!is_ever_hurt(ballista, Goblin, [25, 32]));
}

#[test]
fn a_shell_bursts_among_walkers_and_only_flak_hits_fliers() {
    let crowd = [(Goblin, [0, -30]), (Bat, [0, -40]), (Goblin, [20, -30])];
    assert_eq!(blow(named("CANNON"), crowd), [32, 0, 32]);
    assert!(!is_ever_hurt(named("MORTAR"), Bat, [20, 0]));
    assert_eq!(blow(named("FLAK"), crowd), [22, 22, 0]);
}

#[test]
fn armour_clinks_and_lets_through_an_eighth_of_all_but_beams_and_poison() {
    let knight = [(Knight, [20, 0])];
    let (mut player, ids) = duel(named("LONGBOW"), knight);
    assert_eq!(first_blow(&mut player, ids), [48 / 8]);
    assert!(player.has_heard("clink"));
    assert_eq!(blow(named("BEAM"), knight), [64]);

    for (foe, poison) in [(Knight, 25), (Wraith, 0)] {
        let (mut player, [id]) = duel(named("VIPER"), [(foe, [20, 0])]);
        assert_eq!(first_blow(&mut player, [id]), [14 / 8]);
        put(&mut player, id, [-100, 0]);
        player.wait(200);
        assert_eq!(wounds(&player, id), 1 + poison);
    }
}

#[test]
fn a_beam_is_drawn_from_the_tower_to_its_target() {
    let (mut player, _) = duel(named("LANCE"), [(Goblin, [-48, 0])]);
    player.wait_until(|player| !player.all("flare").is_empty());
    let lengths: Vec<_> = player
        .all("flare")
        .iter()
        .map(|flare| flare.position())
        .collect();
    // The tower is at x = 184, and each length is 16 pixels.
    assert_eq!(lengths, [[172, 136], [160, 136], [148, 136]]);
}

#[test]
fn a_storm_and_a_blizzard_strike_many() {
    let crowd = [(Knight, [0, -30]), (Bat, [15, -30]), (Goblin, [0, 40])];
    assert_eq!(blow(named("STORM"), crowd), [44, 44, 0]);
    assert_eq!(blow(named("BLIZZARD"), crowd), [1, 8, 8]);
}

#[test]
fn frost_halves_speed_a_glacier_stops_it_and_a_yeti_feels_neither() {
    // In 32 frames, a speed of N sixteenths covers 2N pixels.
    for (weapon, foe, pixels) in [
        ("FROST", Imp, 22),
        ("GLACIER", Imp, 0),
        ("GLACIER", Yeti, 20),
    ] {
        let mut player = against(0, &[foe], true);
        player.raise(named(weapon), (1, 4)).unwrap();
        let [id] = muster(&mut player);
        first_blow(&mut player, [id]);
        player.wait(4);
        assert_eq!(pace(&mut player, id, 32), pixels, "{weapon} on {foe:?}");
    }
}

#[test]
fn each_aim_picks_its_foe() {
    for (aim, picked) in Aim::ALL.into_iter().zip([0, 2, 1, 2, 1]) {
        let mut player = against(0, &[Goblin; 3], false);
        player.buy(first_level("BALLISTA"), SITE).unwrap();
        player.aim(SITE, aim);
        let ids: [u64; 3] = muster(&mut player);
        for (id, (x, progress, health)) in
            ids.into_iter()
                .zip([(30, 90, 500), (20, 80, 400), (35, 70, 600)])
        {
            put(&mut player, id, [x, 0]);
            player.sim.set_attr(id, "progress", progress).unwrap();
            player.sim.set_attr(id, "health", health).unwrap();
        }
        player.wait_until(|player| !player.all("shot").is_empty());
        let shots = player.all("shot");
        let target = shots[0].attr_target("target").unwrap();
        assert_eq!(target.unwrap().id(), ids[picked], "{aim:?}");
    }
}

#[test]
fn a_drum_hastens_its_neighbours_until_it_is_sold() {
    let (mut player, [id]) = duel(first_level("BALLISTA"), [(Goblin, [20, 0])]);
    let shots_in = |player: &mut emberkeep_tests::player::Player, frames| {
        player.wait(60);
        let before = wounds(player, id);
        player.wait(frames);
        (wounds(player, id) - before) / 8
    };
    player.raise(named("WAR DRUM"), (10, 5)).unwrap();
    // Six sixteenths off 30 frames leaves 19.
    assert_eq!(shots_in(&mut player, 19 * 30), 30);
    player.sell((10, 5)).unwrap();
    assert_eq!(shots_in(&mut player, 19 * 30), 19);
}

#[test]
fn a_kill_shows_its_gold_and_a_mint_adds_to_it() {
    for (offset, prize) in [(40, 4 + 2), (41, 4)] {
        let (mut player, [id, _]) = duel(named("MINT"), [(Goblin, [offset, 0]), (Goblin, [0, 0])]);
        let gold = player.state("gold");
        player.sim.set_attr(id, "health", 0).unwrap();
        player.wait_until(|player| player.state("gold") != gold);
        assert_eq!(player.state("gold") - gold, prize);
        assert_eq!(
            player.sim.object(id).unwrap().look(),
            Some(("spoils", prize as u8 + 1))
        );
    }
}

#[test]
fn a_meteor_burns_its_ring_through_armour_and_comes_back_in_24_seconds() {
    let foes = [(Knight, [24, 0]), (Bat, [0, 10]), (Goblin, [25, 0])];
    let (mut player, ids) = duel(named("BANNER"), foes);
    player.cast(Power::Meteor).unwrap();
    assert_eq!(first_blow(&mut player, ids), [32, 32, 0]);
    player.wait(22 * 60);
    assert_eq!(
        player.cast(Power::Meteor),
        Err("IT IS NOT READY YET!".into())
    );
    player.wait(2 * 60);
    player.cast(Power::Meteor).unwrap();
}

#[test]
fn winter_stops_a_foe_for_three_seconds_and_only_slows_a_boss() {
    let mut player = against(0, &[Goblin, Ogre], true);
    let [goblin, ogre] = muster(&mut player);
    player.cast(Power::Winter).unwrap();
    assert_eq!(pace(&mut player.clone(), ogre, 64), 16);
    assert_eq!(pace(&mut player, goblin, 168), 0);
    assert!(pace(&mut player, goblin, 16) > 0);
}
