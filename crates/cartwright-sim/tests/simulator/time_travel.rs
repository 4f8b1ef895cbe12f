//! Going back. The property test also takes each of its random games back and forth.

use crate::{IDLE, start};
use cartwright_script::{Buttons, Game};
use cartwright_sim::{Object, Simulator, Timeline};
use std::num::NonZeroU32;

/// Spawns a spark at a random place while A is held, and is won by B.
const SPARKS: &str = r#"{"format": 1, "kinds": {"torch": {"max": 1}, "spark": {"max": 3}},
"scenes": [{"name": "night", "objects": [{"kind": "torch", "actions": [{"loop": [
    {"if": {"cond": {"held": {"buttons": ["a"]}}, "then": [
        {"spawn": {"kind": "spark", "at": [{"random": 256}, 0], "actions": [{"move_to": {"x": 9, "y": 9, "frames": 4}}, "despawn"]}}]}},
    {"if": {"cond": {"held": {"buttons": ["b"]}}, "then": [{"trigger_state_change": {"game_over": "won"}}]}},
    {"wait_frames": 1}]}]}]}]}"#;

const A: [Buttons; 2] = [Buttons::A, Buttons::NONE];

/// Plays with A held on two frames in three, and returns every state from the current one on.
fn play(timeline: &mut Timeline, frames: usize) -> Vec<Simulator> {
    let mut states = vec![timeline.simulator().clone()];
    for frame in 0..frames {
        let pads = if frame % 3 == 2 { IDLE } else { A };
        states.push(states[frame].stepped(pads).unwrap());
        timeline.step(pads).unwrap();
    }
    states
}

#[test]
fn stepping_back_revives_what_despawned_and_forward_gives_the_same_ids() {
    let mut timeline = Timeline::new(start(SPARKS));
    let states = play(&mut timeline, 35);
    for state in states.iter().rev() {
        assert_eq!(timeline.simulator(), state);
        assert_eq!(timeline.step_back(), state.frame() > 0);
    }
    for state in &states[1..] {
        assert!(timeline.step_forward());
        assert_eq!(timeline.simulator(), state);
        assert_eq!(timeline.simulator().events(), state.events());
    }
    assert!(!timeline.step_forward());
    timeline.seek(6).unwrap();
    // Spark 1 was spawned in frame 1 and despawned in frame 6.
    let ids = |timeline: &Timeline| {
        timeline
            .simulator()
            .objects()
            .map(Object::id)
            .collect::<Vec<_>>()
    };
    assert_eq!(ids(&timeline), [0, 2, 3]);
    timeline.step_back();
    assert_eq!(ids(&timeline), [0, 1, 2, 3]);
}

#[test]
fn seek_reaches_every_frame_at_any_interval_from_any_start() {
    for interval in [1, 7, 10, 1000] {
        let late = start(SPARKS).stepped(A).unwrap();
        let mut timeline =
            Timeline::with_keyframe_interval(late, NonZeroU32::new(interval).unwrap());
        let states = play(&mut timeline, 40);
        for jump in 0..states.len() {
            let state = &states[jump * 17 % states.len()];
            timeline.seek(state.frame()).unwrap();
            assert_eq!(timeline.simulator(), state);
        }
        assert_eq!(
            timeline.seek(0).unwrap_err().to_string(),
            "the frame 0 is outside 1 to 41"
        );
        assert!(timeline.seek(42).is_err() && timeline.seek(u64::MAX).is_err());
    }
}

#[test]
fn other_buttons_in_the_past_replace_the_future() {
    let mut timeline = Timeline::new(start(SPARKS));
    let old = play(&mut timeline, 35);
    timeline.seek(13).unwrap();
    timeline.step(timeline.pads_in(14).unwrap()).unwrap();
    assert_eq!(timeline.last_frame(), 35);

    let new = play(&mut timeline, 10);
    assert_eq!(timeline.last_frame(), 24);
    assert_ne!(new[10], old[24]);
    for state in old[..14].iter().chain(&new) {
        timeline.seek(state.frame()).unwrap();
        assert_eq!(timeline.simulator(), state);
    }
}

#[test]
fn a_game_that_has_stopped_records_no_more_and_can_be_undone() {
    let mut timeline = Timeline::new(start(SPARKS));
    timeline.step([Buttons::B, Buttons::NONE]).unwrap();
    timeline.step(A).unwrap();
    assert_eq!(timeline.last_frame(), 1);
    timeline.step_back();
    assert_eq!(timeline.simulator(), &start(SPARKS));
}

#[test]
fn an_hour_of_siege_fits_in_500_megabytes() {
    const HOUR: u64 = 60 * 60 * 60;
    let game = Game::load(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../bench/games/siege.json"
    ))
    .unwrap();
    let mut timeline = Timeline::new(Simulator::new(&game).unwrap());
    for _ in 0..HOUR {
        timeline.step(IDLE).unwrap();
    }
    println!("an hour takes {} bytes", timeline.memory_used());
    assert!(timeline.memory_used() < 500_000_000);

    let end = timeline.simulator().clone();
    timeline.seek(1_800).unwrap();
    // The figures of the same game written directly in assembly.
    assert_eq!(
        ["score", "leaks"].map(|name| timeline.simulator().state(name).unwrap()),
        [290, 17]
    );
    timeline.seek(HOUR).unwrap();
    assert_eq!(timeline.simulator(), &end);
}
