//! Shows that the random games can fail: they must find a fault planted in the interpreter,
//! or in a pass of the native back end.

use super::judge::{Lab, Play, Symptom, Verdict};
use super::{declare, kernels};
use crate::both::load;
use cartwright_compile::{Fault as Mistake, Options};
use serde_json::{Value as Json, json};
use std::{ops::Range, path::Path};

/// What is wrong, the runtime's text, and what replaces it.
type Fault = (&'static str, &'static str, &'static str);

/// How to make the game of a seed, and how to play it.
type Games = (fn(u64) -> Json, fn(u64) -> Play);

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

const MISTAKES: [Mistake; 10] = [
    Mistake::RegistersOutliveStores,
    Mistake::SearchesFindTheSearcher,
    Mistake::SumsWrap,
    Mistake::ConditionsSayTooMuch,
    Mistake::CountersStopShort,
    Mistake::ReferencesNeverAlias,
    Mistake::SignedTestsOverflow,
    Mistake::StoresNeverOverlap,
    Mistake::SolesNeverLeave,
    Mistake::WrapsAreNeverSeen,
];

fn assert_found(&(name, from, to): &Fault, seeds: Range<u64>) {
    let mut lab = Lab::new();
    lab.options.patch = Some((from.into(), to.into()));
    assert_misbehaves(name, &lab, (declare::game, Play::new), seeds);
}

fn assert_mistake_found(mistake: Mistake, seeds: Range<u64>) {
    let mut lab = Lab::new();
    lab.options.fault = Some(mistake);
    let games: Games = (kernels::game, |seed| Play::new(seed).brief());
    assert_misbehaves(&format!("{mistake:?}"), &lab, games, seeds);
}

/// Without the fault these seeds all agree, as the other tests show.
fn assert_misbehaves(name: &str, lab: &Lab, (make, play): Games, mut seeds: Range<u64>) {
    let finds = |seed| match lab.judge(&make(seed), &play(seed)) {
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
    for &mistake in &MISTAKES[..2] {
        assert_mistake_found(mistake, 0..60);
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

#[test]
#[ignore = "takes minutes"]
fn the_long_run_finds_rarer_mistakes_in_the_passes() {
    for &mistake in &MISTAKES[2..] {
        assert_mistake_found(mistake, 0..2_000);
    }
}
