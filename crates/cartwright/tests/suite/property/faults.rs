//! Shows that the random games can fail: they must find a fault planted in the interpreter.

use super::declare;
use super::judge::{Lab, Play, Symptom, Verdict};
use crate::both::load;
use cartwright_compile::Options;
use serde_json::json;
use std::{ops::Range, path::Path};

/// What is wrong, the runtime's text, and what replaces it.
type Fault = (&'static str, &'static str, &'static str);

const FAULTS: [Fault; 8] = [
    (
        "a forked branch starts a frame late",
        "    lda #1\n    sta thread_timer,x\n    jsr pass_locals",
        "    lda #2\n    sta thread_timer,x\n    jsr pass_locals",
    ),
    (
        "a negative step rounds away from its start",
        "lda from + PLAN_SIGN",
        "lda #0",
    ),
    (
        "a flood does seven units a frame",
        "FLOOD_UNITS = 8",
        "FLOOD_UNITS = 7",
    ),
    (
        "a hitbox is a pixel too wide",
        "cmp #size_y\n",
        "cmp #size_y + 1\n",
    ),
    (
        "a search finds the searcher",
        "    cpx self\n    beq far\n",
        "    cpx self\n",
    ),
    (
        "a held button repeats late",
        "REPEAT_DELAY  = 16",
        "REPEAT_DELAY  = 17",
    ),
    (
        "a remainder takes the divisor's sign",
        "op_rem_wide:\n    lda left + 2",
        "op_rem_wide:\n    lda acc + 2",
    ),
    (
        "a sprite is drawn a line too low",
        "sbc #1                      ; the PPU",
        "sbc #0 ; the PPU",
    ),
];

/// Without the fault these seeds all agree, as the other tests show.
fn assert_found(&(name, from, to): &Fault, mut seeds: Range<u64>) {
    let mut lab = Lab::new();
    lab.options.patch = Some((from.into(), to.into()));
    let finds = |seed| match lab.judge(&declare::game(seed), &Play::new(seed)) {
        Verdict::Failed(failure) => Some((seed, failure)),
        _ => None,
    };
    let Some((seed, failure)) = seeds.find_map(finds) else {
        panic!("no game found that {name}");
    };
    println!("{name}: seed {seed}, {failure}");
    let misbehaved = matches!(failure.symptom, Symptom::WrongState | Symptom::WrongPicture);
    assert!(misbehaved, "{name}: {failure}");
}

#[test]
fn the_quick_run_finds_planted_faults() {
    for fault in &FAULTS[..2] {
        assert_found(fault, 0..100);
    }
}

#[test]
fn every_fault_can_still_be_planted() {
    let game = json!({"format": 1, "kinds": {}, "scenes": [{"name": "empty"}]});
    let game = load(&game, Path::new(".")).unwrap();
    for (name, from, to) in FAULTS {
        let mut options = Options::default();
        options.patch = Some((from.into(), to.into()));
        cartwright_compile::build(&game, &options).expect(name);
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_long_run_finds_rarer_planted_faults() {
    for fault in &FAULTS[2..] {
        assert_found(fault, 0..1_000);
    }
}
