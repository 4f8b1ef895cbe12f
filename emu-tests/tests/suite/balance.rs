use emberkeep::maps::MAPS;
use emberkeep_tests::balance::{rank, single_minded};
use emberkeep_tests::bot::{self, FORMS, Skill, Strategy};
use emberkeep_tests::player::Player;

#[test]
fn building_nothing_loses_every_map() {
    for map in 0..MAPS.len() {
        let report = bot::play(&mut Player::on_map(map), &[], Skill::Beginner, |_| {});
        assert!(!report.won && report.wave <= 2, "map {map}: {report:?}");
    }
}

#[test]
fn the_first_map_forgives_a_beginner() {
    // The first tower on the menu, never upgraded, in no place that a planner would pick.
    let cells = [
        (7, 6),
        (8, 7),
        (10, 3),
        (3, 1),
        (12, 4),
        (1, 4),
        (14, 6),
        (6, 8),
        (11, 5),
        (8, 1),
    ];
    let plan = cells.map(|cell| (cell, 0));
    let report = bot::play(&mut Player::on_map(0), &plan, Skill::Beginner, |_| {});
    assert!(report.won, "{report:?}");
}

#[test]
fn every_map_can_be_won_with_three_stars_and_every_form_is_in_one_of_those_wins() {
    let mut bought = Vec::new();
    for map in 0..MAPS.len() {
        let (_, report) = rank(&Player::on_map(map), [Strategy::winner(map)]).remove(0);
        assert!(report.won && report.lives == 10, "map {map}: {report:?}");
        bought.extend(report.bought);
    }
    let unused: String = FORMS
        .chars()
        .filter(|&form| !bought.contains(&bot::weapon(form)))
        .collect();
    assert_eq!(unused, "");
}

#[test]
fn no_family_alone_wins_any_of_the_last_five_maps() {
    for map in 7..MAPS.len() {
        let best = &rank(&Player::on_map(map), single_minded())[0];
        assert!(!best.1.won, "map {map}: {best:?}");
    }
}
