//! Runs ca65 and ld65.

use cartwright_files::Scratch;
use cartwright_script::Error;
use cc65_sys::{DebugFile, Toolchain};
use std::{fmt::Display, fs, path::Path};

pub(crate) const TILES_FILE: &str = "game/tiles.chr";
pub(crate) const HEADER_BYTES: usize = 16;

pub(crate) struct Linked {
    pub bytes: Vec<u8>,
    pub dbg: String,
    pub symbols: DebugFile,
}

/// Why there is no ROM.
pub(crate) enum Refusal {
    /// Smaller code, other banking or another board may mend this, and nothing else.
    TooLarge(Error),
    Other(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Other(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        let (Refusal::TooLarge(error) | Refusal::Other(error)) = refusal;
        error
    }
}

/// `sources` has `main.s`, `game.cfg` and all that they include but the tiles.
pub(crate) fn link(sources: &[(String, String)], chr: &[u8]) -> Result<Linked, Refusal> {
    let (toolchain, folder) = prepare(sources, chr)?;
    let dir = folder.path();
    toolchain
        .assemble(dir, "main.s", "main.o")
        .map_err(our_fault)?;
    if let Err(error) = toolchain.link(dir, "game.cfg", &["main.o"], "game.nes", "game.dbg") {
        return Err(match error.to_string().contains("overflow") {
            true => Refusal::TooLarge(our_fault(error)),
            false => Refusal::Other(our_fault(error)),
        });
    }
    let dbg = fs::read(dir.join("game.dbg")).map_err(cannot_work)?;
    let dbg = String::from_utf8_lossy(&dbg).into_owned();
    Ok(Linked {
        bytes: fs::read(dir.join("game.nes")).map_err(cannot_work)?,
        symbols: DebugFile::parse(&dbg).map_err(our_fault)?,
        dbg,
    })
}

/// What ca65 says of `root`, which may include any of `sources`.
pub(crate) fn warnings(
    sources: &[(String, String)],
    chr: &[u8],
    root: &str,
) -> Result<Vec<String>, Error> {
    let (toolchain, folder) = prepare(sources, chr)?;
    write(&folder.path().join("root.s"), root.as_bytes())?;
    let messages = toolchain.assemble_bare(folder.path(), "root.s", "root.o");
    Ok((messages.map_err(our_fault)?.into_iter())
        .map(|message| message.text)
        .collect())
}

fn prepare(sources: &[(String, String)], chr: &[u8]) -> Result<(Toolchain, Scratch), Error> {
    let toolchain = Toolchain::find().map_err(|error| Error::new(error.to_string()))?;
    let folder = Scratch::new().map_err(cannot_work)?;
    for (name, text) in sources {
        write(&folder.path().join(name), text.as_bytes())?;
    }
    write(&folder.path().join(TILES_FILE), chr)?;
    Ok((toolchain, folder))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .map_err(cannot_work)
}

fn cannot_work(error: std::io::Error) -> Error {
    Error::new(format!(
        "cannot use a temporary folder for the assembler: {error}"
    ))
}

fn our_fault(error: impl Display) -> Error {
    Error::new(error.to_string())
        .help("this is a fault in cartwright, not in the game; please report it")
}
