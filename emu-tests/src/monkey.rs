//! Seeded random input.

use cartwright_script::Buttons;

/// Knuth's 64-bit linear congruential generator.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6364136223846793005)).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

/// An endless stream of pads, a frame at a time.
///
/// Even odds would pause and quit within a second, so it mostly presses what builds and sells, and
/// only now and then any buttons at all.
pub fn pads(seed: u64) -> impl Iterator<Item = Buttons> {
    use Buttons as B;
    #[rustfmt::skip]
    const USUAL: [Buttons; 16] = [
        B::A, B::A, B::A, B::A, B::B, B::UP, B::UP, B::DOWN, B::DOWN,
        B::LEFT, B::LEFT, B::RIGHT, B::RIGHT, B::NONE, B::NONE, B::NONE,
    ];
    let mut dice = Dice::new(seed);
    let mut below = move |limit| dice.below(limit);
    let gesture = move || {
        let (buttons, frames) = match below(200) {
            0 => {
                let named = Buttons::NAMED.iter().filter(|_| below(2) == 0);
                (named.fold(B::NONE, |all, (_, one)| all | *one), 2)
            }
            1..=2 => (B::SELECT, 1),
            // Long enough for a held button to repeat, or the battle to move on.
            3..=14 => (USUAL[below(USUAL.len())], 20 + below(60)),
            _ => (USUAL[below(USUAL.len())], 1 + below(3)),
        };
        std::iter::repeat_n(buttons, frames)
    };
    std::iter::repeat_with(gesture).flatten()
}
