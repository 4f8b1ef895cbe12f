//! Reading a game, changing it from outside, and its events.

use crate::{IDLE, start};
use cartwright_script::Status;
use cartwright_script::prelude::*;
use cartwright_sim::{Direction, Error, Event, RemainingAction, Simulator};

const GAME: &str = r#"{"format": 1,
"state": {"score": {"type": "u8", "init": 250}},
"vars": {"level": {"type": "i8"}, "boss": {"type": {"ref": "bat"}}},
"arrays": {"deck": {"type": "u8", "len": 2, "init": 7}},
"grids": {"map": {"width": 2, "height": 1}},
"kinds": {"cave": {"max": 1}, "bat": {"max": 1, "attrs": {"hp": {"type": "u8"}, "mate": {"type": {"ref": "bat"}}}}},
"scenes": [{"name": "main", "objects": [{"kind": "cave", "actions": [
    {"repeat": {"times": 2, "actions": [
        {"spawn": {"kind": "bat", "with": {"hp": 3}, "actions": [{"wait_frames": 1}, "despawn"]}}]}},
    {"trigger_state_change": {"add": {"state": "score", "value": 10}}},
    {"parallel": [
        {"flood": {"grid": "map", "from": [0, 0], "below": 1}},
        {"sequence": [{"wait_frames": 3}, {"seed": 1}]}]},
    {"trigger_state_change": {"game_over": "won"}}]}]}]}"#;

#[test]
fn an_author_tests_a_game_by_its_handles() {
    let mut game = GameBuilder::new();
    let gold = game.state("gold", 0_u16);
    let miner = game.kind("miner").max(1).declare();
    let skill = game.attr(miner, "skill", 1_u8);
    let mine = game.scene("mine");
    let dig = forever([wait_frames(10), trigger_state_change(gold.add(skill))]);
    game.define_scene(mine).place(miner, (0, 0), dig);

    let mut simulator = Simulator::new(&game.build()).unwrap();
    simulator.set_attr(0, skill, 5).unwrap();
    simulator.run(31).unwrap();
    assert_eq!(simulator.state(gold), Ok(15));
    assert_eq!(simulator.objects_of(miner).unwrap().count(), 1);
}

#[test]
fn stepped_leaves_the_old_state_alone() {
    let old = start(GAME);
    let new = old.stepped(IDLE).unwrap();
    assert_eq!((old.frame(), old.state("score")), (0, Ok(250)));
    assert_eq!((new.frame(), new.state("score")), (1, Ok(255)));
    assert_eq!(old, start(GAME));
    assert_ne!(old, new);
}

#[test]
fn events_tell_what_each_frame_did() {
    let mut simulator = start(GAME);
    let mut next = || {
        simulator.step(IDLE).unwrap();
        simulator.events().to_vec()
    };
    let first = [
        Event::Spawned {
            id: 1,
            kind: "bat".into(),
            by: Some(0),
        },
        Event::SpawnDropped {
            kind: "bat".into(),
            by: 0,
        },
        Event::StateChanged {
            state: "score".into(),
            from: 250,
            to: 255,
            by: 0,
        },
    ];
    assert_eq!(next(), first);
    assert_eq!(next(), []);
    assert_eq!(
        next(),
        [Event::Despawned {
            id: 1,
            kind: "bat".into()
        }]
    );
    assert_eq!(
        next(),
        [Event::GameOver {
            status: Status::Won
        }]
    );
    assert_eq!(next(), []);
}

