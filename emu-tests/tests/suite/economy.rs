use crate::arena::*;
use cartwright_sim::Event;
use emberkeep::armoury::Tower::*;
use emberkeep::armoury::{ARMOURY, LEVELS};
use emberkeep::bestiary::Foe;
use emberkeep::campaign::FIRST_BREAK;
use emberkeep::maps::MAPS;
use emberkeep_tests::player::{Cell, Player};
use emberkeep_tests::{bot, monkey};

#[test]
fn a_sale_returns_two_thirds_of_all_that_was_spent_and_frees_the_cell() {
    let mut player = with_tower(Ballista, 2);
    assert_eq!(player.state("gold"), 5000 - (30 + 35 + 60));
    player.sell(SITE).unwrap();
    assert_eq!(player.state("gold"), 5000 - 125 + 83);
    assert!(player.tower_at(SITE).is_none());
    player.build(Frost, SITE).unwrap();
}

#[test]
fn a_purchase_needs_every_coin() {
    let too_dear = Err("NOT ENOUGH GOLD!".into());
    let mut player = Player::on_map(0);
    player.sim.set_state("gold", 29).unwrap();
    assert_eq!(player.build(Ballista, SITE), too_dear);
    player.sim.set_state("gold", 30 + 34).unwrap();
    player.build(Ballista, SITE).unwrap();
    assert_eq!(player.upgrade(SITE), too_dear);
    player.sim.set_state("gold", 35).unwrap();
    player.upgrade(SITE).unwrap();
    assert_eq!(player.state("gold"), 0);
}

#[test]
fn there_is_no_fourth_level() {
    for tower in [Ballista, Beam] {
        let mut player = with_tower(tower, 2);
        let gold = player.state("gold");
        assert!(player.upgrade(SITE).is_err());
        assert_eq!(player.state("gold"), gold);
    }
}

#[test]
fn road_and_scenery_cannot_be_built_on() {
    for cell in [(9, 4), (7, 5)] {
        let mut player = rich(0);
        assert!(player.build(Ballista, cell).is_err());
        assert!(has_heard(&player, "refusal"));
        assert_eq!(player.state("gold"), 5000);
    }
}

#[test]
fn the_seventeenth_tower_waits_for_a_sale() {
    let mut player = rich(0);
    let cells = bot::best_cells(&MAPS[0]);
    for &cell in &cells {
        player.build(Frost, cell).unwrap();
    }
    let refusal = player.build(Frost, (14, 9));
    assert_eq!(refusal, Err("16 TOWERS AT MOST!".into()));
    player.sell(cells[3]).unwrap();
    player.build(Frost, (14, 9)).unwrap();
}

#[test]
fn calling_a_wave_pays_a_coin_for_each_second_left() {
    let mut player = Player::on_map(0);
    player.wait_until(|player| player.var("countdown") == 12);
    player.call_wave();
    assert_eq!((player.state("wave"), player.state("gold")), (1, 90 + 12));

    let mut player = Player::on_map(0);
    player.wait_until(|player| player.state("wave") == 1);
    assert_eq!(player.state("gold"), 90);
}

#[test]
fn a_kill_pays_its_bounty_once() {
    let mut player = with_tower(Beam, 0);
    let [knight] = pose(&mut player, [(Foe::Knight, [20, 0])]);
    player.sim.set_attr(knight, "health", 1).unwrap();
    let gold = player.state("gold");
    player.wait(240);
    assert_eq!(player.state("gold"), gold + 10);
    assert_eq!(player.state("enemies"), 0);
}

/// Each built tower's cell, and what it has cost.
fn holdings(player: &Player) -> Vec<(Cell, i32)> {
    let towers = player.all("tower").into_iter();
    let holding = towers.filter_map(|tower| {
        let weapon = tower.attr("weapon").unwrap() as usize;
        let levels = ARMOURY.get(weapon - weapon % usize::from(LEVELS)..=weapon)?;
        let cost = levels.iter().map(|level| i32::from(level.cost)).sum();
        Some(((tower.x() / 16, tower.y() / 16 - 1), cost))
    });
    holding.collect()
}

fn wealth(player: &Player) -> i32 {
    player.state("gold") + holdings(player).iter().map(|(_, cost)| cost).sum::<i32>()
}

/// The bounties and the early bonus of the last frame.
fn income(player: &Player) -> i32 {
    let earned = player.sim.events().iter().map(|event| match event {
        Event::StateChanged {
            state,
            from,
            to,
            by,
        } if &**state == "gold" => match player.sim.object(*by).map(|earner| earner.kind()) {
            Some("enemy") => to - from,
            Some("herald") => (to - from).min(FIRST_BREAK.into()),
            _ => 0,
        },
        _ => 0,
    });
    earned.sum()
}

#[test]
fn random_presses_make_no_gold_and_build_only_on_free_cells() {
    let mut sales = 0;
    for seed in 0..80 {
        let map = seed as usize % MAPS.len();
        let mut player = Player::on_map(map);
        for buttons in monkey::pads(seed).take(4000) {
            let before = wealth(&player);
            player.tick(buttons);
            if !player.in_battle() {
                break;
            }
            let place = format!("seed {seed}, frame {}", player.sim.frame());
            assert!(wealth(&player) <= before + income(&player), "{place}");
            let cells: Vec<Cell> = holdings(&player).iter().map(|(cell, _)| *cell).collect();
            for (index, cell @ &(column, row)) in cells.iter().enumerate() {
                let ground = MAPS[map].cells[usize::from(row)].as_bytes()[usize::from(column)];
                assert!(ground == b'.' && !cells[..index].contains(cell), "{place}");
            }
        }
        sales += player.heard.iter().filter(|sound| *sound == "sale").count();
    }
    assert!(sales > 40, "only {sales} sales were tried");
}
