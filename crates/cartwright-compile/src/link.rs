//! Runs ca65 and ld65, and explains a ROM that is too large.

use crate::{
    budget::{Part, Usage},
    limits,
};
use cartwright_script::Error;
use cc65_sys::{DebugFile, Toolchain};
use std::{fmt::Display, fs, path::Path};

pub(crate) const TILES_FILE: &str = "game/tiles.chr";
pub(crate) const HEADER_BYTES: usize = 16;
pub(crate) const PRG_BYTES: usize = 32_768;
const VECTOR_BYTES: usize = 6;
/// The loop that times a frame lies just before the vectors, where it crosses no page.
const TIMED_BYTES: usize = 28;
const SHARE_SCRIPTS: &str =
    "move what several queues have in common into a shared script, which is stored once";

/// Each segment of PRG in order, with what the budget calls it.
const SEGMENTS: [(&str, &str); 8] = [
    ("BYTECODE", "bytecode"),
    ("KINDS", "code for this game's kinds and scenes"),
    ("CODE", "interpreter"),
    ("SOUND", "sound driver, music and effects"),
    ("SCREENS", "screens, palettes and grids"),
    ("TILESETS", "tilesets and fonts"),
    ("LOOKS", "metasprites"),
    ("TABLES", "tables and paths"),
];

pub(crate) struct Linked {
    pub bytes: Vec<u8>,
    pub dbg: String,
    pub symbols: DebugFile,
    pub prg: Usage,
}

/// Why there is no ROM.
pub(crate) enum Refusal {
    /// Smaller code may mend this, and nothing else.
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

pub(crate) struct Cartridge<'a> {
    pub chr: &'a [u8],
    pub has_sound: bool,
    pub sample_bytes: usize,
}

