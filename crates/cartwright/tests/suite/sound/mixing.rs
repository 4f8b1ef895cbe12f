//! Imported and written pieces together, and pauses.

use cartwright_emu::{Check, Console, Options, Region};
use cartwright_script::Buttons;
use cartwright_sim::{Event, Simulator};
use serde_json::{Value, json};

use super::chip::{Heard, play_rom, trimmed};
use super::nsf::{Studio, frames, noise, note, sample, scripted};

/// Each stretch of one period on a channel, with its length. Silence is 0.
fn runs(heard: &[Heard], channel: usize) -> Vec<(u16, usize)> {
    let period = |frame: &Heard| frame.tones[channel].map_or(0, |tone| tone.period);
    let runs = heard.chunk_by(|a, b| period(a) == period(b));
    runs.map(|run| (period(&run[0]), run.len())).collect()
}

/// The same for samples, by their lengths.
fn sample_runs(heard: &[Heard]) -> Vec<(usize, usize)> {
    let length = |frame: &Heard| frame.sample.as_ref().map_or(0, |(bytes, ..)| bytes.len());
    let runs = heard.chunk_by(|a, b| length(a) == length(b));
    runs.map(|run| (length(&run[0]), run.len())).collect()
}

fn studio(actions: Value) -> Studio {
    let band = [
        note(0, 0xBF, 300),
        note(1, 0xBF, 500),
        note(2, 0x81, 700),
        sample(0x4F, 0, 1),
    ]
    .concat();
    let sweep = vec![(0x4000, 0x9F), (0x4001, 0x82), (0x4002, 0), (0x4003, 0x19)];
    let tracks = [
        (frames(40, [(0, band), (20, note(0, 0xBF, 400))]), Some(0)),
        (frames(10, [(0, note(0, 0x3F, 100))]), None),
        (
            frames(4, [(0, [note(0, 0x3F, 50), sample(15, 1, 12)].concat())]),
            None,
        ),
        (
            frames(
                8,
                [
                    (0, [sweep, note(3, 0x1F, 0x1803)].concat()),
                    (7, note(0, 0x1F, 0x1880)),
                ],
            ),
            None,
        ),
        (frames(30, [(0, note(0, 0x8F, 0x0900))]), Some(0)),
        // An effect whose tracker was not told to stop after it.
        (
            frames(30, [(0, note(0, 0x3F, 60)), (3, vec![(0x4000, 0x30)])]),
            Some(0),
        ),
    ];
    let track = |track: u8| json!({"file": "x.nsf", "track": track});
    let pieces = json!({
        "music": {"band": track(1), "fading": track(5), "written": {"tempo": 60, "pulse1": "a4:2 a3", "noise": "n3:1"}},
        "sounds": {
            "low": track(2), "high": {"file": "x.nsf", "track": 3, "priority": 9}, "zap": track(4), "looping": track(6),
            "beep": {"priority": 5, "pulse1": "a5:6f"},
        },
    });
    Studio::new(&scripted(&tracks, &noise(512)), pieces, actions)
}

/// Plays `first`, then each action after so many more frames, and listens from the first sound.
fn perform(first: Value, later: &[(u32, Value)], length: usize) -> Vec<Heard> {
    let later = later
        .iter()
        .flat_map(|(wait, action)| [json!({"wait_frames": wait}), action.clone()]);
    let rom = studio([first].into_iter().chain(later).collect()).rom();
    trimmed(&play_rom(&rom, Region::Ntsc, length + 12))[..length].to_vec()
}

fn music(name: &str) -> Value {
    json!({"play_music": name})
}

fn sound(name: &str) -> Value {
    json!({"play_sound": name})
}

// An imported song starts 2 frames later than an effect does, and a written one 6 frames later.

