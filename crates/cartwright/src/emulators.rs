//! Finds the emulator that `run` opens.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// In order of preference, and in lower case. `qfceux` is FCEUX's Qt build for Windows.
const KNOWN: [&str; 5] = ["mesen", "fceux", "fceux64", "qfceux", "nestopia"];

/// A path that exists is taken whole, spaces and all; anything else is split into words.
pub fn named(named: &OsStr) -> Command {
    if let Some(program) = program_at(Path::new(named)) {
        return Command::new(program);
    }
    let mut words = named.to_str().unwrap_or_default().split_whitespace();
    let first = Path::new(words.next().map_or(named, OsStr::new));
    let mut command = Command::new(program_at(first).unwrap_or(first.into()));
    command.args(words);
    command
}

pub fn find() -> Option<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.extend(env::home_dir().map(|home| home.join("Applications")));
    folders.extend(["/Applications", "/usr/games"].map(PathBuf::from));
    let files: Vec<PathBuf> = folders.iter().flat_map(|folder| entries(folder)).collect();
    KNOWN.iter().find_map(|emulator| {
        let mut found = files.iter().filter(|file| is_named(file, emulator));
        found.find_map(|file| program_at(file))
    })
}

/// An AppImage's name often goes on with its version.
fn is_named(file: &Path, emulator: &str) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    name.strip_prefix(emulator)
        .is_some_and(|rest| ["", ".exe", ".app"].contains(&rest) || rest.ends_with(".appimage"))
}

/// The file itself, or the program inside a macOS `.app`, which is a folder.
fn program_at(path: &Path) -> Option<PathBuf> {
    if path.is_file() {
        // A bare name would be looked for on PATH.
        return Some(Path::new(".").join(path));
    }
    let mut programs = entries(&path.join("Contents/MacOS"));
    // The others are its libraries.
    programs.retain(|file| file.is_file() && file.extension().is_none());
    let own_name = path.file_stem()?;
    let is_own = |file: &&PathBuf| {
        file.file_name()
            .is_some_and(|n| n.eq_ignore_ascii_case(own_name))
    };
    programs.iter().find(is_own).or(programs.first()).cloned()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
