use anyhow::{Result, bail};
use cartwright::emu::Pending;

use crate::subject::SubjectArgs;
use crate::ui;

/// Make the frames and sounds that `test` left pending the new goldens
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright accept --list
  cartwright accept --only win/title
  cartwright accept
  cartwright accept --reject")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Only this recording's, or this one golden as RECORDING/NAME; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// List the pending files and change nothing
    #[arg(long, conflicts_with = "reject")]
    list: bool,
    /// Delete the pending files and keep the goldens
    #[arg(long)]
    reject: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut pending = Pending::list(args.subject.locate()?.tests)?;
    if let Some(unknown) = args
        .only
        .iter()
        .find(|name| !pending.iter().any(|p| is_named(p, name)))
    {
        bail!(
            "nothing named `{unknown}` is pending\nhelp: `cartwright accept --list` shows what is"
        );
    }
    pending.retain(|p| args.only.is_empty() || args.only.iter().any(|name| is_named(p, name)));
    if pending.is_empty() {
        ui::message("nothing is pending");
    }
    if !args.list && !args.reject {
        // Before any is accepted, so that a refusal changes nothing.
        pending.iter().try_for_each(Pending::check)?;
    }
    // A closed pipe ends the printing, and must not stop the work halfway.
    let mut printed = Ok(());
    for pending in pending {
        let name = pending.name();
        let line = if args.list {
            format!("{name}\t{}", pending.path().display())
        } else if args.reject {
            pending.reject()?;
            format!("rejected {name}")
        } else {
            pending.accept()?;
            format!("accepted {name}")
        };
        printed = printed.and_then(|()| ui::print(line));
    }
    printed
}

/// `win`, `win/title` and `win/title.png` all name the last.
fn is_named(pending: &Pending, name: &str) -> bool {
    let whole = pending.name();
    whole
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '.']))
}
