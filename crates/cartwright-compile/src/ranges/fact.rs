//! What is known of one number.

use cartwright_script::model::Bounds;

/// The numbers from `bounds.min` to `bounds.max` in steps of `step`, which is 0 if they are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact {
    pub bounds: Bounds,
    pub step: i64,
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl From<Bounds> for Fact {
    fn from(bounds: Bounds) -> Fact {
        Fact::new(bounds, 1)
    }
}

impl From<i64> for Fact {
    fn from(number: i64) -> Fact {
        Bounds::new(number, number).into()
    }
}

impl Fact {
    pub fn new(bounds: Bounds, step: i64) -> Fact {
        let step = if bounds.min == bounds.max { 0 } else { step };
        Fact { bounds, step }
    }

    pub fn or(self, other: Fact) -> Fact {
        let step = gcd(
            gcd(self.step, other.step),
            self.bounds.min - other.bounds.min,
        );
        Fact::new(self.bounds.union(other.bounds), step)
    }

    /// The numbers on its steps that lie within `bounds`, even past its own ends.
    pub fn stretched(self, bounds: Bounds) -> Option<Fact> {
        let (step, origin) = (self.step.max(1), self.bounds.min);
        let min = bounds.min + (origin - bounds.min).rem_euclid(step);
        let max = bounds.max - (bounds.max - origin).rem_euclid(step);
        (min <= max).then(|| Fact::new(Bounds::new(min, max), step))
    }

    /// Its numbers within `bounds`, if it has any.
    pub fn within(self, bounds: Bounds) -> Option<Fact> {
        let Bounds { min, max } = self.bounds;
        self.stretched(Bounds::new(min.max(bounds.min), max.min(bounds.max)))
    }

    /// Leaves a number out, if it is at an end.
    pub fn except(self, number: i64) -> Option<Fact> {
        let Bounds { min, max } = self.bounds;
        self.within(Bounds::new(
            min + i64::from(min == number),
            max - i64::from(max == number),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_survive_joins_and_cuts() {
        let tens = Fact::from(10).or(200.into()).or(20.into());
        assert_eq!(tens, Fact::new(Bounds::new(10, 200), 10));
        assert_eq!(tens.except(200).unwrap().bounds, Bounds::new(10, 190));
        assert_eq!(tens.except(100), Some(tens));
        assert_eq!(tens.within(Bounds::new(11, 29)), Some(20.into()));
        assert_eq!(tens.within(Bounds::new(11, 19)), None);
        assert_eq!(
            tens.stretched(Bounds::new(-15, 255)).unwrap().bounds,
            Bounds::new(-10, 250)
        );
    }
}
