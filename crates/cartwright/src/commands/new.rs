use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::{template, ui};

/// Start a small playable game, with art, sound and tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright new mygame
  cartwright new mygame --template platformer
  cartwright new . --name starfall
  cartwright new mygame --git https://example.com/cartwright.git")]
pub struct Args {
    /// A folder that is new or empty
    dir: PathBuf,
    /// The game to start from
    #[arg(long, value_enum, default_value_t)]
    template: template::Template,
    /// The name of the crate and the ROM [default: from DIR]
    #[arg(long, value_parser = exact_name)]
    name: Option<String>,
    /// The repository that the game's CI installs cartwright from
    #[arg(long, value_name = "URL", default_value = env!("CARGO_PKG_REPOSITORY"), hide_default_value = true)]
    git: String,
}

/// What an empty folder may hold.
const HARMLESS: [&str; 2] = [".git", ".DS_Store"];

/// Names that cargo, rustc or this tool have taken.
const RESERVED: [&str; 5] = ["build", "cartwright", "deps", "examples", "incremental"];

pub fn run(args: Args) -> Result<()> {
    let dir = &args.dir;
    refuse_occupied(dir)?;
    let name = match args.name {
        Some(name) => name,
        None => crate_name(&folder_name(dir)?),
    };
    let mut made = Made::default();
    for (path, contents) in template::files(args.template, &name, &args.git) {
        let path = dir.join(path);
        if let Err(cause) = made.file(&path, &contents) {
            made.undo();
            return Err(cause).with_context(|| format!("cannot write {}", path.display()));
        }
    }
    let dir = dir.display();
    ui::print(format_args!(
        "Made the game `{name}` in {dir}. Play it with `cartwright run` in that folder."
    ))?;
    if args.git.is_empty() {
        ui::message("note: for CI, set CARTWRIGHT_GIT in .github/workflows/ci.yml");
    }
    if let Err(missing) = cc65_sys::Toolchain::find() {
        ui::message(format_args!("warning: {missing}"));
    }
    Ok(())
}

fn refuse_occupied(dir: &Path) -> Result<()> {
    if dir.symlink_metadata().is_err() {
        return Ok(());
    }
    let unreadable = || format!("cannot read {}", dir.display());
    let problem = if dir.is_dir() {
        let entries = fs::read_dir(dir).with_context(unreadable)?;
        let entries: Vec<_> = entries
            .collect::<io::Result<_>>()
            .with_context(unreadable)?;
        let is_harmless =
            |entry: &fs::DirEntry| HARMLESS.iter().any(|name| entry.file_name() == *name);
        if entries.iter().all(is_harmless) {
            return Ok(());
        }
        "is not empty"
    } else {
        "is not a folder"
    };
    bail!(
        "{} already exists and {problem}\nhelp: name a new or empty folder",
        dir.display()
    )
}

fn folder_name(dir: &Path) -> Result<String> {
    let path = match dir.file_name() {
        Some(_) => dir.to_owned(),
        None => fs::canonicalize(dir).with_context(|| format!("cannot open {}", dir.display()))?,
    };
    Ok(path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned())
}

/// The nearest name that cargo accepts.
fn crate_name(wanted: &str) -> String {
    let words = wanted.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_ascii_lowercase();
    if name.is_empty() {
        "game".into()
    } else if !name.starts_with(char::is_alphabetic) || is_taken(&name) {
        format!("game-{name}")
    } else {
        name
    }
}

fn is_taken(name: &str) -> bool {
    let name = name.replace('_', "-");
    RESERVED.contains(&&*name) || crate::vendor::has_library(&name)
}

fn exact_name(wanted: &str) -> Result<String, String> {
    match crate_name(wanted) {
        name if name == wanted => Ok(name),
        name => Err(format!("it does not suit a crate; try `{name}`")),
    }
}

/// What has been created so far, so that a failure can leave things as they were.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn file(&mut self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            // `a/..` exists as soon as `a` does.
            if !folder.exists() {
                fs::create_dir(folder)?;
                self.0.push(folder.into());
            }
        }
        let mut file = File::create_new(path)?;
        self.0.push(path.into());
        file.write_all(contents)
    }

    fn undo(&self) {
        for path in self.0.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
