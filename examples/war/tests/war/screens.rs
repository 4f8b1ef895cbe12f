//! What the players see, hear and press.

use crate::model::deal;
use crate::session::{NONE, Session};
use cartwright_script::Buttons;
use cartwright_sim::PaletteLayer;
use std::collections::HashMap;

#[test]
fn the_menu_wraps_both_ways() {
    let mut session = Session::power_on();
    assert_eq!(session.sim.music(), Some("march"));
    assert!(session.shows("> 1 PLAYER"));
    for (button, line) in [
        (Buttons::DOWN, "> 2 PLAYERS"),
        (Buttons::SELECT, "> 0 PLAYERS"),
        (Buttons::UP, "> 2 PLAYERS"),
        (Buttons::UP, "> 1 PLAYER"),
    ] {
        session.tap(button);
        assert!(session.shows(line));
        assert_eq!(session.sim.screen_text().matches('>').count(), 1);
    }
    assert_eq!(session.heard("select"), 4);
}

#[test]
fn press_start_blinks_once_a_second() {
    let mut session = Session::power_on();
    for frame in 0..120 {
        assert_eq!(session.shows("PRESS START"), frame % 60 < 40);
        session.step();
    }
}

#[test]
fn left_alone_it_plays_itself_until_a_button_is_pressed() {
    let mut session = Session::power_on();
    session.wait(500);
    session.tap(Buttons::DOWN);
    session.wait(590);
    assert_eq!(session.sim.scene(), "title");
    session.wait(10);
    assert_eq!(session.sim.scene(), "table");
    session.until(|session| session.var("round") == 3);

    session.tap(Buttons::B);
    assert!(session.shows("> 2 PLAYERS"));
    let seed = session.sim.frame() as u16 + 1;
    assert_eq!(
        session.start(2).decks(),
        deal(seed),
        "the demo leaves nothing behind"
    );
}

#[test]
fn each_person_turns_their_own_card() {
    let a = Buttons::A;
    for (players, pads, cards_left) in [
        (1, [NONE, a], [26, 25]),
        (1, [a, NONE], [25, 25]),
        (2, [NONE, NONE], [26, 26]),
        (2, [a, NONE], [25, 26]),
        (2, [NONE, a], [26, 25]),
    ] {
        let mut session = Session::power_on().start(players);
        session.pads = pads;
        session.wait(30);
        assert_eq!(session.decks().map(|deck| deck.len()), cards_left);
        let prompts = [3, 23].map(|column| session.sim.text([column, 23], 7) == "PRESS A");
        assert_eq!(prompts, cards_left.map(|cards| cards == 26));
    }
}

#[test]
fn counts_keep_up_and_cards_stay_on_their_way() {
    let mut session = Session::power_on();
    session.tap(Buttons::UP);
    session.tap(Buttons::START);
    session.until(|session| session.pile(2).len() == 52);
    let mut distances = HashMap::new();
    while session.var("round") < 40 {
        session.step();
        session.assert_whole_pack();
        for (side, column) in [(0, 5), (1, 25)] {
            let count = format!("{:2}", session.pile(side).len());
            assert_eq!(session.sim.text([column, 20], 2), count);
        }
        let cards = session.sim.objects_of("card").unwrap();
        for card in cards.filter(|card| card.look().is_some()) {
            let [from, to] = ["from", "to"].map(|attr| card.attr(attr).unwrap() as usize);
            let goal: [u8; 2] = match to {
                0..=2 => [[32, 96], [192, 96], [112, 160]][to],
                _ => [[88, 96], [136, 96]][from],
            };
            let now = [0, 1].map(|axis| goal[axis].abs_diff(card.position()[axis]));
            let before = distances.insert((card.id(), to), now).unwrap_or(now);
            assert!(now[0] <= before[0] && now[1] <= before[1], "{card:?}");
        }
    }
    assert!(session.heard("burial") > 0);
}

#[test]
fn a_tie_shows_both_faces_under_a_flashing_banner() {
    let mut session = Session::power_on().start(0);
    session.stack(&[[20, 1, 2].into(), [23, 3, 8].into()]);
    session.until(|session| session.heard("war") == 1);
    let cards = session.sim.objects_of("card").unwrap();
    let faces: Vec<_> = cards.map(|card| card.look().unwrap().1).collect();
    assert_eq!(faces, [20, 23]);

    let letters =
        |session: &Session| [8, 12, 16, 20].map(|x| session.sim.tile([x, 6]).unwrap().frame);
    for color in [0x30, 0x27, 0x30, 0x27, 0x30, 0x27] {
        session.wait(12);
        assert_eq!(letters(&session), [0, 1, 2, 3]);
        assert_eq!(
            session.sim.shown_color(PaletteLayer::Background, 0x27),
            color
        );
    }
    session.until(|session| session.heard("flip") == 4);
    assert_eq!(letters(&session), [4; 4]);
}

#[test]
fn the_winner_is_named_to_a_fanfare_and_the_title_returns() {
    for (faces, words) in [([51, 0], "PLAYER 1 WINS!"), ([0, 51], "ROBOT 2 WINS!")] {
        let mut session = Session::power_on().start(1);
        session.stack(&faces.map(|face| [face].into()));
        session.pads[0] = Buttons::A;
        session.play_round();
        session.wait(400);
        assert!(session.shows(words) && session.shows("IN ROUND   1"));
        assert_eq!(session.sim.music(), Some("fanfare"));
        session.wait(30);
        assert_eq!(
            (session.sim.scene(), session.sim.music()),
            ("title", Some("march"))
        );
    }
}
