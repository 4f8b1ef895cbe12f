//! Builds the games of `games/` as written directly for the 6502, in `baselines/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cc65_sys::Toolchain;

use crate::tables::Tables;

/// The ROMs of one game.
pub struct Baselines {
    pub assembly: Baseline,
    pub c: Baseline,
}

pub struct Baseline {
    pub bytes: Vec<u8>,
    /// Its code and tables.
    pub prg_bytes: u32,
    pub symbols: cc65_sys::DebugFile,
}

pub fn build(name: &str, tables: &Tables) -> Result<Baselines> {
    let scratch = tempfile::tempdir()?;
    let dir = scratch.path();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("baselines"))? {
        let entry = entry?;
        fs::copy(entry.path(), dir.join(entry.file_name()))?;
    }
    fs::write(dir.join(format!("{name}_tables.inc")), tables.as_assembly())?;
    fs::write(dir.join(format!("{name}_tables.h")), tables.as_c())?;

    let toolchain = Toolchain::find()?;
    let compiler = toolchain.ca65().with_file_name("cc65");
    let status = Command::new(&compiler)
        .args(["-Oirs", "-Cl", "-g", "-o", "from_c.s", &format!("{name}.c")])
        .current_dir(dir)
        .status()
        .with_context(|| format!("cannot run {}", compiler.display()))?;
    ensure!(status.success(), "cc65 refused {name}.c");

    toolchain.assemble(dir, "runtime.s", "runtime.o")?;
    let rom_from = |source: &str| -> Result<Baseline> {
        toolchain.assemble(dir, source, "game.o")?;
        let objects = ["game.o", "runtime.o"];
        toolchain.link(dir, "nrom.cfg", &objects, "game.nes", "game.dbg")?;
        let symbols = cc65_sys::DebugFile::parse(&fs::read_to_string(dir.join("game.dbg"))?)?;
        let segments = ["CODE", "RODATA", "TABLES", "VECTORS"].into_iter();
        Ok(Baseline {
            bytes: fs::read(dir.join("game.nes"))?,
            prg_bytes: segments
                .filter_map(|name| symbols.segment(name))
                .map(|segment| segment.size)
                .sum(),
            symbols,
        })
    };
    Ok(Baselines {
        assembly: rom_from(&format!("{name}.s"))?,
        c: rom_from("from_c.s")?,
    })
}
