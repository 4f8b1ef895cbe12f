//! GIF and WAV files, read back with their decoders.

use std::io::Cursor;

use cartwright_emu::{Console, Gif, Options, Recording, Region, wav};
use cartwright_script::Buttons;

use crate::roms::{play, toy};

#[test]
fn a_gif_lasts_as_long_as_the_play_and_ends_on_its_last_picture() {
    let mut console = play(&toy(253), "wait 8").unwrap();
    let mut gif = Gif::new(Region::Ntsc);
    for frame in 0..60 {
        console
            .step([
                if frame < 30 {
                    Buttons::RIGHT
                } else {
                    Buttons::NONE
                },
                Buttons::NONE,
            ])
            .unwrap();
        gif.add(console.picture().unwrap(), 1);
    }
    let mut decoder = gif::DecodeOptions::new()
        .read_info(Cursor::new(gif.finish()))
        .unwrap();
    let (mut screen, mut delays) = (vec![0; 256 * 240], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
        let drawn = screen
            .iter_mut()
            .zip(&*frame.buffer)
            .filter(|(_, new)| Some(**new) != frame.transparent);
        drawn.for_each(|(old, new)| *old = *new);
    }
    assert_eq!(delays.iter().sum::<u16>(), 100);
    assert!(
        delays.len() > 20 && delays.iter().all(|&delay| delay >= 2),
        "{delays:?}"
    );
    assert!(screen == console.picture().unwrap().indices());
}

#[test]
fn a_wav_has_the_length_and_pitch_that_was_played() {
    let mut console = Console::boot_plain(&toy(253), &Options::default().audio(true)).unwrap();
    let mut samples = Vec::new();
    for &input in Recording::parse("wait 8\nhold a 52").unwrap().inputs() {
        console.play(input).unwrap();
        samples.extend_from_slice(console.audio());
    }
    let mut reader = hound::WavReader::new(Cursor::new(wav(&samples))).unwrap();
    let samples: Vec<i16> = reader.samples().map(Result::unwrap).collect();
    assert!(samples.len().abs_diff(48_000) < 900, "{}", samples.len());
    let loud: Vec<bool> = samples[samples.len() - 24_000..]
        .iter()
        .filter(|sample| sample.abs() > 1000)
        .map(|&sample| sample > 0)
        .collect();
    let waves = loud
        .windows(2)
        .filter(|pair| pair == &[false, true])
        .count();
    assert!(waves.abs_diff(220) <= 1, "{waves} waves in half a second");
}
