//! Pitch and time, measured from audio samples alone.

use super::*;
use cartwright_script::sound::Instrument;

const REGIONS: [Region; 2] = [Region::Ntsc, Region::Pal];
const RATE: f64 = Console::SAMPLE_RATE as f64;

/// `seconds` of samples, from a little after start-up so that its click has died away.
fn record(rom: &Rom, region: Region, seconds: f64) -> Vec<f32> {
    let mut console =
        Console::boot_with(rom, &Options::default().region(region).audio(true)).unwrap();
    let mut samples = Vec::new();
    for tick in 0.. {
        console.step([Buttons::default(); 2]).unwrap();
        if tick > 2 {
            samples.extend_from_slice(console.audio());
        }
        if samples.len() as f64 >= seconds * RATE {
            break;
        }
    }
    samples
}

/// The times at which the wave swings from well below zero to well above.
fn upswings(samples: &[f32]) -> Vec<f64> {
    let threshold = samples
        .iter()
        .fold(0f32, |peak, sample| peak.max(sample.abs()))
        / 4.0;
    assert!(threshold > 0.002, "silence");
    let mut low = false;
    let mut times = Vec::new();
    for (index, &sample) in samples.iter().enumerate() {
        if sample < -threshold {
            low = true;
        } else if sample > threshold && std::mem::take(&mut low) {
            times.push(index as f64 / RATE);
        }
    }
    times
}

/// The start and end of each stretch of sound.
fn bursts(samples: &[f32]) -> Vec<(f64, f64)> {
    let times = upswings(samples);
    let bursts = times.chunk_by(|earlier, later| later - earlier < 0.02);
    bursts
        .map(|burst| (burst[0], burst[burst.len() - 1]))
        .collect()
}

#[test]
fn every_channel_is_in_tune_on_ntsc_and_pal() {
    // Half a second each. The sweep unit would mute the lowest.
    let song = Song::new(120)
        .once()
        .pulse1("a1 a4")
        .pulse2("r:2 c2:4 e5")
        .triangle("r:1 a2:4 c4");
    let expected_hertz = [55.0, 440.0, 65.406, 659.255, 110.0, 261.626];
    let rom = build_song(song);
    for region in REGIONS {
        let samples = record(&rom, region, 3.1);
        for (index, expected) in expected_hertz.into_iter().enumerate() {
            let start = ((index as f64 * 0.5 + 0.17) * RATE) as usize;
            let times = upswings(&samples[start..][..(0.3 * RATE) as usize]);
            let hertz = (times.len() - 1) as f64 / (times[times.len() - 1] - times[0]);
            let cents = 1200.0 * (hertz / expected).log2();
            assert!(cents.abs() < 5.0, "{region:?}: {hertz} Hz for {expected}");
        }
    }
}

#[test]
fn the_tempo_is_the_same_on_ntsc_and_pal_through_the_loop() {
    // At 137 a beat is not a whole number of frames on either console.
    let rom = build_song(Song::new(137).pulse1("a5:16 r:8. a5:16 r:8."));
    for region in REGIONS {
        let beats = bursts(&record(&rom, region, 4.8));
        assert_eq!(beats.len(), 11, "{region:?}");
        for (index, (start, _)) in beats.iter().enumerate() {
            let late = start - beats[0].0 - index as f64 * 60.0 / 137.0;
            assert!(
                late.abs() < 0.021,
                "{region:?}: beat {index} is {late} s late"
            );
        }
    }
}

#[test]
fn effects_and_instruments_last_as_long_on_pal() {
    let blip = Instrument::new().volume([12; 30].into_iter().chain([0]));
    let song = Song::new(120)
        .once()
        .instrument("blip", blip)
        .pulse1("@blip a5:1");
    let rom = build(
        &[("song", song)],
        &[("beep", Sound::new().pulse2("a5:45f"))],
        json!([{"play_music": "song"}, {"wait_frames": 45}, {"play_sound": "beep"}]),
    );
    for region in REGIONS {
        let heard = bursts(&record(&rom, region, 1.9));
        assert_eq!(heard.len(), 2, "{region:?}");
        for ((start, end), seconds) in heard.into_iter().zip([0.5, 0.75]) {
            assert!(
                (end - start - seconds).abs() < 0.025,
                "{region:?}: {start} to {end}"
            );
        }
    }
}
