//! A ROM plays a track of an NSF as the NSF does.

use std::fs;

use cartwright_compile::Soundtrack;
use cartwright_emu::Region;
use serde_json::json;

use super::chip::{Heard, difference, play_nsf, play_rom, trimmed};
use super::nsf::{self, Studio, Writes, frames, noise, note, sample, scripted};

/// Builds a game of the first track, compares so many frames, and returns them.
#[track_caller]
fn plays_alike(file: &[u8], length: usize) -> Vec<Heard> {
    let wanted = play_nsf(file, 1, Region::Ntsc, length).0;
    let played = play_rom(&Studio::song(file, 1).rom(), Region::Ntsc, length + 5);
    if let Some(difference) = difference(&played, &wanted) {
        panic!("{difference}");
    }
    wanted
}

fn periods(heard: &[Heard], channel: usize) -> Vec<u16> {
    heard
        .iter()
        .map(|it| it.tones[channel].map_or(0, |tone| tone.period))
        .collect()
}

/// The frames at which a song ends and to which it loops.
fn shape(studio: &Studio) -> (usize, Option<usize>) {
    let piece = &Soundtrack::new(&studio.game()).unwrap().pieces[0];
    let frame = |seconds: f64| (seconds * 60.1).round() as usize;
    (frame(piece.seconds), piece.loop_start.map(frame))
}

/// Sets a pulse's period as FamiTracker does: the high byte only when it changes.
fn slide(channel: u16, from: u16, to: u16) -> Writes {
    let high = (from >> 8 != to >> 8).then_some((0x4003 + 4 * channel, (to >> 8) as u8));
    [(0x4002 + 4 * channel, to as u8)]
        .into_iter()
        .chain(high)
        .collect()
}

/// Phrases that recur, in patterns that recur, with bends and jumps of every size on every channel.
pub(super) fn busy_song() -> Vec<Writes> {
    let dice = noise(2000);
    let phrase = |number: usize| -> Vec<Writes> {
        let mut dice = dice[number * 200..].iter().map(|&it| u16::from(it));
        let mut roll = |sides: u16| dice.next().unwrap() % sides;
        let (root, low) = (200 + 5 * roll(250), 100 + roll(255));
        let mut frames = frames(
            12,
            [(
                0,
                [
                    note(0, 0xBF, root),
                    note(1, 0x3C, low),
                    note(2, 0x81, 2 * low),
                    note(3, 0x3A, roll(16)),
                ]
                .concat(),
            )],
        );
        let mut period = root;
        for (age, frame) in (1..).zip(&mut frames[1..]) {
            let next = period + [0, 3, 40, 150][usize::from(roll(4))] / (1 + age / 4);
            frame.extend(slide(0, std::mem::replace(&mut period, next), next));
            frame.push((0x4004, (roll(4) << 6) as u8 | 0x30 | (12 - age as u8)));
            frame.extend((age == 3).then_some((0x400E, 0x80 | roll(16) as u8)));
            frame.extend((age == 8).then_some((0x4008, 0)));
        }
        frames
    };
    let patterns = [[0, 1, 0, 2], [0, 1, 3, 3], [4, 0, 1, 0]];
    let order = [2, 0, 1, 0, 1, 0, 0, 1, 0, 1]
        .into_iter()
        .flat_map(|it| patterns[it]);
    order.flat_map(phrase).collect()
}

#[test]
fn a_busy_song_matches_through_two_loops_and_its_repeats_are_stored_once() {
    let file = scripted(&[(busy_song(), Some(48))], &[]);
    plays_alike(&file, 48 + 2 * 432 + 30);
    let soundtrack = Soundtrack::new(&Studio::song(&file, 1).game()).unwrap();
    // Each of its 480 frames changes two channels or more, but it has only 60 different ones.
    assert!(soundtrack.pieces[0].bytes < 700, "{:?}", soundtrack.pieces);
    assert_eq!(shape(&Studio::song(&file, 1)), (480, Some(48)));
}

