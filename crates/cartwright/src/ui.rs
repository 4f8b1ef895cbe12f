//! What the commands print. Colour shows only on a terminal, and never under `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use cartwright::compile::Rom;
use cartwright::script::Game;
use cartwright::{Project, emu};

use crate::{excerpt, vendor};

const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const CYAN: Style = AnsiColor::Cyan.on_default().bold();

/// The game whose source the messages quote.
static PROJECT: OnceLock<Project> = OnceLock::new();

/// Notes the game that the command works on, and warns if its libraries are another version's.
pub fn working_on(project: &Project) {
    if PROJECT.set(project.clone()).is_ok() {
        vendor::other_version(project).into_iter().for_each(message);
    }
}

/// Builds the game's ROM, and writes the build's warnings to stderr.
pub fn compile(project: &Project, game: &Game) -> anyhow::Result<Rom> {
    let rom = project.compile(game)?;
    for warning in rom.warnings() {
        message(format_args!("warning: {warning}"));
    }
    Ok(rom)
}

/// Writes a line of results to stdout.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(anstream::stdout().lock(), "{text}")?)
}

/// Writes a message to stderr, colouring the labels that start its lines, and quoting the
/// source at each place that it names.
pub fn message(text: impl Display) {
    let labels = [
        ("error:", RED),
        ("warning:", YELLOW),
        ("help:", CYAN),
        ("note:", CYAN),
    ];
    let mut stderr = anstream::stderr().lock();
    for line in text.to_string().lines() {
        let labelled = labels.iter().find(|(label, _)| line.starts_with(label));
        let (label, style) = labelled.copied().unwrap_or_default();
        // With stderr closed there is nobody left to tell.
        let _ = writeln!(stderr, "{style}{label}{style:#}{}", &line[label.len()..]);
        if let Some(quote) = quote(line) {
            let _ = writeln!(stderr, "{quote}");
        }
    }
}

fn quote(line: &str) -> Option<String> {
    let (file, line, column) = excerpt::place_in(line)?;
    excerpt::of(&PROJECT.get()?.find_source(file)?, line, Some(column))
}

/// Writes an error and its causes to stderr.
pub fn report(error: &anyhow::Error) {
    let text = format!("{error:#}");
    message(format_args!(
        "error: {}",
        text.trim_start_matches("error: ")
    ));
    if let Some(emu::Error::Syntax {
        file: Some(file),
        line,
        ..
    }) = error.downcast_ref()
    {
        excerpt::of(file, *line, None).into_iter().for_each(message);
    }
}
