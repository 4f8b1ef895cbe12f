//! What each kind of foe is like.

/// A kind of foe. Its number is its row in [`BESTIARY`].
///
/// What no tower can hit comes first, then the fliers, then the walkers, so one comparison tells a
/// tower what is within its reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Foe {
    /// The scarab while it is underground.
    Burrowed,
    Drake,
    Bat,
    /// Poison does it no harm.
    Wraith,
    Goblin,
    Imp,
    Slime,
    Knight,
    Shaman,
    Ooze,
    Warden,
    Yeti,
    Ogre,
    Glob,
    Scarab,
    Troll,
    Lich,
    Umbra,
}

impl Foe {
    pub const FIRST_FLIER: Foe = Foe::Drake;
    pub const FIRST_WALKER: Foe = Foe::Goblin;
    /// The foes that are not bosses, in the order of `foes.png`.
    pub const ORDINARY: [Foe; 10] = [
        Foe::Bat,
        Foe::Wraith,
        Foe::Goblin,
        Foe::Imp,
        Foe::Slime,
        Foe::Knight,
        Foe::Shaman,
        Foe::Ooze,
        Foe::Warden,
        Foe::Yeti,
    ];

    pub fn stats(self) -> &'static Stats {
        &BESTIARY[self as usize]
    }
}

pub struct Stats {
    pub name: &'static str,
    /// At a toughness of 16.
    pub health: u16,
    /// In sixteenths of a pixel a frame.
    pub speed: u8,
    /// How many times over it halves a blow's damage. Beams, poison and meteors ignore it.
    pub armour: u8,
    /// The blows that it turns aside before it can be hurt.
    pub shield: u8,
    pub bounty: u8,
    /// Frames from one of a file to the next.
    pub spacing: u8,
    /// A boss is drawn large, cannot be frozen, and comes round again after it gets in.
    pub boss: bool,
    /// What the panel says of it, in a line.
    pub tip: &'static str,
}

/// A boss that gets in takes this many lives.
pub const BOSS_TOLL: u8 = 3;
/// A slain ooze leaves this many slimes.
pub const OOZE_BROOD: u8 = 3;
/// A shaman heals the weakest foe this near.
pub const HEALING_RADIUS: u8 = 32;

#[rustfmt::skip]
pub const BESTIARY: [Stats; 18] = [
    Stats { name: "SCARAB", health: 300, speed: 12, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "" },
    Stats { name: "DRAKE",  health: 240, speed:  6, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠DRAKE: FLIES, AND SWOOPS" },
    Stats { name: "BAT",    health:  14, speed: 15, armour: 0, shield: 0, bounty:  4, spacing: 29, boss: false, tip: "BATS FLY OVER CANNON SHELLS" },
    Stats { name: "WRAITH", health:  16, speed:  9, armour: 3, shield: 0, bounty:  6, spacing: 47, boss: false, tip: "ARMOURED FLIERS: USE BEAMS" },
    Stats { name: "GOBLIN", health:  20, speed: 11, armour: 0, shield: 0, bounty:  4, spacing: 37, boss: false, tip: "A:BUILD OR UPGRADE A TOWER" },
    Stats { name: "IMP",    health:  12, speed: 22, armour: 0, shield: 0, bounty:  3, spacing: 25, boss: false, tip: "IMPS RUN: FROST SLOWS THEM" },
    Stats { name: "SLIME",  health:   8, speed: 13, armour: 0, shield: 0, bounty:  1, spacing: 13, boss: false, tip: "SLIMES SWARM: USE CANNONS" },
    Stats { name: "KNIGHT", health:  28, speed:  9, armour: 3, shield: 0, bounty:  6, spacing: 49, boss: false, tip: "ARMOUR: USE BEAMS OR POISON" },
    Stats { name: "SHAMAN", health:  30, speed: 10, armour: 0, shield: 0, bounty:  6, spacing: 45, boss: false, tip: "SHAMANS HEAL THE WEAKEST FOE" },
    Stats { name: "OOZE",   health:  30, speed:  9, armour: 0, shield: 0, bounty:  3, spacing: 59, boss: false, tip: "AN OOZE SPLITS INTO 3 SLIMES" },
    Stats { name: "WARDEN", health:  18, speed: 12, armour: 0, shield: 8, bounty:  6, spacing: 43, boss: false, tip: "A SHIELD STOPS ANY 8 HITS" },
    Stats { name: "YETI",   health:  64, speed: 10, armour: 0, shield: 0, bounty:  6, spacing: 67, boss: false, tip: "NO COLD CAN SLOW A YETI" },
    Stats { name: "OGRE",   health: 360, speed:  7, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠OGRE: STOMPS STUN TOWERS" },
    Stats { name: "GLOB",   health: 360, speed:  7, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠GLOB: SHEDS SLIMES" },
    Stats { name: "SCARAB", health: 300, speed:  8, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠SCARAB: BURROWS FROM SIGHT" },
    Stats { name: "TROLL",  health: 360, speed:  7, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠TROLL: HEALS ITS WOUNDS" },
    Stats { name: "LICH",   health: 300, speed:  7, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠LICH: CONJURES SHIELDS" },
    Stats { name: "UMBRA",  health: 440, speed:  6, armour: 0, shield: 0, bounty: 50, spacing: 61, boss: true,  tip: "☠UMBRA: ITS DARK CUTS RANGE" },
];
