//! Runs a Rust game to get its `Game` value.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cartwright_script::Game;

/// What `cartwright_script::export` prints between the author's own output and an error.
const ERROR_FOLLOWS: char = '\u{1e}';

pub(crate) fn run(folder: &Path) -> Result<Game> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .arg("run")
        .current_dir(folder)
        .env("CARTWRIGHT_ERRORS_ON_STDOUT", "1")
        .stderr(Stdio::inherit());
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let output = cargo
        .output()
        .context("a game in Rust needs cargo, which would not start")?;
    let manifest = crate::files::join(folder, "Cargo.toml");
    let manifest = manifest.display();
    let text = cartwright_files::decode(&output.stdout).text;
    if !output.status.success() {
        let (printed, error) = text.split_once(ERROR_FOLLOWS).unwrap_or((&text, ""));
        let _ = io::stderr().write_all(printed.as_bytes());
        ensure!(error.is_empty(), "{}", error.trim_end());
        bail!("the game in {manifest} did not build; the reason is above");
    }

    let mut braces = text.match_indices('{').map(|(at, _)| at);
    let start = braces.find(|at| text[at + 1..].trim_start().starts_with("\"format\""));
    let start = start.with_context(|| {
        format!(
            "the crate of {manifest} printed no game\n\
             help: its `main` should be `cartwright_script::export(game())`"
        )
    })?;
    // What comes first is the author's own `println!`.
    let _ = io::stderr().write_all(&text.as_bytes()[..start]);
    let name = format!("the output of {manifest}");
    Ok(Game::from_json(&text[start..], &name, folder)?)
}
