use super::*;

fn named<T: Clone>(piece: &T, count: usize) -> IndexMap<String, T> {
    (0..count)
        .map(|number| (format!("piece{number}"), piece.clone()))
        .collect()
}

fn assemble(
    music: &IndexMap<String, Song>,
    sounds: &IndexMap<String, Sound>,
) -> Result<String, String> {
    let game = Game {
        music: music.clone(),
        sounds: sounds.clone(),
        ..Game::default()
    };
    let soundtrack = Soundtrack::new(&game).map_err(|error| error.to_string())?;
    Ok(soundtrack.flat_text())
}

/// The bytes that follow a label.
fn table<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    let lines = text
        .lines()
        .skip_while(|line| line.strip_suffix(':') != Some(label));
    let rows = lines
        .skip(1)
        .map_while(|line| line.strip_prefix("    .byte "));
    rows.flat_map(|row| row.split(", ")).collect()
}

#[test]
fn concert_a_has_the_period_of_each_console() {
    let text = assemble(&named(&Song::new(120).pulse1("a4"), 1), &IndexMap::new()).unwrap();
    // 1,789,773 / 16 / 440 - 1 and 1,662,607 / 16 / 440 - 1.
    assert_eq!(table(&text, "sound_period_low_table"), ["253", "235"]);
}

#[test]
fn a_bar_that_recurs_at_another_pitch_is_stored_once() {
    let song = Song::new(120)
        .once()
        .pattern("run", "c4:8 d4 e4 f4 g4 a4 b4 c5 |")
        .pulse1("$run*2 $run+2");
    let text = assemble(&named(&song, 1), &IndexMap::new()).unwrap();
    assert_eq!(
        table(&text, "sound_song_0_pulse1"),
        [
            "SOUND_INSTRUMENT+1",
            "SOUND_PHRASE+0",
            "SOUND_PHRASE+0",
            "SOUND_SHIFTED_PHRASE+0",
            "2",
            "SOUND_STOP"
        ]
    );
}

#[test]
fn a_mistake_names_its_piece_and_line() {
    let error = assemble(&IndexMap::new(), &named(&Sound::new().noise("c4"), 1)).unwrap_err();
    assert!(
        error.contains("sound `piece0`: noise, word 1 `c4`"),
        "{error}"
    );
    assert!(error.contains(concat!("--> ", file!())), "{error}");
}

#[test]
fn each_table_is_refused_just_past_its_limit() {
    let (song, sound) = (Song::new(120).pulse1("c4"), Sound::new().noise("n1"));
    assert!(assemble(&named(&song, 63), &named(&sound, 254)).is_ok());
    assert!(
        assemble(&named(&song, 64), &IndexMap::new())
            .unwrap_err()
            .contains("64 songs")
    );
    assert!(
        assemble(&IndexMap::new(), &named(&sound, 255))
            .unwrap_err()
            .contains("255 channels")
    );

    let with_instruments = |count: u16| {
        let song = (0..count).fold(Song::new(120), |song, number| {
            let instrument = cartwright_script::sound::Instrument::new()
                .volume([(number / 16) as u8, (number % 16) as u8]);
            song.instrument(format!("i{number}"), instrument)
                .pulse1(format!("@i{number} c4"))
        });
        assemble(&named(&song, 1), &IndexMap::new())
    };
    assert!(with_instruments(255).is_ok());
    assert!(
        with_instruments(256)
            .unwrap_err()
            .contains("256 instruments")
    );
}
