//! Why a game was refused.

use crate::Source;
use std::fmt;

/// How many problems are spelled out before the rest are only counted.
const MOST_SHOWN: usize = 20;

/// One or more problems with a game, each with its place in the game's Rust or JSON.
///
/// It displays without a leading `error: `, which is the caller's to print.
#[derive(Clone, PartialEq)]
pub struct Error {
    /// Never empty.
    problems: Vec<Problem>,
}

#[derive(Clone, PartialEq)]
struct Problem {
    message: String,
    place: Option<Source>,
    notes: Vec<String>,
    help: Option<String>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Error {
        let problem = Problem {
            message: message.into(),
            place: None,
            notes: Vec::new(),
            help: None,
        };
        Error {
            problems: vec![problem],
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn at(mut self, source: &Source) -> Error {
        self.problems[0].place = Some(source.clone()).filter(|source| !source.file.is_empty());
        self
    }

    /// Adds a `=` line under the place.
    #[doc(hidden)]
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Error {
        self.problems[0].notes.push(note.into());
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Error {
        self.problems[0].help = Some(help.into());
        self
    }

    /// A misspelt name, with the nearest of those `known`, or else all of them.
    #[doc(hidden)]
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        let error = Error::new(format!("unknown {what} `{name:.100}`"));
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(name, &known) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None if known.is_empty() || known.len() > 80 => error,
            None => error.help(format!("expected one of `{}`", known.join("`, `"))),
        }
    }

    /// Joins errors into one, leaving out repeats. `Ok` if there are none.
    #[doc(hidden)]
    pub fn gather(errors: impl IntoIterator<Item = Error>) -> Result<(), Error> {
        let mut seen = std::collections::HashSet::new();
        let problems: Vec<Problem> = errors
            .into_iter()
            .flat_map(|error| error.problems)
            .filter(|problem| seen.insert(problem.to_string()))
            .collect();
        if problems.is_empty() {
            return Ok(());
        }
        Err(Error { problems })
    }

    /// What the first problem is, without its place or advice.
    pub fn message(&self) -> &str {
        &self.problems[0].message
    }

    /// Where the first problem is.
    pub fn place(&self) -> Option<&Source> {
        self.problems[0].place.as_ref()
    }
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // Edit distance is quadratic, and no one misspells a name this long.
    const LONGEST: usize = 100;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = name.chars().count().div_ceil(3).max(1);
    known
        .iter()
        .filter(|other| other.len() <= LONGEST)
        .map(|&other| {
            let lower = other.to_lowercase();
            let distance = strsim::osa_distance(&name, &lower);
            let cut_short = name.len() >= 3 && lower.starts_with(&name);
            (distance, cut_short, other)
        })
        .filter(|&(distance, cut_short, _)| distance <= allowed || cut_short)
        .min_by_key(|&(distance, ..)| distance)
        .map(|(.., other)| other)
}

/// Text from a game, made safe to print on a terminal.
struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() && c != '\n' {
                write!(f, "{}", c.escape_default())
            } else {
                write!(f, "{c}")
            }
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(&self.message))?;
        match &self.place {
            Some(place) if place.line == 0 => write!(f, "\n  --> {}", place.file)?,
            Some(place) => write!(f, "\n  --> {place}")?,
            None => {}
        }
        for note in &self.notes {
            write!(f, "\n   = {}", Printable(note))?;
        }
        match &self.help {
            Some(help) => write!(f, "\nhelp: {}", Printable(help)),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().take(MOST_SHOWN).enumerate() {
            let lead = if index == 0 { "" } else { "\n\nerror: " };
            write!(f, "{lead}{problem}")?;
        }
        match self.problems.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\nnote: and at least {more} more"),
        }
    }
}

/// The same as `Display`, so that an `unwrap` in a game's tests is readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
