//! What each tower costs and does, at its two levels and in its two final forms.

use Delivery::*;
use Effect::*;

/// The five families, in the order of the build menu and of `towers.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Ballista,
    Cannon,
    Frost,
    Beam,
    /// Shoots nothing, and makes its neighbours shoot faster.
    Banner,
}

/// A tower is built at its first level, rises to its second, and then takes one of two forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    First,
    Second,
    Left,
    Right,
}

const RANKS: u8 = 4;
pub const MAX_TOWERS: u8 = 16;

impl Family {
    pub const ALL: [Family; 5] = [
        Family::Ballista,
        Family::Cannon,
        Family::Frost,
        Family::Beam,
        Family::Banner,
    ];

    pub fn of(weapon: u8) -> Family {
        Family::ALL[usize::from(weapon / RANKS)]
    }

    /// The row in [`ARMOURY`] of this family's tower of a rank.
    pub const fn weapon(self, rank: Rank) -> u8 {
        self as u8 * RANKS + rank as u8
    }
}

/// Which of the foes in range a tower shoots at.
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

/// How a tower's blow gets to where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Bolt,
    /// It cannot hit fliers.
    Shell,
    /// A shell that can.
    Flak,
    Icicle,
    /// At once.
    Ray,
    /// It lands on the tower itself, and bursts as far as the tower's range.
    Nova,
    /// There is no blow. `power` is the sixteenths that it takes off its neighbours' reloading.
    Rally,
}

/// What a blow does beside its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Plain,
    /// It ignores armour.
    Pierce,
    Poison,
    /// Half speed.
    Chill,
    /// A dead stop, and then half speed.
    Freeze,
}

pub struct Weapon {
    pub name: &'static str,
    /// To build it, or to upgrade to it.
    pub cost: u8,
    /// The damage of a blow.
    pub power: u8,
    /// In pixels: one of [`RANGES`].
    pub range: u8,
    /// Frames between blows.
    pub reload: u8,
    /// The radius of its burst, or 0 if it hurts one foe.
    pub splash: u8,
    pub delivery: Delivery,
    pub effect: Effect,
    /// What the menu says of it, in a line of the panel.
    pub blurb: &'static str,
}

/// The rings of `ring.png`.
pub const RANGES: [u8; 5] = [24, 40, 48, 56, 72];
/// The tower that pays for kills in its range, and how much.
pub const MINT: u8 = Family::Banner.weapon(Rank::Right);
pub const MINT_PAYS: u8 = 2;

