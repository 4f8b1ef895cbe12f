//! Who changed what, and what a loop does next.

use crate::{IDLE, start};
use cartwright_sim::{Cause, Changed, RemainingAction};

const GAME: &str = r#"{"format": 1, "state": {"score": {"type": "u8"}},
  "arrays": {"deck": {"type": "u8", "len": 4}}, "kinds": {"k": {"max": 2}},
  "scenes": [{"name": "s", "objects": [{"kind": "k", "actions": [{"loop": [
    {"add": {"place": "x", "value": 1}},
    {"if": {"cond": {"eq": ["x", 1]}, "then": [
      {"trigger_state_change": {"add": {"state": "score", "value": 5}}}],
      "else": ["hide"]}},
    {"wait_frames": 1}]}]},
    {"kind": "k", "actions": [
      {"set": {"place": {"item": {"array": "deck", "index": 2}}, "value": 9}},
      {"trigger_state_change": {"add": {"state": "score", "value": 0}}},
      "despawn"]}]}]}"#;

fn object_and_line(cause: &Cause) -> (u64, u32) {
    let Cause::Action { object, source } = cause else {
        panic!("{cause:?}");
    };
    (*object, source.line)
}

#[test]
fn each_change_and_event_names_its_object_and_line() {
    let (mut traced, mut plain) = (start(GAME), start(GAME));
    let causes = traced.step_with_causes(IDLE).unwrap();
    plain.step(IDLE).unwrap();
    assert_eq!(traced, plain);

    let global = |name: &str, index| Changed::Global {
        name: name.into(),
        index,
    };
    let changes = causes.changes.iter();
    let changes: Vec<_> = changes
        .map(|(what, by)| (what.clone(), object_and_line(by)))
        .collect();
    let x = Changed::Field {
        object: 0,
        index: 0,
    };
    assert_eq!(
        changes,
        [
            (x, (0, 4)),
            (global("deck", 2), (1, 10)),
            (global("score", 0), (0, 6))
        ]
    );
    // The despawn, then the two changes of state.
    let events: Vec<_> = causes
        .events
        .iter()
        .flatten()
        .map(object_and_line)
        .collect();
    assert_eq!(events, [(1, 12), (0, 6), (1, 11)]);
}

#[test]
fn a_loop_shows_its_next_round_with_every_branch() {
    let mut simulator = start(GAME);
    simulator.step(IDLE).unwrap();
    let running = &simulator.object(0).unwrap().remaining_actions()[0];
    let names = |actions: &[RemainingAction]| actions.iter().map(|a| a.name).collect::<Vec<_>>();
    let round = running.next_round();
    assert_eq!(names(&round), ["add", "if", "wait_frames"]);
    assert_eq!(
        names(&round[1].inside),
        ["trigger_state_change", "else", "hide"]
    );
    assert!(running.inside[0].next_round().is_empty());
}
