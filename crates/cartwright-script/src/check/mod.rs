//! Refuses games that break the language's rules.

use crate::{Error, Game};

impl Game {
    /// Finds what is wrong with the game.
    pub fn check(&self) -> Result<(), Error> {
        Error::gather(self.mistakes.iter().cloned())
    }
}
