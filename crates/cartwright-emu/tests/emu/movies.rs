//! Importing other emulators' movies.

use std::io::{Cursor, Write};

use cartwright_emu::Movie;
use zip::write::SimpleFileOptions;

use crate::roms::{play, toy};

/// FCEUX 2.6.5 recorded this on `roms::toy`. It presses reset in its 20th frame.
const FM2: &str = include_str!("toy.fm2");

fn import(bytes: &[u8]) -> String {
    Movie::parse(bytes)
        .unwrap()
        .plain_recording()
        .unwrap()
        .to_string()
}

fn mmo(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let deflated =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
        archive.start_file(*name, deflated).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The expected bytes are FCEUX's own RAM after it played the whole movie, and its first 14 frames.
#[test]
fn an_fm2_movie_leaves_the_ram_that_it_left_in_fceux() {
    let ram_after = |movie: &str| {
        play(&toy(253), &import(movie.as_bytes())).unwrap().ram()[0x10..0x15].to_vec()
    };
    assert_eq!(ram_after(FM2), [15, 129, 72, 10, 19]);
    let start: Vec<&str> = FM2.lines().take(30).collect();
    assert_eq!(ram_after(&start.join("\r\n")), [9, 0, 0, 6, 6]);
}

#[test]
fn an_fm2_movie_reads_the_same_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{FM2}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FM2.replace('\n', "\r").into(), wide, marked.into_bytes()] {
        assert_eq!(import(&bytes), import(FM2.as_bytes()));
    }
}

#[test]
fn an_mmo_movie_has_a_tick_for_each_poll() {
    let input = "|..|........|........\n|..|....S...|........\n|..|........|........\n\
                 |..|U......A|...R.s..\n|R.|........|........\n|..|.DL...B.|........\n";
    let movie = mmo(&[
        ("GameSettings.txt", "MesenVersion 0.9.9\nRegion PAL\n"),
        ("Input.txt", input),
    ]);
    assert_eq!(
        import(&movie),
        "region pal\nwait 1\npress start\npress a+up+p2.select+p2.right\nreset\nhold b+down+left 1\ncapture end\n"
    );
}

#[test]
fn a_mesen_2_movie_starts_at_the_first_vblank() {
    let movie = mmo(&[
        (
            "GameSettings.txt",
            "MesenVersion 2.1.1\nMovieFormatVersion 2\nnes.region Auto\n",
        ),
        ("Input.txt", "|..|...R....\n|..|...R....\n"),
    ]);
    assert_eq!(import(&movie), "wait 1\nhold right 2\ncapture end\n");
}

#[test]
fn a_movie_in_format_3_has_its_own_row_for_power_on() {
    let settings = (
        "GameSettings.txt",
        "MesenVersion 2.2.1\r\nMovieFormatVersion 3\r\n",
    );
    let movie = mmo(&[
        settings,
        ("Input.txt", "|..|........\n|..|...R....\n|..|...R....\n"),
    ]);
    assert_eq!(import(&movie), "wait 1\nhold right 2\ncapture end\n");
}

/// The sums of "abc" are the ones that the two standards give as examples.
#[test]
fn a_movie_knows_the_rom_that_it_was_recorded_on() {
    let input = ("Input.txt", "|..|........\n");
    let sha1 = (
        "GameSettings.txt",
        "SHA1 A9993E364706816ABA3E25717850C26C9CD0D89D\n",
    );
    let fm2 = |sum: &str| format!("version 3\nromChecksum {sum}\n|0||||\n|0||||\n").into_bytes();
    for (movie, rom) in [
        (mmo(&[sha1, input]), "abc"),
        (
            fm2("base64:kAFQmDzST7DWlj99KOF/cg=="),
            "a header of 16: abc",
        ),
        (
            fm2("0x900150983CD24FB0D6963F7D28E17F72"),
            "and another 16: abc",
        ),
    ] {
        let movie = Movie::parse(&movie).unwrap();
        assert_eq!(movie.warnings(rom.as_bytes()), [""; 0]);
        assert!(movie.warnings(format!("{rom}d").as_bytes())[0].contains("another ROM"));
    }
    let with_save = mmo(&[("GameSettings.txt", ""), input, ("Battery.sav", "")]);
    let warnings = Movie::parse(&with_save).unwrap().warnings(b"any");
    assert!(matches!(&warnings[..], [only] if only.contains("save data")));
}

#[test]
fn a_movie_past_the_limit_is_refused_before_a_frame_is_read() {
    let movie = |frames| format!("version 3\n{}", "|\n".repeat(frames));
    let error = |frames| {
        Movie::parse(movie(frames).as_bytes())
            .unwrap_err()
            .to_string()
    };
    assert!(error(2_000_000).starts_with("line 2: a frame should look like"));
    assert_eq!(
        error(2_000_001),
        "the movie is too long: the limit is 2000000 video frames"
    );
}

#[test]
fn a_bad_movie_gets_a_clear_message() {
    let settings = ("GameSettings.txt", "");
    let whole = mmo(&[settings, ("Input.txt", "|..|........\n")]);
    let movies = [
        b"\x00\x01\x02".to_vec(),
        b"version 3\n".to_vec(),
        FM2[..FM2.len() - 12].into(),
        FM2.replace("|1|", "|2|").into(),
        FM2.replace("FDS 0", "length 500").into(),
        FM2.replace("FDS 0", "binary 1").into(),
        FM2.replace("FDS 0", "savestate base64:AAAA").into(),
        whole[..whole.len() / 2].to_vec(),
        mmo(&[settings]),
        mmo(&[settings, ("Input.txt", "|..|........\n|..|...\n")]),
        mmo(&[settings, ("SaveState.mss", "")]),
        mmo(&[("GameSettings.txt", "nes.region Dendy\n")]),
    ];
    let messages = movies.map(|bytes| Movie::parse(&bytes).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r#"
    not a Mesen (.mmo) or FCEUX (.fm2) movie
    the movie has no frames of input
    line 55: a frame should look like `|0|RLDUTSBA|........||`
    line 36: the movie turns the console off and on, which cannot be imported
    the movie is cut short: it has 39 of its 500 frames
    line 13: the movie is binary; save it as text
    the movie starts from a save state; record it from power-on
    help: have FCEUX record from the start
    the movie is damaged: invalid Zip archive: Could not find EOCD
    not a Mesen movie: it has no readable Input.txt
    Input.txt, line 2: `...` is not the 8 buttons of a standard pad
    the movie starts from a save state; record it from power-on
    help: in Mesen, choose "Record from: Power on", which is not the default
    note: Mesen also stores one when it is set to randomize RAM at power-on
    the movie was recorded on a Dendy, whose timing is neither NTSC's nor PAL's
    help: set Mesen's region to NTSC or PAL, and record it again
    "#);
}
