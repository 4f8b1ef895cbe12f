use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cartwright_compile::{Options, Rom};
use cartwright_emu::Recording;
use cartwright_files::read_text;
use cartwright_script::Game;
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
    /// Finds the game in a crate's folder or a `.json` file. `.` may be any folder inside the crate.
    ///
    /// A crate's `[package.metadata.cartwright]` may name another crate's folder as `game`, and
    /// the folder of its recordings as `tests`.
    pub fn locate(path: impl AsRef<Path>) -> Result<Project> {
        let path = path.as_ref();
        let kind = fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
        if kind.is_dir() {
            let above = (path == Path::new(".")).then(game_crate_above).flatten();
            return Self::in_crate(above.as_deref().unwrap_or(path));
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

    /// Reads the JSON, or runs the crate with cargo. A build script cannot run cargo: there, call
    /// the game's own function and give its result to [`Project::compile`].
    pub fn load(&self) -> Result<Game> {
        match &self.source {
            Source::Json(file) => Ok(Game::load(file)?),
            Source::Crate(folder) => crate::game_crate::run(folder),
        }
    }

    /// Builds a game's ROM in memory. Refused art is marked in a copy in the output folder.
    pub fn compile(&self, game: &Game) -> Result<Rom> {
        let mut options = Options::default();
        options.error_dir = Some(self.output_folder().join("cartwright"));
        Ok(cartwright_compile::build(game, &options)?)
    }

    /// Loads the game and compiles it.
    pub fn build(&self) -> Result<Rom> {
        self.compile(&self.load()?)
    }

    /// The path of a recording, given that or its name in [`Project::tests_folder`].
    pub fn find_recording(&self, named: impl AsRef<Path>) -> Result<PathBuf> {
        Ok(Recording::find(named, &self.tests)?)
    }

    /// Finds the file of one of the game's places. Rust names them from the top of the workspace,
    /// which may be any folder above the crate's.
    #[doc(hidden)]
    pub fn find_source(&self, name: &str) -> Option<PathBuf> {
        if let Some(file) = self.json_file().filter(|file| *file == Path::new(name)) {
            return fs::canonicalize(file).ok();
        }
        let folder = fs::canonicalize(self.game_folder()).ok()?;
        let mut places = folder.ancestors().map(|above| above.join(name));
        fs::canonicalize(places.find(|place| place.is_file())?).ok()
    }

    /// The game's file, unless it is a crate.
    pub fn json_file(&self) -> Option<&Path> {
        match &self.source {
            Source::Json(file) => Some(file),
            Source::Crate(_) => None,
        }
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

/// The crate that the current folder is inside, as `..` or the like, if it has to do with cartwright.
fn game_crate_above() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let manifest_in = |folder: &Path| read_text(folder.join("Cargo.toml")).ok();
    let mut folders = here.ancestors().enumerate();
    let (depth, manifest) = folders.find_map(|(depth, f)| Some((depth, manifest_in(f)?)))?;
    (depth > 0 && manifest.contains("cartwright")).then(|| vec![".."; depth].iter().collect())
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
        let text = read_text(&path).with_context(unreadable)?;
        let manifest: Manifest = toml::from_str(&text).with_context(unreadable)?;
        manifest.package.with_context(|| {
            let path = path.display();
            format!("{path} has no [package]\nhelp: name the folder of the game's own crate")
        })
    }
}
