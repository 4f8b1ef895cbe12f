//! Music and sound effects, written by note name, or taken from a tracker with [`Song::nsf`] and [`Sound::nsf`].
//!
//! ```
//! use cartwright_script::sound::{Instrument, Song, Sound};
//!
//! let song = Song::new(120)
//!     .instrument("lead", Instrument::new().volume([12, 11, 10, 9]))
//!     .instrument("kick", Instrument::kick())
//!     .instrument("hat", Instrument::hat())
//!     .pattern("bass", "c3:4 g2 c3 g2 |")
//!     .pulse1("@lead c5:8 e5 g5:4 e5 r | a5:4. f5:8 c5:2 |")
//!     .triangle("$bass $bass+5")
//!     .noise("kick:4 hat kick hat | kick hat kick:8 kick hat:4 |");
//! assert!(song.check().is_ok());
//!
//! let jump = Sound::new().priority(2).pulse2("c4>c6:10f");
//! assert!(jump.check().is_ok());
//! ```
//!
//! | Word | Meaning |
//! |---|---|
//! | `c4` `f#3` `bb2` | A note; `c4` is middle C. |
//! | `n0` to `n15` | Noise, from low to high. |
//! | `kick` | On the noise channel, one stroke of the instrument of that name. |
//! | `r`, `-` | A rest; more of the note before. |
//! | `:4` `:8.` `:8t` | After any of those, in a song: a quarter, a dotted eighth, a triplet eighth. |
//! | `:6f` | In an effect: six sixtieths of a second. |
//! | `c4>c6` | In an effect: a glide. |
//! | `@lead`, `v8` | The instrument, and the loudness out of 15, from here on. |
//! | `$bass` `$bass+5*2` | A pattern; the same five semitones up, twice. |
//! | `\|` | A bar line, which is checked. |
//!
//! A length holds until the next one is given.

pub use crate::audio::{Duty, Instrument, Problem, Song, Sound};
#[doc(hidden)]
pub use crate::audio::{Import, score};

use crate::Action;
use crate::author::action;
use crate::model::Step;

// These two are not in the prelude, so that they cannot clash with a game's own names.

/// Silences the music and holds its place. Effects play on.
///
/// ```
/// use cartwright_script::prelude::*;
/// use cartwright_script::sound::{pause_music, resume_music};
///
/// let hush = sequence([pause_music(), wait_frames(60), resume_music()]);
/// ```
#[track_caller]
pub fn pause_music() -> Action {
    action(Step::PauseMusic)
}

/// Lets paused music go on from where it was.
#[track_caller]
pub fn resume_music() -> Action {
    action(Step::ResumeMusic)
}
