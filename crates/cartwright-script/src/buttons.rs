//! The buttons of a pad.

use std::ops::{BitOr, BitOrAssign};

/// A set of a pad's buttons. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

#[allow(missing_docs, reason = "the buttons are named as on the pad")]
impl Buttons {
    pub const NONE: Buttons = Buttons(0);
    pub const A: Buttons = Buttons(0x80);
    pub const B: Buttons = Buttons(0x40);
    pub const SELECT: Buttons = Buttons(0x20);
    pub const START: Buttons = Buttons(0x10);
    pub const UP: Buttons = Buttons(0x08);
    pub const DOWN: Buttons = Buttons(0x04);
    pub const LEFT: Buttons = Buttons(0x02);
    pub const RIGHT: Buttons = Buttons(0x01);
    pub const ANY: Buttons = Buttons(0xFF);

    /// Each button with its name in JSON and recordings, in the order the pad reports them.
    pub const NAMED: [(&'static str, Buttons); 8] = [
        ("a", Buttons::A),
        ("b", Buttons::B),
        ("select", Buttons::SELECT),
        ("start", Buttons::START),
        ("up", Buttons::UP),
        ("down", Buttons::DOWN),
        ("left", Buttons::LEFT),
        ("right", Buttons::RIGHT),
    ];

    /// A is bit 7 and Right is bit 0.
    pub const fn from_bits(bits: u8) -> Buttons {
        Buttons(bits)
    }

    /// The reverse of [`Buttons::from_bits`].
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether any of `other` is in this set.
    pub const fn intersects(self, other: Buttons) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Buttons {
    type Output = Buttons;

    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Buttons) {
        self.0 |= other.0;
    }
}
