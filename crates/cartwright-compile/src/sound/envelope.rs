//! Encodes instruments and the parts of effects.

use cartwright_script::sound::score::{Envelope, Frame};

use super::tables::{Code, address};

const LONGEST_STEP: usize = 3;
const WIDEST_BEND: i32 = 29;

/// The attack, and the sustain that follows it at `sustain_label`.
pub(super) fn instrument(envelope: &Envelope, sustain_label: &str) -> (Code, Code) {
    let first = envelope.sustain[0];
    let mut encoder = Encoder {
        code: Code::new(),
        pitch: 0,
        detune: Some(0),
    };
    let mut attack = envelope.attack.as_slice();
    while envelope.sustain.len() == 1 && attack.last() == Some(&first) {
        attack = &attack[..attack.len() - 1];
    }
    encoder.frames(attack);
    if first.volume > 0 {
        encoder.bend_to(first.pitch);
    }
    let attack = std::mem::take(&mut encoder.code);

    // The sustain is entered from the attack, from its own end and from the end of an effect.
    if envelope.sustain.iter().any(|frame| frame.detune != 0) {
        encoder.detune = None;
    }
    encoder.frames(&envelope.sustain);
    if envelope.sustain.len() == 1 {
        encoder.code.push("SOUND_HOLD".into());
    } else {
        encoder.bend_to(first.pitch);
        encoder.code.push("SOUND_LOOP".into());
        encoder.code.extend(address(sustain_label));
    }
    (attack, encoder.code)
}

/// One channel of an effect, which the driver starts at `pitch`.
pub(super) fn effect(frames: &[Frame], pitch: i32) -> Code {
    let mut encoder = Encoder {
        code: Code::new(),
        pitch,
        detune: Some(0),
    };
    encoder.frames(frames);
    encoder.code.push("SOUND_HAND_BACK".into());
    encoder.code
}

/// Tracks the driver's state, so as to encode only what changes.
struct Encoder {
    code: Code,
    pitch: i32,
    detune: Option<i8>,
}

impl Encoder {
    fn frames(&mut self, frames: &[Frame]) {
        let runs = frames.chunk_by(PartialEq::eq);
        for step in runs.flat_map(|run| run.chunks(LONGEST_STEP)) {
            let frame = step[0];
            if frame.volume > 0 {
                self.bend_to(frame.pitch);
                if self.detune.replace(frame.detune) != Some(frame.detune) {
                    self.code
                        .extend(["SOUND_DETUNE".into(), (frame.detune as u8).to_string()]);
                }
            }
            let byte = (step.len() as u8 - 1) << 6 | frame.tone << 4 | frame.volume;
            self.code.push(format!("${byte:02X}"));
        }
    }

    fn bend_to(&mut self, pitch: i32) {
        while self.pitch != pitch {
            let bend = (pitch - self.pitch).clamp(-WIDEST_BEND, WIDEST_BEND);
            self.code.push(format!("SOUND_BEND{bend:+}"));
            self.pitch += bend;
        }
    }
}
