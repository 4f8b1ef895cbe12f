//! Pitch and tempo in the terms of each console's clock.

use std::ops::RangeInclusive;

use cartwright_script::sound::score::{Channel, QUARTER_NOTE, SongScore, SoundScore, Stroke};

use super::tables::Listing;

/// NTSC, then PAL.
const CPU_HERTZ: [f64; 2] = [1_789_773.0, 1_662_607.0];
const FRAME_HERTZ: [f64; 2] = [60.0988, 50.0070];
const SEMITONE: f64 = 1.059_463_094_359_295_3;
const LOWEST_A: (i32, f64) = (33, 55.0);

/// The stretch of the period table that the game uses, as pulse notes.
pub(super) struct Tuning(RangeInclusive<i32>);

impl Tuning {
    pub fn covering(songs: &[Option<SongScore>], effects: &[Option<SoundScore>]) -> Self {
        let mut notes = Vec::new();
        for channel in [Channel::Pulse1, Channel::Pulse2, Channel::Triangle] {
            for track in songs
                .iter()
                .flatten()
                .map(|song| &song.tracks[channel as usize])
            {
                for event in &track.events {
                    if let Stroke::Note {
                        pitch, envelope, ..
                    } = event.stroke
                    {
                        let offsets = track.envelopes[envelope].pitches().chain([0]);
                        notes.extend(offsets.map(|offset| pulse_note(channel, pitch + offset)));
                    }
                }
            }
            let frames = effects
                .iter()
                .flatten()
                .flat_map(|it| &it.channels[channel as usize]);
            let heard = frames.filter(|frame| frame.volume > 0);
            notes.extend(heard.map(|frame| pulse_note(channel, frame.pitch)));
        }
        let lowest = notes.iter().copied().min().unwrap_or(LOWEST_A.0);
        Self(lowest..=notes.into_iter().max().unwrap_or(lowest))
    }

    /// The driver's number for a pitch.
    pub fn index(&self, channel: Channel, pitch: i32) -> u8 {
        match channel {
            Channel::Noise => pitch as u8,
            _ => (pulse_note(channel, pitch) - self.0.start()) as u8,
        }
    }

    pub fn write(&self, listing: &mut Listing) {
        let periods: Vec<_> = CPU_HERTZ
            .into_iter()
            .flat_map(|clock| self.0.clone().map(move |note| period(note, clock)))
            .collect();
        listing.constant("sound_period_count", self.0.clone().count());
        listing.bytes(
            "sound_period_low_table",
            periods.iter().map(|period| period % 256),
        );
        listing.bytes(
            "sound_period_high_table",
            periods.iter().map(|period| period / 256),
        );
    }
}

/// The triangle sounds an octave below a pulse of the same period.
fn pulse_note(channel: Channel, pitch: i32) -> i32 {
    pitch + if channel == Channel::Triangle { 12 } else { 0 }
}

fn period(note: i32, cpu_hertz: f64) -> u32 {
    // Multiplication, unlike `powf`, gives the same bits on every machine.
    let hertz = (LOWEST_A.0..note).fold(LOWEST_A.1, |hertz, _| hertz * SEMITONE);
    (cpu_hertz / (16.0 * hertz)).round() as u32 - 1
}

/// The song time that passes in a frame at 60 and at 50 Hz, in 256ths.
pub(super) fn time_per_frame(tempo: u16) -> [u32; 2] {
    per_frame(f64::from(u32::from(tempo) * QUARTER_NOTE) / 60.0)
}

/// The same, for a song with so many units of time in a second.
pub(super) fn per_frame(per_second: f64) -> [u32; 2] {
    FRAME_HERTZ.map(|hertz| (per_second * 256.0 / hertz).round() as u32)
}
