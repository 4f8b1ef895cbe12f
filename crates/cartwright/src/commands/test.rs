use std::path::PathBuf;

use anyhow::{Result, ensure};
use cartwright::emu::Suite;

use crate::subject::{Kind, SubjectArgs};
use crate::ui;

/// Replay the recordings, and compare frames, sound and state
#[derive(clap::Args)]
#[command(after_help = "\
New and changed goldens wait as pending files for `cartwright accept`, unless CI is set.

Examples:
  cartwright test
  cartwright test --only win --lockstep
  cartwright test --core mesen_libretro.so
  cartwright test other.nes --tests other-tests")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Play only this recording; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Play on this libretro core instead of the embedded emulator; may be repeated
    #[arg(long, value_name = "FILE")]
    core: Vec<PathBuf>,
    /// Play every recording on the embedded emulator, the long ones too, beside any --core
    #[arg(long)]
    full: bool,
    /// Compare the ROM with the simulator after every tick
    #[arg(long)]
    lockstep: bool,
    /// Where a failure's report goes, instead of target/cartwright/report
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let accept_arguments = args.subject.words();
    let subject = args.subject.locate()?;
    let (game, rom);
    let suite = match &subject.kind {
        Kind::Plain { bytes, .. } => Suite::plain(bytes, &subject.tests),
        Kind::Game(project) => {
            game = project.load()?;
            rom = ui::compile(project, &game)?;
            Suite::built(&game, &rom, &subject.tests)
        }
    };
    let suite = suite
        .embedded(args.full || args.core.is_empty())
        .full(args.full)
        .lockstep(args.lockstep)
        .progress(true)
        .accept_arguments(accept_arguments)
        .report_folder(
            args.report
                .unwrap_or(subject.output.join("cartwright/report")),
        );
    let suite = args.core.into_iter().fold(suite, Suite::core);
    let names = args
        .only
        .iter()
        .map(|name| name.strip_suffix(".rec").unwrap_or(name));
    let outcome = names.fold(suite, Suite::only).run()?;
    // A closed pipe counts as success, so it must not hide a failure.
    let printed = ui::print(&outcome);
    ensure!(outcome.passed(), "some tests failed");
    printed
}
