//! The files of a new game.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

/// Cargo notices a changed file in it, but a new one only once this crate is compiled again.
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

static PLATFORMER: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/platformer");

/// The starter game's files that every template has.
const SHARED: [&str; 5] = [
    "ci.yml",
    "gitignore",
    "manifest.toml",
    "src/main.rs",
    "tests/golden.rs",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    /// One screen: catch the stars
    #[default]
    Starter,
    /// A scrolling Tiled level, with physics and a status bar
    Platformer,
}

/// The files that have `{{fields}}`, or that cargo and git would act on if they were stored under their real names.
const FILLED: [(&str, &str); 4] = [
    ("README.md", "README.md"),
    ("ci.yml", ".github/workflows/ci.yml"),
    ("gitignore", ".gitignore"),
    ("manifest.toml", "Cargo.toml"),
];

/// Each file's path in the game's folder, and its contents.
pub fn files(template: Template, name: &str, git_url: &str) -> Vec<(PathBuf, Vec<u8>)> {
    // A JSON string is also a YAML one.
    let git_url = serde_json::Value::from(git_url).to_string();
    let fields = [
        ("{{name}}", name),
        ("{{rust-version}}", env!("CARGO_PKG_RUST_VERSION")),
        ("{{git}}", &git_url),
    ];
    let mut files = Vec::new();
    collect(&TEMPLATE, &mut files);
    if template == Template::Platformer {
        files.retain(|(path, _)| SHARED.iter().any(|shared| path == Path::new(shared)));
        collect(&PLATFORMER, &mut files);
    }
    for (path, contents) in &mut files {
        if let Some((_, real)) = FILLED.iter().find(|(stored, _)| path == Path::new(stored)) {
            let text = String::from_utf8_lossy(contents).into_owned();
            let fill = |text: String, (field, value): &(&str, &str)| text.replace(field, value);
            (*path, *contents) = (real.into(), fields.iter().fold(text, fill).into());
        }
    }
    files.extend(crate::vendor::files());
    files
}

fn collect(dir: &Dir, files: &mut Vec<(PathBuf, Vec<u8>)>) {
    for entry in dir.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(inner, files),
            DirEntry::File(file) => files.push((file.path().into(), file.contents().into())),
        }
    }
}
