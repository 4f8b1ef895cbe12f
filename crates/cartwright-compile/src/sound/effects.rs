//! The tables of effects. An effect has a part for each channel that it borrows.

use cartwright_script::sound::score::{Channel, SoundScore};

use super::envelope;
use super::imports::PackedEffect;
use super::tables::Listing;
use super::tuning::Tuning;

/// Part 0 stands for none, and the driver looks one past the part it has just read.
const MOST_PARTS: usize = 254;
/// Bits beside a part's channel.
const LAST_PART: u8 = 0x80;
const IMPORTED_PART: u8 = 0x40;
/// The bytes of an imported voice's first frame, which the driver finds quickest in columns.
const OPENING: [&str; 5] = ["control", "low", "high", "sweep", "strikes"];
pub(super) const SAMPLE_CHANNEL: usize = 4;

pub(super) enum Effect<'a> {
    Written(&'a SoundScore),
    Imported(&'a PackedEffect),
}

struct Part<'a> {
    address: String,
    channel: u8,
    priority: u8,
    pitch: u8,
    opening: &'a [u8],
}

/// Takes each effect with its priority, and returns the bytes of each.
pub(super) fn write(
    effects: &[(Effect, u8)],
    tuning: &Tuning,
    listing: &mut Listing,
) -> Result<Vec<usize>, String> {
    let (mut first_parts, mut sizes) = (Vec::new(), Vec::new());
    let mut parts = vec![Part {
        address: "sound_silence".to_owned(),
        channel: 0,
        priority: 0,
        pitch: 0,
        opening: &[],
    }];
    for (number, &(ref effect, priority)) in effects.iter().enumerate() {
        first_parts.push(parts.len());
        let before = listing.size();
        let label = |channel: usize| {
            let name = Channel::ALL.get(channel).map_or("sample", |it| it.name());
            format!("sound_effect_{number}_{name}")
        };
        match effect {
            Effect::Written(score) => {
                let channels = Channel::ALL.into_iter().zip(&score.channels);
                for (channel, frames) in channels.filter(|(_, frames)| !frames.is_empty()) {
                    let first_heard = frames.iter().find(|frame| frame.volume > 0);
                    let code = envelope::effect(frames, first_heard.map_or(0, |it| it.pitch));
                    listing.code(&label(channel as usize), &code);
                    parts.push(Part {
                        address: label(channel as usize),
                        channel: channel as u8,
                        priority,
                        pitch: first_heard.map_or(0, |frame| tuning.index(channel, frame.pitch)),
                        opening: &[],
                    });
                }
            }
            Effect::Imported(streams) => {
                let streams = streams.iter().enumerate();
                for (channel, stream) in streams.filter_map(|(at, it)| Some((at, it.as_ref()?))) {
                    let (opening, events) = stream.split_at(if channel == SAMPLE_CHANNEL {
                        0
                    } else {
                        OPENING.len()
                    });
                    listing.bytes(&label(channel), events);
                    parts.push(Part {
                        // A stream's place is the byte before its next.
                        address: format!("({} - 1)", label(channel)),
                        opening,
                        channel: channel as u8 | IMPORTED_PART,
                        priority,
                        pitch: 0,
                    });
                }
            }
        }
        let last = parts.len() - 1;
        parts[last].channel |= LAST_PART;
        sizes.push(listing.size() - before);
    }
    if parts.len() - 1 > MOST_PARTS {
        return Err(format!(
            "the sound effects use {} channels in all, and the most is {MOST_PARTS}",
            parts.len() - 1
        ));
    }
    listing.bytes("sound_effect_first_part", first_parts);
    listing.bytes("sound_part_channel", parts.iter().map(|it| it.channel));
    listing.bytes("sound_part_priority", parts.iter().map(|it| it.priority));
    listing.bytes("sound_part_pitch", parts.iter().map(|it| it.pitch));
    if parts.iter().any(|it| it.channel & IMPORTED_PART != 0) {
        for (at, name) in OPENING.into_iter().enumerate() {
            let column = parts.iter().map(|it| it.opening.get(at).unwrap_or(&0));
            listing.bytes(&format!("sound_opening_{name}"), column);
        }
    }
    let addresses: Vec<_> = parts.into_iter().map(|it| it.address).collect();
    listing.addresses("sound_part", &addresses);
    Ok(sizes)
}