#[test]
fn a_long_song_from_a_small_file_is_packed_to_three_times_its_size() {
    let bars = |pattern: &str| -> String {
        (0..90)
            .map(|bar| format!("${pattern}+{} ", bar * bar / 7 % 12))
            .collect()
    };
    let song = json!({
        "tempo": 120,
        "instruments": {
            "lead": {"volume": [13, 12, 11, 10, 9, 8, 7], "vibrato": {"delay": 8, "depth": 2, "period": 9}},
            "chord": {"volume": [9, 8, 7, 6, 5, 4, 3, 2], "arpeggio": [0, 4, 7]},
            "hat": {"volume": [5, 3, 1, 0]},
        },
        "patterns": {
            "tune": "@lead c4:8 e4 g4:4 a4:8 g4 e4:4",
            "chords": "@chord r:8 c4 r c4 r c4 c4 c4",
            "bass": "c2:8 r c3 r g2 r c3 g2",
        },
        "pulse1": bars("tune"), "pulse2": bars("chords"), "triangle": bars("bass"),
        "noise": "@hat n3:8 n13 n13 n13 n3 n3 n13 n13 ".repeat(90),
    });
    let written = Studio::new(&[], json!({"music": {"song": song}}), json!([]));
    let file = Soundtrack::new(&written.game())
        .unwrap()
        .to_nsf("")
        .unwrap();
    let bytes = Soundtrack::new(&Studio::song(&file, 1).game())
        .unwrap()
        .bytes;
    assert!(bytes <= 3 * file.len(), "{bytes} for {}", file.len());
}

#[test]
fn the_chips_own_sweeps_envelopes_and_counters_run_as_in_the_file() {
    let sweep = |value| {
        vec![
            (0x4000, 0xBF),
            (0x4001, value),
            (0x4017, 0xC0),
            (0x4017, 0x40),
            (0x4002, 0),
            (0x4003, 1),
        ]
    };
    let cues = [
        (
            0,
            [sweep(0x94), note(3, 0x02, 0x0805), note(2, 0x10, 0x0900)].concat(),
        ),
        (20, [sweep(0x8B), note(1, 0x5F, 0x00FD)].concat()),
        (
            40,
            [note(0, 0x78, 0x100), note(3, 0x37, 3), note(2, 0x81, 0x200)].concat(),
        ),
        (50, vec![(0x4015, 0x00), (0x4015, 0x0F)]),
        (55, note(0, 0x38, 0x100)),
    ];
    let heard = plays_alike(&scripted(&[(frames(60, cues), Some(0))], &[]), 150);
    // Every second half frame adds a sixteenth.
    assert_eq!(periods(&heard[..3], 0), [272, 289, 307]);
    // 16 quarter frames, and 10 half frames.
    assert_eq!(periods(&heard[..6], 2), [256, 256, 256, 256, 0, 0]);
    assert_eq!(periods(&heard[23..26], 1), [253, 0, 0]);
    assert_eq!(heard[52].tones, [None; 4]);
}

#[test]
fn a_vibrato_crosses_the_high_byte_without_a_click_if_the_file_does() {
    let glide = |low, sweep, period: u8| {
        vec![
            (0x4017, 0x40),
            (0x4002, low),
            (0x4001, sweep),
            (0x4017, 0xC0),
            (0x4001, 0x08),
            (0x4002, period),
        ]
    };
    let cues = [
        (0, note(0, 0xBF, 254)),
        (1, glide(0xFF, 0x87, 2)),
        (3, glide(0, 0x8F, 254)),
    ];
    let heard = plays_alike(&scripted(&[(frames(5, cues), Some(1))], &[]), 20);
    assert_eq!(periods(&heard[..7], 0), [254, 258, 258, 254, 254, 258, 258]);
    assert!(heard[1..].iter().all(|it| !it.tones[0].unwrap().restarted));
}

