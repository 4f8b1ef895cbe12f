//! The files of a new game.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

/// Cargo notices a changed file in it, but a new one only once this crate is compiled again.
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

/// The files that have `{{fields}}`, or that cargo and git would act on if they were stored under their real names.
const FILLED: [(&str, &str); 6] = [
    ("README.md", "README.md"),
    ("ci.yml", ".github/workflows/ci.yml"),
    ("gitignore", ".gitignore"),
    ("manifest.toml", "Cargo.toml"),
    (
        "script-manifest.toml",
        "vendor/cartwright-script/Cargo.toml",
    ),
    ("sim-manifest.toml", "vendor/cartwright-sim/Cargo.toml"),
];

/// Each file's path in the game's folder, and its contents.
pub fn files(name: &str, git_url: &str) -> Vec<(PathBuf, Vec<u8>)> {
    // A JSON string is also a YAML one.
    let git_url = serde_json::Value::from(git_url).to_string();
    let fields = [
        ("{{name}}", name),
        ("{{version}}", env!("CARGO_PKG_VERSION")),
        ("{{rust-version}}", env!("CARGO_PKG_RUST_VERSION")),
        ("{{license}}", env!("CARGO_PKG_LICENSE")),
        ("{{git}}", &git_url),
    ];
    let mut files = Vec::new();
    collect(&TEMPLATE, "", &mut files);
    for (path, contents) in &mut files {
        if let Some((_, real)) = FILLED.iter().find(|(stored, _)| path == Path::new(stored)) {
            let text = String::from_utf8_lossy(contents).into_owned();
            let fill = |text: String, (field, value): &(&str, &str)| text.replace(field, value);
            (*path, *contents) = (real.into(), fields.iter().fold(text, fill).into());
        }
    }
    // The libraries are in no registry, so each game has its own copy.
    collect(
        &cartwright_script::SOURCES,
        "vendor/cartwright-script/src",
        &mut files,
    );
    collect(
        &cartwright_sim::SOURCES,
        "vendor/cartwright-sim/src",
        &mut files,
    );
    files
}

fn collect(dir: &Dir, under: &str, files: &mut Vec<(PathBuf, Vec<u8>)>) {
    for entry in dir.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(inner, under, files),
            DirEntry::File(file) => {
                files.push((Path::new(under).join(file.path()), file.contents().into()))
            }
        }
    }
}
