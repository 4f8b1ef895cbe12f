//! The game against the model, and against rounds worked out on paper.

use crate::model::{Decks, Model, Round, deal};
use crate::session::Session;
use std::collections::HashSet;

#[test]
fn two_hundred_games_match_the_model_and_keep_every_card() {
    let mut title = Session::power_on();
    title.sim.set_var("choice", 0).unwrap();
    let mut deals = HashSet::new();
    let (mut wins, mut knockouts, mut double_wars, mut short_wars) = ([0; 2], 0, 0, 0);
    for seed in 2..202 {
        let mut session = title.clone().start(0);
        let mut model = Model::new(deal(seed));
        assert_eq!(session.decks(), model.decks, "seed {seed}");
        deals.insert(model.decks.clone());

        while model.winner().is_none() {
            assert_eq!(session.sim.scene(), "table", "seed {seed}");
            let round = model.play_round();
            let place = format!("seed {seed}, round {}", model.rounds);
            assert_eq!(session.play_round(), round, "{place}");
            assert_eq!(session.decks(), model.decks, "{place}");
            session.assert_whole_pack();
            double_wars += usize::from(round.wars > 1);
            short_wars += usize::from(round.burials < 6 * round.wars);
        }
        let winner = model.winner().unwrap();
        assert_eq!(session.sim.scene(), "victory", "seed {seed}");
        assert_eq!(session.var("winner"), winner as i32, "seed {seed}");
        wins[winner] += 1;
        knockouts += usize::from(model.decks[winner].len() == 52);
        title.step();
    }
    assert_eq!(deals.len(), 200);
    assert!(wins.iter().all(|&wins| wins > 70), "{wins:?}");
    // The games between them reach both endings and the awkward wars.
    assert!((1..200).contains(&knockouts) && double_wars > 0 && short_wars > 0);
}

/// Cards by name, such as `Ts` for the ten of spades.
fn cards(names: &str) -> Vec<u8> {
    let number = |name: &str| {
        let (rank, suit) = name.split_at(1);
        4 * "23456789TJQKA".find(rank).unwrap() + "cdhs".find(suit).unwrap()
    };
    names
        .split_whitespace()
        .map(|name| number(name) as u8)
        .collect()
}

fn decks(names: [&str; 2]) -> Decks {
    names.map(|names| cards(names).into())
}

fn stacked(decks: &Decks) -> Session {
    let mut session = Session::power_on().start(0);
    session.stack(decks);
    session
}

#[track_caller]
fn assert_round(before: [&str; 2], [winner, wars, burials]: [usize; 3], after: [&str; 2]) {
    let mut session = stacked(&decks(before));
    assert_eq!(
        session.play_round(),
        Round {
            winner,
            wars,
            burials
        }
    );
    assert_eq!(session.decks(), decks(after));
    assert_eq!(session.sim.scene() == "victory", after.contains(&""));
}

#[test]
fn the_higher_rank_takes_both_cards_and_aces_are_high() {
    assert_round(["Ac 5d", "Ks 6d"], [0, 0, 0], ["5d Ac Ks", "6d"]);
    assert_round(["2s 5d", "3c 6d"], [1, 0, 0], ["5d", "6d 3c 2s"]);
}

#[test]
fn a_tie_buries_three_cards_from_each_deck() {
    assert_round(
        ["7c Ac Ad Ah 4c 9c", "7s 2c 2d 2h 5c 9d"],
        [1, 1, 6],
        ["9c", "9d 5c 4c 7c 7s Ac 2c Ad 2d Ah 2h"],
    );
}

#[test]
fn a_war_that_ties_is_fought_again() {
    assert_round(
        [
            "7c 2c 3c 4c 8c 5c 6c 9c Kc",
            "7d 2d 3d 4d 8d 5d 6d 9d Qd As",
        ],
        [0, 2, 12],
        [
            "Kc Qd 7c 7d 2c 2d 3c 3d 4c 4d 8c 8d 5c 5d 6c 6d 9c 9d",
            "As",
        ],
    );
}

#[test]
fn a_short_deck_keeps_its_last_card_to_fight_with() {
    let long = "7d 2d 3d 4d 8d 9d";
    assert_round(
        ["7c 5c Kc", long],
        [0, 1, 4],
        ["Kc 8d 7c 7d 5c 2d 3d 4d", "9d"],
    );
    assert_round(["7c 5c", long], [1, 1, 3], ["", "9d 8d 5c 7c 7d 2d 3d 4d"]);
}

#[test]
fn a_side_that_ties_with_its_last_card_loses() {
    assert_round(["7s", "7c 2d"], [1, 0, 0], ["", "2d 7c 7s"]);
    assert_round(["7c 2d", "7s"], [0, 0, 0], ["2d 7c 7s", ""]);
}

#[test]
fn when_both_tie_with_their_last_cards_the_suit_decides() {
    assert_round(["7s", "7h"], [0, 0, 0], ["7s 7h", ""]);
    assert_round(["7s 9c", "7h 9d"], [1, 1, 0], ["", "9d 9c 7s 7h"]);
}

#[test]
fn a_war_for_the_whole_pack_loses_no_card_in_any_frame() {
    let mirrored = [0, 1].map(|side| (0..26).map(|pair| 2 * pair + side).collect());
    let mut session = stacked(&mirrored);
    session.until(|session| {
        session.assert_whole_pack();
        session.sim.scene() == "victory"
    });
    // Cards 1, 5, ... 25 tie, and then the ace of spades beats the ace of hearts.
    assert_eq!(session.heard("war"), 7);
    assert_eq!(session.pile(1).len(), 52);
}

#[test]
fn a_deal_that_cycles_ends_after_round_200() {
    let endless = decks(["Ac 2c 4c", "3c 5c"]);
    let mut model = Model::new(endless.clone());
    let mut seen = HashSet::new();
    while seen.insert(model.decks.clone()) {
        model.play_round();
        assert_eq!(
            model.winner(),
            None,
            "the decks repeat before the game ends"
        );
    }

    let mut session = stacked(&endless);
    for _ in 0..200 {
        assert_eq!(session.sim.scene(), "table");
        session.play_round();
    }
    assert_eq!(session.sim.scene(), "victory");
}

#[test]
fn decks_that_are_level_after_round_200_play_one_more() {
    let mut session = stacked(&decks(["Ac 2c", "3c 4c 5c 6c"]));
    session.sim.set_var("round", 200).unwrap();
    session.play_round();
    assert_eq!(session.sim.scene(), "table");
    session.play_round();
    assert_eq!(session.sim.scene(), "victory");
    assert_eq!((session.var("round"), session.var("winner")), (201, 1));
}
