//! Makes Emberkeep's ROM through the library, as any crate's build script can.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use cartwright_compile::Options;

fn main() -> ExitCode {
    // Cargo itself runs this again when the game's Rust changes.
    println!("cargo::rerun-if-env-changed=CARTWRIGHT_CC65");
    let rom = match cartwright_compile::build(&emberkeep::game(), &Options::default()) {
        Ok(rom) => rom,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };
    for art in rom.inputs() {
        println!("cargo::rerun-if-changed={}", art.display());
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("emberkeep.nes"), rom.bytes()).expect("OUT_DIR is writable");
    ExitCode::SUCCESS
}