#[test]
fn effects_of_both_kinds_borrow_from_an_imported_song_which_goes_on_unheard() {
    let heard = perform(music("band"), &[(7, sound("beep")), (10, sound("low"))], 45);
    assert_eq!(
        runs(&heard, 0),
        [(300, 5), (126, 6), (300, 4), (100, 10), (400, 15), (300, 5)]
    );
    assert_eq!(runs(&heard, 1), [(500, 45)]);
}

#[test]
fn priorities_hold_between_imported_and_written_effects() {
    let heard = perform(
        sound("low"),
        &[
            (2, sound("beep")),
            (1, sound("low")),
            (2, sound("high")),
            (1, sound("beep")),
        ],
        20,
    );
    assert_eq!(runs(&heard, 0), [(100, 2), (126, 3), (50, 4), (0, 11)]);
}

#[test]
fn an_effect_borrows_the_sample_channel_and_a_looping_sample_comes_back() {
    let heard = perform(music("band"), &[(7, sound("high"))], 20);
    // 193 bytes at 54 cycles a bit take 2.8 frames.
    assert_eq!(sample_runs(&heard), [(17, 5), (193, 3), (17, 12)]);
}

#[test]
fn a_written_song_gets_its_channels_back_with_no_sweep_and_no_spent_counter() {
    let heard = perform(music("written"), &[(16, sound("zap"))], 40);
    let (pulse, noise) = (runs(&heard, 0), runs(&heard, 3));
    assert_eq!((pulse[0], pulse[pulse.len() - 1]), ((253, 10), (253, 22)));
    assert_eq!((noise[0], noise[noise.len() - 1].0), ((761, 10), 761));
}

#[test]
fn a_note_that_the_chip_fades_is_not_struck_again_after_an_effect() {
    let heard = perform(music("fading"), &[(7, sound("beep"))], 35);
    assert_eq!(runs(&heard, 0), [(256, 5), (126, 6), (0, 19), (256, 5)]);
}

#[test]
fn an_effect_plays_once_though_its_track_loops() {
    assert_eq!(
        runs(&perform(sound("looping"), &[], 70), 0),
        [(60, 3), (0, 67)]
    );
}

#[test]
fn songs_of_both_kinds_replace_one_another() {
    let heard = perform(
        music("band"),
        &[
            (12, music("written")),
            (16, music("band")),
            (7, json!("stop_music")),
        ],
        40,
    );
    assert_eq!(
        runs(&heard, 0),
        [(300, 10), (0, 6), (253, 10), (0, 2), (300, 5), (0, 7)]
    );
    assert_eq!(runs(&heard, 2), [(700, 10), (0, 18), (700, 5), (0, 7)]);
    assert_eq!(runs(&heard, 3), [(0, 16), (761, 10), (0, 14)]);
    assert_eq!(sample_runs(&heard), [(17, 10), (0, 18), (17, 5), (0, 7)]);
}

#[test]
fn a_pause_holds_an_imported_song_while_effects_play() {
    let script = [
        (12, json!("pause_music")),
        (4, sound("low")),
        (26, json!("resume_music")),
    ];
    let heard = perform(music("band"), &script, 60);
    assert_eq!(
        runs(&heard, 0),
        [(300, 10), (0, 4), (100, 10), (0, 16), (300, 10), (400, 10)]
    );
    assert_eq!(runs(&heard, 2), [(700, 10), (0, 30), (700, 20)]);
    assert_eq!(sample_runs(&heard), [(17, 10), (0, 30), (17, 20)]);
}

#[test]
fn a_pause_just_before_a_note_that_the_chip_fades_does_not_lose_it() {
    let script = [(32, json!("pause_music")), (10, json!("resume_music"))];
    let heard = perform(music("fading"), &script, 45);
    assert_eq!(runs(&heard, 0), [(256, 30), (0, 10), (256, 5)]);
}

