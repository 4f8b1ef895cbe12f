//! The sound driver, heard through the emulator.

mod audio;
mod chip;
mod effects;
mod export;
mod imports;
mod mixing;
mod music;
pub mod nsf;
mod real_tracks;
mod refusals;

use cartwright_compile::Rom;
use cartwright_emu::{Console, Options, Region};
use cartwright_script::Buttons;
use cartwright_script::sound::{Song, Sound};
use serde_json::{Map, Value, json};

const PULSE1: usize = 0;
const PULSE2: usize = 1;
const NOISE: usize = 3;

/// A game with these pieces and one object that runs `actions`.
fn build(music: &[(&str, Song)], sounds: &[(&str, Sound)], actions: Value) -> Rom {
    fn named(pieces: &[(&str, impl serde::Serialize)]) -> Map<String, Value> {
        pieces
            .iter()
            .map(|(name, piece)| (name.to_string(), json!(piece)))
            .collect()
    }
    let game = json!({
        "format": 1,
        "vars": {"work": {"type": "u16"}},
        "music": named(music),
        "sounds": named(sounds),
        "kinds": {"player": {"max": 1}},
        "scenes": [{"name": "hall", "objects": [{"kind": "player", "actions": actions}]}],
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, game.to_string()).unwrap();
    let game = cartwright::Project::locate(&path).unwrap().load().unwrap();
    cartwright_compile::build(&game, &Default::default()).unwrap()
}

fn build_song(song: Song) -> Rom {
    build(&[("song", song)], &[], json!([{"play_music": "song"}]))
}

/// The NTSC timer period of a pulse, so many semitones from 440 Hz.
fn period(semitones: i32) -> u16 {
    let hertz = 440.0 * 2f64.powf(f64::from(semitones) / 12.0);
    (Region::Ntsc.clock_rate() / 16.0 / hertz).round() as u16 - 1
}

/// The APU's registers at the end of a video frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Apu([u8; 0x18]);

impl Apu {
    fn volume(&self, channel: usize) -> u8 {
        self.0[4 * channel] & 15
    }

    fn duty(&self, channel: usize) -> u8 {
        self.0[4 * channel] >> 6
    }

    fn period(&self, channel: usize) -> u16 {
        u16::from_le_bytes([self.0[4 * channel + 2], self.0[4 * channel + 3]])
    }

    /// A pulse's period and volume, unless it is silent.
    fn tone(&self, channel: usize) -> Option<(u16, u8)> {
        Some((self.period(channel), self.volume(channel))).filter(|&(_, volume)| volume > 0)
    }
}

struct Performance {
    /// One for each video frame, from the first that is not silent.
    frames: Vec<Apu>,
    /// The address of every write since power-on.
    writes: Vec<u16>,
    lag_frames: u32,
}

impl Performance {
    /// Listens to `length` video frames, starting with the first sound on a pulse or on noise.
    fn of(rom: &Rom, region: Region, length: usize) -> Self {
        let options = Options::default().region(region).ram_seed(7);
        let mut console = Console::boot_with(rom, &options).unwrap();
        let mut heard = Self {
            frames: Vec::new(),
            writes: Vec::new(),
            lag_frames: 0,
        };
        let (mut apu, mut log, mut frame) = (Apu::default(), Vec::new(), 0);
        let deadline = console.video_frames() + length as u64 + 30;
        while console.video_frames() < deadline {
            console.step([Buttons::default(); 2]).unwrap();
            log.extend_from_slice(console.apu_writes());
            heard.lag_frames += console.cost().lag_frames;
        }
        for write in log {
            heard.frames.extend((frame..write.video_frame).map(|_| apu));
            frame = write.video_frame;
            apu.0[usize::from(write.address - 0x4000)] = write.value;
            heard.writes.push(write.address);
        }
        heard.frames.extend((frame..deadline).map(|_| apu));
        let audible = |apu: &Apu| {
            [PULSE1, PULSE2, NOISE]
                .iter()
                .any(|&channel| apu.volume(channel) > 0)
        };
        let start = heard
            .frames
            .iter()
            .position(audible)
            .expect("nothing was heard");
        heard.frames = heard.frames[start..start + length].to_vec();
        heard
    }

    /// Each stretch of one tone on a pulse, with its length in frames.
    fn runs(&self, channel: usize) -> Vec<(Option<(u16, u8)>, usize)> {
        let runs = self
            .frames
            .chunk_by(|a, b| a.tone(channel) == b.tone(channel));
        runs.map(|run| (run[0].tone(channel), run.len())).collect()
    }
}
