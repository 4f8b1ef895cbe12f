//! Embeds the source of the libraries that `cartwright new` copies into a game.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What a library needs in order to compile.
const PARTS: [&str; 3] = ["Cargo.toml", "src", "asm"];

fn main() -> io::Result<()> {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let beside = here.parent().expect("a crate is in a folder");
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    let mut table = String::new();
    // The libraries lie beside this crate: as NAME in a checkout, and as NAME-VERSION once packaged.
    for folder in entries(beside)? {
        let name = file_name(&folder);
        let name = name.strip_suffix(suffix).unwrap_or(&name);
        let is_ours = name.starts_with("cartwright-") || name == "cc65-sys";
        if is_ours && !name.contains('.') {
            for part in PARTS.iter().filter(|part| folder.join(part).exists()) {
                println!("cargo::rerun-if-changed={}", folder.join(part).display());
                add(&folder.join(part), &format!("{name}/{part}"), &mut table)?;
            }
        }
    }
    // A packaged manifest inherits nothing, and has no workspace.
    let top = here.join("../../Cargo.toml");
    let workspace = match beside.ends_with("crates") && top.exists() {
        true => format!("include_str!({top:?})"),
        false => "\"\"".to_owned(),
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let code = format!(
        "const WORKSPACE: &str = {workspace};\nconst SOURCES: &[(&str, &[u8])] = &[\n{table}];\n"
    );
    fs::write(out.join("libraries.rs"), code)
}

fn add(path: &Path, name: &str, table: &mut String) -> io::Result<()> {
    if path.is_file() {
        _ = writeln!(table, "({name:?}, include_bytes!({path:?})),");
        return Ok(());
    }
    let inside = entries(path)?.into_iter();
    let mut inside = inside.filter(|entry| !file_name(entry).starts_with('.'));
    inside.try_for_each(|entry| add(&entry, &format!("{name}/{}", file_name(&entry)), table))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
