//! What the commands print. Colour shows only on a terminal, and never under `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};

const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const CYAN: Style = AnsiColor::Cyan.on_default().bold();

/// Writes a line of results to stdout.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(anstream::stdout().lock(), "{text}")?)
}

/// Writes a message to stderr, colouring the labels that start its lines.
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
    }
}

/// Writes an error and its causes to stderr.
pub fn report(error: &anyhow::Error) {
    let text = format!("{error:#}");
    message(format_args!(
        "error: {}",
        text.trim_start_matches("error: ")
    ));
}
