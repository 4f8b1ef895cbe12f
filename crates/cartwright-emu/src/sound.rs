//! Turns writes to the sound registers into a list of notes, which is what sound goldens hold.

use std::fmt::Write;

use crate::{ApuWrite, Region};

const CHANNELS: [&str; 5] = ["pulse1", "pulse2", "triangle", "noise", "sample"];
const TRIANGLE: usize = 2;
const NOISE: usize = 3;
const SAMPLE: usize = 4;
const STATUS: usize = 0x15;
const FRAME_COUNTER: usize = 0x17;
const NOTE_NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];

/// What one channel is told to play during one video frame.
#[derive(Clone)]
struct Tone {
    name: String,
    /// Whether the frame restarted the channel, which begins a new note even at the same pitch.
    struck: bool,
    settings: Vec<(&'static str, String)>,
}

/// The sound registers at the end of each video frame.
pub(crate) struct SoundLog {
    region: Region,
    frames: Vec<Registers>,
    now: Registers,
}

#[derive(Clone, Copy, Default)]
struct Registers {
    values: [u8; 0x18],
    struck: [bool; 5],
}

impl SoundLog {
    pub fn new(region: Region) -> SoundLog {
        SoundLog {
            region,
            frames: Vec::new(),
            now: Registers::default(),
        }
    }

    /// Takes in a tick's writes. `video_frames` have ended by now.
    pub fn record(&mut self, writes: &[ApuWrite], video_frames: u64) {
        let mut clocked = false;
        for write in writes {
            self.close_frames(write.video_frame);
            let register = usize::from(write.address - 0x4000);
            let old = std::mem::replace(&mut self.now.values[register], write.value);
            match register {
                0x03 | 0x07 | 0x0B | 0x0F => self.now.struck[register / 4] = true,
                STATUS => self.now.struck[SAMPLE] |= write.value & 0x10 != 0,
                // One clock of the finest sweep moves a period's high byte without a click.
                0x01 | 0x05 if std::mem::take(&mut clocked) && write.value < 0x80 => {
                    let [low, high] = [1, 2].map(|at| self.now.values[register + at]);
                    self.now.values[register + 2] = match (old, low) {
                        (0x87, 0xFF) => high.wrapping_add(1),
                        (0x8F, 0x00) => high.wrapping_sub(1),
                        _ => high,
                    };
                }
                FRAME_COUNTER => clocked |= write.value >= 0x80,
                _ => {}
            }
        }
        self.close_frames(video_frames);
    }

    fn close_frames(&mut self, video_frames: u64) {
        while (self.frames.len() as u64) < video_frames {
            self.frames.push(self.now);
            self.now.struck = [false; 5];
        }
    }

    /// One line per note within these video frames, channel by channel.
    pub fn notes(&self, frames: std::ops::Range<u64>) -> String {
        let frames = &self.frames[frames.start as usize..frames.end as usize];
        let mut text =
            String::from("# channel, first frame, length, note, settings (value x frames)\n");
        for (channel, channel_name) in CHANNELS.iter().enumerate() {
            let tones: Vec<_> = frames
                .iter()
                .map(|frame| frame.tone(channel, self.region))
                .collect();
            let mut start = 0;
            for run in tones.chunk_by(|before, after| match (before, after) {
                (Some(before), Some(after)) => before.name == after.name && !after.struck,
                _ => false,
            }) {
                if let Some(first) = &run[0] {
                    let (length, name) = (run.len(), &first.name);
                    let _ = write!(text, "{channel_name:8} {start:4} {length:3}  {name:4}");
                    for (index, (setting, _)) in first.settings.iter().enumerate() {
                        let values = run
                            .iter()
                            .flatten()
                            .map(|tone| tone.settings[index].1.as_str());
                        let values = run_lengths(&values.collect::<Vec<_>>());
                        if values != "off" {
                            let _ = write!(text, "  {setting} {values}");
                        }
                    }
                    text.push('\n');
                }
                start += run.len();
            }
        }
        text
    }
}

impl Registers {
    /// `None` if the channel is silent.
    fn tone(&self, channel: usize, region: Region) -> Option<Tone> {
        let [control, sweep, low, high] = [0, 1, 2, 3].map(|at| self.values[channel * 4 + at]);
        let period = u16::from_le_bytes([low, high & 7]);
        let volume = match control & 0x10 {
            0 => format!("decay{}", control & 0x0F),
            _ => (control & 0x0F).to_string(),
        };
        let or_off = |on: bool, value: u8| {
            if on {
                format!("${value:02X}")
            } else {
                "off".into()
            }
        };
        let muted = control & 0x1F == 0x10;
        let (silent, name, settings) = match channel {
            TRIANGLE => (
                control & 0x7F == 0 || period < 2,
                note_name(region, 32, period),
                vec![
                    ("period", period.to_string()),
                    ("cutoff", or_off(control < 0x80, control)),
                ],
            ),
            NOISE => (
                muted,
                if low < 0x80 { "hiss" } else { "buzz" }.into(),
                vec![("period", (low & 0x0F).to_string()), ("volume", volume)],
            ),
            SAMPLE => (
                !self.struck[SAMPLE],
                "play".into(),
                vec![
                    ("rate", or_off(true, control)),
                    ("at", or_off(true, low)),
                    ("size", or_off(true, high)),
                ],
            ),
            _ => (
                muted || period < 8,
                note_name(region, 16, period),
                vec![
                    ("period", period.to_string()),
                    ("duty", (control >> 6).to_string()),
                    ("volume", volume),
                    ("sweep", or_off(sweep >= 0x80, sweep)),
                ],
            ),
        };
        // A channel that was never written holds zeros, and has no length to play for.
        let unused = channel == NOISE && [control, low, high] == [0; 3];
        let enabled = self.values[STATUS] >> channel & 1 != 0;
        (enabled && !silent && !unused).then_some(Tone {
            name,
            struck: self.struck[channel],
            settings,
        })
    }
}

/// The nearest note to a wave of `steps` timer periods.
fn note_name(region: Region, steps: u16, period: u16) -> String {
    let hertz = region.clock_rate() / (f64::from(steps) * f64::from(period + 1));
    let above_c0 = (57.0 + 12.0 * (hertz / 440.0).log2()).round() as usize;
    format!("{}{}", NOTE_NAMES[above_c0 % 12], above_c0 / 12)
}

fn run_lengths(values: &[&str]) -> String {
    let runs = values.chunk_by(|a, b| a == b).map(|run| match run.len() {
        length if length == 1 || length == values.len() => run[0].to_owned(),
        length => format!("{}x{length}", run[0]),
    });
    runs.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_moved_by_one_clock_of_a_sweep_keeps_its_name() {
        let first = [(0x15, 1), (0, 0xBF), (1, 8), (2, 0xFE), (3, 0)];
        let second = [(2, 0xFF), (1, 0x87), (0x17, 0xC0), (1, 8), (2, 1)];
        let frames = [first, second].into_iter().zip(0..);
        let writes = frames.flat_map(|(writes, video_frame)| {
            writes.map(|(register, value)| ApuWrite {
                video_frame,
                address: 0x4000 + register,
                value,
            })
        });
        let mut log = SoundLog::new(Region::Ntsc);
        log.record(&writes.collect::<Vec<_>>(), 2);
        let notes = log.notes(0..2);
        assert!(notes.contains("A4    period 254 257"), "{notes}");
    }
}
