//! What a run of the tests found.

use std::fmt;
use std::path::{Path, PathBuf};

use cartwright_script::Snapshot;

use crate::Picture;

/// The results of [`Suite::run`](crate::Suite::run). It displays as a summary for a terminal.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub tests: Vec<TestResult>,
    /// Files under `golden/` that no recording names. They fail nothing.
    pub unused: Vec<PathBuf>,
    /// The HTML report, written if anything failed.
    pub report: Option<PathBuf>,
    /// What accepts all that is pending.
    pub(super) accept_command: String,
}

/// How one recording fared.
#[derive(Debug)]
#[non_exhaustive]
pub struct TestResult {
    pub name: String,
    pub path: PathBuf,
    /// What played it: `embedded`, `simulator`, or a core's name.
    pub engines: Vec<String>,
    pub failures: Vec<Failure>,
    /// Captures, sounds and expectations that none of those engines can see.
    pub unchecked: usize,
    /// How many pending files it wrote.
    pub pending: usize,
    /// The goldens that those are for, as `accept` names them.
    pub(super) waiting: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) text: String,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The line of the recording, unless the ROM itself went wrong.
    pub line: Option<usize>,
    pub tick: Option<usize>,
    pub message: String,
    /// The engines on which it happened.
    pub engines: Vec<String>,
    pub(super) evidence: Evidence,
}

#[derive(Debug, PartialEq)]
pub(super) enum Evidence {
    None,
    Picture {
        name: String,
        expected: Option<Picture>,
        actual: Picture,
    },
    Sound {
        name: String,
        expected: String,
        actual: String,
    },
    State {
        state: Option<Box<Snapshot>>,
        picture: Option<Picture>,
    },
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.tests.iter().flat_map(|test| &test.failures)
    }

    pub(super) fn totals(&self) -> String {
        let count = |verdict| {
            self.tests
                .iter()
                .filter(|test| test.verdict() == verdict)
                .count()
        };
        let totals = format!("{} passed, {} failed", count("ok"), count("FAILED"));
        match count("skipped") {
            0 => totals,
            skipped => format!("{totals}, {skipped} skipped"),
        }
    }

    /// What a passing run still has to say.
    pub(super) fn warnings(&self) -> Vec<String> {
        let unused = self
            .unused
            .iter()
            .map(|path| format!("warning: no test uses {}", path.display()));
        let partial = self.tests.iter().filter(|test| test.unchecked > 0).map(|test| {
            let (name, count) = (&test.name, test.unchecked);
            format!("note: {name}: {count} of its checks need the embedded emulator, and wait for a full run")
        });
        let own = self.tests.iter().flat_map(|test| test.warnings.clone());
        unused.chain(own).chain(partial).collect()
    }
}

impl TestResult {
    pub(super) fn new(path: &Path) -> TestResult {
        TestResult {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            path: path.to_owned(),
            engines: Vec::new(),
            failures: Vec::new(),
            unchecked: 0,
            pending: 0,
            waiting: Vec::new(),
            warnings: Vec::new(),
            text: String::new(),
        }
    }

    /// Adds an engine's failures. One that another engine had too is listed once.
    pub(super) fn add(&mut self, engine: String, failures: Vec<Failure>) {
        for mut failure in failures {
            let same = |old: &&mut Failure| {
                (old.line, &old.message) == (failure.line, &failure.message)
                    && (old.evidence == failure.evidence
                        || matches!(old.evidence, Evidence::State { .. }))
            };
            if let Some(old) = self.failures.iter_mut().find(same) {
                old.engines.push(engine.clone());
            } else {
                failure.engines.push(engine.clone());
                self.failures.push(failure);
            }
        }
        self.failures
            .sort_by_key(|failure| (failure.tick, failure.line.is_none(), failure.line));
        self.engines.push(engine);
    }

    fn verdict(&self) -> &'static str {
        match (self.failures.is_empty(), self.engines.is_empty()) {
            (false, _) => "FAILED",
            (true, true) => "skipped",
            (true, false) => "ok",
        }
    }

    /// The file, line, tick and engines of a failure.
    pub(super) fn place(&self, failure: &Failure) -> String {
        let line = failure
            .line
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        let when = failure
            .tick
            .map(|tick| format!(", tick {tick} on {}", failure.engines.join(" and ")));
        format!("{}{line}{}", self.path.display(), when.unwrap_or_default())
    }
}

impl Failure {
    pub(super) fn new(line: Option<usize>, tick: Option<usize>, message: String) -> Failure {
        Failure {
            line,
            tick,
            message,
            engines: Vec::new(),
            evidence: Evidence::None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for test in &self.tests {
            let engines =
                (!test.engines.is_empty()).then(|| format!(" ({})", test.engines.join(", ")));
            writeln!(
                f,
                "{:7} {}{}",
                test.verdict(),
                test.name,
                engines.unwrap_or_default()
            )?;
            for failure in &test.failures {
                writeln!(f, "  {}", test.place(failure))?;
                failure
                    .message
                    .lines()
                    .try_for_each(|line| writeln!(f, "    {line}"))?;
            }
        }
        self.warnings()
            .iter()
            .try_for_each(|warning| writeln!(f, "{warning}"))?;
        write!(f, "{}", self.totals())?;
        if let Some(report) = &self.report {
            write!(f, "\nreport: {}", report.display())?;
        }
        let pending: usize = self.tests.iter().map(|test| test.pending).sum();
        if pending == 0 {
            return Ok(());
        }
        let command = &self.accept_command;
        write!(
            f,
            "\nhelp: {pending} pending; look, then keep what is right with `{command}`"
        )
    }
}

/// Quoted, if a shell would otherwise split or expand it.
pub(super) fn shell_word(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:+".contains(c) || std::path::is_separator(c);
    match (word.chars().all(is_plain), cfg!(windows)) {
        (true, _) => word.to_owned(),
        (false, true) => format!("\"{word}\""),
        (false, false) => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