#[test]
fn samples_play_from_whichever_bank_holds_them_and_are_stored_once() {
    let (bytes, bank) = (noise(0x2000), |number| vec![(0x5FFC, number)]);
    let cues = [
        (0, [bank(4), vec![(0x4011, 40)], sample(15, 0, 16)].concat()),
        (10, sample(14, 1, 8)),
        (11, vec![(0x4010, 3)]),
        (15, [bank(5), sample(0x4F, 0, 4)].concat()),
        (30, vec![(0x4015, 0x0F), (0x4011, 0)]),
    ];
    let mut file = scripted(&[(frames(40, cues), Some(0))], &bytes);
    file[0x70..0x78].copy_from_slice(&[0, 1, 2, 3, 4, 5, 5, 5]);
    let heard = plays_alike(&file, 100);
    let playing = |frame: usize| {
        heard[frame]
            .sample
            .as_ref()
            .map(|(bytes, rate, _)| (bytes.to_vec(), *rate))
    };
    assert_eq!(playing(0), Some((bytes[..257].to_vec(), 15)));
    assert_eq!(playing(12), Some((bytes[64..193].to_vec(), 3)));
    assert_eq!(playing(29), Some((bytes[0x1000..0x1041].to_vec(), 0x4F)));
    assert_eq!([playing(9), playing(30)], [None, None]);
    let rom = Studio::song(&file, 1).rom();
    assert_eq!(
        rom.bytes()
            .windows(16)
            .filter(|it| *it == &bytes[100..116])
            .count(),
        1
    );
}

#[test]
fn a_song_that_ends_stays_silent_and_once_ends_one_that_loops() {
    let tune = frames(20, [(0, note(0, 0xBF, 300)), (10, note(0, 0xBF, 200))]);
    let file = scripted(&[(tune.clone(), None), (tune, Some(0))], &[]);
    assert_eq!(shape(&Studio::song(&file, 1)), (21, None));
    let wanted = plays_alike(&file, 600);
    let once = json!({"music": {"song": {"file": "x.nsf", "track": 2, "once": true}}});
    let rom = Studio::new(&file, once, json!([{"play_music": "song"}])).rom();
    assert_eq!(
        difference(&play_rom(&rom, Region::Ntsc, 70), &wanted[..60]),
        None
    );
}

#[test]
fn a_program_that_counts_its_frames_still_has_its_loop_found() {
    // play: inc 0; bne +2; inc 1; then a period from the count's bit 4.
    let play = [
        0xE6, 0, 0xD0, 2, 0xE6, 1, 0xA5, 0, 0x29, 0x10, 0x09, 0x80, 0x8D, 2, 0x40, 0x60,
    ];
    let init = [0xA9, 0xBF, 0x8D, 0, 0x40, 0xA9, 0, 0x8D, 3, 0x40, 0x60];
    let file = nsf::file(1, &[&init[..], &play].concat(), 11);
    assert_eq!(shape(&Studio::song(&file, 1)), (33, Some(1)));
    plays_alike(&file, 100);
}

fn drifting(tempo: u16) -> Vec<u8> {
    let (folder, toolchain) = (
        tempfile::tempdir().unwrap(),
        cc65_sys::Toolchain::find().unwrap(),
    );
    let dir = folder.path();
    let config = "MEMORY { ROM: start = $8000, size = $1000; } SEGMENTS { CODE: load = ROM; }";
    fs::write(
        dir.join("a.s"),
        format!("TEMPO = {tempo}\n{}", include_str!("tracker.s")),
    )
    .unwrap();
    fs::write(dir.join("a.cfg"), config).unwrap();
    toolchain.assemble(dir, "a.s", "a.o").unwrap();
    toolchain
        .link(dir, "a.cfg", &["a.o"], "a.bin", "a.dbg")
        .unwrap();
    nsf::file(1, &fs::read(dir.join("a.bin")).unwrap(), 1)
}

