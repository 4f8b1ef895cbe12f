use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::build::Target;

/// Build the ROM and open it in an emulator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright run
  cartwright run --emulator ~/Apps/Mesen
  CARTWRIGHT_EMULATOR='retroarch -L nestopia' cartwright run")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The emulator, with any arguments [default: Mesen, FCEUX or Nestopia, if found]
    #[arg(long, value_name = "PROGRAM", env = "CARTWRIGHT_EMULATOR")]
    emulator: Option<OsString>,
}

/// In order of preference.
const KNOWN_EMULATORS: [&str; 5] = ["Mesen", "mesen", "fceux", "fceux64", "nestopia"];

pub fn run(args: Args) -> Result<()> {
    let rom = args.target.build()?;
    let mut command = match args.emulator.filter(|name| !name.is_empty()) {
        Some(named) => named_emulator(&named),
        None => Command::new(find_emulator().with_context(how_to_get_one)?),
    };
    let name = Path::new(command.get_program()).display().to_string();
    // Some emulators change folder before they read their arguments.
    let status = command.arg(std::path::absolute(rom)?).status();
    let status = status.with_context(|| format!("cannot start the emulator `{name}`"))?;
    ensure!(status.success(), "the emulator `{name}` failed ({status})");
    Ok(())
}

/// A path that exists is taken whole, spaces and all; anything else is split into words.
fn named_emulator(named: &OsStr) -> Command {
    let text = named.to_str().filter(|_| !Path::new(named).is_file());
    let mut words = text.unwrap_or_default().split_whitespace();
    let mut command = Command::new(words.next().map_or(named, OsStr::new));
    command.args(words);
    command
}

fn find_emulator() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<_> = env::split_paths(&path).collect();
    folders.push("/usr/games".into());
    KNOWN_EMULATORS.iter().find_map(|name| {
        let program = format!("{name}{}", env::consts::EXE_SUFFIX);
        let mac_app = format!("/Applications/{name}.app/Contents/MacOS/{name}");
        let mut places = folders
            .iter()
            .map(|f| f.join(&program))
            .chain([mac_app.into()]);
        places.find(|place| place.is_file())
    })
}

fn how_to_get_one() -> String {
    let package = match cc65_sys::install_command() {
        Some(command) => format!(", or FCEUX with `{}`", command.replace("cc65", "fceux")),
        None => String::new(),
    };
    format!(
        "the ROM is built, but none of Mesen, FCEUX and Nestopia was found\n\
         help: get Mesen from https://www.mesen.ca{package}\n\
         help: name any other emulator with --emulator or CARTWRIGHT_EMULATOR"
    )
}
