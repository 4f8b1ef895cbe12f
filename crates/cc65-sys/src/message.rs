use std::fmt;

/// How much a [`Message`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// One thing that ca65 or ld65 said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    pub severity: Severity,
    /// The file and line, where the program gave them.
    pub place: Option<(String, u32)>,
    pub text: String,
}

const MARKERS: [(&str, Severity); 4] = [
    ("Fatal error: ", Severity::Error),
    ("Error: ", Severity::Error),
    ("Warning: ", Severity::Warning),
    ("Note: ", Severity::Note),
];

impl Message {
    /// Parses a program's standard error. Debian's cc65 writes `file(line):` and upstream's
    /// `file:line:`; a line in neither style is kept as a note.
    pub fn parse_all(stderr: &str) -> Vec<Message> {
        let lines = stderr.lines().map(str::trim).filter(|l| !l.is_empty());
        lines.map(Self::parse).collect()
    }

    fn parse(line: &str) -> Message {
        let marker = MARKERS
            .iter()
            .filter_map(|&(marker, severity)| Some((line.find(marker)?, marker.len(), severity)))
            .min();
        let (before, severity, after) = match marker {
            Some((at, length, severity)) => (&line[..at], severity, &line[at + length..]),
            None => ("", Severity::Note, line),
        };
        // ca65 puts the place before the severity, and ld65 after it.
        let (place, text) = match (split_place(before), split_place(after)) {
            (Some((place, _)), _) => (Some(place), after),
            (None, Some((place, text))) => (Some(place), text),
            (None, None) => (None, after),
        };
        Message {
            severity,
            place,
            text: text.to_owned(),
        }
    }
}

/// Splits `file(line): rest` or `file:line: rest`.
fn split_place(text: &str) -> Option<((String, u32), &str)> {
    let (place, rest) = text.split_once(": ")?;
    let (file, line) = match place.strip_suffix(')') {
        Some(place) => place.rsplit_once('(')?,
        None => place.rsplit_once(':')?,
    };
    Some(((file.to_owned(), line.parse().ok()?), rest))
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(f, "{file}:{line}: ")?;
        }
        let severity = match self.severity {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(f, "{severity}: {}", self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_styles_read_the_same() {
        for (line, expected) in [
            ("b.s(1): Error: Range", "b.s:1: error: Range"),
            ("b.s:1: Error: Range", "b.s:1: error: Range"),
            (r"C:\a (2)\b.s:7: Note: M", r"C:\a (2)\b.s:7: note: M"),
            ("ld65: Warning: a.cfg(3): Full", "a.cfg:3: warning: Full"),
            ("ld65: Warning: a.cfg:3: Full", "a.cfg:3: warning: Full"),
            ("ld65: Error: Cannot: go on ", "error: Cannot: go on"),
            ("Fatal error: Cannot open", "error: Cannot open"),
            ("b.s(6): Warning: Error: x", "b.s:6: warning: Error: x"),
            ("Segmentation fault", "note: Segmentation fault"),
        ] {
            assert_eq!(Message::parse_all(line)[0].to_string(), expected);
        }
    }
}
