use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::build::Target;
use crate::emulators;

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

pub fn run(args: Args) -> Result<()> {
    let rom = args.target.build()?;
    let mut command = match args.emulator.filter(|name| !name.is_empty()) {
        Some(named) => emulators::named(&named),
        None => Command::new(emulators::find().with_context(how_to_get_one)?),
    };
    let name = Path::new(command.get_program()).display().to_string();
    // Some emulators change folder before they read their arguments.
    let status = command.arg(std::path::absolute(rom)?).status();
    // A downloaded AppImage is not marked as a program.
    let is_denied = matches!(&status, Err(error) if error.kind() == ErrorKind::PermissionDenied);
    ensure!(
        !is_denied || cfg!(windows),
        "cannot start the emulator `{name}`: permission denied\nhelp: allow it with `chmod +x`"
    );
    let status = status.with_context(|| format!("cannot start the emulator `{name}`"))?;
    ensure!(status.success(), "the emulator `{name}` failed ({status})");
    Ok(())
}

fn how_to_get_one() -> String {
    let package = match cc65_sys::install_command() {
        Some(command) => format!(", or FCEUX with `{}`", command.replace("cc65", "fceux")),
        None => String::new(),
    };
    format!(
        "the ROM is built, but none of Mesen, FCEUX and Nestopia was found\n\
         help: get Mesen from https://github.com/nesdev-org/MesenCE/releases{package}\n\
         help: name any other emulator with --emulator or CARTWRIGHT_EMULATOR"
    )
}