#[test]
fn a_tempo_that_never_comes_round_gives_one_pass_and_says_so() {
    // 24 rows of 65,536 / 9,001 frames make 174.7, after an intro of 8 rows.
    let studio = Studio::song(&drifting(9001), 1);
    let (end, Some(start)) = shape(&studio) else {
        panic!("it has no loop")
    };
    assert!(
        (58..180).contains(&start) && (174..=175).contains(&(end - start)),
        "{start} to {end}"
    );
    for line in [
        "build game.json",
        "audio game.json",
        "audio game.json --loops 1 -o song.wav",
    ] {
        let outcome = crate::support::command_line(&studio.0, line);
        let said = (outcome.stderr).matches("warning: the music `song` does not repeat exactly");
        assert_eq!((outcome.code, said.count()), (Some(0), 1), "{outcome:?}");
    }

    let notes = |heard: &[Heard]| {
        let mut notes = periods(trimmed(heard), 0);
        notes.dedup();
        notes[..100].to_vec()
    };
    let wanted = play_nsf(&drifting(9001), 1, Region::Ntsc, 800).0;
    assert_eq!(
        notes(&play_rom(&studio.rom(), Region::Ntsc, 800)),
        notes(&wanted)
    );
}

#[test]
fn a_tempo_that_comes_round_in_a_few_passes_is_kept_exactly_unless_one_pass_is_asked_for() {
    // 24 rows of 6.4 frames make 153.6.
    let file = drifting(10_240);
    let length = |(end, start): (usize, Option<usize>)| end - start.unwrap();
    assert_eq!(length(shape(&Studio::song(&file, 1))), 768);
    plays_alike(&file, 1600);
    let music = json!({"music": {"song": {"file": "x.nsf", "one_pass": true}}});
    let studio = Studio::new(&file, music, json!([]));
    assert!((153..=154).contains(&length(shape(&studio))));
    assert_eq!(
        Soundtrack::new(&studio.game()).unwrap().warnings().count(),
        0
    );
}

#[test]
fn pal_has_the_same_pitch_and_tempo() {
    let tune = [30, 253, 268, 700, 2047].map(|period| {
        [
            note(0, 0xBF, period),
            note(2, 0x81, period),
            note(3, 0x38, 9),
        ]
        .concat()
    });
    let file = scripted(&[(frames(150, (0..).step_by(30).zip(tune)), Some(0))], &[]);
    let heard = play_rom(&Studio::song(&file, 1).rom(), Region::Pal, 520);
    let runs: Vec<_> = trimmed(&heard)
        .chunk_by(|a, b| a.tones[2] == b.tones[2])
        .collect();
    for (run, period) in runs.iter().zip([30.0, 253.0, 268.0, 700.0, 2047.0]) {
        let wanted = (period + 1.0) * Region::Pal.clock_rate() / Region::Ntsc.clock_rate() - 1.0;
        let [Some(pulse), None, Some(triangle), Some(noise)] = run[1].tones else {
            panic!("{:?}", run[1])
        };
        assert!(
            (f64::from(pulse.period) - wanted).abs() < 0.75,
            "{pulse:?} for {wanted}"
        );
        assert_eq!((triangle.period, noise.period), (pulse.period, 253));
    }
    // 600 frames at 60.1 Hz are 499.2 at 50.
    assert!((499..=500).contains(&runs[..20].concat().len()));
}