fn outline(actions: &[RemainingAction]) -> String {
    let describe = |action: &RemainingAction| {
        let mut text = format!("{}@{}", action.name, action.source.line);
        text.extend(action.subject.map(|subject| format!(" {subject}")));
        text.extend(action.progress.map(|(done, all)| format!(" {done}/{all}")));
        text.extend(
            action
                .running
                .then(|| format!(" [{}]", outline(&action.inside))),
        );
        text
    };
    actions.iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn remaining_actions_give_progress_and_source_lines() {
    let mut simulator = start(GAME);
    let mut after = |frames| {
        simulator.run(frames).unwrap();
        outline(&simulator.object(0).unwrap().remaining_actions())
    };
    assert_eq!(
        after(0),
        "repeat@8, trigger_state_change@10 score, parallel@11, trigger_state_change@14"
    );
    assert_eq!(
        after(1),
        "parallel@11 [flood@12 map [], sequence@13 [wait_frames@13 1/3 [], seed@13]], trigger_state_change@14"
    );
    assert_eq!(
        after(1),
        "parallel@11 [sequence@13 [wait_frames@13 2/3 [], seed@13]], trigger_state_change@14"
    );
    assert_eq!(after(2), "");
}

#[test]
fn what_is_set_is_what_scripts_then_see() {
    let mut simulator = start(GAME);
    simulator.set_state("score", 1).unwrap();
    simulator.set_var("level", -128).unwrap();
    simulator.set_item("deck", 1, 9).unwrap();
    simulator.set_position(0, [30, 40]).unwrap();
    let mut walled = simulator.clone();
    walled.set_cell("map", [1, 0], 1).unwrap();
    simulator.run(2).unwrap();
    walled.run(2).unwrap();
    assert_eq!(
        (simulator.state("score"), simulator.var("level")),
        (Ok(11), Ok(-128))
    );
    assert_eq!(simulator.array("deck").unwrap(), [7, 9]);
    assert_eq!(simulator.object(1).unwrap().position(), [30, 40]);
    assert_eq!(
        simulator.direction("map", [1, 0]),
        Ok(Some(Direction::Left))
    );
    assert_eq!(walled.reached("map", [1, 0]), Ok(false));

    simulator.set_var_target("boss", Some(1)).unwrap();
    assert_eq!(
        simulator.var_target("boss").unwrap().unwrap().attr("hp"),
        Ok(3)
    );
    simulator.despawn(1).unwrap();
    assert!(simulator.var_target("boss").unwrap().is_none());

    simulator.run(100).unwrap();
    assert!(simulator.has_stopped());
    simulator.enter_scene("main").unwrap();
    assert_eq!(
        (simulator.status(), simulator.has_stopped()),
        (Status::Playing, false)
    );
}

#[test]
fn wrong_names_types_and_numbers_are_errors() {
    let mut simulator = start(GAME).stepped(IDLE).unwrap();
    let before = simulator.clone();
    let cases = [
        (
            simulator.state("scor").map(drop),
            "there is no state `scor`",
        ),
        (
            simulator.var("boss").map(drop),
            "`boss` is a reference, not an integer",
        ),
        (
            simulator.item("deck", 2).map(drop),
            "the index 2 is outside 0 to 1",
        ),
        (
            simulator.cell("map", [0, 1]).map(drop),
            "the row 1 is outside 0 to 0",
        ),
        (
            simulator.set_state("score", 256),
            "the value 256 is outside 0 to 255",
        ),
        (simulator.set_attr(9, "hp", 1), "there is no object `9`"),
        (
            simulator.set_attr_target(1, "hp", None),
            "`hp` is an integer, not a reference",
        ),
        (
            simulator.set_attr_target(1, "mate", Some(0)),
            "`mate` is a reference to another kind",
        ),
    ];
    for (result, message) in cases {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!(simulator, before);
}

#[test]
fn a_missing_image_is_reported_at_its_declaration() {
    let json = GAME.replace(
        r#""grids""#,
        r#""tilesets": {"font": {"image": "absent.png"}}, "grids""#,
    );
    let game = Game::from_json(&json, "game.json", ".").unwrap();
    let Err(Error::Invalid(error)) = Simulator::new(&game) else {
        panic!("it was not refused")
    };
    assert!(error.message().contains("absent.png"), "{error}");
    assert_eq!(error.place().unwrap().line, 5);
}
