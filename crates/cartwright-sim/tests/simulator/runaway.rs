//! Frames that never end.

use crate::{IDLE, start};
use cartwright_sim::{Error, Simulator, Timeline};

/// `outer` is on line 2, around `inner` on line 3, and they start in frame 3.
fn nested(outer: &str, inner: &str) -> Simulator {
    start(&format!(
        r#"{{"format": 1, "kinds": {{"k": {{"max": 1}}}}, "scenes": [{{"name": "s", "objects": [{{"kind": "k", "actions": [{{"wait_frames": 2}},
        {outer}, "actions": [
            {inner}, "actions": [{{"add": {{"place": "y", "value": 1}}}}]}}}}]}}}}]}}]}}]}}"#
    ))
}

const ENDLESS: &str = r#"{"while": {"cond": {"eq": ["x", 0]}"#;
const THOUSAND: &str = r#"{"repeat": {"times": 1000"#;

fn blamed_line(mut simulator: Simulator) -> u32 {
    match simulator.run(5) {
        Err(Error::Runaway { source, frame: 3 }) => source.line,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_endless_loop_is_blamed_whether_it_is_inside_or_outside() {
    assert_eq!(blamed_line(nested(ENDLESS, THOUSAND)), 2);
    assert_eq!(blamed_line(nested(THOUSAND, ENDLESS)), 3);
}

#[test]
fn a_million_rounds_are_allowed_and_no_more() {
    // Each outer round counts itself and those inside it.
    assert_eq!(
        nested(THOUSAND, r#"{"repeat": {"times": 999"#).run(5),
        Ok(())
    );
    assert_eq!(blamed_line(nested(THOUSAND, THOUSAND)), 2);
}

#[test]
fn a_simulator_that_ran_away_keeps_failing() {
    let mut simulator = nested(ENDLESS, THOUSAND);
    let error = simulator.run(5).unwrap_err();
    assert!(error.to_string().contains("game.json:2:"), "{error}");
    assert_eq!(simulator.step(IDLE), Err(error));
}

#[test]
fn a_timeline_stays_at_the_frame_before_a_runaway() {
    let mut timeline = Timeline::new(nested(ENDLESS, THOUSAND));
    timeline.step(IDLE).unwrap();
    timeline.step(IDLE).unwrap();
    let before = timeline.simulator().clone();
    assert!(timeline.step(IDLE).is_err());
    assert_eq!((timeline.simulator(), timeline.last_frame()), (&before, 2));
    assert!(timeline.step_back() && timeline.step_forward());
    assert_eq!(timeline.simulator(), &before);
}