#[test]
fn on_pal_the_channels_stay_together_though_some_are_read_ahead() {
    let file = scripted(&[(busy_song(), Some(48))], &[]);
    let volumes = |heard: &Heard| {
        heard
            .tones
            .map(|it| it.map(|tone| (tone.volume, tone.timbre)))
    };
    let wanted = play_nsf(&file, 1, Region::Ntsc, 620).0;
    let played = play_rom(&Studio::song(&file, 1).rom(), Region::Pal, 505);
    let ratio = Region::Pal.clock_rate() / Region::Ntsc.clock_rate();
    let is_in_tune = |played: &Heard, wanted: &Heard| {
        let mut pairs = played.tones.iter().zip(wanted.tones).take(3);
        pairs.all(|(played, wanted)| {
            let [played, wanted] =
                [*played, wanted].map(|it| it.map_or(0.0, |it| f64::from(it.period)));
            (played - wanted * ratio).abs() < 2.0
        })
    };
    // Each frame is the file's next, or the one after that.
    let mut next = 0;
    for (number, played) in trimmed(&played)[..500].iter().enumerate() {
        let is_it = |&at: &usize| {
            volumes(played) == volumes(&wanted[at]) && is_in_tune(played, &wanted[at])
        };
        next = 1
            + (next..next + 2)
                .find(is_it)
                .unwrap_or_else(|| panic!("frame {number}"));
    }
    assert!((600..=602).contains(&next), "{next}");
}

#[test]
fn a_note_is_held_for_longer_than_a_byte_counts() {
    let cues = [(0, note(0, 0xBF, 300)), (600, note(0, 0xBF, 200))];
    let heard = plays_alike(&scripted(&[(frames(610, cues), Some(0))], &[]), 630);
    assert_eq!(periods(&heard[599..601], 0), [300, 200]);
}

#[test]
fn a_busy_effect_plays_as_its_track_does() {
    let mut effect = busy_song();
    // A volume that moves with the pitch.
    for (age, frame) in effect.iter_mut().enumerate() {
        frame.push((0x4000, 0xB1 + (age % 13) as u8));
    }
    let file = scripted(&[(effect, None)], &[]);
    let sounds = json!({"sounds": {"effect": {"file": "x.nsf"}}});
    let rom = Studio::new(&file, sounds, json!([{"play_sound": "effect"}])).rom();
    let wanted = play_nsf(&file, 1, Region::Ntsc, 490).0;
    assert_eq!(
        difference(&play_rom(&rom, Region::Ntsc, 495), &wanted),
        None
    );
}

#[test]
fn a_file_for_pal_alone_plays_exactly_there_and_in_tune_on_ntsc() {
    let cues = [(0, note(0, 0xBF, 235)), (25, note(0, 0xBF, 600))];
    let mut file = scripted(&[(frames(50, cues), Some(0))], &[]);
    file[0x7A] = 1;
    let rom = Studio::song(&file, 1).rom();
    let wanted = play_nsf(&file, 1, Region::Pal, 120).0;
    assert_eq!(difference(&play_rom(&rom, Region::Pal, 125), &wanted), None);
    let ntsc = periods(trimmed(&play_rom(&rom, Region::Ntsc, 70)), 0);
    assert_eq!(ntsc[..60], [[253; 30], [646; 30]].concat());
}

#[test]
fn an_nsfe_plays_as_its_nsf_does() {
    let file = scripted(
        &[(
            frames(9, [(0, note(1, 0x7A, 400)), (4, note(1, 0x35, 90))]),
            Some(0),
        )],
        &[],
    );
    let chunk =
        |name: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), name, body].concat();
    let info = [&file[8..14], &[0, 0, 1, 0]].concat();
    let chunks = [
        chunk(b"INFO", &info),
        chunk(b"auth", b"x\0"),
        chunk(b"DATA", &file[128..]),
        chunk(b"NEND", b""),
    ];
    let nsfe = [b"NSFE".to_vec(), chunks.concat()].concat();
    assert!(Studio::song(&nsfe, 1).rom().bytes() == Studio::song(&file, 1).rom().bytes());
}

