use crate::arena::*;
use cartwright_script::Buttons;
use emberkeep::bestiary::Foe::{self, Goblin};
use emberkeep::maps::{Cell, MAPS, centre};
use emberkeep_tests::monkey;
use emberkeep_tests::player::{Player, cell_of};

const THORNWOOD: usize = 5;
const BAILEY: usize = 10;
/// Two of the three breaches in Thornwood's first wall, and the last.
const BREACHES: [Cell; 2] = [(3, 3), (3, 6)];
const LAST_BREACH: Cell = (3, 8);
const NO_WAY: &str = "FOES NEED A WAY TO THE KEEP!";

fn frost() -> u8 {
    first_level("FROST")
}

fn with_towers(cells: &[Cell]) -> Player {
    let mut player = against(THORNWOOD, &[Goblin], true);
    for &cell in cells {
        player.buy(frost(), cell).unwrap();
    }
    player
}

/// The cells that a foe crosses from now until it gets in.
fn route(player: &mut Player, foe: u64) -> Vec<Cell> {
    let mut cells = Vec::new();
    while let Some(foe) = player.sim.object(foe) {
        cells.push(cell_of(foe.position()));
        player.wait(1);
    }
    cells.dedup();
    cells
}

/// The cells that show an arrow, row by row.
fn trail(player: &Player) -> Vec<Cell> {
    let has_arrow = |&(column, row): &Cell| {
        let tile = player.sim.tile([column * 2, row * 2 + 4]);
        tile.is_some_and(|tile| tile.tileset == "ground" && tile.frame > 0)
    };
    MAPS[THORNWOOD].marked(b'.').filter(has_arrow).collect()
}

#[test]
fn walkers_take_a_shortest_way_and_the_arrows_show_it() {
    let mut player = with_towers(&[]);
    for walls in [&[][..], &BREACHES] {
        for &cell in walls {
            player.buy(frost(), cell).unwrap();
        }
        player.wait(150);
        let mut watcher = player.clone();
        let [walker] = muster(&mut watcher);
        let mut route = route(&mut watcher, walker);
        let shortest = emberkeep_tests::sites::shortest_walk(&MAPS[THORNWOOD], (1, 0), walls);
        assert_eq!(route.len(), shortest.unwrap().len());
        route.retain(|&cell| cell != (1, 0) && cell != (13, 1));
        route.sort_by_key(|&(column, row)| (row, column));
        assert_eq!(trail(&player), route);
    }
}

#[test]
fn a_walker_on_its_way_goes_round_a_new_wall_and_a_sale_opens_the_short_way() {
    let mut player = with_towers(&BREACHES[..1]);
    let [walker] = muster(&mut player);
    player.buy(frost(), BREACHES[1]).unwrap();
    assert!(route(&mut player.clone(), walker).contains(&LAST_BREACH));
    player.sell(BREACHES[0]).unwrap();
    assert!(route(&mut player, walker).contains(&BREACHES[0]));
}

#[test]
fn a_tower_that_would_seal_the_way_is_taken_back_and_costs_nothing() {
    let mut player = with_towers(&BREACHES);
    let gold = player.state("gold");
    assert_eq!(player.buy(frost(), LAST_BREACH), Err(NO_WAY.into()));
    assert_eq!(
        (player.state("gold"), player.weapon_at(LAST_BREACH)),
        (gold, None)
    );
    let [walker] = muster(&mut player);
    assert!(route(&mut player, walker).contains(&LAST_BREACH));
}

#[test]
fn neither_gate_of_the_bailey_may_be_shut() {
    for doorstep in [(1, 1), (1, 8)] {
        assert_eq!(rich(BAILEY).buy(frost(), doorstep), Err(NO_WAY.into()));
    }
}

#[test]
fn only_a_foe_that_overlaps_the_cell_is_in_the_way_and_none_may_be_shut_in() {
    let mut player = against(THORNWOOD, &[Goblin], false);
    player.buy(frost(), (2, 8)).unwrap();
    let [walker] = muster(&mut player);
    let (x, y) = centre((1, 7));
    let mut try_with_walker_at = |y| {
        player.sim.set_position(walker, [x, y]).unwrap();
        player.clone().buy(frost(), (1, 7))
    };
    assert_eq!(
        try_with_walker_at(y - 11),
        Err("A FOE IS IN THE WAY!".into())
    );
    assert_eq!(try_with_walker_at(y - 12), Ok(()));
    assert_eq!(try_with_walker_at(y + 16), Err(NO_WAY.into()));
}

#[test]
fn no_press_is_lost_after_a_build_or_a_sale() {
    let (a, up, left) = (Buttons::A, Buttons::UP, Buttons::LEFT);
    let mut player = with_towers(&[]);
    // As fast as presses can come: three towers up a column, and the last of them sold.
    for buttons in [a, a, up, a, a, up, a, a, a, left, a, up] {
        player.tick(buttons);
        player.tick(Buttons::NONE);
    }
    player.wait(60);
    assert_eq!(player.cursor(), Some((7, 3)));
    assert_eq!(
        [6, 5, 4].map(|row| player.weapon_at((7, row))),
        [Some(0), Some(0), None]
    );
    assert_eq!(player.state("gold"), 5000 - 3 * 30 + 20);
}

#[test]
fn random_building_never_puts_a_walker_in_a_wall() {
    let mut steps = 0;
    for (seed, map) in (100..108).zip([THORNWOOD, BAILEY].into_iter().cycle()) {
        let mut player = rich(map);
        player.sim.set_state("lives", 200).unwrap();
        player.call_wave();
        for buttons in monkey::pads(seed).take(8000) {
            player.tick(buttons);
            if !player.in_battle() {
                break;
            }
            for walker in player.all("foe") {
                let [species, health] =
                    ["species", "health"].map(|name| walker.attr(name).unwrap());
                if species >= Foe::FIRST_WALKER as i32 && health > 0 {
                    let (column, row) = cell_of(walker.position());
                    let ground = MAPS[map].cells[usize::from(row)].as_bytes()[usize::from(column)];
                    let open = b".SK".contains(&ground) && player.tower_at((column, row)).is_none();
                    assert!(open, "seed {seed}, frame {}", player.sim.frame());
                    steps += 1;
                }
            }
        }
    }
    assert!(steps > 20_000, "only {steps} steps were watched");
}
