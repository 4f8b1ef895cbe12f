use crate::arena::*;
use emberkeep::armoury::Tower::{self, *};
use emberkeep::armoury::{ARMOURY, Aim, LEVELS};
use emberkeep::bestiary::Foe::*;
use emberkeep_tests::player::Player;

/// One enemy, just hit by a tower that has then been taken away.
fn struck_once(tower: Tower, level: u8) -> (Player, u64) {
    let mut player = with_tower(tower, level);
    let [goblin] = pose(&mut player, [(Goblin, [0, 20])]);
    player.wait_until(|player| wounds(player, goblin) > 0);
    let tower = player.tower_at(SITE).unwrap().id();
    player.sim.despawn(tower).unwrap();
    (player, goblin)
}

#[test]
fn a_hit_does_its_damage_and_armour_stops_all_but_an_eighth_unless_it_is_a_beam() {
    let mut table = Vec::new();
    for tower in Tower::ALL {
        for level in 0..LEVELS {
            let damage = i32::from(ARMOURY[usize::from(tower.weapon(level))].damage);
            let through_armour = if tower == Beam { damage } else { damage / 8 };
            for (foe, expected) in [(Goblin, damage), (Knight, through_armour)] {
                let mut player = with_tower(tower, level);
                let [enemy] = pose(&mut player, [(foe, [20, 0])]);
                player.wait_until(|player| {
                    ["hit", "explosion", "beam_shot"]
                        .iter()
                        .any(|sound| has_heard(player, sound))
                });
                let case = format!("{tower:?} {level} on {foe:?}");
                assert_eq!(wounds(&player, enemy), expected, "{case}");
            }
            table.push(format!(
                "{tower:?} {}: {damage}, or {through_armour} through armour",
                level + 1
            ));
        }
    }
    // A recorded win may not notice one more point, so a change of balance is reviewed here.
    insta::assert_snapshot!(table.join("\n"), @r"
    Ballista 1: 8, or 1 through armour
    Ballista 2: 16, or 2 through armour
    Ballista 3: 20, or 2 through armour
    Cannon 1: 16, or 2 through armour
    Cannon 2: 32, or 4 through armour
    Cannon 3: 56, or 7 through armour
    Frost 1: 4, or 0 through armour
    Frost 2: 4, or 0 through armour
    Frost 3: 8, or 1 through armour
    Beam 1: 40, or 40 through armour
    Beam 2: 80, or 80 through armour
    Beam 3: 99, or 99 through armour
    ");
}

#[test]
fn a_shell_hurts_the_walkers_within_24_pixels_and_no_flier() {
    let mut player = with_tower(Cannon, 0);
    let foes = [
        (Goblin, [36, 0]),
        (Slime, [60, 0]),
        (Slime, [61, 0]),
        (Bat, [36, 4]),
    ];
    let enemies = pose(&mut player, foes);
    player.wait_until(|player| has_heard(player, "explosion"));
    assert_eq!(enemies.map(|id| wounds(&player, id)), [16, 16, 0, 0]);
}

#[test]
fn a_shell_hurts_eight_at_most() {
    let mut player = with_tower(Cannon, 0);
    // The fourth wave has sixteen.
    player.sim.set_var("current_wave", 3).unwrap();
    let slimes = pose(&mut player, [(Slime, [30, 0]); 10]);
    player.wait_until(|player| has_heard(player, "explosion"));
    let hurt = slimes.iter().filter(|&&id| wounds(&player, id) == 16);
    assert_eq!(hurt.count(), 8);
}

#[test]
fn only_the_cannon_cannot_shoot_at_fliers() {
    for tower in Tower::ALL {
        let mut player = with_tower(tower, 0);
        let [bat] = pose(&mut player, [(Bat, [0, 20])]);
        player.wait(60);
        assert_eq!(wounds(&player, bat) > 0, tower != Cannon, "{tower:?}");
    }
}

#[test]
fn frost_halves_the_pace_for_two_seconds() {
    let (mut player, goblin) = struck_once(Frost, 0);
    let mut pixels_in = |frames| {
        let before = attr(&player, goblin, "progress");
        player.wait(frames);
        attr(&player, goblin, "progress") - before
    };
    // A goblin covers 12 pixels in 16 frames. The short stretches span the changes of pace.
    let [_, chilled, _, thawed] = [8, 112, 4, 32].map(&mut pixels_in);
    assert_eq!((chilled, thawed), (7 * 6, 2 * 12));
}

#[test]
fn poison_bites_four_times_and_then_stops() {
    let (mut player, goblin) = struck_once(Ballista, 2);
    player.wait(15);
    let each_half_second = [(); 6].map(|()| {
        player.wait(30);
        wounds(&player, goblin)
    });
    assert_eq!(each_half_second, [24, 28, 32, 36, 36, 36]);
}

#[test]
fn a_shot_expires_when_its_target_dies() {
    for tower in [Ballista, Cannon, Frost] {
        let mut player = with_tower(tower, 0);
        let [target, bystander] = pose(&mut player, [(Goblin, [38, 0]), (Goblin, [44, 0])]);
        player.wait_until(|player| !player.all("shot").is_empty());
        player.sim.set_attr(target, "health", 0).unwrap();
        player.sim.set_attr(target, "struck", 1).unwrap();
        player.wait(20);
        assert!(player.all("shot").is_empty(), "{tower:?}");
        assert_eq!(wounds(&player, bystander), 0, "{tower:?}");
        assert!(!has_heard(&player, "hit") && !has_heard(&player, "explosion"));
    }
}

#[test]
fn each_aim_picks_its_own_enemy() {
    // The progress and health that make each the choice of one aim, in the order of the aims.
    let ranks = [(90, 500), (10, 500), (50, 500), (50, 900), (50, 100)];
    let offsets = [[30, 0], [-30, 0], [0, 10], [0, 30], [0, -30]];
    for aim in Aim::ALL {
        let mut player = with_tower(Ballista, 0);
        if aim != Aim::First {
            player.aim(SITE, aim);
        }
        let enemies = pose(&mut player, offsets.map(|offset| (Goblin, offset)));
        for (id, (progress, health)) in enemies.into_iter().zip(ranks) {
            player.sim.set_attr(id, "progress", progress).unwrap();
            player.sim.set_attr(id, "health", health).unwrap();
        }
        player.wait_until(|player| !player.all("shot").is_empty());
        let target = player.all("shot")[0].attr_target("target").unwrap();
        assert_eq!(target.unwrap().id(), enemies[aim as usize], "{aim:?}");
    }
}

#[test]
fn range_is_round() {
    // 28² + 28² is under 40², and 29² + 29² over.
    let cases = [
        ([40, 0], true),
        ([41, 0], false),
        ([-28, 28], true),
        ([-29, 29], false),
    ];
    for (offset, in_range) in cases {
        let mut player = with_tower(Ballista, 0);
        pose(&mut player, [(Goblin, offset)]);
        player.wait(20);
        assert_eq!(has_heard(&player, "arrow_shot"), in_range, "{offset:?}");
    }
}

#[test]
fn a_turret_turns_to_its_target() {
    for (facing, offset) in (0..).zip([[30, -8], [8, 30], [-30, 8], [-8, -30]]) {
        let mut player = with_tower(Cannon, 1);
        pose(&mut player, [(Goblin, offset)]);
        player.wait_until(|player| has_heard(player, "cannon_shot"));
        let tile = player.sim.tile([SITE.0 * 2, SITE.1 * 2 + 2]).unwrap();
        assert_eq!(tile.frame, Cannon.weapon(1) * 4 + facing);
    }
}

#[test]
fn the_ring_shows_the_range_while_a_menu_is_open() {
    let ring = |player: &Player| {
        let look = player.all("panel")[0].look();
        look.map(|(_, frame)| 32 + 8 * frame)
    };
    let mut player = with_tower(Frost, 2);
    assert_eq!(ring(&player), None);
    player.point_at(SITE, 0);
    assert_eq!(ring(&player), Some(56));

    let mut player = rich(0);
    player.point_at(SITE, Beam as u8);
    assert_eq!(ring(&player), Some(48));
}
