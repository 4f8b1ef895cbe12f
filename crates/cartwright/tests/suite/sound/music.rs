//! Songs and instruments, checked against the APU's registers.

use super::*;
use cartwright_script::sound::{Duty, Instrument};

#[test]
fn an_instrument_sets_volume_duty_and_pitch_frame_by_frame() {
    let instrument = Instrument::new()
        .volume([15, 9, 9, 9, 9, 4])
        .duty([Duty::Eighth, Duty::Quarter])
        .pitch([-36, 0])
        .arpeggio([0, 4, 7]);
    let rom = build_song(Song::new(60).instrument("it", instrument).pulse2("@it a4"));
    let frames = Performance::of(&rom, Region::Ntsc, 10).frames;
    let volumes: Vec<_> = frames.iter().map(|apu| apu.volume(PULSE2)).collect();
    let duties: Vec<_> = frames.iter().map(|apu| apu.duty(PULSE2)).collect();
    let periods: Vec<_> = frames.iter().map(|apu| apu.period(PULSE2)).collect();
    assert_eq!(volumes, [15, 9, 9, 9, 9, 4, 4, 4, 4, 4]);
    assert_eq!(duties, [0, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    assert_eq!(periods, [-36, 4, 7, 0, 4, 7, 0, 4, 7, 0].map(period));
}

#[test]
fn vibrato_never_restarts_the_wave() {
    // The period of a4 is 253, so four steps flat would carry into the high byte.
    let sway = Instrument::new().vibrato(0, 4, 8);
    let rom = build_song(Song::new(60).instrument("sway", sway).pulse1("@sway a4:1"));
    let heard = Performance::of(&rom, Region::Ntsc, 11);
    let periods: Vec<_> = heard.frames.iter().map(|apu| apu.period(PULSE1)).collect();
    assert_eq!(
        periods,
        [253, 255, 255, 255, 253, 251, 249, 251, 253, 255, 255]
    );
    assert_eq!(
        heard
            .writes
            .iter()
            .filter(|&&address| address == 0x4003)
            .count(),
        1
    );
}

#[test]
fn a_drum_sets_the_noise_pitch_and_mode() {
    let clang = Instrument::new()
        .volume([9, 5, 0])
        .pitch([12, 3])
        .metallic();
    let rom = build_song(Song::new(60).instrument("clang", clang).noise("clang"));
    let frames = Performance::of(&rom, Region::Ntsc, 3).frames;
    let heard: Vec<_> = frames
        .iter()
        .map(|apu| (apu.volume(NOISE), apu.period(NOISE) as u8))
        .collect();
    assert_eq!(heard, [(9, 0x83), (5, 0x8C), (0, 0x8C)]);
}

fn periods_in_order(heard: &Performance) -> Vec<Option<u16>> {
    let runs = heard.runs(PULSE1).into_iter();
    runs.map(|(tone, _)| tone.map(|(period, _)| period))
        .collect()
}

#[test]
fn the_loop_leaves_out_the_intro_and_a_jingle_ends() {
    let song = Song::new(300).beats_per_bar(1).pulse1("a4 | b4 | c5 |");
    let order = |song| periods_in_order(&Performance::of(&build_song(song), Region::Ntsc, 80));
    assert_eq!(
        order(song.clone().intro_bars(1)),
        [0, 2, 3, 2, 3, 2, 3].map(|note| Some(period(note)))
    );
    assert_eq!(
        order(song.once()),
        [Some(period(0)), Some(period(2)), Some(period(3)), None]
    );
}

#[test]
fn a_song_with_more_bars_and_instruments_than_have_short_codes_plays_every_note() {
    const SCALE: [(&str, i32); 5] = [("b4", 2), ("c5", 3), ("d5", 5), ("e5", 7), ("f5", 8)];
    let mut song = Song::new(300).beats_per_bar(1).once();
    let mut expected = Vec::new();
    for bar in 0..60 {
        let notes = [bar % 5, bar / 5 % 5, bar / 25].map(|index| SCALE[index]);
        let volume = 1 + bar as u8 % 15;
        let instrument = Instrument::new().volume([volume]).duty(
            vec![Duty::Eighth; 1 + bar / 15]
                .into_iter()
                .chain([Duty::Half]),
        );
        let [first, second, third] = notes.map(|(name, _)| name);
        song = song
            .instrument(format!("i{bar}"), instrument)
            .pattern(
                format!("p{bar}"),
                format!("@i{bar} a4:32 {first} a4 {second} a4 {third} a4 g4 |"),
            )
            .pulse1(format!("$p{bar} $p{bar}-5"));
        for shift in [0, -5] {
            let semitones = [0, notes[0].1, 0, notes[1].1, 0, notes[2].1, 0, -2];
            expected.extend(semitones.map(|note| Some((period(note + shift), volume))));
        }
    }
    expected.push(None);
    let runs = Performance::of(&build_song(song), Region::Ntsc, 1460).runs(PULSE1);
    assert_eq!(
        runs.into_iter().map(|(tone, _)| tone).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_new_song_silences_the_old_and_stop_leaves_effects_alone() {
    let rom = build(
        &[
            ("first", Song::new(60).pulse1("a4:1")),
            ("second", Song::new(60).pulse2("c5:1")),
        ],
        &[("hiss", Sound::new().noise("n9:30f"))],
        json!([
            {"play_music": "first"}, {"wait_frames": 20},
            {"play_music": "second"}, {"play_sound": "hiss"}, {"wait_frames": 20},
            "stop_music",
        ]),
    );
    let frames = Performance::of(&rom, Region::Ntsc, 60).frames;
    let volumes =
        |frame: usize| [PULSE1, PULSE2, NOISE].map(|channel| frames[frame].volume(channel));
    assert_eq!(
        [5, 25, 40, 55].map(volumes),
        [[12, 0, 0], [0, 12, 12], [0, 0, 12], [0, 0, 0]]
    );
}

#[test]
fn music_keeps_time_while_ticks_overrun() {
    let song = Song::new(150).pulse1("a4:16 c5 e5 r").noise("n3:8 r");
    let busy = build(
        &[("song", song.clone())],
        &[],
        json!([{"play_music": "song"}, {"loop": [
            {"repeat": {"times": 3000, "actions": [{"set": {"place": {"var": "work"}, "value": {"random": 200}}}]}},
            {"wait_frames": 1},
        ]}]),
    );
    let lagging = Performance::of(&busy, Region::Ntsc, 120);
    let steady = Performance::of(&build_song(song), Region::Ntsc, 120);
    assert!(lagging.lag_frames > 90 && steady.lag_frames == 0);
    assert_eq!(lagging.frames, steady.frames);
}
