//! Gathers colours that were meant to be one.

use crate::colour::Rgb;

pub(crate) struct Shade {
    /// Commonest first; never empty.
    pub members: Vec<Rgb>,
}

impl Shade {
    pub fn colour(&self) -> Rgb {
        self.members[0]
    }
}

/// Gathers each colour of a histogram to a commoner one near it. Nearness does not chain, so a
/// gradient stays many shades. Gives up beyond `limit` shades.
pub(crate) fn merge(histogram: &[(Rgb, usize)], limit: usize) -> Option<Vec<Shade>> {
    let mut shades: Vec<Shade> = Vec::new();
    for &(colour, _) in histogram {
        let home = shades
            .iter_mut()
            .filter(|shade| shade.colour().is_near(colour))
            .min_by_key(|shade| shade.colour().gap(colour));
        match home {
            Some(shade) => {
                shade.members.push(colour);
            }
            None => shades.push(Shade {
                members: vec![colour],
            }),
        }
        if shades.len() > limit {
            return None;
        }
    }
    Some(shades)
}
