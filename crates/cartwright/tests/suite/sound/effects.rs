//! Borrowing a channel, and handing it back.

use super::*;
use cartwright_script::sound::Instrument;

/// A note at the default volume, so many semitones from a4.
fn tone(semitones: i32) -> Option<(u16, u8)> {
    Some((period(semitones), 12))
}

fn perform(actions: Value) -> Performance {
    let sounds = [
        (
            "low",
            Sound::new().priority(1).pulse1("a3:10f").pulse2("a3:10f"),
        ),
        ("equal", Sound::new().priority(1).pulse1("a4:10f")),
        ("high", Sound::new().priority(200).pulse1("a5:4f")),
    ];
    Performance::of(&build(&[], &sounds, actions), Region::Ntsc, 20)
}

#[test]
fn a_higher_priority_takes_one_channel_and_leaves_the_other() {
    let heard = perform(json!([{"play_sound": "low"}, {"wait_frames": 2}, {"play_sound": "high"}]));
    assert_eq!(
        heard.runs(PULSE1),
        [(tone(-12), 2), (tone(12), 4), (None, 14)]
    );
    assert_eq!(heard.runs(PULSE2), [(tone(-12), 10), (None, 10)]);
}

#[test]
fn a_lower_priority_gets_only_the_free_channel() {
    let heard = perform(json!([{"play_sound": "high"}, {"wait_frames": 2}, {"play_sound": "low"}]));
    assert_eq!(heard.runs(PULSE1), [(tone(12), 4), (None, 16)]);
    assert_eq!(heard.runs(PULSE2), [(None, 2), (tone(-12), 10), (None, 8)]);
}

#[test]
fn requests_in_one_tick_resolve_by_priority_in_either_order() {
    for [first, second] in [["low", "high"], ["high", "low"]] {
        let heard = perform(json!([{"play_sound": first}, {"play_sound": second}]));
        assert_eq!(heard.runs(PULSE1), [(tone(12), 4), (None, 16)]);
        assert_eq!(heard.runs(PULSE2), [(tone(-12), 10), (None, 10)]);
    }
}

#[test]
fn the_later_of_equal_priorities_wins() {
    let heard =
        perform(json!([{"play_sound": "low"}, {"wait_frames": 3}, {"play_sound": "equal"}]));
    assert_eq!(
        heard.runs(PULSE1),
        [(tone(-12), 3), (tone(0), 10), (None, 7)]
    );
    let heard = perform(json!([{"play_sound": "low"}, {"play_sound": "equal"}]));
    assert_eq!(heard.runs(PULSE1), [(tone(0), 10), (None, 10)]);
}

#[test]
fn the_music_comes_back_on_the_note_it_has_reached() {
    let reed = Instrument::new().volume([15, 11, 7]).pitch([0, 12]);
    let song = Song::new(120)
        .instrument("reed", reed)
        .pulse1("@reed a3 c4 e4")
        .pulse2("a2:2.");
    let rom = build(
        &[("song", song.clone())],
        &[("beep", Sound::new().pulse1("a6:30f"))],
        json!([{"play_music": "song"}, {"wait_frames": 20}, {"play_sound": "beep"}]),
    );
    let heard = Performance::of(&rom, Region::Ntsc, 85).frames;
    let undisturbed = Performance::of(&build_song(song), Region::Ntsc, 85).frames;
    let start = heard
        .iter()
        .position(|apu| apu.tone(PULSE1) == tone(24))
        .unwrap();
    assert_eq!(heard[start - 1].tone(PULSE1), Some((period(0), 7)));
    assert_eq!(heard[start + 30].tone(PULSE1), Some((period(3), 7)));
    for (frame, (apu, music)) in heard.iter().zip(undisturbed).enumerate() {
        let borrowed = (start..start + 30).contains(&frame);
        assert_eq!(
            apu.tone(PULSE1),
            if borrowed {
                tone(24)
            } else {
                music.tone(PULSE1)
            }
        );
        assert_eq!(apu.tone(PULSE2), music.tone(PULSE2));
    }
}
