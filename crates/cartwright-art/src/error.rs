//! What is wrong with some art, and how it is printed.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

use crate::marked::{self, Mark};
use crate::picture::{Picture, Rect};

/// Every problem found in a conversion. It prints without a leading `error: `.
#[derive(Debug, Clone)]
pub struct Error {
    text: String,
}

impl Error {
    /// Reports `problems`, writing marked copies of their pictures into `marked_dir`. The
    /// `warnings` follow, as they may be the cause.
    pub(crate) fn new(
        problems: &[Problem],
        warnings: &[Problem],
        marked_dir: Option<&Path>,
    ) -> Self {
        let mut text = texts(problems).join("\n\nerror: ");
        if let Some(dir) = marked_dir {
            let marks: Vec<&Mark> = problems.iter().flat_map(|problem| &problem.marks).collect();
            for note in marked::write_copies(&marks, dir) {
                text += &format!("\nnote: {note}");
            }
        }
        for warning in texts(warnings) {
            text += &format!("\nwarning: {warning}");
        }
        for closing in distinct(problems.iter().flat_map(|problem| &problem.closing)) {
            text += &format!("\nerror: {closing}");
        }
        Self { text }
    }
}

/// Scenes that share a picture find the same fault in it, which is told once.
pub(crate) fn texts(problems: &[Problem]) -> Vec<String> {
    distinct(problems.iter().map(|problem| &problem.text))
}

fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(*text)).cloned().collect()
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { text: problem.text }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

/// One diagnostic, built a line at a time.
pub(crate) struct Problem {
    text: String,
    marks: Vec<Mark>,
    closing: Option<String>,
}

impl Problem {
    pub fn new(headline: impl Display) -> Self {
        Self {
            text: headline.to_string(),
            marks: Vec::new(),
            closing: None,
        }
    }

    pub fn place(self, place: impl Display) -> Self {
        self.line("  --> ", place)
    }

    pub fn detail(self, detail: impl Display) -> Self {
        self.line("   = ", detail)
    }

    pub fn help(self, help: impl Display) -> Self {
        self.line("help: ", help)
    }

    pub fn note(self, note: impl Display) -> Self {
        self.line("note: ", note)
    }

    pub fn mark(mut self, picture: &Rc<Picture>, rect: Rect, strays: Vec<(usize, usize)>) -> Self {
        self.marks.push(Mark {
            picture: Rc::clone(picture),
            rect,
            strays,
        });
        self
    }

    /// How many places are marked.
    pub fn marked(&self) -> usize {
        self.marks.len()
    }

    /// Says the headline again as the last line of all, where the eye falls after a long message.
    pub fn headline_last(mut self) -> Self {
        let headline = self.text.lines().next().unwrap_or_default();
        self.closing =
            (self.marks.first()).map(|mark| format!("{}: {headline}", mark.picture.name));
        self
    }

    fn line(mut self, prefix: &str, text: impl Display) -> Self {
        self.text += &format!("\n{prefix}{text}");
        self
    }
}

/// `1 tile`, `2 tiles`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
