//! `cartwright audio`, and an NSF's place among a game's files.

use std::fs;

use cartwright_emu::{Console, Region};
use cartwright_script::prelude::*;
use serde_json::json;

use super::chip::{difference, play_nsf, play_rom, trimmed};
use super::nsf::{Studio, frames, noise, note, sample, scripted};
use crate::support::{Outcome, cartwright};

fn studio() -> Studio {
    let cues = [
        (0, [note(0, 0xBF, 300), sample(15, 0, 8)].concat()),
        (30, note(0, 0xBF, 200)),
    ];
    let pieces = json!({
        "music": {
            "brought": {"file": "x.nsf"},
            "written": {"tempo": 137, "beats_per_bar": 2, "intro_bars": 1, "pulse1": "a4:2 | c5:8 e5 r g5 |", "noise": "r:2 n3:4 r"},
        },
        "sounds": {"beep": {"pulse2": "a4:30f"}},
    });
    Studio::new(
        &scripted(&[(frames(60, cues), Some(0))], &noise(256)),
        pieces,
        json!([{"play_music": "written"}]),
    )
}

fn audio(studio: &Studio, line: &str) -> Outcome {
    let words = ["audio", "game.json"]
        .into_iter()
        .chain(line.split_whitespace());
    cartwright(&studio.0, &words.collect::<Vec<_>>())
}

fn read(studio: &Studio, name: &str) -> Vec<u8> {
    fs::read(studio.0.path().join(name)).unwrap()
}

#[test]
fn an_exported_nsf_has_every_piece_as_the_game_plays_it() {
    let studio = studio();
    let listed = audio(&studio, "-o all.nsf").succeeds();
    let row = listed.lines().nth(2).unwrap().split_whitespace();
    assert_eq!(
        row.take(5).collect::<Vec<_>>(),
        ["2", "music", "written", "1.8", "0.9"]
    );
    let file = read(&studio, "all.nsf");
    assert_eq!((file[6], &file[14..19]), (3, &b"game\0"[..]));

    let original = play_nsf(&read(&studio, "x.nsf"), 1, Region::Ntsc, 130).0;
    assert_eq!(
        difference(&play_nsf(&file, 1, Region::Ntsc, 135).0, &original),
        None
    );
    for (region, first_pass) in [(Region::Ntsc, 105), (Region::Pal, 87)] {
        let exported = play_nsf(&file, 2, region, first_pass).0;
        assert_eq!(
            difference(&play_rom(&studio.rom(), region, 120), &exported),
            None
        );
    }
    let beep = play_nsf(&file, 3, Region::Ntsc, 60).0;
    assert_eq!(
        beep.iter()
            .filter(|it| it.tones[1].is_some_and(|it| it.period == 253))
            .count(),
        30
    );
}

#[test]
fn an_exported_song_comes_back_exactly_as_one_pass() {
    let studio = studio();
    audio(&studio, "--music written -o one.nsf").succeeds();
    let file = read(&studio, "one.nsf");
    let again = Studio::song(&file, 1);
    let wanted = play_nsf(&file, 1, Region::Ntsc, 300).0;
    assert_eq!(
        difference(&play_rom(&again.rom(), Region::Ntsc, 310), &wanted),
        None
    );
    // Two beats at 137 take 52.6 frames.
    let pass = |start: usize| &trimmed(&wanted)[start..start + 53];
    assert_eq!(pass(110), pass(163));
    assert_eq!(audio(&again, "").stderr, "");
}

#[test]
fn a_wav_has_a_piece_at_its_pitch_and_length() {
    let studio = studio();
    let render = |line: &str| -> Vec<i16> {
        audio(&studio, &format!("{line} -o piece.wav")).succeeds();
        let bytes = read(&studio, "piece.wav");
        bytes[44..]
            .chunks(2)
            .map(|it| i16::from_le_bytes([it[0], it[1]]))
            .collect()
    };
    let seconds = |samples: &[i16]| samples.len() as f64 / f64::from(Console::SAMPLE_RATE);
    for line in ["--sound beep", "--sound beep --pal"] {
        let samples = render(line);
        let loud: Vec<_> = samples.iter().filter(|it| it.abs() > 500).collect();
        let waves = loud
            .windows(2)
            .filter(|it| *it[0] < 0 && *it[1] > 0)
            .count();
        // Half a second at 440 Hz.
        assert!((216..=224).contains(&waves), "{line}: {waves}");
    }
    assert!((1.2..1.3).contains(&seconds(&render("--music brought --loops 1"))));
    assert!((2.2..2.3).contains(&seconds(&render("--music brought"))));
}

#[test]
fn audio_refuses_what_it_cannot_do_and_keeps_a_composers_files() {
    let studio = studio();
    fs::write(studio.0.path().join("draft.nsf"), read(&studio, "x.nsf")).unwrap();
    let cases = [
        ("-o x.nsf", "one of the game's own files"),
        ("-o draft.nsf", "would be overwritten"),
        (
            "-o all.wav",
            "name one of --music brought, --music written, --sound beep",
        ),
        ("--music writen", "`written`"),
        ("--pal -o a.nsf", "are for a WAV"),
        (
            "--music brought --loops 9999 -o a.wav",
            "at most 60 minutes",
        ),
    ];
    for (line, words) in cases {
        let said = audio(&studio, line).fails(1);
        assert!(said.contains(words), "{line}: {said}");
    }
    assert!(audio(&studio, "-o a.mp3").fails(2).contains(".nsf or .wav"));
    audio(&studio, "-o all.nsf").succeeds();
    audio(&studio, "-o all.nsf").succeeds();
}

#[test]
fn the_rust_form_is_the_json_form_and_its_file_is_an_input() {
    let mut builder = GameBuilder::new();
    let song = builder.music("song", Song::nsf("x.nsf", 2).once());
    builder.sound("hit", Sound::nsf("y.nsf", 1).priority(3));
    let (player, hall) = (builder.kind("player").declare(), builder.scene("hall"));
    builder
        .define_scene(hall)
        .place(player, (0, 0), play_music(song));
    let mut game = builder.build();
    let json: serde_json::Value = serde_json::from_str(&game.to_json()).unwrap();
    assert_eq!(
        json["music"]["song"],
        json!({"file": "x.nsf", "track": 2, "once": true})
    );
    assert_eq!(
        json["sounds"]["hit"],
        json!({"file": "y.nsf", "track": 1, "priority": 3})
    );
    let error = cartwright_compile::build(&game, &Default::default()).unwrap_err();
    assert_eq!(&*error.place().unwrap().file, file!());

    // `--watch` follows these, and `export` keeps them right.
    let mut paths = Vec::new();
    game.for_each_art_path(&mut |path| paths.push(path.clone()));
    assert_eq!(paths, ["x.nsf", "y.nsf"]);
    assert!(studio().rom().inputs()[0].ends_with("x.nsf"));
}
