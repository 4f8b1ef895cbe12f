//! A refusal comes at the limit that the manual gives, and its advice is found by halving.

use cartwright_compile::{Options, build};
use cartwright_script::Game;
use serde_json::{Map, Value as Json, json};

use crate::both::{Both, load};

fn game(json: Json) -> Game {
    load(&json, std::path::Path::new(".")).unwrap()
}

fn refusal(game: &Game) -> String {
    build(game, &Options::default()).unwrap_err().to_string()
}

/// One object that meets `waits` different waits, each over at once, then `travels` different travels.
fn traveller(waits: usize, travels: usize) -> Game {
    let waits = (1..=waits).map(|bound| json!({"wait_until": {"lt": [{"attr": "fuel"}, bound]}}));
    let travels = (0..travels).map(|number| {
        let mut travel = json!({"x": 10, "y": 0, "speed": 255 - number % 255});
        if number >= 255 {
            travel["progress"] = "fuel".into();
        }
        json!({"move_toward": travel})
    });
    game(json!({
        "format": 1,
        "kinds": {"ship": {"max": 1, "attrs": {"fuel": {"type": "u8"}}}},
        "scenes": [{"name": "main", "objects": [{"kind": "ship", "actions": waits.chain(travels).collect::<Json>()}]}],
    }))
}

#[test]
fn a_game_has_256_different_travels_however_many_waits_come_first() {
    for (waits, travels) in [(0, 256), (130, 129)] {
        let mut both = Both::new(&traveller(waits, travels));
        assert_eq!(both.run(3).object(0).unwrap().x(), 10);
    }
    assert!(refusal(&traveller(0, 257)).contains("over 256 different"));
}

#[test]
fn advice_for_many_kinds_is_one_number_that_fits() {
    let crowded = |max: usize| {
        let kind = json!({"max": max, "attrs": {"hp": {"type": "u8"}}});
        let kinds: Map<_, _> = (0..40).map(|n| (format!("k{n}"), kind.clone())).collect();
        let scene = |scene: usize| {
            let objects = (0..20).map(|n| json!({"kind": format!("k{}", 20 * scene + n)}));
            json!({"name": format!("s{scene}"), "objects": objects.collect::<Json>()})
        };
        game(json!({"format": 1, "kinds": kinds, "scenes": [scene(0), scene(1)]}))
    };
    let error = refusal(&crowded(100));
    let (_, advice) = error
        .split_once("it fits with `max` at most ")
        .expect(&error);
    let max: usize = advice
        .strip_suffix(" for every kind")
        .unwrap()
        .parse()
        .unwrap();
    build(&crowded(max), &Options::default()).unwrap();
    assert!(refusal(&crowded(max + 1)).contains("the limit is"));
}
