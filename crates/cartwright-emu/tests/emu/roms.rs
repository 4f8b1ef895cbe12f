//! Small plain ROMs, assembled on the spot.

use std::fs;
use std::path::PathBuf;

use cartwright_emu::{Console, Options, Recording, Result};
use cc65_sys::Toolchain;
use tempfile::TempDir;

const LAYOUT: &str = "
MEMORY {
    HEADER: start = 0, size = 16, fill = yes;
    PRG: start = $C000, size = $4000, fill = yes;
    CHR: start = 0, size = $4000, fill = yes;
}
SEGMENTS {
    HEADER: load = HEADER;
    CODE: load = PRG;
    VECTORS: load = PRG, start = $FFFA;
    TILES: load = CHR;
}";

/// A CNROM program that runs `early` at reset, `main` once rendering is on, and `nmi` each frame.
pub fn rom(early: &str, main: &str, nmi: &str) -> Vec<u8> {
    let source = include_str!("frame.s")
        .replace("; EARLY", early)
        .replace("; MAIN", main)
        .replace("; NMI", nmi);
    let folder = TempDir::new().unwrap();
    let path = folder.path();
    fs::write(path.join("rom.s"), source).unwrap();
    fs::write(path.join("rom.cfg"), LAYOUT).unwrap();
    let toolchain = Toolchain::find().unwrap();
    toolchain.assemble(path, "rom.s", "rom.o").unwrap();
    toolchain
        .link(path, "rom.cfg", &["rom.o"], "rom.nes", "rom.dbg")
        .unwrap();
    fs::read(path.join("rom.nes")).unwrap()
}

/// Counts NMIs at $10, keeps the pads at $11 and $12, and moves a sprite, whose x is at $13, right
/// while Right is held. A plays the note with this period. $14 sums the frame numbers at which
/// Start was held, so it tells when input arrived.
pub fn toy(period: u8) -> Vec<u8> {
    rom(
        "",
        "",
        &format!("PERIOD = {period}\n{}", include_str!("toy.s")),
    )
}

pub fn play(rom: &[u8], recording: &str) -> Result<Console> {
    let recording = Recording::parse(recording)?;
    let mut console = Console::boot_plain(rom, &recording.options())?;
    recording
        .inputs()
        .iter()
        .try_for_each(|&input| console.play(input))?;
    Ok(console)
}

pub fn refusal(rom: &[u8]) -> String {
    Console::boot_plain(rom, &Options::default())
        .err()
        .expect("the ROM is refused")
        .to_string()
}

/// A temporary project with an `emu-tests` folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(recordings: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::create_dir(folder.tests()).unwrap();
        recordings
            .iter()
            .for_each(|(name, text)| folder.record(name, text));
        folder
    }

    pub fn record(&self, name: &str, text: &str) {
        fs::write(self.tests().join(format!("{name}.rec")), text).unwrap();
    }

    pub fn tests(&self) -> PathBuf {
        self.0.path().join("emu-tests")
    }

    pub fn golden(&self, name: &str) -> PathBuf {
        self.tests().join("golden").join(name)
    }

    /// Renames the files itself, since `Pending::accept` refuses to in CI.
    pub fn accept_all(&self) {
        for pending in cartwright_emu::Pending::list(self.tests()).unwrap() {
            fs::rename(pending.path(), pending.golden()).unwrap();
        }
    }

    /// The text with this folder's own path left out.
    pub fn scrub(&self, text: impl ToString) -> String {
        text.to_string()
            .replace(&format!("{}/", self.0.path().display()), "")
    }
}
