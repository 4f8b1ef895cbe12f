//! Seeded choices that are the same on every machine and for ever, so a seed names a game.

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    /// Both ends included.
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        min + (self.next() % (max - min + 1) as u64) as i64
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn pick_from<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// A number in the range, most often a small one or one where bytes carry or signs flip.
    pub fn edgy(&mut self, min: i64, max: i64) -> i64 {
        let near_edge = match self.below(10) {
            0..4 => self.between(-3, 12),
            4 => self.pick(&[min, max, min + 1, max - 1]),
            5 | 6 => {
                let edge = self.pick(&[16, 128, 128, 256, 256, 32_768, 65_536]);
                (edge + self.between(-1, 1)) * self.pick(&[1, 1, -1])
            }
            7 => self.between(-300, 300),
            _ => return self.between(min, max),
        };
        if (min..=max).contains(&near_edge) {
            near_edge
        } else {
            self.between(min, max)
        }
    }
}