#[test]
fn the_importers_6502_reckons_as_a_consoles_does() {
    // adc, sbc, cmp, bit, and, eor, asl, lsr, rol and ror of a byte in zero page.
    for opcode in [0x65, 0xE5, 0xC5, 0x24, 0x25, 0x45, 0x06, 0x46, 0x26, 0x66] {
        let mut program = vec![0xA9, 0xBF, 0x8D, 0, 0x40, 0x8D, 4, 0x40, 0x8D, 8, 0x40];
        program.extend([0xA9, 1, 0x8D, 3, 0x40, 0x8D, 7, 0x40, 0x8D, 11, 0x40, 0x60]);
        let play = program.len() as u16;
        // Takes the byte, the flags (decimal mode too) and A from a table, and plays all three.
        program.extend([
            0xE6, 0, 0xA6, 0, 0xBD, 0, 0x81, 0x85, 1, 0xBD, 0, 0x82, 0x09, 4, 0x48,
        ]);
        program.extend([0xBD, 0, 0x83, 0x28, opcode, 1, 0x08, 0x8D, 2, 0x40]);
        program.extend([0x68, 0x8D, 6, 0x40, 0xA5, 1, 0x8D, 10, 0x40, 0x60]);
        program.resize(0x100, 0);
        program.extend(noise(0x300));
        let file = nsf::file(1, &program, play);
        let soundtrack = Soundtrack::new(&Studio::song(&file, 1).game()).unwrap();
        let played = play_nsf(&soundtrack.to_nsf("").unwrap(), 1, Region::Ntsc, 260).0;
        let wanted = play_nsf(&file, 1, Region::Ntsc, 256).0;
        assert_eq!(difference(&played, &wanted), None, "${opcode:02X}");
    }
}

/// More than one bank holds, with nothing that repeats.
fn huge_song() -> Vec<u8> {
    // play: a pointer at 0 and 1 walks the ROM from $9000 to $9FFF, and sets three periods.
    let mut program = vec![
        0xA9, 0x90, 0x85, 1, 0xA9, 0xBF, 0x8D, 0, 0x40, 0x8D, 4, 0x40, 0x8D, 8, 0x40,
    ];
    program.extend([0xA9, 1, 0x8D, 3, 0x40, 0x8D, 7, 0x40, 0x8D, 11, 0x40, 0x60]);
    let play = program.len() as u16;
    for (offset, register) in [(100, 2), (200, 6), (250, 10)] {
        // Each is one byte exclusive-ored with a later one.
        program.extend([
            0xA0, 0, 0xB1, 0, 0xA0, offset, 0x51, 0, 0x8D, register, 0x40,
        ]);
    }
    program.extend([
        0xE6, 0, 0xD0, 10, 0xE6, 1, 0xA5, 1, 0x29, 0x0F, 0x09, 0x90, 0x85, 1, 0x60,
    ]);
    program.resize(0x1000, 0);
    program.extend(noise(0x1000));
    program.extend(noise(0x100));
    nsf::file(1, &program, play)
}

#[test]
fn a_song_larger_than_a_bank_plays_on_every_board() {
    let file = huge_song();
    let wanted = play_nsf(&file, 1, Region::Ntsc, 200).0;
    for board in ["UNROM", "MMC3"] {
        let songs = json!({"a": {"file": "x.nsf"}, "b": {"file": "x.nsf"}, "c": {"tempo": 120, "pulse1": "a4:1"}});
        let actions = json!([{"play_music": "b"}, {"wait_frames": 210}, {"play_music": "c"}]);
        let studio = Studio::new(
            &file,
            json!({"settings": {"board": board}, "music": songs}),
            actions,
        );
        let played = play_rom(&studio.rom(), Region::Ntsc, 230);
        assert_eq!(difference(&played, &wanted), None, "{board}");
        assert_eq!(periods(&played[played.len() - 1..], 0), [253]);

        let soundtrack = Soundtrack::new(&studio.game()).unwrap();
        assert!(
            soundtrack.pieces[0].bytes > 0x4000,
            "{:?}",
            soundtrack.pieces
        );
        let exported = play_nsf(&soundtrack.to_nsf("").unwrap(), 2, Region::Ntsc, 205).0;
        assert_eq!(difference(&exported, &wanted), None);
    }
}
