use crate::arena::*;
use emberkeep::armoury::Power;
use emberkeep::bestiary::Foe::{self, *};
use emberkeep::campaign::{Mode, STAGES};
use emberkeep::maps::MAPS;
use emberkeep_tests::player::{Player, cell_of};
use emberkeep_tests::sites::cells_along;
use std::collections::BTreeSet;

fn count(player: &Player, foe: Foe) -> usize {
    let foes = player.all("foe");
    foes.iter()
        .filter(|other| other.attr("species").unwrap() == foe as i32)
        .count()
}

fn await_spell(player: &mut Player, boss: Foe) {
    player.wait_until(|player| player.var("spell") == boss as i32);
}

#[test]
fn the_ten_foes_are_met_across_the_campaign() {
    let first_map = |foe| {
        let has_it = |stage: &emberkeep::campaign::Stage| {
            stage
                .waves
                .iter()
                .any(|wave| wave.iter().any(|group| group.0 == foe))
        };
        STAGES.iter().position(has_it).unwrap() + 1
    };
    assert_eq!(Foe::ORDINARY.map(first_map), [2, 8, 1, 1, 1, 3, 4, 5, 6, 7]);
}

#[test]
fn each_maps_roads_are_where_its_cells_have_them_and_foes_take_every_one() {
    for (index, map) in MAPS.iter().enumerate().filter(|(_, map)| !map.is_maze()) {
        let paved: BTreeSet<_> = [b'=', b'S', b'K']
            .into_iter()
            .flat_map(|mark| map.marked(mark))
            .collect();
        let planned: BTreeSet<_> = map
            .roads
            .iter()
            .flat_map(|road| cells_along(road))
            .collect();
        assert_eq!(planned, paved, "{}", map.name);

        let (mut player, mut trodden) = (Player::on_map(index), BTreeSet::new());
        player.call_wave();
        while player.state("lives") > 5 {
            player.wait(4);
            trodden.extend(player.all("foe").iter().map(|foe| cell_of(foe.position())));
        }
        assert_eq!(trodden, paved, "{}", map.name);
    }
}

#[test]
fn a_foe_shows_its_wounds_at_a_scratch_a_half_and_a_quarter() {
    let (mut player, [id]) = duel(named("BANNER"), [(Goblin, [20, 0])]);
    for (health, wound) in [(960, 0), (959, 1), (481, 1), (480, 2), (241, 2), (240, 3)] {
        player.sim.set_attr(id, "health", health).unwrap();
        player.sim.set_attr(id, "news", 1).unwrap();
        player.wait(4);
        // Goblins have the third row of eight walks.
        assert_eq!(
            player.sim.object(id).unwrap().look(),
            Some(("foes", 16 + wound))
        );
    }
}

#[test]
fn a_frozen_foe_stands_in_ice_and_then_walks_on_chilled() {
    let (mut player, [id]) = duel(named("BANNER"), [(Goblin, [20, 0])]);
    player.cast(Power::Winter).unwrap();
    // It is frozen for three seconds, and chilled for two more.
    for look in [("foes-hit", 5), ("foes", 16 + 4), ("foes", 16)] {
        player.wait(110);
        assert_eq!(player.sim.object(id).unwrap().look(), Some(look));
    }
}

#[test]
fn a_shaman_heals_the_weakest_near_it_up_to_its_full_health() {
    let foes = [(Shaman, [0, 0]), (Goblin, [32, 0]), (Goblin, [33, 0])];
    let (mut player, [_, near, far]) = duel(named("BANNER"), foes);
    player.sim.set_attr(near, "health", HEALTH - 40).unwrap();
    player.sim.set_attr(far, "health", HEALTH - 50).unwrap();
    let after_each_cure = [(); 3].map(|()| {
        player.wait(64);
        wounds(&player, near)
    });
    assert_eq!((after_each_cure, wounds(&player, far)), ([24, 8, 0], 50));
}

#[test]
fn an_ooze_leaves_three_slimes_that_go_on_to_the_keep() {
    for map in [0, 5] {
        let mut player = against(map, &[Ooze], true);
        let [ooze] = muster(&mut player);
        player.wait(333);
        player.sim.set_attr(ooze, "health", 0).unwrap();
        player.wait(70);
        assert_eq!((count(&player, Ooze), count(&player, Slime)), (0, 3));
        player.wait_until(|player| player.all("foe").is_empty());
        assert_eq!(player.state("lives"), 7);
    }
}

#[test]
fn a_wardens_shield_stops_eight_blows_of_any_strength() {
    let (mut player, [id]) = duel(named("LANCE"), [(Warden, [20, 0])]);
    assert_eq!(first_blow(&mut player, [id]), [1]);
    assert_eq!(
        player
            .heard
            .iter()
            .filter(|sound| &***sound == "clink")
            .count(),
        8
    );
    player.wait(149);
    assert_eq!(wounds(&player, id), 1 + 200);
}

#[test]
fn a_boss_that_gets_in_takes_three_lives_and_comes_round_again() {
    let (mut player, ogre) = boss_fight(Ogre);
    player.wait_until(|player| player.state("lives") < 10);
    assert_eq!(player.state("lives"), 7);
    assert_eq!(cell_of(player.sim.object(ogre).unwrap().position()), (2, 0));
}

#[test]
fn the_ogre_stuns_the_towers_near_it_and_umbra_halves_their_range() {
    for (boss, map, cell) in [(Ogre, 0, (3, 5)), (Umbra, 11, (5, 3))] {
        let mut player = against(map, &[boss], true);
        player.raise(named("BALLISTA"), cell).unwrap();
        let [id] = muster(&mut player);
        await_spell(&mut player, boss);
        let (x, y) = emberkeep::maps::centre(cell);
        let mut wounds_in = |frames| {
            let before = wounds(&player, id);
            for _ in 0..frames {
                player.sim.set_position(id, [x - 30, y]).unwrap();
                player.wait(1);
            }
            wounds(&player, id) - before
        };
        wounds_in(20);
        assert_eq!(wounds_in(55), 0, "{boss:?}");
        assert!(wounds_in(150) > 0, "{boss:?}");
    }
}

#[test]
fn each_other_boss_has_its_ability() {
    let (mut player, _) = boss_fight(Glob);
    await_spell(&mut player, Glob);
    player.wait(80);
    assert_eq!(count(&player, Slime), 4);

    let (mut player, _) = boss_fight(Scarab);
    await_spell(&mut player, Scarab);
    assert_eq!(count(&player, Burrowed), 1);
    player.wait(81);
    assert_eq!(count(&player, Scarab), 1);

    let (mut player, troll) = boss_fight(Troll);
    player.sim.set_attr(troll, "health", 100).unwrap();
    await_spell(&mut player, Troll);
    player.wait(80);
    assert_eq!(attr(&player, troll, "health"), 100 + 4 * HEALTH / 32);

    let (mut player, drake) = boss_fight(Drake);
    assert_eq!(pace(&mut player, drake, 16), 6);
    await_spell(&mut player, Drake);
    assert_eq!(pace(&mut player, drake, 16), 20);

    let (mut player, lich) = boss_fight(Lich);
    player.wait(205);
    assert_eq!(attr(&player, lich, "shield"), 6);
}

#[test]
fn hard_foes_are_a_quarter_tougher() {
    let health = [Mode::Normal, Mode::Hard].map(|mode| {
        let mut player = Player::in_mode(0, mode);
        let [goblin] = muster(&mut player);
        attr(&player, goblin, "health")
    });
    assert_eq!(health, [20, 25]);
}