impl Cartridge<'_> {
    fn reserved(&self) -> usize {
        VECTOR_BYTES + if self.has_sound { TIMED_BYTES } else { 0 }
    }

    /// Samples lie as high as they can, on a multiple of 64.
    fn sample_room(&self) -> usize {
        match self.sample_bytes {
            0 => 0,
            bytes => (bytes + self.reserved()).next_multiple_of(64) - self.reserved(),
        }
    }

    pub fn config(&self) -> String {
        let (size, samples) = (
            PRG_BYTES - self.reserved() - self.sample_room(),
            self.sample_room(),
        );
        let top = match samples {
            0 => String::new(),
            _ => format!("    TOP: start = $8000 + {size}, size = {samples}, fill = yes;\n"),
        };
        self.config_with(
            &format!("    PRG: start = $8000, size = {size}, fill = yes, fillval = $FF;\n{top}"),
            |_| "PRG",
        )
    }

    /// Gives each segment all the room there is, to find out how large it is.
    fn measuring_config(&self) -> String {
        let areas = SEGMENTS.map(|(name, _)| format!("    {name}: start = $0800, size = $F700;\n"));
        self.config_with(
            &(areas.concat() + "    TOP: start = $C000, size = $4000;\n"),
            |segment| segment,
        )
    }

    fn config_with(&self, areas: &str, area_of: fn(&str) -> &str) -> String {
        let (reserved, chr) = (self.reserved(), self.chr.len());
        let segments = SEGMENTS.map(|(name, _)| {
            format!(
                "    {name}: load = {}, type = ro, optional = yes;\n",
                area_of(name)
            )
        });
        let (last, mut segments) = (0x1_0000 - reserved, segments.concat());
        if self.sample_bytes > 0 {
            segments += "    SAMPLES: load = TOP, type = ro;\n";
        }
        format!(
            "MEMORY {{
    ZP: start = $0000, size = $0100, file = \"\";
    RAM: start = $0100, size = $0700, file = \"\";
    HEADER: start = $0000, size = 16;
{areas}    LAST: start = ${last:04X}, size = {reserved}, fill = yes, fillval = $FF;
    CHR: start = $0000, size = {chr};
}}
SEGMENTS {{
    ZEROPAGE: load = ZP, type = zp;
    BSS: load = RAM, type = bss;
    HEADER: load = HEADER, type = ro;
{segments}    TIMED: load = LAST, type = ro, optional = yes;
    VECTORS: load = LAST, type = ro, start = $FFFA;
    CHR: load = CHR, type = ro;
}}
"
        )
    }

    fn usage(&self, symbols: &DebugFile) -> Usage {
        let parts = SEGMENTS.iter().map(|(name, about)| {
            let size = symbols
                .segment(name)
                .map_or(0, |segment| segment.size as usize);
            Part::new(
                *about,
                size + if *name == "CODE" { self.reserved() } else { 0 },
                "",
            )
        });
        let samples = (self.sample_bytes > 0).then(|| Part::new("samples", self.sample_room(), ""));
        Usage::of_parts(parts.chain(samples).collect(), PRG_BYTES)
    }

    /// `sources` has `main.s`, `game.cfg` and all that they include but the tiles.
    pub fn link(&self, sources: &[(String, String)]) -> Result<Linked, Refusal> {
        let toolchain = Toolchain::find().map_err(|error| Error::new(error.to_string()))?;
        let folder = cartwright_files::Scratch::new().map_err(cannot_work)?;
        let dir = folder.path();
        for (name, text) in sources {
            write(&dir.join(name), text.as_bytes())?;
        }
        write(&dir.join(TILES_FILE), self.chr)?;
        toolchain
            .assemble(dir, "main.s", "main.o")
            .map_err(our_fault)?;
        let link = |config: &str| -> Result<(String, DebugFile), Error> {
            toolchain
                .link(dir, config, &["main.o"], "game.nes", "game.dbg")
                .map_err(our_fault)?;
            let dbg = fs::read(dir.join("game.dbg")).map_err(cannot_work)?;
            let dbg = String::from_utf8_lossy(&dbg).into_owned();
            let symbols = DebugFile::parse(&dbg).map_err(our_fault)?;
            Ok((dbg, symbols))
        };
        match link("game.cfg") {
            Ok((dbg, symbols)) => {
                let bytes = fs::read(dir.join("game.nes")).map_err(cannot_work)?;
                Ok(Linked {
                    bytes,
                    dbg,
                    prg: self.usage(&symbols),
                    symbols,
                })
            }
            Err(error) => {
                write(&dir.join("measure.cfg"), self.measuring_config().as_bytes())?;
                match link("measure.cfg").map(|(_, symbols)| self.usage(&symbols)) {
                    Ok(usage) if usage.used > usage.limit => {
                        Err(Refusal::TooLarge(too_large(&usage)))
                    }
                    Err(overflow) if overflow.message().contains("overflow") => {
                        let message = format!(
                            "the game needs over 62000 bytes of PRG ROM for one kind of data; the limit is {PRG_BYTES} in all"
                        );
                        Err(Refusal::TooLarge(Error::new(message).note(error.message())))
                    }
                    _ => Err(error.into()),
                }
            }
        }
    }
}

/// Bytecode is given its addresses before it is assembled, so it cannot be measured past the ROM's end.
pub(crate) fn check_bytecode(len: usize) -> Result<(), Error> {
    let usage = Usage::of_parts(vec![Part::new(SEGMENTS[0].1, len, "")], PRG_BYTES);
    if usage.used <= usage.limit {
        return Ok(());
    }
    let error = limits::over("the bytecode alone needs", "bytes of PRG ROM", &usage);
    Err(error.help(SHARE_SCRIPTS))
}

fn too_large(usage: &Usage) -> Error {
    let help = match usage.parts[0].name.as_str() {
        "bytecode" => SHARE_SCRIPTS,
        _ => "make the largest of these smaller",
    };
    limits::over("the game needs", "bytes of PRG ROM", usage).help(format!(
        "it fits with {} bytes fewer: {help}",
        usage.used - usage.limit
    ))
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
