//! Recordings: what is pressed on each tick, and what is checked along the way.

mod builder;
mod expect;
mod parse;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use cartwright_script::Buttons;

use crate::{Error, Input, Options, Result, files};
pub use builder::RecordingBuilder;
pub(crate) use expect::{Expectation, View};
pub(crate) use parse::golden_name;

/// A parsed `.rec` file. It displays as the text it came from.
///
/// ```
/// use cartwright_emu::Recording;
/// use cartwright_script::Buttons;
///
/// let recording: Recording = "wait 2\npress start\ncapture title".parse()?;
/// assert_eq!(recording.ticks(), 4);
/// assert_eq!(recording.pads().nth(2), Some([Buttons::START, Buttons::NONE]));
/// # Ok::<(), cartwright_emu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    text: String,
    inputs: Vec<Input>,
    /// In order of tick.
    pub(crate) marks: Vec<Mark>,
    options: Options,
    long: bool,
}

/// A check made once `tick` ticks have been played.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub tick: usize,
    pub line: usize,
    pub probe: Probe,
}

#[derive(Clone, Debug)]
pub(crate) enum Probe {
    Capture(String),
    Listen { name: String, ticks: usize },
    Expect(Expectation),
}

impl Recording {
    /// The extension of recording files.
    pub const EXTENSION: &str = "rec";

    /// A `battery` file is looked for from the current folder.
    pub fn parse(text: &str) -> Result<Recording> {
        parse::parse(text, Path::new(""))
    }

    /// The path of a recording, given that or its name in `folder`.
    pub fn find(named: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let (named, folder) = (named.as_ref(), folder.as_ref());
        let mut with_extension = folder.join(named).into_os_string();
        with_extension.push(format!(".{}", Recording::EXTENSION));
        let mut places = [named.into(), folder.join(named), with_extension.into()].into_iter();
        let found = places.find(|path: &PathBuf| path.exists() && !path.is_dir());
        let (named, folder) = (named.display(), folder.display());
        let missing = || format!("`{named}` is neither a file nor a recording in {folder}");
        found.ok_or_else(|| Error::Invalid(missing()))
    }

    pub fn load(path: impl AsRef<Path>) -> Result<Recording> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        parse::parse(&files::decode(&files::read(path)?), folder)
            .map_err(|error| error.in_file(path))
    }

    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), self.text.as_bytes())
    }

    /// Starts a recording that a program writes tick by tick.
    pub fn builder() -> RecordingBuilder {
        RecordingBuilder::default()
    }

    /// How many ticks it plays.
    pub fn ticks(&self) -> usize {
        self.inputs.len()
    }

    /// The input of tick 1, tick 2, and so on.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The two pads of tick 1, tick 2, and so on, leaving out resets.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = [Buttons; 2]> + '_ {
        self.inputs.iter().map(|input| input.pads)
    }

    /// The name of each `capture`, and the tick that it shows.
    pub fn captures(&self) -> impl Iterator<Item = (&str, usize)> {
        self.marks.iter().filter_map(|mark| match &mark.probe {
            Probe::Capture(name) => Some((name.as_str(), mark.tick)),
            _ => None,
        })
    }

    /// The console that its `region`, `ram`, `battery` and `allow` lines ask for.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Whether it says `long`, which keeps it off the embedded emulator except in a full run.
    pub fn is_long(&self) -> bool {
        self.long
    }
}

impl FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Recording> {
        Recording::parse(text)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
