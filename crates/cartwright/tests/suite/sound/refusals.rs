//! Files and tracks that cannot be played.

use cartwright_compile::Soundtrack;
use cartwright_script::Game;
use serde_json::{Value, json};

use super::nsf::{self, Studio, frames, noise, note, sample, scripted};
use crate::support::cartwright;

fn good() -> Vec<u8> {
    let cues = [(0, note(0, 0xBF, 300)), (20, sample(15, 0, 64))];
    scripted(
        &[(frames(40, cues), Some(0)), (Vec::new(), None)],
        &noise(1025),
    )
}

fn changed(changes: &[(usize, u8)]) -> Vec<u8> {
    let mut file = good();
    changes.iter().for_each(|&(at, byte)| file[at] = byte);
    file
}

#[track_caller]
fn refused(studio: Studio, words: &str) {
    let said = Soundtrack::new(&studio.game()).unwrap_err().to_string();
    let is_placed =
        said.contains("game.json:") && said.contains("`song`") && said.contains("help: ");
    assert!(said.contains(words) && is_placed, "{said}");
}

#[test]
fn each_fault_of_a_file_is_named() {
    let cases: [(Vec<u8>, &str); 14] = [
        (
            changed(&[(0x7B, 0x11)]),
            "x.nsf needs an expansion chip: VRC6, Namco 163",
        ),
        (
            changed(&[(0x6E, 0x8D), (0x6F, 0x20)]),
            "has a play rate of 120 Hz",
        ),
        (changed(&[(0x6E, 0), (0x6F, 0)]), "has no play rate"),
        (changed(&[(5, 2), (0x7C, 0x10)]), "needs interrupts"),
        (changed(&[(6, 0)]), "is damaged: it holds no tracks"),
        (
            changed(&[(11, 0x01)]),
            "is damaged: its header puts code at $0100",
        ),
        (changed(&[(0x7F, 1)]), "is damaged: it is cut short"),
        (
            changed(&[(128 + 12, 0x02)]),
            "is damaged: `play` crashes at $800C",
        ),
        (
            good()[..100].to_vec(),
            "is damaged: it ends inside its header",
        ),
        (good()[..400].to_vec(), "track 1 of x.nsf is damaged"),
        (
            good()[..0x4200].to_vec(),
            "is damaged: a sample lies past the end of the file",
        ),
        (Vec::new(), "is damaged: it is empty"),
        (
            b"NSFE\xFF\0\0\0INFO".to_vec(),
            "is damaged: it is cut short",
        ),
        (b"RIFF....WAVE".to_vec(), "is not an NSF"),
    ];
    for (file, words) in cases {
        refused(Studio::song(&file, 1), words);
    }
}

#[test]
fn a_trackers_own_file_is_told_by_its_start_or_its_name() {
    let export = "help: export an NSF from";
    refused(
        Studio::song(b"FamiTracker Module\x40\x04", 1),
        &format!("{export} FamiTracker"),
    );
    refused(
        Studio::song(b"FMS!\x10\0\0\0", 1),
        &format!("{export} FamiStudio"),
    );
    let studio = Studio::new(
        &[],
        json!({"music": {"song": {"file": "x.FUR"}}}),
        json!([]),
    );
    std::fs::write(studio.0.path().join("x.FUR"), [0x78, 0x9C, 1, 2]).unwrap();
    refused(studio, &format!("{export} Furnace"));
}

#[test]
fn each_fault_of_a_track_is_named() {
    refused(
        Studio::song(&good(), 3),
        "track 3 of x.nsf does not exist: the file has tracks 1 to 2",
    );
    refused(Studio::song(&good(), 2), "track 2 of x.nsf is silent");
    // jmp $8000; rts.
    refused(
        Studio::song(&nsf::file(1, &[0x4C, 0, 0x80, 0x60], 3), 1),
        "never returns: `init`",
    );
    refused(
        Studio::song(&nsf::file(1, &[0x60, 0x4C, 1, 0x80], 1), 1),
        "never returns: `play`",
    );
    let waveform = (0..40).map(|level| (0x4011, level)).collect();
    refused(
        Studio::song(&scripted(&[(vec![waveform], Some(0))], &[]), 1),
        "plays raw PCM",
    );
}

