//! Writes small indexed Aseprite files, for tests.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use crate::nes_palette::MESEN_PALETTE;

/// The transparent index. Every other is the NES colour of that number.
pub const CLEAR: u8 = 0xff;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

#[derive(Clone, Copy)]
pub enum LayerKind {
    Image,
    Group,
    Tilemap,
}

/// Layers, tags and tilesets go in the first frame; a cel goes in the last so far.
pub struct Document {
    size: [u16; 2],
    /// The milliseconds and the chunks of each.
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 4]), body].concat()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("memory takes any write")
}

impl Document {
    /// With one frame that lasts `milliseconds`, and no layer.
    pub fn new(width: u16, height: u16, milliseconds: u16) -> Self {
        let mut document = Self {
            size: [width, height],
            frames: vec![(milliseconds, Vec::new())],
        };
        let entry = |index: usize| {
            let [r, g, b] = MESEN_PALETTE[index % 64];
            [0, 0, r, g, b, 255]
        };
        let entries: Vec<u8> = (0..256).flat_map(entry).collect();
        document.chunk(0, 0x2019, &[&longs(&[256, 0, 255, 0, 0]), &entries]);
        document
    }

    fn chunk(&mut self, frame: usize, kind: u16, parts: &[&[u8]]) -> &mut Self {
        self.frames[frame]
            .1
            .push(sized(&[&words(&[kind]), &parts.concat()]));
        self
    }

    pub fn frame(&mut self, milliseconds: u16) -> &mut Self {
        self.frames.push((milliseconds, Vec::new()));
        self
    }

    pub fn layer(&mut self, kind: LayerKind, flags: u16, depth: u16) -> &mut Self {
        let fields = words(&[flags, kind as u16, depth, 0, 0, 0, 255, 0, 0]);
        self.chunk(0, 0x2004, &[&fields, &longs(&[0])])
    }

    /// `direction` is 0 to 3: forward, reverse, ping-pong, and ping-pong from the end.
    pub fn tag(&mut self, name: &str, [from, to]: [u16; 2], direction: u8) -> &mut Self {
        let (head, length) = (
            words(&[1, 0, 0, 0, 0, from, to]),
            words(&[name.len() as u16]),
        );
        self.chunk(
            0,
            0x2018,
            &[&head, &[direction], &[0; 12], &length, name.as_bytes()],
        )
    }

    /// Of 8x8 tiles.
    pub fn tileset(&mut self, pixels: &[u8]) -> &mut Self {
        let (head, data) = (longs(&[0, 2, pixels.len() as u32 / 64]), deflated(pixels));
        let length = longs(&[data.len() as u32]);
        self.chunk(
            0,
            0x2023,
            &[&head, &words(&[8, 8, 1]), &[0; 16], &length, &data],
        )
    }

    fn any_cel(&mut self, layer: u16, [x, y, z]: [i16; 3], kind: u16, body: &[&[u8]]) -> &mut Self {
        let (head, tail) = (
            words(&[layer, x as u16, y as u16]),
            words(&[kind, z as u16]),
        );
        self.chunk(
            self.frames.len() - 1,
            0x2005,
            &[&head, &[255], &tail, &[0; 5], &body.concat()],
        )
    }

    /// `at` is x, y and the z-index.
    pub fn cel(&mut self, layer: u16, at: [i16; 3], width: u16, pixels: &[u8]) -> &mut Self {
        let size = words(&[width, (pixels.len() / usize::from(width)) as u16]);
        self.any_cel(layer, at, 2, &[&size, &deflated(pixels)])
    }

    pub fn linked_cel(&mut self, layer: u16, frame: u16) -> &mut Self {
        self.any_cel(layer, [0; 3], 1, &[&words(&[frame])])
    }

    /// One row of tile numbers, whose top three bits flip across, down and diagonally.
    pub fn tilemap_cel(&mut self, layer: u16, cells: &[u32]) -> &mut Self {
        let (size, masks) = (
            words(&[cells.len() as u16, 1, 32]),
            longs(&[!0 >> 3, 1 << 31, 1 << 30, 1 << 29]),
        );
        self.any_cel(
            layer,
            [0; 3],
            3,
            &[&size, &masks, &[0; 10], &deflated(&longs(cells))],
        )
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut header = words(&[0xa5e0, self.frames.len() as u16, width, height, 8, 1]);
        header.resize(124, 0);
        header[24] = CLEAR;
        let frames = self.frames.iter().flat_map(|(milliseconds, chunks)| {
            let head = words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0, 0, 0]);
            sized(&[&head, &chunks.concat()])
        });
        sized(&[&header, &frames.collect::<Vec<_>>()])
    }
}
