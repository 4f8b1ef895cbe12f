//! Movies from other emulators, and their conversion to recordings.

mod checksum;
mod fm2;
mod mmo;

use std::path::Path;

use cartwright_compile::Rom;
use cartwright_script::Buttons;

use checksum::Checksum;

use crate::cartridge::Protocol;
use crate::{Console, Error, Input, Options, Recording, RecordingBuilder, Region, Result, files};

/// The pads of each video frame of a Mesen (`.mmo`) or FCEUX (`.fm2`) movie.
#[derive(Clone, Debug)]
pub struct Movie {
    /// From the first frame that the embedded emulator counts.
    frames: Vec<Input>,
    region: Region,
    rom: Option<Checksum>,
    /// Whether it was recorded with a saved game in the cartridge.
    has_save: bool,
}

/// The ticks that can begin in one video frame, in fast forward.
const MOST_BEGUN: u8 = 9;
/// As many as a recording may have ticks: over nine hours.
const MOST_FRAMES: usize = 2_000_000;

impl Movie {
    /// Reads either format. The movie must start from power-on.
    pub fn load(path: impl AsRef<Path>) -> Result<Movie> {
        let path = path.as_ref();
        Movie::parse(&files::read(path)?).map_err(|error| error.in_file(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Movie> {
        let movie = if bytes.starts_with(b"PK") {
            mmo::parse(bytes)
        } else {
            fm2::parse(bytes)
        }?;
        if movie.frames.is_empty() {
            return Err(Error::Invalid("the movie has no frames of input".into()));
        }
        Ok(movie)
    }

    /// Why the movie may not play on this `.nes` file as it did when it was recorded.
    pub fn warnings(&self, rom: &[u8]) -> Vec<String> {
        let is_anothers = self.rom.as_ref().is_some_and(|sum| !sum.matches(rom));
        let warnings = [
            (
                is_anothers,
                "the movie was recorded on another ROM, or on another build of this game, so its presses may fall on the wrong ticks",
            ),
            (
                self.has_save,
                "the movie was recorded with save data, and the recording starts with none",
            ),
        ];
        let holding = warnings.into_iter().filter(|(holds, _)| *holds);
        holding.map(|(_, warning)| warning.to_owned()).collect()
    }

    /// A recording for a plain ROM, with a tick for each video frame.
    pub fn plain_recording(&self) -> Result<Recording> {
        let mut builder = self.start_recording();
        for frame in &self.frames {
            if frame.reset {
                builder.line("reset");
            }
            builder.tick(frame.pads);
        }
        builder.line("capture end").finish()
    }

    /// A recording for a built game. The movie is played on the ROM it was made with, and each
    /// tick keeps the pads of the video frame in which it began.
    pub fn recording(&self, rom: &Rom) -> Result<Recording> {
        let counter = Protocol::of(rom)?.begun;
        let mut console = Console::boot_frames(rom, &Options::default().region(self.region))?;
        let mut builder = self.start_recording();
        let (mut begun, mut reset) = (0u8, false);
        // After a reset the counter is stale until the game clears it.
        let mut counting = true;
        for &frame in &self.frames {
            console.play(frame)?;
            if frame.reset {
                (begun, reset, counting) = (0, true, false);
            }
            counting |= console.ram()[counter] == 0;
            while counting && (1..=MOST_BEGUN).contains(&console.ram()[counter].wrapping_sub(begun))
            {
                begun = begun.wrapping_add(1);
                if std::mem::take(&mut reset) {
                    builder.line("reset");
                }
                builder.tick(frame.pads);
            }
        }
        builder.line("capture end").finish()
    }

    fn start_recording(&self) -> RecordingBuilder {
        let mut builder = Recording::builder();
        if self.region == Region::Pal {
            builder.line("region pal");
        }
        builder
    }
}

/// Reads one pad's column: a mark for each of `order`, where a dot or a space is not pressed.
fn pad(column: &str, order: [Buttons; 8], line: usize) -> Result<Buttons> {
    if column.chars().count() != order.len() {
        let column: String = column
            .chars()
            .take(20)
            .flat_map(char::escape_debug)
            .collect();
        return Err(Error::syntax(
            line,
            format!("`{column}` is not the 8 buttons of a standard pad"),
        ));
    }
    let pressed = column
        .chars()
        .zip(order)
        .filter(|(mark, _)| !matches!(mark, '.' | ' '));
    Ok(pressed.fold(Buttons::NONE, |pad, (_, button)| pad | button))
}

/// Counts before any frame is read, so that a refusal is quick.
fn check_length(text: &str, extra_frames: usize) -> Result<()> {
    let frames = text.lines().filter(|line| line.starts_with('|'));
    if frames.take(MOST_FRAMES + 1).count() + extra_frames > MOST_FRAMES {
        return Err(too_long());
    }
    Ok(())
}

fn too_long() -> Error {
    Error::Invalid(format!(
        "the movie is too long: the limit is {MOST_FRAMES} video frames"
    ))
}

fn not_from_power_on(how: &str) -> Error {
    Error::Invalid(format!(
        "the movie starts from a save state; record it from power-on\nhelp: {how}"
    ))
}

fn power_cycled(line: usize) -> Error {
    Error::syntax(
        line,
        "the movie turns the console off and on, which cannot be imported",
    )
}
