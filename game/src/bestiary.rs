//! What each kind of enemy is like.

/// A kind of enemy. Its number is its row in [`BESTIARY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foe {
    /// What an enemy becomes while it dies. Nothing can target it.
    Corpse,
    Drake,
    Bat,
    Goblin,
    Imp,
    Knight,
    Slime,
    Ogre,
    Scorpion,
    Troll,
    Lich,
}

impl Foe {
    /// Fliers are listed before walkers, so one comparison tells a tower what it can hit.
    pub const FIRST_FLIER: Foe = Foe::Drake;
    pub const FIRST_WALKER: Foe = Foe::Goblin;

    pub fn stats(self) -> &'static Stats {
        &BESTIARY[self as usize]
    }
}

pub struct Stats {
    /// At a toughness of 16.
    pub health: u16,
    /// In sixteenths of a pixel a frame.
    pub speed: u8,
    /// How many times over it halves a shot's damage. Beams and poison ignore it.
    pub armour: u8,
    pub bounty: u8,
    /// A boss is drawn large, shows its health, and comes round again after it leaks.
    pub boss: bool,
    /// Its row in `enemies.png`, or for a boss in `bosses.png`.
    pub picture: u8,
}

#[rustfmt::skip]
pub const BESTIARY: [Stats; 11] = [
    Stats { health:   0, speed:  0, armour: 0, bounty:  0, boss: false, picture: 0 }, // Corpse
    Stats { health: 300, speed:  8, armour: 0, bounty: 40, boss: true,  picture: 3 }, // Drake
    Stats { health:  16, speed: 16, armour: 0, bounty:  6, boss: false, picture: 3 }, // Bat
    Stats { health:  20, speed: 12, armour: 0, bounty:  6, boss: false, picture: 0 }, // Goblin
    Stats { health:  12, speed: 24, armour: 0, bounty:  5, boss: false, picture: 1 }, // Imp
    Stats { health:  28, speed: 10, armour: 3, bounty: 10, boss: false, picture: 2 }, // Knight
    Stats { health:   8, speed: 14, armour: 0, bounty:  2, boss: false, picture: 4 }, // Slime
    Stats { health: 400, speed:  8, armour: 0, bounty: 40, boss: true,  picture: 0 }, // Ogre
    Stats { health: 260, speed: 10, armour: 1, bounty: 40, boss: true,  picture: 1 }, // Scorpion
    Stats { health: 480, speed:  8, armour: 0, bounty: 40, boss: true,  picture: 2 }, // Troll
    Stats { health: 300, speed:  8, armour: 1, bounty: 40, boss: true,  picture: 4 }, // Lich
];
