//! Fast-forward. It is not in the prelude, so that it cannot clash with a game's own names.
//!
//! ```
//! use cartwright_script::prelude::*;
//! use cartwright_script::speed::fast_forward;
//!
//! let hurry = every_frame(fast_forward(choose(held(Buttons::B), 4, 1)));
//! ```

use crate::model::Step;
use crate::{Action, Value};
use std::panic::Location;

/// The most frames that [`fast_forward`] can run for a picture.
pub const MOST_TICKS: u8 = 8;

/// Lets the console run up to `ticks` frames for each picture that it shows, as far as it has time,
/// until the scene ends. 1 is normal speed. No result changes.
#[track_caller]
pub fn fast_forward(ticks: impl Into<Value>) -> Action {
    Action {
        step: Step::FastForward(ticks.into()),
        source: Location::caller().into(),
    }
}
