use crate::arena::*;
use emberkeep::armoury::Tower::Frost;
use emberkeep::maps::MAPS;
use emberkeep_tests::monkey;
use emberkeep_tests::player::{Cell, Player};

const MAZE: usize = 4;
/// The first wall's breaches. The way round it is at (3, 10).
const BREACHES: [Cell; 3] = [(3, 3), (3, 4), (3, 7)];
const NO_WAY: &str = "FOES NEED A WAY TO THE KEEP!";

fn with_towers(cells: &[Cell]) -> Player {
    let mut player = rich(MAZE);
    for &cell in cells {
        player.build(Frost, cell).unwrap();
    }
    player
}

/// The cells that an enemy crosses from now until it leaks.
fn route(player: &mut Player, enemy: u64) -> Vec<Cell> {
    player.sim.set_attr(enemy, "health", HEALTH).unwrap();
    player.sim.set_state("lives", 200).unwrap();
    let mut cells = Vec::new();
    while let Some(enemy) = player.sim.object(enemy) {
        cells.push((enemy.x() / 16, enemy.y() / 16 - 1));
        player.wait(1);
    }
    cells.dedup();
    cells
}

fn first_walker(player: &mut Player) -> u64 {
    player.call_wave();
    player.wait_until(|player| !player.all("enemy").is_empty());
    player.all("enemy")[0].id()
}

#[test]
fn walkers_take_a_shortest_way() {
    let mut player = rich(MAZE);
    let walker = first_walker(&mut player);
    // Eleven cells across and eleven down, with no step back.
    assert_eq!(route(&mut player, walker).len(), 1 + 11 + 11);
}

#[test]
fn a_walker_on_its_way_goes_round_a_new_wall() {
    let mut player = with_towers(&BREACHES[..2]);
    player.go_to(BREACHES[2]);
    let walker = first_walker(&mut player);
    player.build(Frost, BREACHES[2]).unwrap();
    let route = route(&mut player, walker);
    assert!(route.contains(&(3, 10)), "{route:?}");
    assert_eq!(route.last(), Some(&(13, 11)));
}

#[test]
fn a_sale_opens_the_short_way_again() {
    let mut player = with_towers(&BREACHES);
    player.sell(BREACHES[1]).unwrap();
    let walker = first_walker(&mut player);
    assert!(route(&mut player, walker).contains(&BREACHES[1]));
}

#[test]
fn a_tower_that_would_seal_the_way_is_refused_and_costs_nothing() {
    let mut player = with_towers(&BREACHES);
    let gold = player.state("gold");
    assert_eq!(player.build(Frost, (3, 10)), Err(NO_WAY.into()));
    assert_eq!(player.state("gold"), gold);
    let walker = first_walker(&mut player);
    assert!(route(&mut player, walker).contains(&(3, 10)));
}

#[test]
fn a_tower_may_not_trap_a_walker_or_land_on_one() {
    // With a tower on (2, 9), one on (1, 9) or (1, 8) closes off a pocket behind (3, 10).
    let mut player = with_towers(&[(3, 10), (2, 9), (2, 8)]);
    player.go_to((1, 8));
    let walker = first_walker(&mut player);
    player.wait(2);
    player.sim.set_attr(walker, "speed", 0).unwrap();
    player.sim.set_position(walker, [24, 184]).unwrap();
    assert_eq!(player.clone().build(Frost, (1, 8)), Err(NO_WAY.into()));

    player.sim.set_position(walker, [24, 160]).unwrap();
    let underfoot = Err("A FOE IS IN THE WAY!".into());
    assert_eq!(player.clone().build(Frost, (1, 8)), underfoot);

    player.sim.despawn(walker).unwrap();
    player.build(Frost, (1, 8)).unwrap();
}

#[test]
fn random_building_never_puts_a_walker_in_a_wall() {
    let mut steps = 0;
    for seed in 100..112 {
        let mut player = rich(MAZE);
        player.sim.set_state("lives", 200).unwrap();
        player.call_wave();
        for buttons in monkey::pads(seed).take(8000) {
            player.tick(buttons);
            if !player.in_battle() {
                break;
            }
            let enemies = player.all("enemy").into_iter();
            let first_walker = emberkeep::bestiary::Foe::FIRST_WALKER as i32;
            for walker in enemies.filter(|enemy| enemy.attr("foe").unwrap() >= first_walker) {
                let (column, row) = (walker.x() / 16, walker.y() / 16 - 1);
                let ground = MAPS[MAZE].cells[usize::from(row)].as_bytes()[usize::from(column)];
                let open = ground != b'#' && player.tower_at((column, row)).is_none();
                assert!(open, "seed {seed}, frame {}", player.sim.frame());
                steps += 1;
            }
        }
    }
    assert!(steps > 20_000, "only {steps} steps were watched");
}
