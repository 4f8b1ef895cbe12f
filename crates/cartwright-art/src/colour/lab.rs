//! Perceptual distance between colours.
//!
//! It uses only arithmetic that IEEE 754 fixes exactly, so every machine picks the same colours;
//! `powf` and `cbrt` differ between C libraries.

use super::rgb::Rgb;

/// A colour in CIELAB.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lab {
    lightness: f64,
    a: f64,
    b: f64,
}

impl From<Rgb> for Lab {
    fn from(colour: Rgb) -> Self {
        let [r, g, b] = colour.0.map(linear);
        let x = compress((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
        let y = compress(0.2126 * r + 0.7152 * g + 0.0722 * b);
        let z = compress((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089);
        Self {
            lightness: 116.0 * y - 16.0,
            a: 500.0 * (x - y),
            b: 200.0 * (y - z),
        }
    }
}

impl Lab {
    /// Lightness in thousandths of a unit.
    pub fn lightness(self) -> i64 {
        (self.lightness * 1000.0) as i64
    }

    /// How far it is from grey, in thousandths of a unit.
    pub fn chroma(self) -> i64 {
        ((self.a * self.a + self.b * self.b).sqrt() * 1000.0) as i64
    }

    /// The middle value of each coordinate. There must be some `colours`.
    pub fn median(colours: &[Lab]) -> Lab {
        let middle = |coordinate: fn(&Lab) -> f64| {
            let mut values: Vec<f64> = colours.iter().map(coordinate).collect();
            values.sort_by(f64::total_cmp);
            (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
        };
        Lab {
            lightness: middle(|lab| lab.lightness),
            a: middle(|lab| lab.a),
            b: middle(|lab| lab.b),
        }
    }

    /// The square of the CIE94 difference, in hundredths. It is weighted by the mean chroma, since
    /// weighting by one side's makes grey look close to every vivid colour. Hue counts double,
    /// since palettes for the NES differ more in lightness and saturation.
    pub fn distance_squared(self, other: Lab) -> i64 {
        let square = |x: f64| x * x;
        let [chroma, other_chroma] =
            [self, other].map(|lab| (square(lab.a) + square(lab.b)).sqrt());
        let chroma_change = square(chroma - other_chroma);
        let hue_change = square(self.a - other.a) + square(self.b - other.b) - chroma_change;
        let mean_chroma = (chroma + other_chroma) / 2.0;
        let total = square(self.lightness - other.lightness)
            + chroma_change / square(1.0 + 0.045 * mean_chroma)
            + 4.0 * hue_change.max(0.0) / square(1.0 + 0.015 * mean_chroma);
        (total * 100.0) as i64
    }
}

fn linear(channel: u8) -> f64 {
    let value = f64::from(channel) / 255.0;
    if value <= 0.04045 {
        return value / 12.92;
    }
    let base = (value + 0.055) / 1.055;
    let square = base * base;
    square * root(square, 5)
}

fn compress(value: f64) -> f64 {
    if value > 0.008856 {
        root(value, 3)
    } else {
        7.787 * value + 16.0 / 116.0
    }
}

/// Newton's method, for values from 0.008 to about 1.
fn root(value: f64, degree: u8) -> f64 {
    (0..12).fold(1.0, |guess, _| {
        let power = (1..degree).fold(1.0, |power, _| power * guess);
        guess + (value / power - guess) / f64::from(degree)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primaries_have_their_published_coordinates() {
        for (colour, expected) in [
            ([255, 0, 0], [53.2, 80.1, 67.2]),
            ([0, 0, 255], [32.3, 79.2, -107.9]),
            ([119, 119, 119], [50.0, 0.0, 0.0]),
        ] {
            let lab = Lab::from(Rgb(colour));
            for (got, expected) in [lab.lightness, lab.a, lab.b].into_iter().zip(expected) {
                assert!((got - expected).abs() < 0.1, "{colour:?} gave {lab:?}");
            }
        }
    }
}
