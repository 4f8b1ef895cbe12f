//! NSFs made for the tests, and games that play them.

use std::fs;

use cartwright_compile::Rom;
use cartwright_script::Game;
use serde_json::{Value, json};

/// The writes of one frame: address and value.
pub type Writes = Vec<(u16, u8)>;

pub const SILENCE: [(u16, u8); 5] = [
    (0x4000, 0x30),
    (0x4004, 0x30),
    (0x4008, 0x80),
    (0x400C, 0x30),
    (0x4015, 0x0F),
];

/// A file whose program is at $8000, with `init` there and `play` at the given offset.
pub fn file(tracks: u8, program: &[u8], play: u16) -> Vec<u8> {
    let mut header = [0; 128];
    header[..14].copy_from_slice(&[
        b'N',
        b'E',
        b'S',
        b'M',
        0x1A,
        1,
        tracks,
        1,
        0,
        0x80,
        0,
        0x80,
        play as u8,
        0x80 + (play >> 8) as u8,
    ]);
    header[0x6E..0x70].copy_from_slice(&16_666u16.to_le_bytes());
    header[0x78..0x7A].copy_from_slice(&20_000u16.to_le_bytes());
    [&header, program].concat()
}

/// A track's frames, and the one to go back to. Without that it falls silent.
pub type Track = (Vec<Writes>, Option<usize>);

/// A file in which each frame is a routine that makes its writes and names the next frame.
/// `samples` go at $C000.
pub fn scripted(tracks: &[Track], samples: &[u8]) -> Vec<u8> {
    const TABLE: usize = 16;
    // init: tax; lda TABLE,x; sta 0; lda TABLE+8,x; sta 1; rts.  play: jmp (0).
    let mut program = vec![
        0xAA, 0xBD, 16, 0x80, 0x85, 0, 0xBD, 24, 0x80, 0x85, 1, 0x60, 0x6C, 0, 0,
    ];
    program.resize(TABLE + 16, 0);
    for (number, (frames, back)) in tracks.iter().enumerate() {
        let silence = SILENCE.to_vec();
        let mut places = Vec::new();
        let all = frames.iter().chain(back.is_none().then_some(&silence));
        let count = all.clone().count();
        for (frame, writes) in all.enumerate() {
            places.push(0x8000 + program.len() as u16);
            let next = match frame + 1 < count {
                true => places[frame] + 5 * (writes.len() as u16 + 2) + 1,
                false => places[back.unwrap_or(frame)],
            };
            for &(address, value) in writes
                .iter()
                .chain(&[(0, next as u8), (1, (next >> 8) as u8)])
            {
                program.extend([0xA9, value, 0x8D, address as u8, (address >> 8) as u8]);
            }
            program.push(0x60);
        }
        [program[TABLE + number], program[TABLE + 8 + number]] = places[0].to_le_bytes();
    }
    if !samples.is_empty() {
        assert!(program.len() <= 0x4000);
        program.resize(0x4000, 0);
        program.extend(samples);
    }
    file(tracks.len() as u8, &program, 12)
}

/// Starts a note on a channel, with no sweep.
pub fn note(channel: u16, control: u8, period: u16) -> Writes {
    let values = [control, 0x08, period as u8, (period >> 8) as u8];
    (0x4000 + 4 * channel..).zip(values).collect()
}

/// Starts the sample at $C000 + 64 * `start`, of 16 * `length` + 1 bytes.
pub fn sample(rate: u8, start: u8, length: u8) -> Writes {
    vec![
        (0x4015, 0x0F),
        (0x4010, rate),
        (0x4012, start),
        (0x4013, length),
        (0x4015, 0x1F),
    ]
}

/// Bytes with no pattern.
pub fn noise(count: usize) -> Vec<u8> {
    let states = std::iter::successors(Some(1u32), |it| {
        Some(it.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    states
        .skip(1)
        .take(count)
        .map(|it| (it >> 24) as u8)
        .collect()
}

/// So many frames, of which the listed ones write something.
pub fn frames(count: usize, cues: impl IntoIterator<Item = (usize, Writes)>) -> Vec<Writes> {
    let mut frames = vec![Writes::new(); count];
    cues.into_iter()
        .for_each(|(frame, writes)| frames[frame].extend(writes));
    frames
}

/// A folder with `x.nsf`, and a `game.json` whose one object runs `actions`.
pub struct Studio(pub tempfile::TempDir);

impl Studio {
    /// `fields` are added to the game: its music and sounds, at least.
    pub fn new(nsf: &[u8], fields: Value, actions: Value) -> Studio {
        let mut game = json!({
            "format": 1,
            "kinds": {"player": {"max": 1}},
            "scenes": [{"name": "hall", "objects": [{"kind": "player", "actions": actions}]}],
        });
        game.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("x.nsf"), nsf).unwrap();
        fs::write(folder.path().join("game.json"), format!("{game:#}")).unwrap();
        Studio(folder)
    }

    /// A game that plays one track as its song.
    pub fn song(nsf: &[u8], track: u8) -> Studio {
        let music = json!({"music": {"song": {"file": "x.nsf", "track": track}}});
        Studio::new(nsf, music, json!([{"play_music": "song"}]))
    }

    pub fn game(&self) -> Game {
        Game::load(self.0.path().join("game.json")).unwrap()
    }

    pub fn rom(&self) -> Rom {
        cartwright_compile::build(&self.game(), &Default::default()).unwrap()
    }
}
