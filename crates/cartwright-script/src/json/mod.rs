//! The game file, in both directions.

mod declarations;
mod deserializer;
mod file;
mod form;
mod language;
mod layout;
mod node;
mod parser;
mod shorthands;
mod table;
mod worlds;

use crate::limits::FILE_SIZE;
use crate::{Error, Game, Source};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

fn whole_file(name: &str) -> Source {
    Source {
        file: name.into(),
        line: 0,
        column: 0,
    }
}

fn too_large() -> Error {
    Error::new(format!(
        "the file is over {} MiB, the limit for a game file",
        FILE_SIZE >> 20
    ))
}

impl Game {
    /// Reads a game file. Its art is found relative to the file's folder.
    ///
    /// This refuses what is malformed; [`Game::check`] finds the rest.
    pub fn load(path: impl AsRef<Path>) -> Result<Game, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(FILE_SIZE as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
        if bytes.len() > FILE_SIZE {
            return Err(too_large().at(&whole_file(&name)));
        }
        let text = decode(&bytes, &name)?;
        Game::from_json(&text, &name, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads the text of a game file. `file_name` is for errors, and its art is found relative to `base`.
    ///
    /// ```
    /// # use cartwright_script::Game;
    /// let error = Game::from_json(r#"{"format": 1, "knids": {}}"#, "game.json", ".").unwrap_err();
    /// assert_eq!(error.to_string(), "unknown field `knids`\n  --> game.json:1:15\nhelp: did you mean `kinds`?");
    /// ```
    pub fn from_json(text: &str, file_name: &str, base: impl AsRef<Path>) -> Result<Game, Error> {
        let file = whole_file(file_name);
        if text.len() > FILE_SIZE {
            return Err(too_large().at(&file));
        }
        parser::parse(text.trim_start_matches('\u{feff}'))
            .and_then(|root| file::read(&form::Reader::new(file.file.clone()), &root))
            .map(|game| game.with_composed_accents().with_base(base.as_ref()))
            .map_err(|fault| fault.in_file(file.file))
    }

    /// The game file for this game. Reading it back gives an equal game.
    pub fn to_json(&self) -> String {
        layout::Json::Object(file::write(self)).to_text()
    }

    /// Finds the game's art relative to `folder`, not the current directory.
    #[must_use]
    pub fn with_base(mut self, folder: impl Into<PathBuf>) -> Game {
        self.base = folder.into();
        self
    }

    /// As [`Game::to_json`], with the place that each part came from.
    #[doc(hidden)]
    pub fn into_json_with_sources(mut self) -> String {
        let mut fields = file::write(&self);
        fields.push(("sources".into(), file::sources(&mut self)));
        layout::Json::Object(fields).to_text()
    }
}

/// Hands a game to the `cartwright` tool. This is all that a game's `main` does.
///
/// It prints the game file, with the Rust line of each part, or else prints what is wrong and exits with status 1.
pub fn export(game: Game) {
    if let Err(error) = print(game) {
        // The tool asks for the error, so as to quote its lines; stderr is cargo's, on the terminal.
        _ = match std::env::var_os("CARTWRIGHT_ERRORS_ON_STDOUT") {
            Some(_) => writeln!(io::stdout(), "\u{1e}{error}"),
            None => writeln!(io::stderr(), "error: {error}"),
        };
        process::exit(1);
    }
}

fn print(game: Game) -> Result<(), Error> {
    for warning in game.check_for_warnings()? {
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
    match io::stdout().write_all(game.into_json_with_sources().as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print the game: {cause}")))
        }
        _ => Ok(()),
    }
}

fn decode(bytes: &[u8], name: &str) -> Result<String, Error> {
    let decoded = cartwright_files::decode(bytes);
    let Some((line, column)) = decoded.damage else {
        return Ok(decoded.text);
    };
    let file = name.into();
    Err(Error::new("this is not UTF-8 text")
        .at(&Source { file, line, column })
        .help("save the file as UTF-8"))
}
