//! The errors for a game that does not fit.

use crate::{Error, Usage};

/// How many of a limit's users an error lists.
const MOST_LISTED: usize = 12;

/// Such as "the game needs 2100 bytes of RAM; the limit is 2048", with who uses them.
pub(crate) fn over(who: &str, what: &str, usage: &Usage) -> Error {
    let (used, limit) = (usage.used, usage.limit);
    let mut error = Error::new(format!(
        "{who} {used} {what}; the limit is {limit}, {} fewer",
        used - limit
    ));
    let (listed, rest) = usage.parts.split_at(usage.parts.len().min(MOST_LISTED));
    for part in listed {
        let detail = if part.detail.is_empty() {
            String::new()
        } else {
            format!(" ({})", part.detail)
        };
        error = error.note(format!("{:>5}  {}{detail}", part.used, part.name));
    }
    if !rest.is_empty() {
        error = error.note(format!(
            "{:>5}  {} others",
            rest.iter().map(|part| part.used).sum::<usize>(),
            rest.len()
        ));
    }
    error
}

/// Refuses a count of things that the runtime numbers with a byte.
pub(crate) fn at_most(limit: usize, used: usize, what: &str) -> Result<(), Error> {
    if used > limit {
        return Err(over("the game has", what, &Usage::plain(used, limit)));
    }
    Ok(())
}
