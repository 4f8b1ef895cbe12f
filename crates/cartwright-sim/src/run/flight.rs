//! Flight, attachment and exact angles.

use super::Frame;
use super::control::Flow;
use super::evaluate::{Address, halved_to_bytes};
use crate::program::{Attachment, Flight, Range, Slot};
use std::f64::consts::TAU;

/// A position is kept in 256ths of a pixel while it flies.
const FRACTION: i64 = 256;
/// The last column and row that a flight may step to, outside a world.
const SCREEN_END: [i64; 2] = [255, 239];

/// 256 times the sine, to the nearest whole number.
pub(super) fn sine(angle: i64) -> i64 {
    (256.0 * (angle.rem_euclid(256) as f64 * TAU / 256.0).sin()).round() as i64
}

/// The nearest of 256 directions.
pub(super) fn direction(offset: [i64; 2]) -> i64 {
    let [right, down] = halved_to_bytes(offset);
    Range::BYTE.wrap(((down as f64).atan2(right as f64) * 256.0 / TAU).round() as i64)
}

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn fly(&mut self, flight: &Flight, at: usize, fresh: bool) -> Flow {
        let (fractions, velocity) = (at, at + 2);
        if fresh {
            self.memory[fractions..velocity].fill(FRACTION / 2);
        }
        if fresh || flight.steered {
            let angle = self.value(&flight.angle);
            let speed = self.within(&flight.speed, Range::BYTE);
            self.memory[velocity] = speed * sine(angle + 64) / 16;
            self.memory[velocity + 1] = speed * sine(angle) / 16;
        }
        let map = self.program.map(self.world.scene);
        let end = map.map_or(SCREEN_END, |map| map.last_pixel().map(|side| side as i64));
        let object = &mut self.world.objects[self.me];
        let mut position = object.position();
        for (axis, pixel) in position.iter_mut().enumerate() {
            let step = self.memory[velocity + axis];
            let exact = *pixel * FRACTION + self.memory[fractions + axis] + step;
            *pixel = exact.div_euclid(FRACTION);
            self.memory[fractions + axis] = exact.rem_euclid(FRACTION);
            if *pixel < 0 || (*pixel > end[axis] && step >= 0) {
                return Flow::Ended;
            }
        }
        object.fields[..2].copy_from_slice(&position);
        Flow::Yielded
    }

    #[inline(never)]
    pub(super) fn attach(&mut self, attachment: &Attachment) -> Flow {
        let reference = self.load(Address::Field(self.me, &attachment.target));
        let Some(target) = self.world.follow(reference) else {
            return Flow::Ended;
        };
        for (axis, offset) in [Slot::X, Slot::Y].iter().zip(&attachment.offset) {
            let offset = self.within(offset, Range::new(-255, 255));
            let there = self.load(Address::Field(target, axis));
            let object = &mut self.world.objects[self.me];
            let positions = self.program.kinds[object.kind].positions;
            object.fields[axis.index] = positions.clamp(there + offset);
        }
        Flow::Yielded
    }
}
