use std::path::PathBuf;

use anyhow::{Result, ensure};
use cartwright::emu::{Movie, Recording};
use cartwright::{FileKind, Guard};

use crate::subject::{Cartridge, SubjectArgs};
use crate::ui;

/// Turn a Mesen (.mmo) or FCEUX (.fm2) movie into a recording
#[derive(clap::Args)]
#[command(after_help = "\
Record from power-on, and import before the game changes: the movie is played on it to learn \
which video frames were which ticks.

Examples:
  cartwright import boss.mmo
  cartwright import run.fm2 other.nes -o other-tests/run.rec")]
pub struct Args {
    /// The movie
    movie: PathBuf,
    #[command(flatten)]
    subject: SubjectArgs,
    /// The recording to write, instead of the movie's name in emu-tests/
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the recording if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let movie = Movie::load(&args.movie)?;
    let subject = args.subject.locate()?;
    let output = args.output.unwrap_or_else(|| {
        let name = args.movie.file_name().unwrap_or_default();
        subject
            .tests
            .join(name)
            .with_extension(Recording::EXTENSION)
    });
    let shown = output.display();
    ensure!(
        args.force || !output.exists(),
        "{shown} exists\nhelp: pass --force, or name another with -o"
    );
    let mut guard = Guard::default();
    let cartridge = subject.load(guard.input(&args.movie))?;
    guard.output(&output, &FileKind::RECORDING)?;
    for warning in movie.warnings(cartridge.bytes()) {
        ui::message(format_args!("warning: {}: {warning}", args.movie.display()));
    }
    let recording = match &cartridge {
        Cartridge::Plain { .. } => movie.plain_recording()?,
        Cartridge::Built(rom) => movie.recording(rom)?,
    };
    recording.save(&output)?;
    ui::print(format_args!("wrote {shown} ({} ticks)", recording.ticks()))
}