#[rustfmt::skip]
pub const ARMOURY: [Weapon; 20] = [
    Weapon { name: "BALLISTA", cost: 30, power:   8, range: 40, reload:  30, splash:  0, delivery: Bolt,   effect: Plain,  blurb: "QUICK BOLTS THAT HIT FLIERS" },
    Weapon { name: "BALLISTA", cost: 35, power:  14, range: 48, reload:  27, splash:  0, delivery: Bolt,   effect: Plain,  blurb: "HEAVIER BOLTS, SHOT FARTHER" },
    Weapon { name: "VIPER",    cost: 60, power:  14, range: 48, reload:  23, splash:  0, delivery: Bolt,   effect: Poison, blurb: "POISONS: 25, THROUGH ARMOUR" },
    Weapon { name: "LONGBOW",  cost: 70, power:  48, range: 72, reload:  58, splash:  0, delivery: Bolt,   effect: Plain,  blurb: "GREAT BOLTS FROM FAR AWAY" },

    Weapon { name: "CANNON",   cost: 45, power:  16, range: 40, reload:  66, splash: 20, delivery: Shell,  effect: Plain,  blurb: "BLASTS CROWDS, NOT FLIERS" },
    Weapon { name: "CANNON",   cost: 50, power:  32, range: 48, reload:  66, splash: 20, delivery: Shell,  effect: Plain,  blurb: "HEAVIER SHELLS, SHOT FARTHER" },
    Weapon { name: "MORTAR",   cost: 80, power:  80, range: 72, reload: 118, splash: 28, delivery: Shell,  effect: Plain,  blurb: "WIDE, SLOW BLASTS FROM AFAR" },
    Weapon { name: "FLAK",     cost: 75, power:  22, range: 48, reload:  33, splash: 14, delivery: Flak,   effect: Plain,  blurb: "SMALL BLASTS THAT HIT FLIERS" },

    Weapon { name: "FROST",    cost: 25, power:   3, range: 40, reload:  50, splash:  0, delivery: Icicle, effect: Chill,  blurb: "SLOWS A FOE TO HALF SPEED" },
    Weapon { name: "FROST",    cost: 25, power:   6, range: 48, reload:  31, splash:  0, delivery: Icicle, effect: Chill,  blurb: "SLOWS MORE FOES, FARTHER OFF" },
    Weapon { name: "BLIZZARD", cost: 60, power:   8, range: 40, reload:  75, splash: 40, delivery: Nova,   effect: Chill,  blurb: "SLOWS EVERY FOE IN RANGE" },
    Weapon { name: "GLACIER",  cost: 55, power:  16, range: 56, reload:  67, splash:  0, delivery: Icicle, effect: Freeze, blurb: "FREEZES ONE FOE SOLID" },

    Weapon { name: "BEAM",     cost: 55, power:  32, range: 48, reload: 115, splash:  0, delivery: Ray,    effect: Pierce, blurb: "A SLOW RAY THROUGH ARMOUR" },
    Weapon { name: "BEAM",     cost: 55, power:  64, range: 48, reload: 103, splash:  0, delivery: Ray,    effect: Pierce, blurb: "A RAY TWICE AS HOT" },
    Weapon { name: "LANCE",    cost: 85, power: 200, range: 56, reload: 149, splash:  0, delivery: Ray,    effect: Pierce, blurb: "ONE HUGE STRIKE, FOR GIANTS" },
    Weapon { name: "STORM",    cost: 85, power:  44, range: 48, reload: 101, splash: 20, delivery: Ray,    effect: Pierce, blurb: "THE RAY BURSTS AMONG FOES" },

    Weapon { name: "BANNER",   cost: 35, power:   3, range: 24, reload:  29, splash:  0, delivery: Rally,  effect: Plain,  blurb: "TOWERS BESIDE IT FIRE FASTER" },
    Weapon { name: "BANNER",   cost: 30, power:   4, range: 24, reload:  29, splash:  0, delivery: Rally,  effect: Plain,  blurb: "THEY FIRE FASTER STILL" },
    Weapon { name: "WAR DRUM", cost: 70, power:   6, range: 24, reload:  29, splash:  0, delivery: Rally,  effect: Plain,  blurb: "DRIVES ITS NEIGHBOURS WILD" },
    Weapon { name: "MINT",     cost: 45, power:   4, range: 40, reload:  29, splash:  0, delivery: Rally,  effect: Plain,  blurb: "KILLS IN RANGE PAY $2 MORE" },
];

pub fn stats(weapon: u8) -> &'static Weapon {
    &ARMOURY[usize::from(weapon)]
}

/// The weapon that this one is an upgrade of.
pub fn parent(weapon: u8) -> Option<u8> {
    let rank = weapon % RANKS;
    (rank > 0).then(|| weapon - rank + u8::from(rank > 1))
}

/// The weapons that this one can be upgraded to.
pub fn upgrades(weapon: u8) -> impl Iterator<Item = u8> {
    (0..ARMOURY.len() as u8).filter(move |&other| parent(other) == Some(weapon))
}

/// From 1 to 3.
pub fn level(weapon: u8) -> u8 {
    parent(weapon).map_or(0, level) + 1
}

/// All that a tower has cost.
pub fn spent(weapon: u8) -> u8 {
    parent(weapon).map_or(0, spent) + stats(weapon).cost
}

/// What selling a tower brings: two thirds of all that it has cost.
pub fn refund(weapon: u8) -> u8 {
    (u16::from(spent(weapon)) * 2 / 3) as u8
}

/// The two things that the player can call down on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// Hurts all around the cursor, through armour.
    Meteor,
    /// Freezes every foe.
    Winter,
}

impl Power {
    pub const ALL: [Power; 2] = [Power::Meteor, Power::Winter];

    /// The seconds of fighting that it takes to come back.
    pub const fn cooldown(self) -> u8 {
        [24, 36][self as usize]
    }
}

pub const METEOR_RADIUS: u8 = RANGES[0];
/// A meteor's damage grows with the waves as health does. This is at a toughness of 16.
pub const METEOR_DAMAGE: u8 = 32;
