use crate::arena::*;
use cartwright_script::Buttons;
use emberkeep::armoury::{self, Family, Rank};
use emberkeep::bestiary::Foe;
use emberkeep::maps::MAPS;
use emberkeep_tests::player::Player;
use emberkeep_tests::sites;

#[test]
fn a_sale_returns_two_thirds_of_all_that_was_spent_and_frees_the_cell() {
    let mut player = rich(0);
    player.raise(named("LONGBOW"), SITE).unwrap();
    assert_eq!(player.state("gold"), 5000 - (30 + 35 + 70));
    player.sell(SITE).unwrap();
    assert_eq!(player.state("gold"), 5000 - 135 + 90);
    assert_eq!(player.weapon_at(SITE), None);
    player.buy(first_level("FROST"), SITE).unwrap();
}

#[test]
fn a_purchase_needs_every_coin() {
    let too_dear = Err("NOT ENOUGH GOLD!".into());
    let (first, second) = (first_level("BALLISTA"), named("BALLISTA"));
    let mut player = Player::on_map(0);
    player.sim.set_state("gold", 29).unwrap();
    assert_eq!(player.buy(first, SITE), too_dear);
    player.sim.set_state("gold", 30 + 34).unwrap();
    player.buy(first, SITE).unwrap();
    assert_eq!(player.buy(second, SITE), too_dear);
    player.sim.set_state("gold", 35).unwrap();
    player.buy(second, SITE).unwrap();
    assert_eq!(player.state("gold"), 0);
}

#[test]
fn each_family_forks_into_two_forms_and_goes_no_further() {
    let start = rich(0);
    for family in Family::ALL {
        for form in [Rank::Left, Rank::Right].map(|rank| family.weapon(rank)) {
            let mut player = start.clone();
            player.raise(form, SITE).unwrap();
            assert_eq!(player.weapon_at(SITE), Some(form));
            assert_eq!(player.state("gold"), 5000 - i32::from(armoury::spent(form)));
            player.press(Buttons::A);
            assert!([">AIM SELL", ">SELL"].contains(&&*player.panel()[0]));
        }
    }
}

#[test]
fn road_and_scenery_offer_the_powers_instead_of_towers() {
    for cell in [(9, 4), (7, 5)] {
        let mut player = rich(0);
        assert_eq!(
            player.buy(first_level("BALLISTA"), cell),
            Err("WAIT FOR THE FOES!".into())
        );
        assert_eq!(player.state("gold"), 5000);
    }
}

#[test]
fn the_seventeenth_tower_waits_for_a_sale() {
    let (mut player, frost) = (rich(0), first_level("FROST"));
    let sites = sites::choose(&MAPS[0], [frost; 17]);
    for &(cell, _) in &sites[..16] {
        player.buy(frost, cell).unwrap();
    }
    assert_eq!(
        player.buy(frost, sites[16].0),
        Err("16 TOWERS AT MOST!".into())
    );
    player.sell(sites[0].0).unwrap();
    player.buy(frost, sites[16].0).unwrap();
}

#[test]
fn a_wave_seen_off_pays_wages_and_calling_the_next_pays_a_coin_a_second() {
    let mut player = against(0, &[Foe::Goblin], false);
    let [goblin] = muster(&mut player);
    assert_eq!(player.state("gold"), 5000);
    player.sim.set_attr(goblin, "health", 0).unwrap();
    player.wait_until(|player| player.var("countdown") == 5);
    assert_eq!(player.state("gold"), 5000 + 4 + 25);
    player.press(Buttons::SELECT);
    assert_eq!(
        (player.state("gold"), player.state("wave")),
        (5000 + 4 + 25 + 5, 2)
    );
}

#[test]
fn a_full_field_holds_the_wave_back_and_loses_no_foe() {
    let mut game = emberkeep_tests::player::GAME.clone();
    game.tables["group0_foe"].values[0] = Foe::Slime as i32;
    game.tables["group0_count"].values[0] = 40;
    let mut player = Player::of(&game);
    player.start(0, emberkeep::campaign::Mode::Normal);
    player.sim.set_state("lives", 100).unwrap();
    player.call_wave();
    player.wait_until(|player| player.all("foe").len() == 24);
    player.wait_until(|player| player.var("countdown") > 0);
    assert_eq!(player.state("lives"), 100 - 40);
}
