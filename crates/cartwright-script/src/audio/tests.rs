use super::score::{Channel, Stroke};
use super::*;

fn pitches_and_lengths(song: &Song) -> Vec<(Option<i32>, u32)> {
    let score = song.score().unwrap();
    let events = score.tracks[0].events.iter();
    events
        .map(|event| match event.stroke {
            Stroke::Note { pitch, .. } => (Some(pitch), event.length),
            _ => (None, event.length),
        })
        .collect()
}

#[test]
fn notes_have_midi_numbers_and_lengths_carry_on() {
    let song = Song::new(120).pulse1("c4 a4:8 f#3 bb2:4. r:8t b3:1");
    let expected = [
        (Some(60), 48),
        (Some(69), 24),
        (Some(54), 24),
        (Some(46), 72),
        (None, 16),
        (Some(59), 192),
    ];
    assert_eq!(pitches_and_lengths(&song), expected);
}

#[test]
fn patterns_nest_transpose_repeat_and_keep_their_lengths_to_themselves() {
    let song = Song::new(120)
        .pattern("inner", "c4:16")
        .pattern("outer", "$inner+2 c4")
        .pulse1("$outer-12*2 c4");
    let expected = [(50, 12), (48, 48), (50, 12), (48, 48), (60, 48)];
    assert_eq!(
        pitches_and_lengths(&song),
        expected.map(|(pitch, length)| (Some(pitch), length))
    );
}

#[test]
fn an_effect_glides_under_its_envelope() {
    let sound = Sound::new()
        .instrument("fall", Instrument::new().volume([15]).fade_to(3, 4))
        .pulse2("@fall c4>c5:4f -:2f r:1f v5 c4");
    let frames = &sound.score().unwrap().channels[Channel::Pulse2 as usize];
    let heard: Vec<_> = frames.iter().map(|it| (it.pitch, it.volume)).collect();
    assert_eq!(
        heard,
        [
            (60, 15),
            (64, 12),
            (68, 9),
            (72, 6),
            (72, 3),
            (72, 3),
            (0, 0),
            (60, 5)
        ]
    );
}

#[test]
fn vibrato_waits_then_sways_evenly() {
    let envelope = Instrument::new()
        .vibrato(2, 2, 8)
        .envelope(Channel::Pulse1, 15);
    let detunes: Vec<_> = envelope.frames().take(12).map(|it| it.detune).collect();
    assert_eq!(detunes, [0, 0, 0, 1, 2, 1, 0, -1, -2, -1, 0, 1]);
}

#[test]
fn mistakes_are_explained_with_their_place() {
    let song = || Song::new(120).instrument("lead", Instrument::new().pitch([0, 12]));
    let cases = [
        (
            song().pulse1("c4:1 | h4"),
            "pulse1, bar 2, word 3 `h4`: a note is",
        ),
        (song().pulse1("c4 d4 e4:8 |"), "2.5 beats into a bar of 4"),
        (song().pulse1("c4:3"), "a length in a song is"),
        (
            song().pulse1("g#1"),
            "this is g#1, and pulse1 plays from a1 to b8",
        ),
        (song().pulse1("@lead c8"), "the instrument takes this to c9"),
        (song().pulse1("@laed c4"), "did you mean `lead`?"),
        (song().pulse1("- c4"), "no note before it"),
        (song().pulse1("c4>c5"), "only effects glide"),
        (song().noise("c4"), "the noise channel plays"),
        (song().noise("n16"), "from n0 to n15"),
        (
            song().pattern("a", "$a").pulse2("$a"),
            "pattern `a`, word 1 `$a`: pattern `a` contains itself",
        ),
        (
            song()
                .pattern("a", "c4")
                .pattern("b", "$a*255")
                .pulse1("$b*255"),
            "longer than 50000 words",
        ),
        (
            song().pulse1("c4 c4").triangle("c3"),
            "triangle: it lasts 1 beats and pulse1 lasts 2",
        ),
        (
            song().intro_bars(1).pulse1("c4 c4:1"),
            "crosses the end of the intro",
        ),
        (song().intro_bars(1).pulse1("c4:1"), "nothing to loop"),
        (
            song().instrument("a4", Instrument::new()),
            "instrument `a4`: the notation already",
        ),
        (
            song().instrument("x", Instrument::new().volume([16])),
            "volume 16 is above 15",
        ),
        (
            song().instrument("x", Instrument::new().vibrato(0, 1, 0)),
            "period is from 4 to 32",
        ),
        (song().beats_per_bar(0), "at least one beat"),
        (Song::new(301), "from 30 to 300"),
        (song(), "no notes"),
    ];
    for (song, expected) in cases {
        let message = song.check().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let message = Sound::new().noise("n3:4").check().unwrap_err().to_string();
    assert!(message.starts_with("noise, word 1 `n3:4`: a length in an effect is in frames"));
}

#[test]
fn a_problem_points_at_the_line_that_wrote_the_word() {
    let (song, line) = (Song::new(120).pulse1("c4").pulse1("oops"), line!());
    let location = song.pulse1("c4").check().unwrap_err().location.unwrap();
    assert_eq!((location.file(), location.line()), (file!(), line));
}

#[test]
fn no_short_word_panics() {
    let pieces = [
        "", "c", "b", "n", "v", "#", "é", "4", "99999", ":", ">", "$", "p", "@", "-", "*", "f", ".",
    ];
    let mut accepted = 0;
    for first in pieces {
        for second in pieces {
            for third in pieces {
                let word = format!("{first}{second}{third}");
                accepted += usize::from(
                    Song::new(90)
                        .pattern("p", "c4")
                        .pulse1(&word)
                        .check()
                        .is_ok(),
                );
                accepted += usize::from(Sound::new().noise(&word).check().is_ok());
            }
        }
    }
    // c4, b4, f4, n4 and $p, each with the empty piece in three places,
    // and the sharp and flat of the three notes.
    assert_eq!(accepted, 5 * 3 + 6);
}

#[test]
fn json_reads_as_it_was_written_and_refuses_unknown_fields() {
    let song = Song::new(96)
        .once()
        .instrument(
            "lead",
            Instrument::new().volume([9, 8]).duty([Duty::Quarter]),
        )
        .pulse1("@lead c4\n    d4");
    let json = r#"{"tempo":96,"beats_per_bar":4,"once":true,"instruments":{"lead":{"volume":[9,8],"duty":["quarter"]}},"pulse1":"@lead c4 d4"}"#;
    assert_eq!(serde_json::to_string(&song).unwrap(), json);
    assert_eq!(serde_json::from_str::<Song>(json).unwrap(), song);
    assert!(serde_json::from_str::<Sound>(r#"{"pulse3":"c4"}"#).is_err());
}
