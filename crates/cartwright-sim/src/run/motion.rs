//! Moves, tweens and travel.

use super::Frame;
use super::control::Flow;
use super::evaluate::Address;
use crate::program::{Glide, Goal, Slot, Travel};

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn glide(&mut self, glide: &Glide, at: usize, fresh: bool) -> Flow {
        if fresh {
            self.start_glide(glide, at);
        }
        if !self.count(at) {
            return Flow::Ended;
        }
        let words = &self.memory[at..];
        let (elapsed, bits) = (words[0], fraction_bits(words[1]));
        let object = &mut self.world.objects[self.me];
        for (leg, words) in glide.legs.iter().zip(words[2..].chunks_exact(2)) {
            let (distance, rate) = (words[0], words[1]);
            let step = ((elapsed * rate) >> bits) - (((elapsed - 1) * rate) >> bits);
            object.advance(&leg.field, if distance < 0 { -step } else { step });
        }
        Flow::Yielded
    }

    fn start_glide(&mut self, glide: &Glide, at: usize) {
        let distance_at = |leg: usize| at + 2 + 2 * leg;
        for (index, leg) in glide.legs.iter().enumerate() {
            let amount = self.within(&leg.amount, leg.range);
            let now = self.world.objects[self.me].fields[leg.field.index];
            self.memory[distance_at(index)] = if leg.absolute { amount - now } else { amount };
        }
        self.start_count(&glide.frames, at);
        let frames = self.memory[at + 1];
        for (index, leg) in glide.legs.iter().enumerate() {
            let distance = self.memory[distance_at(index)];
            if frames == 0 {
                self.world.objects[self.me].advance(&leg.field, distance);
            } else {
                let rate =
                    (distance.unsigned_abs() << fraction_bits(frames)).div_ceil(frames as u64);
                self.memory[distance_at(index) + 1] = rate as i64;
            }
        }
    }

    #[inline(never)]
    pub(super) fn travel(&mut self, travel: &Travel, at: usize, fresh: bool) -> Flow {
        let (remainder, arrived, goal) = (at, at + 1, at + 2);
        if fresh {
            self.memory[at..at + 4].fill(0);
            if let Goal::Point([x, y]) = &travel.goal {
                self.memory[goal] = self.within(x, travel.positions);
                self.memory[goal + 1] = self.within(y, travel.positions);
            }
        }
        if self.memory[arrived] != 0 {
            return Flow::Ended;
        }
        let sixteenths = self.memory[remainder] + self.value(&travel.speed);
        self.memory[remainder] = sixteenths % 16;
        let mut steps = sixteenths / 16;
        let mut walk = |frame: &mut Self, goal| frame.walk(goal, &mut steps, &travel.progress);
        let done = match &travel.goal {
            Goal::Point(_) => walk(self, [self.memory[goal], self.memory[goal + 1]]),
            Goal::Path(points) => loop {
                match points.get(self.memory[goal] as usize) {
                    None => break true,
                    Some(point) if walk(self, point.map(i64::from)) => self.memory[goal] += 1,
                    Some(_) => break false,
                }
            },
            Goal::Object(attr) => match self.world.follow(self.load(Address::Field(self.me, attr)))
            {
                Some(target) => {
                    let goal = self.world.objects[target].position();
                    walk(self, goal.map(|side| travel.positions.wrap(side)))
                }
                None => true,
            },
        };
        self.memory[arrived] = done.into();
        Flow::Yielded
    }

    /// Spends `steps` on the way to `goal`, and tells whether the object got there.
    fn walk(&mut self, goal: [i64; 2], steps: &mut i64, progress: &Option<Slot>) -> bool {
        let object = &mut self.world.objects[self.me];
        while object.position() != goal {
            if *steps == 0 {
                return false;
            }
            *steps -= 1;
            let [x, y] = object.position();
            let offset = [goal[0] - x, goal[1] - y];
            let greater = offset[0].abs().max(offset[1].abs());
            for (axis, distance) in [Slot::X, Slot::Y].iter().zip(offset) {
                if 2 * distance.abs() > greater {
                    object.fields[axis.index] += distance.signum();
                }
            }
            if let Some(attr) = progress {
                object.advance(attr, 1);
            }
        }
        true
    }
}

fn fraction_bits(frames: i64) -> u32 {
    if frames > 256 { 16 } else { 8 }
}
