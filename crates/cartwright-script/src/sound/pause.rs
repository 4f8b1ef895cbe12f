//! Pausing the music. These are not in the prelude, so that they cannot clash with a game's own names.

use crate::Action;
use crate::author::action;
use crate::model::Step;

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