#[test]
fn a_track_that_never_repeats_is_refused_as_a_song_and_as_an_effect() {
    // A 24-bit shift register at 0 to 2, whose low byte is the triangle's period.
    let init = [0xE6, 0, 0xA9, 0xFF, 0x8D, 8, 0x40, 0x8D, 11, 0x40, 0x60];
    let play = [
        0xA5, 0, 0x0A, 0x26, 1, 0x26, 2, 0x90, 2, 0x49, 0x1B, 0x85, 0, 0x8D, 10, 0x40, 0x60,
    ];
    let file = nsf::file(1, &[&init[..], &play].concat(), 11);
    refused(
        Studio::song(&file, 1),
        "has no loop and no end within 10 minutes",
    );
    let effect = json!({"sounds": {"song": {"file": "x.nsf"}}});
    refused(
        Studio::new(&file, effect, json!([])),
        "has no end within the 60 seconds",
    );
}

#[test]
fn samples_are_refused_just_past_the_consoles_reach() {
    // Three of 4,081 bytes, each rounded up to 4,096, and a fourth.
    let with_last = |length: u8| {
        let cues = (0..4).map(|it| {
            (
                usize::from(it),
                sample(15, it * 64, if it < 3 { 255 } else { length }),
            )
        });
        Studio::song(&scripted(&[(frames(4, cues), None)], &noise(0x4000)), 1)
    };
    assert!(Soundtrack::new(&with_last(251).game()).is_ok());
    refused(
        with_last(252),
        "samples take 16321 bytes, and the console can reach 16320",
    );
}

#[test]
fn no_damage_to_a_file_panics() {
    let (file, dice) = (good(), noise(600));
    let outcomes = dice.chunks(3).map(|dice| {
        let mut file = file.clone();
        file[usize::from(dice[0]) + 256 * usize::from(dice[1] % 2)] = dice[2];
        Soundtrack::new(&Studio::song(&file, 1).game()).is_ok()
    });
    let played = outcomes.filter(|&is_ok| is_ok).count();
    assert!((20..190).contains(&played), "{played}");
}

#[test]
fn a_piece_is_either_imported_or_written() {
    let said = |pieces: Value| {
        let studio = Studio::new(&[], pieces, json!([]));
        Game::load(studio.0.path().join("game.json"))
            .unwrap_err()
            .to_string()
    };
    let cases = [
        (
            json!({"music": {"a": {"file": "x.nsf", "tempo": 90}}}),
            "tempo: a piece from an NSF",
        ),
        (
            json!({"sounds": {"a": {"file": "x.nsf", "noise": "n1"}}}),
            "noise: a piece from an NSF",
        ),
        (
            json!({"music": {"a": {"file": "x.nsf", "track": 0}}}),
            "counted from 1",
        ),
        (
            json!({"sounds": {"a": {"track": 1, "noise": "n1"}}}),
            "a track needs the `file`",
        ),
        (
            json!({"music": {"a": {"pulse1": "a4"}}}),
            "the field `tempo` is missing",
        ),
        (
            json!({"music": {"a": {"tempo": 90, "pulse1": "a4", "one_pass": true}}}),
            "`one_pass` is for",
        ),
    ];
    for (pieces, words) in cases {
        let said = said(pieces);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_missing_file_is_named_at_its_line() {
    let studio = Studio::song(&[], 1);
    std::fs::remove_file(studio.0.path().join("x.nsf")).unwrap();
    let said = cartwright(&studio.0, &["build", "game.json"]).fails(1);
    assert!(
        said.contains("cannot read") && said.contains("x.nsf") && said.contains("game.json:"),
        "{said}"
    );
}
