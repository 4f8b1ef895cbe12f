//! Writes a ROM and the debuggers' files beside it.

mod dbg;
mod labels;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cartwright_compile::Rom;

use crate::files::write_atomically;
use crate::{FileKind, Guard, Project};
use labels::Labels;

impl Project {
    /// Writes `rom` to `path`, and beside it `.dbg` and `.mlb` for Mesen, `.nl` files for FCEUX
    /// and the assembly in a `.src` folder. Each file is replaced whole or not at all.
    pub fn write_rom(&self, rom: &Rom, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        Guard::default().output(path, &FileKind::ROM)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            ["dbg", "mlb", "src"].iter().all(|own| extension != *own),
            "{} is the name of one of the ROM's debug files\nhelp: name a .nes file",
            path.display()
        );
        let is_device = fs::metadata(path).is_ok_and(|old| !old.is_file());
        if !is_device {
            self.write_debug_files(rom, path)?;
        }
        // Last, so that a failure leaves the old ROM, and an emulator that reloads finds its labels.
        write_atomically(path, rom.bytes())
    }

    fn write_debug_files(&self, rom: &Rom, path: &Path) -> Result<()> {
        let sources = path.with_extension("src");
        let name = sources.file_name().unwrap_or_default().to_string_lossy();
        let sources = sources.with_file_name(dbg::quotable(&name));
        for (name, contents) in rom.assembler_inputs() {
            update(&sources.join(name), contents)?;
        }
        let labels = Labels::of(rom);
        let dbg = dbg::for_mesen(rom, &labels, self, path, &sources)?;
        update(&path.with_extension("dbg"), dbg)?;
        update(&path.with_extension("mlb"), labels.for_mesen())?;
        for (page, text) in labels.for_fceux() {
            let mut name = path.as_os_str().to_owned();
            name.push(format!(".{page}.nl"));
            update_read_only(&PathBuf::from(name), text)?;
        }
        Ok(())
    }
}

/// Most of these files are the same from one build to the next, and reading is cheaper.
fn update(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    write_atomically(path, contents)
}

/// On closing a ROM, FCEUX saves the labels that it loaded, which would undo a build made meanwhile.
fn update_read_only(path: &Path, contents: String) -> Result<()> {
    let set_read_only = |read_only| {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(read_only);
        fs::set_permissions(path, permissions)
    };
    // Only Windows refuses to replace such a file. Some drives have no permissions to set.
    if cfg!(windows) {
        _ = set_read_only(false);
    }
    update(path, contents)?;
    _ = set_read_only(true);
    Ok(())
}
