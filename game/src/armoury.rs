//! What each tower costs and does at each of its levels.

/// The four towers, in the order of the build menu and of `towers.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tower {
    /// Homing bolts.
    Ballista,
    /// Shells that burst among walkers. It cannot hit fliers.
    Cannon,
    /// Bolts that slow.
    Frost,
    /// Strikes at once, through armour.
    Beam,
}

pub const LEVELS: u8 = 3;

impl Tower {
    pub const ALL: [Tower; 4] = [Tower::Ballista, Tower::Cannon, Tower::Frost, Tower::Beam];

    /// The row in [`ARMOURY`] of this tower at a level from 0 to 2.
    pub const fn weapon(self, level: u8) -> u8 {
        self as u8 * LEVELS + level
    }
}

/// Which of the enemies in range a tower shoots at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    First,
    Last,
    Closest,
    Strongest,
    Weakest,
}

impl Aim {
    pub const ALL: [Aim; 5] = [
        Aim::First,
        Aim::Last,
        Aim::Closest,
        Aim::Strongest,
        Aim::Weakest,
    ];

    pub fn name(self) -> &'static str {
        ["FIRST", "LAST", "CLOSEST", "STRONGEST", "WEAKEST"][self as usize]
    }
}

/// A tower at one level.
pub struct Weapon {
    /// To build it, or to upgrade to it.
    pub cost: u8,
    pub damage: u8,
    /// In pixels: 32, 40, 48 or 56, the rings of `ring.png`.
    pub range: u8,
    /// Frames between shots, a multiple of [`BEAT`].
    pub reload: u8,
    /// The ailment that a hit leaves.
    pub inflicts: u8,
    /// What the menu says of it, in up to 30 characters.
    pub blurb: &'static str,
}

/// A tower looks for a target once in this many frames.
pub const BEAT: u8 = 16;
/// The radius of a shell's burst.
pub const SPLASH: u8 = 24;
/// The most walkers that one burst hurts, which bounds what it costs the console.
pub const SPLASH_VICTIMS: u8 = 8;

// An enemy's ailments share a byte, each as a run of ones that loses a bit every tick.
// So a new hit renews an ailment with a bitwise or, and one shift ages them all.
/// Half speed for four ticks.
pub const CHILL: u8 = 0b0000_1111;
/// [`POISON_DAMAGE`] on each of four ticks.
pub const POISON: u8 = 0b1111_0000;
pub const TICK_FRAMES: u8 = 30;
pub const POISON_DAMAGE: u8 = 4;

#[rustfmt::skip]
pub const ARMOURY: [Weapon; 12] = [
    Weapon { cost: 30, damage:  8, range: 40, reload:  32, inflicts: 0,      blurb: "QUICK HOMING BOLTS" },
    Weapon { cost: 35, damage: 16, range: 48, reload:  32, inflicts: 0,      blurb: "HEAVIER BOLTS" },
    Weapon { cost: 60, damage: 20, range: 48, reload:  32, inflicts: POISON, blurb: "BOLTS POISON FOR 2 SECONDS" },

    Weapon { cost: 45, damage: 16, range: 40, reload:  64, inflicts: 0,      blurb: "BLASTS CROWDS BUT NOT FLIERS" },
    Weapon { cost: 50, damage: 32, range: 48, reload:  64, inflicts: 0,      blurb: "HEAVIER SHELLS" },
    Weapon { cost: 75, damage: 56, range: 48, reload:  64, inflicts: 0,      blurb: "HEAVIER SHELLS" },

    Weapon { cost: 25, damage:  4, range: 40, reload:  64, inflicts: CHILL,  blurb: "SLOWS A FOE TO HALF SPEED" },
    Weapon { cost: 25, damage:  4, range: 40, reload:  32, inflicts: CHILL,  blurb: "SHOOTS TWICE AS OFTEN" },
    Weapon { cost: 35, damage:  8, range: 56, reload:  32, inflicts: CHILL,  blurb: "SLOWS FROM AFAR" },

    Weapon { cost: 60, damage: 40, range: 48, reload: 176, inflicts: 0,      blurb: "SLOW BEAM THAT PIERCES ARMOUR" },
    Weapon { cost: 55, damage: 80, range: 48, reload: 176, inflicts: 0,      blurb: "A HOTTER BEAM" },
    Weapon { cost: 80, damage: 99, range: 56, reload: 128, inflicts: 0,      blurb: "HOTTER AND QUICKER" },
];

/// What selling a tower brings: two thirds of all that was spent on it.
pub fn refund(weapon: u8) -> u8 {
    let levels = &ARMOURY[usize::from(weapon - weapon % LEVELS)..=usize::from(weapon)];
    let spent: u16 = levels.iter().map(|level| u16::from(level.cost)).sum();
    (spent * 2 / 3) as u8
}
