use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cartwright::emu::{Gif, Progress, Recording, wav};
use cartwright::{FileKind, Guard, write_atomically};

use super::extension;
use crate::subject::SubjectArgs;
use crate::ui;

/// Save a recording's play as a PNG, an animated GIF or a WAV
#[derive(clap::Args)]
#[command(after_help = "\
A PNG shows the last tick; a GIF or a WAV covers --from to --to.

Examples:
  cartwright capture --to 60 -o title.png
  cartwright capture -r win --from first-wave --to 900 -o battle.gif
  cartwright capture -r win -o win.wav")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// The input to play: a .rec file, or the name of one in the game's emu-tests/
    #[arg(short, long, required_unless_present = "to")]
    recording: Option<PathBuf>,
    /// Start after this tick, or at the recording's capture of this name
    #[arg(long, value_name = "TICK", default_value = "0")]
    from: String,
    /// Stop at this tick or capture, instead of the recording's end; past it nothing is pressed
    #[arg(long, value_name = "TICK")]
    to: Option<String>,
    /// The file to write: .png, .gif or .wav
    #[arg(short, long, value_name = "FILE", value_parser = output)]
    output: (Format, PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Gif,
    Wav,
}

impl Format {
    fn kind(self) -> FileKind {
        match self {
            Format::Png => FileKind::PNG,
            Format::Gif => FileKind::GIF,
            Format::Wav => FileKind::WAV,
        }
    }
}

/// An hour of play. The whole file is built in memory.
const LONGEST: usize = 60 * 60 * 60;

fn output(text: &str) -> Result<(Format, PathBuf), &'static str> {
    match extension(text).as_str() {
        "png" => Ok((Format::Png, text.into())),
        "gif" => Ok((Format::Gif, text.into())),
        "wav" => Ok((Format::Wav, text.into())),
        _ => Err("the name must end in .png, .gif or .wav"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let (format, path) = args.output;
    let subject = args.subject.locate()?;
    let recording = match &args.recording {
        Some(named) => Recording::load(Recording::find(named, &subject.tests)?)?,
        None => Recording::parse("")?,
    };
    let from = tick(&args.from, &recording)?;
    let to = args
        .to
        .map_or(Ok(recording.ticks()), |to| tick(&to, &recording))?;
    if format != Format::Png {
        ensure!(
            from < to,
            "there is nothing to capture from tick {from} to tick {to}"
        );
        ensure!(
            to - from <= LONGEST,
            "a capture can be at most {LONGEST} ticks long"
        );
    }

    let mut guard = Guard::default();
    let cartridge = subject.load(&mut guard)?;
    guard.output(&path, &format.kind())?;

    let mut console = cartridge.boot(&recording.options().audio(format == Format::Wav))?;
    let (mut gif, mut samples) = (Gif::new(console.region()), Vec::new());
    // A tick stays on the screen for as long as the next one takes.
    let mut showing = None;
    let progress = Progress::new("Capturing", to);
    for played in 0..to {
        let input = recording.inputs().get(played).copied().unwrap_or_default();
        console
            .play(input)
            .with_context(|| format!("in tick {}", played + 1))?;
        progress.add(1);
        if played >= from && format == Format::Wav {
            samples.extend_from_slice(console.audio());
        } else if played >= from && format == Format::Gif {
            let shown = showing.replace(console.picture()?);
            shown
                .into_iter()
                .for_each(|picture| gif.add(picture, console.cost().video_frames.into()));
        }
    }
    drop(progress);
    showing.into_iter().for_each(|picture| gif.add(picture, 1));
    let bytes = match format {
        Format::Png => console.picture()?.to_png(),
        Format::Gif => gif.finish(),
        Format::Wav => wav(&samples),
    };
    write_atomically(&path, bytes)?;
    ui::print(format_args!("wrote {}", path.display()))
}

fn tick(place: &str, recording: &Recording) -> Result<usize> {
    let named = || {
        recording
            .captures()
            .find(|(name, _)| name.eq_ignore_ascii_case(place))
    };
    let tick = place.parse().ok().or_else(|| named().map(|(_, tick)| tick));
    tick.with_context(|| {
        let names = recording.captures().map(|(name, _)| format!(", `{name}`"));
        format!(
            "`{place}` is neither a tick nor a capture of the recording\nhelp: it has ticks 0 to {}{}",
            recording.ticks(),
            names.collect::<String>()
        )
    })
}
