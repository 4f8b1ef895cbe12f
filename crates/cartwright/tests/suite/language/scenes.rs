//! Pausing, scenes, outcomes and sound.

use super::*;
use crate::both::{song, sound};
use cartwright_script::Status;
use cartwright_sim::{Event, Object};

#[test]
fn a_pause_starts_after_its_frame_and_holds_a_move_where_it_is() {
    let actions = format!(
        r#"{{"pause": ["foe"]}}, {{"wait_frames": 2}}, {}, {{"resume": ["foe"]}}"#,
        set("a", r#"{"count": {"kind": "foe"}}"#)
    );
    let mut both = scene(
        "",
        &actions,
        r#"{"kind": "foe", "actions": [{"move_to": {"x": 30, "y": 0, "frames": 3}}]}"#,
    );
    assert_eq!(
        both.track(6, |after| after.object(1).unwrap().x()),
        [10, 10, 10, 20, 30, 30]
    );
    assert_eq!(abc(&both.simulator)[0], 1);
}

#[test]
fn a_rule_rests_during_a_pause_and_the_paused_side_keeps_its_collided() {
    let count = |name| every_frame(&add(name, &truth(r#""collided""#)));
    let actions = format!(
        r#"{{"pause": ["foe"]}}, {{"parallel": [{}, {{"sequence": [{{"wait_frames": 2}}, {{"set": {{"place": "x", "value": 0}}}}, {{"resume": ["foe"]}}]}}]}}"#,
        count("a")
    );
    let other = format!(
        r#"{{"kind": "foe", "at": [100, 100], "actions": [{}]}}"#,
        count("b")
    );
    let mut both = scene(
        r#""collisions": [{"between": ["hero", "foe"], "effect": "report"}]"#,
        &actions,
        &other,
    );
    // They collide only in frame 1. The hero learns of it in frame 2, the foe in frame 4.
    assert_eq!(
        both.track(5, abc),
        [[0, 0, 0], [1, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 0]]
    );
}

#[test]
fn entering_a_scene_replaces_the_objects_and_keeps_the_rest() {
    let mut both = game(&format!(
        r#""grids": {{"kept": {{"width": 1, "height": 1}}, "loaded": {{"width": 1, "height": 1}}}},
        "scenes": [
            {{"name": "one", "grids": {{"kept": ["3"], "loaded": ["4"]}}, "objects": [{{"kind": "hero", "actions": [
                {}, {{"pause": ["foe"]}}, {{"enter_scene": "one"}}, {{"enter_scene": "two"}},
                {{"spawn": {{"kind": "foe", "into": {{"var": "mark"}}}}}}]}}]}},
            {{"name": "two", "grids": {{"loaded": ["5"]}}, "objects": [{{"kind": "foe", "actions": [{}]}}]}}]"#,
        set("a", r#"{"random": 256}"#),
        set("b", r#"{"random": 256}"#),
    ));
    let after = both.run(1);
    assert_eq!(after.scene(), "two");
    // The foe spawned in the old scene took id 1.
    assert_eq!(after.objects().map(Object::id).collect::<Vec<_>>(), [2]);
    assert!(after.var_target("mark").unwrap().is_none());
    assert_eq!(
        ["kept", "loaded"].map(|grid| after.cell(grid, [0, 0]).unwrap()),
        [3, 5]
    );
    assert_eq!(abc(after), [0x81, 0, 0]);
    assert_eq!(abc(both.run(1)), [0x81, 0x60, 0]);
}

fn ending(outcomes: &str) -> Both {
    game(&format!(
        r#""on_won": "party", "scenes": [
            {{"name": "play", "objects": [{{"kind": "hero", "actions": [{outcomes}, {{"enter_scene": "play"}}]}}]}},
            {{"name": "party", "objects": [{{"kind": "hero", "actions": [{{"wait_frames": 1}}, {{"enter_scene": "play"}}]}}]}}]"#
    ))
}

const LOSE: &str = r#"{"trigger_state_change": {"game_over": "lost"}}"#;
const WIN: &str = r#"{"trigger_state_change": {"game_over": "won"}}"#;

#[test]
fn an_outcome_with_a_scene_enters_it_and_holds_its_status_until_the_next() {
    let read = |after: &Simulator| (after.status(), after.scene() == "party");
    assert_eq!(
        ending(WIN).track(3, read),
        [
            (Status::Won, true),
            (Status::Won, true),
            (Status::Playing, false)
        ]
    );
}

#[test]
fn losing_beats_winning_when_both_have_scenes() {
    let mut both = game(&format!(
        r#""on_won": "party", "on_lost": "grave", "scenes": [
            {{"name": "play", "objects": [{{"kind": "hero", "actions": [{LOSE}, {WIN}]}}]}},
            {{"name": "party"}}, {{"name": "grave"}}]"#
    ));
    let after = both.run(3);
    assert_eq!(
        (after.frame(), after.status(), after.scene()),
        (3, Status::Lost, "grave")
    );
}

#[test]
fn an_outcome_without_a_scene_stops_the_game() {
    let mut both = ending(&format!("{LOSE}, {WIN}"));
    let after = both.run(3);
    assert_eq!(
        (after.frame(), after.status(), after.scene()),
        (1, Status::Lost, "play")
    );
    assert!(after.has_stopped() && both.console.stopped());
}

#[test]
fn music_and_sounds_reach_their_channels() {
    let declarations = format!(
        r#""music": {{"tune": {}}}, "sounds": {{"blip": {}}}"#,
        song(),
        sound()
    );
    let actions = r#"{"wait_frames": 5}, {"play_music": "tune"}, {"wait_frames": 15}, {"play_sound": "blip"}, {"wait_frames": 15}, "stop_music""#;
    let mut both = scene(&declarations, actions, "");
    let (mut volumes, mut events) = ([0; 2], Vec::new());
    let mut sounding_after = |frames| {
        for _ in 0..frames {
            events.extend_from_slice(both.run(1).events());
            for write in both.console.apu_writes() {
                if let Some(pulse) = [0x4000, 0x4004]
                    .iter()
                    .position(|&register| register == write.address)
                {
                    volumes[pulse] = write.value & 15;
                }
            }
        }
        volumes.map(|volume| volume > 0)
    };
    // After frames 5, 20, 24, 35 and 39.
    let heard = [5, 15, 4, 11, 4].map(&mut sounding_after);
    assert_eq!(
        heard,
        [
            [false, false],
            [true, false],
            [true, true],
            [true, false],
            [false, false]
        ]
    );
    assert_eq!(
        events,
        [
            Event::MusicStarted {
                music: "tune".into()
            },
            Event::SoundPlayed {
                sound: "blip".into()
            },
            Event::MusicStopped
        ]
    );
}
