use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::files::{folder_of, join};

/// Where a game's sources, tests and outputs are.
#[derive(Clone, Debug)]
pub struct Project {
    name: String,
    root: PathBuf,
    tests: PathBuf,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Json(PathBuf),
    Crate(PathBuf),
}

impl Project {
    /// Finds the game in a crate's folder or a `.json` file.
    ///
    /// A crate's `[package.metadata.cartwright]` may name another crate's folder as `game`, and
    /// the folder of its recordings as `tests`.
    pub fn locate(path: impl AsRef<Path>) -> Result<Project> {
        let path = path.as_ref();
        let kind = fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
        if kind.is_dir() {
            return Self::in_crate(path);
        }
        if path.file_name().is_some_and(|name| name == "Cargo.toml") {
            return Self::in_crate(folder_of(path));
        }
        let extension = path.extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("json") {
            bail!(
                "{} is not a game\nhelp: name a game crate's folder or a .json file",
                path.display()
            );
        }
        let name = path.file_stem().unwrap_or_default();
        Ok(Project {
            name: name.to_string_lossy().into_owned(),
            root: folder_of(path).to_owned(),
            tests: join(folder_of(path), DEFAULT_TESTS),
            source: Source::Json(path.to_owned()),
        })
    }

    fn in_crate(root: &Path) -> Result<Project> {
        let mut package = Package::read(root)?;
        let settings = std::mem::take(&mut package.metadata.cartwright);
        let mut folder = root.to_owned();
        if let Some(game) = settings.game {
            folder = join(root, game);
            package = Package::read(&folder)?;
        }
        Ok(Project {
            name: package.name,
            root: root.to_owned(),
            tests: join(root, settings.tests.unwrap_or(DEFAULT_TESTS.into())),
            source: Source::Crate(folder),
        })
    }

    /// The crate's name, or the JSON file's without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The folder that the game's art paths start from.
    pub fn game_folder(&self) -> &Path {
        match &self.source {
            Source::Json(file) => folder_of(file),
            Source::Crate(folder) => folder,
        }
    }

    /// The folder of recordings and golden frames.
    pub fn tests_folder(&self) -> &Path {
        &self.tests
    }

    /// The folder for the ROM, reports and other outputs.
    pub fn output_folder(&self) -> PathBuf {
        join(&self.root, "target")
    }

    /// Where the ROM goes unless another place is named.
    pub fn rom_path(&self) -> PathBuf {
        self.output_folder().join(format!("{}.nes", self.name))
    }
}

const DEFAULT_TESTS: &str = "emu-tests";

#[derive(Deserialize)]
struct Manifest {
    package: Option<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    #[serde(default)]
    cartwright: Settings,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    game: Option<PathBuf>,
    tests: Option<PathBuf>,
}

impl Package {
    /// Reads the manifest directly: `cargo metadata` would take longer than a small build.
    fn read(folder: &Path) -> Result<Package> {
        let path = join(folder, "Cargo.toml");
        if !path.exists() {
            bail!(
                "there is no game in `{}`: it has no Cargo.toml\n\
                 help: name a game crate's folder or a .json file, \
                 or start a game with `cartwright new DIR`",
                folder.display()
            );
        }
        let unreadable = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(&path).with_context(unreadable)?;
        let manifest: Manifest = toml::from_str(&text).with_context(unreadable)?;
        manifest.package.with_context(|| {
            let path = path.display();
            format!("{path} has no [package]\nhelp: name the folder of the game's own crate")
        })
    }
}