#[test]
fn a_pause_holds_a_written_song_on_both_sides() {
    let pieces = json!({
        "music": {"song": {"tempo": 120, "pulse1": "a4 a3"}},
        "sounds": {"beep": {"pulse1": "a5:6f"}},
    });
    let actions = json!([
        "pause_music", "resume_music", "pause_music", music("song"), {"wait_frames": 16},
        sound("beep"), {"wait_frames": 2}, "pause_music", "pause_music", {"wait_frames": 40},
        "resume_music", {"wait_frames": 30}, "pause_music", music("song"),
    ]);
    let studio = Studio::new(&[], pieces, actions);
    let heard = play_rom(&studio.rom(), Region::Ntsc, 120);
    // The first note's 30 frames are 10 heard, 2 under the effect and 18 after the pause.
    assert_eq!(
        runs(&trimmed(&heard)[..95], 0),
        [
            (253, 10),
            (126, 6),
            (0, 36),
            (253, 18),
            (507, 12),
            (0, 6),
            (253, 7)
        ]
    );

    let mut simulator = Simulator::new(&studio.game()).unwrap();
    let mut changes = Vec::new();
    for frame in 0..100 {
        simulator.step([Buttons::default(); 2]).unwrap();
        let pauses = simulator
            .events()
            .iter()
            .filter(|it| matches!(it, Event::MusicPaused | Event::MusicResumed));
        changes.extend(pauses.map(|event| (frame, *event == Event::MusicPaused)));
        assert_eq!(
            simulator.is_music_paused(),
            (18..58).contains(&frame),
            "{frame}"
        );
    }
    assert_eq!(changes, [(18, true), (58, false), (88, true)]);
}

#[test]
fn a_sample_never_changes_what_the_pads_say() {
    let file = scripted(
        &[(frames(7, [(0, sample(0x4F, 0, 4))]), Some(1))],
        &noise(128),
    );
    let count = |pad: u8| json!({"if": {"cond": {"held": {"buttons": ["right"], "pad": pad}}, "then": [{"add": {"place": {"var": "ghosts"}, "value": 1}}]}});
    let fields = json!({"music": {"song": {"file": "x.nsf"}}, "vars": {"ghosts": {"type": "u16"}}});
    let actions = json!([music("song"), {"loop": [count(1), count(2), {"wait_frames": 1}]}]);
    let game = Studio::new(&file, fields, actions);
    let ghosts = |patch: Option<(&str, &str)>, checks: Options| {
        let mut options = cartwright_compile::Options::default();
        options.patch = patch.map(|(old, new)| (old.into(), new.into()));
        let rom = cartwright_compile::build(&game.game(), &options).unwrap();
        let mut console = Console::boot_with(&rom, &checks).unwrap();
        (0..400).try_for_each(|_| console.step([Buttons::A; 2]))?;
        let block = rom
            .debug()
            .ram
            .iter()
            .find(|block| block.name == "ghosts")
            .unwrap();
        Ok::<_, cartwright_emu::Error>(console.ram()[usize::from(block.address)])
    };
    assert_eq!(ghosts(None, Options::default()).unwrap(), 0);
    let uncompared = ("    bne @again\n", "");
    // A skipped button shifts in a 1 at the end, which is Right.
    let unchecked = Options::default().allow(Check::SampleConflict);
    assert!(ghosts(Some(uncompared), unchecked).unwrap() > 0);
    let once = (
        "    jsr read_pad\n    cpy pad_buttons\n    bne @again\n",
        "",
    );
    for (patch, how) in [(once, "only once"), (uncompared, "twice without comparing")] {
        let fault = ghosts(Some(patch), Options::default())
            .unwrap_err()
            .to_string();
        assert!(
            fault.contains(&format!("the pad at $4016 {how}")),
            "{fault}"
        );
    }
}

