//! Periods on a PAL console, whose clock is 7% slower.

const PAL_CLOCK: f64 = 1_662_607.0 / 1_789_773.0;
const LONGEST_PERIOD: u16 = 0x7FF;

fn correction(steps: f64) -> u8 {
    (steps * (1.0 - PAL_CLOCK)).round() as u8
}

/// A timer counts one more than its period; this takes the middle of four periods.
fn low_correction(quarter: u16) -> u8 {
    correction(f64::from(4 * quarter) + 2.5)
}

fn high_correction(high: u16) -> u8 {
    correction(f64::from(256 * high))
}

/// What the driver takes off a period on PAL: by its low byte over four, and by its high byte.
pub fn pal_corrections() -> [Vec<u8>; 2] {
    [
        (0..64).map(low_correction).collect(),
        (0..8).map(high_correction).collect(),
    ]
}

fn on_pal(period: u16) -> u16 {
    period - u16::from(low_correction(period % 256 / 4) + high_correction(period / 256))
}

/// The NTSC period that the driver turns into this one on PAL, if the timer reaches so low.
pub(crate) fn from_pal(period: u16) -> u16 {
    let nearest = ((f64::from(period) + 1.0) / PAL_CLOCK).round() as u16 - 1;
    let near = [nearest, nearest + 1, nearest.saturating_sub(1)];
    let mut near = near.into_iter().filter(|&it| it <= LONGEST_PERIOD);
    near.find(|&it| on_pal(it) == period)
        .unwrap_or(nearest.min(LONGEST_PERIOD))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_period_is_within_a_step_of_its_pitch_on_pal() {
        for period in 0..=LONGEST_PERIOD {
            let exact = (f64::from(period) + 1.0) * PAL_CLOCK - 1.0;
            let most = if period < 256 { 0.62 } else { 1.1 };
            assert!((f64::from(on_pal(period)) - exact).abs() < most, "{period}");
        }
    }

    #[test]
    fn a_pal_tune_keeps_its_own_periods_on_pal() {
        for period in 0..=on_pal(LONGEST_PERIOD) {
            assert_eq!(on_pal(from_pal(period)), period);
        }
    }
}
