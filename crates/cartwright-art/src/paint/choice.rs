//! What became of each colour, and the warning about those that were guessed.

use crate::colour::Rgb;
use crate::error::{Problem, counted};

/// The rest are in the help line alone.
const MAX_GUESSES_LISTED: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColourChoice {
    pub rgb: [u8; 3],
    pub code: u8,
    /// The palette or the rule that gave the code; `None` for a guess.
    pub basis: Option<&'static str>,
    /// The images that use it.
    pub images: Vec<String>,
    /// For a guess that makes it one with another colour of an image: that colour, and the best
    /// code that the image has free.
    pub(super) clash: Option<(Rgb, u8)>,
}

/// `how_to_pin` words the help, given each guessed colour and its code.
pub(crate) fn warn_of_guesses(
    choices: &[ColourChoice],
    how_to_pin: impl Fn(&[(Rgb, u8)]) -> String,
) -> Option<Problem> {
    let mut guesses: Vec<&ColourChoice> = (choices.iter())
        .filter(|choice| choice.basis.is_none())
        .collect();
    if guesses.is_empty() {
        return None;
    }
    guesses.sort_by_key(|guess| guess.clash.is_none());
    let mut problem = Problem::new(format!(
        "cartwright guessed {} that no recognised palette explains",
        counted(guesses.len(), "colour")
    ));
    for guess in guesses.iter().take(MAX_GUESSES_LISTED) {
        let (colour, code, image) = (Rgb(guess.rgb), guess.code, &guess.images[0]);
        let clash = guess.clash.map_or(String::new(), |(other, spare)| {
            format!(", and so is {other}; ${spare:02X} ({spare}) would keep them apart")
        });
        problem = problem.detail(format!(
            "{colour} in {image} is shown as ${code:02X}{clash}"
        ));
    }
    if guesses.len() > MAX_GUESSES_LISTED {
        problem = problem.detail(format!("and {} more", guesses.len() - MAX_GUESSES_LISTED));
    }
    let pins: Vec<_> = (guesses.iter())
        .map(|guess| (Rgb(guess.rgb), guess.code))
        .collect();
    Some(problem.help(how_to_pin(&pins)))
}