#[test]
fn an_nmi_between_two_readings_of_a_pad_is_no_conflict() {
    let cues = (0..7).map(|frame| {
        let notes =
            (0..4).flat_map(|channel| note(channel, 0xB8 + frame as u8, 90 * frame as u16 + 9));
        (frame, notes.chain(sample(0x4F, 0, 4)).collect())
    });
    let file = scripted(&[(frames(7, cues), Some(0))], &noise(128));
    let count = json!({"add": {"place": {"var": "count"}, "value": 1}});
    let fields = json!({"music": {"song": {"file": "x.nsf"}}, "vars": {"count": {"type": "u16"}}});
    // Ticks of many lengths, so that the pads are read at every point of a video frame.
    let work = json!({"repeat": {"times": {"random": 250}, "actions": [count]}});
    let pad = json!({"if": {"cond": {"held": {"buttons": ["a"]}}, "then": [work]}});
    let actions = json!([music("song"), {"fast_forward": 8}, {"loop": [pad, {"wait_frames": 1}]}]);
    let mut console = Console::boot(&Studio::new(&file, fields, actions).rom()).unwrap();
    (0..3000)
        .try_for_each(|_| console.step([Buttons::A; 2]))
        .unwrap();
    assert!(console.video_frames() < 1500);
}

#[test]
fn a_sample_never_changes_the_picture() {
    let file = scripted(
        &[(frames(7, [(0, sample(0x4F, 0, 4))]), Some(1))],
        &noise(128),
    );
    // Blocks of four palettes, in rows that fill every vblank, each read back as it is drawn.
    let draw = |column: u8, row: u8| {
        let frame = json!({"random": 4});
        json!({"draw": {"tileset": "blocks", "frame": frame, "at": [2 * column, 2 * row]}})
    };
    let rows = (1..14).flat_map(|row| (0..16).map(move |column| draw(column, row)));
    let picture = |first: Value, patch: Option<(&str, &str)>| {
        let fields = json!({
            "music": {"song": {"file": "x.nsf"}},
            "tilesets": {"blocks": {"image": "blocks.png", "frame": [16, 16]}},
        });
        let paint = json!({"repeat": {"times": 3, "actions": rows.clone().collect::<Value>()}});
        let studio = Studio::new(&file, fields, json!([first, {"wait_frames": 5}, paint]));
        let colour = |x: u32, y: u32| {
            let index =
                [0x0F, 0x11, 0x21, 0x31].map(|it| if it == 0x0F { it } else { it + 3 * (x / 16) });
            image::Rgb(cartwright::art::NES_PALETTE[index[(y / 4) as usize] as usize])
        };
        let blocks = image::RgbImage::from_fn(64, 16, colour);
        blocks.save(studio.0.path().join("blocks.png")).unwrap();
        let mut options = cartwright_compile::Options::default();
        options.patch = patch.map(|(old, new)| (old.into(), new.into()));
        let mut console =
            Console::boot(&cartwright_compile::build(&studio.game(), &options).unwrap())?;
        (0..8).try_for_each(|_| console.step([Buttons::default(); 2]))?;
        console.picture()
    };
    let quiet = picture(json!({"wait_frames": 0}), None).unwrap();
    assert!(picture(music("song"), None).unwrap() == quiet);
    let once = "    bit PPUDATA\n    cmp PPUDATA\n    bne @attribute\n";
    for cut in [once, "    bne @attribute\n"] {
        let patch = Some((cut, ""));
        let fault = picture(music("song"), patch)
            .map(drop)
            .unwrap_err()
            .to_string();
        assert!(
            fault.contains("sample-conflict") && fault.contains("PPU memory"),
            "{fault}"
        );
        // It is the sample that makes the same code unsafe.
        assert!(picture(json!({"wait_frames": 0}), patch).unwrap() == quiet);
    }
}

#[test]
fn a_game_that_imports_nothing_links_none_of_it() {
    let pieces = json!({"music": {"song": {"tempo": 120, "pulse1": "a4"}}});
    let rom = Studio::new(&[], pieces, json!([music("song")])).rom();
    for label in [
        "sound_read_event",
        "sound_pal_by_low",
        "sound_change_pause",
        "read_pad",
    ] {
        assert_eq!(rom.symbol(label), None);
    }
    assert_eq!(rom.symbol("SOUND_RAM_BYTES"), Some(77));
}
