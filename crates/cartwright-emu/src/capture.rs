//! Animated GIFs and WAV files of a console's play.

use std::borrow::Cow;
use std::io::Cursor;

use cartwright_art::MESEN_PALETTE;

use crate::{Console, Picture, Region};

/// Viewers play a GIF frame shorter than this many hundredths of a second far too slowly.
const SHORTEST_DELAY: u64 = 2;
const TRANSPARENT: u8 = 64;
const IN_MEMORY: &str = "encoding into memory cannot fail";

/// An animated GIF that loops, built one picture at a time. It stores only what changes.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    region: Region,
    /// What the frames written so far add up to, and when the last of them ends.
    written: Option<Picture>,
    written_until: u64,
    /// The newest picture, whose length is known only once another arrives.
    waiting: Option<Picture>,
    video_frames: u64,
}

impl Gif {
    pub fn new(region: Region) -> Gif {
        let palette = [MESEN_PALETTE.as_flattened(), &[0; 3]].concat();
        let (width, height) = (Picture::WIDTH as u16, Picture::HEIGHT as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        Gif {
            encoder,
            region,
            written: None,
            written_until: 0,
            waiting: None,
            video_frames: 0,
        }
    }

    /// Shows a picture for this many video frames. A GIF has at most 50 pictures a second, so one
    /// that would be shown for less than a fiftieth gives way to the next.
    pub fn add(&mut self, picture: Picture, video_frames: u64) {
        if self.waiting.as_ref() != Some(&picture) {
            if self.waited() >= SHORTEST_DELAY {
                self.write_waiting();
            }
            self.waiting = Some(picture);
        }
        self.video_frames += video_frames;
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_waiting();
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    /// Hundredths of a second since the last frame written ended.
    fn waited(&self) -> u64 {
        let seconds =
            self.video_frames as f64 * self.region.frame_cycles() / self.region.clock_rate();
        ((seconds * 100.0).round() as u64).saturating_sub(self.written_until)
    }

    fn write_waiting(&mut self) {
        let Some(picture) = self.waiting.take() else {
            return;
        };
        let delay = self.waited().clamp(SHORTEST_DELAY, u16::MAX.into());
        let mut pixels = picture.indices().to_vec();
        if let Some(before) = &self.written {
            let unchanged = pixels
                .iter_mut()
                .zip(before.indices())
                .filter(|(new, old)| *new == *old);
            unchanged.for_each(|(pixel, _)| *pixel = TRANSPARENT);
        }
        let frame = gif::Frame {
            delay: delay as u16,
            transparent: Some(TRANSPARENT),
            width: Picture::WIDTH as u16,
            height: Picture::HEIGHT as u16,
            buffer: Cow::Owned(pixels),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.written = Some(picture);
        self.written_until += delay;
    }
}

/// A 16-bit mono WAV file of samples from [`Console::audio`].
pub fn wav(samples: &[f32]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: Console::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format).expect(IN_MEMORY);
    for sample in samples {
        writer
            .write_sample((sample * f32::from(i16::MAX)) as i16)
            .expect(IN_MEMORY);
    }
    writer.finalize().expect(IN_MEMORY);
    bytes.into_inner()
}
