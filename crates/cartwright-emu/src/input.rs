//! What a player does.

use cartwright_script::Buttons;

/// What the player does during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    pub pads: [Buttons; 2],
    /// Whether the console restarts just before the tick: by its reset button, unless `power`.
    pub reset: bool,
    /// Whether that restart switches the power off and on.
    pub power: bool,
}
