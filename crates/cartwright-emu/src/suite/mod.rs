//! Golden tests: a folder of recordings, played in parallel and compared with their goldens.

mod difference;
mod figures;
mod goldens;
mod judge;
mod lockstep;
mod outcome;
mod players;
mod replay;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, thread};

use cartwright_compile::Rom;
use cartwright_script::Game;

use crate::cartridge::Header;
use crate::error::suggest;
use crate::recording::golden_name;
use crate::{Core, Error, Progress, Recording, Result, files};
pub use goldens::Pending;
use judge::Judge;
pub use outcome::{Failure, Outcome, TestResult};
use players::Engine;
use replay::{Replay, replay};

const NESTOPIA_VARIABLE: &str = "CARTWRIGHT_NESTOPIA";

#[derive(Clone, Copy)]
enum Subject<'a> {
    Game(&'a Game, &'a Rom),
    Plain(&'a [u8]),
}

enum Source<'a> {
    Unbuilt(&'a Game),
    Ready(Subject<'a>),
}

/// The recordings in one folder, and how to play them.
///
/// ```no_run
/// # let game = cartwright_script::Game::default();
/// cartwright_emu::Suite::new(&game, "emu-tests").assert();
/// ```
#[must_use]
pub struct Suite<'a> {
    source: Source<'a>,
    folder: PathBuf,
    report_folder: Option<PathBuf>,
    accept_arguments: Option<Vec<String>>,
    given: Vec<(String, Recording)>,
    only: Vec<String>,
    cores: Vec<PathBuf>,
    lacks_nestopia: bool,
    embedded: bool,
    full: bool,
    lockstep: bool,
    ci: bool,
    progress: bool,
}

impl<'a> Suite<'a> {
    /// Tests a game, which is built first.
    pub fn new(game: &'a Game, folder: impl Into<PathBuf>) -> Self {
        Suite::of(Source::Unbuilt(game), folder.into())
    }

    /// Tests a game that has been built already.
    pub fn built(game: &'a Game, rom: &'a Rom, folder: impl Into<PathBuf>) -> Self {
        Suite::of(Source::Ready(Subject::Game(game, rom)), folder.into())
    }

    /// Tests any `.nes` file. Its recordings count video frames.
    pub fn plain(rom: &'a [u8], folder: impl Into<PathBuf>) -> Self {
        Suite::of(Source::Ready(Subject::Plain(rom)), folder.into())
    }

    fn of(source: Source<'a>, folder: PathBuf) -> Self {
        Suite {
            source,
            folder,
            report_folder: None,
            accept_arguments: None,
            given: Vec::new(),
            only: Vec::new(),
            cores: Vec::new(),
            lacks_nestopia: false,
            embedded: true,
            full: false,
            lockstep: false,
            ci: goldens::in_ci(),
            progress: false,
        }
    }

    /// Adds a recording that a program has made, as if it were the folder's `NAME.rec`.
    pub fn recording(mut self, name: impl Into<String>, recording: Recording) -> Self {
        self.given.push((name.into(), recording));
        self
    }

    /// Plays only the recording with this name, and any others named so.
    pub fn only(mut self, name: impl Into<String>) -> Self {
        self.only.push(name.into());
        self
    }

    /// Also plays every recording on a libretro core.
    pub fn core(mut self, path: impl Into<PathBuf>) -> Self {
        self.cores.push(path.into());
        self
    }

    /// Also plays on the core that `CARTWRIGHT_NESTOPIA` names. Without one the run says that
    /// this part was skipped, and in CI it fails.
    pub fn nestopia(mut self) -> Self {
        let path = env::var_os(NESTOPIA_VARIABLE).filter(|path| !path.is_empty());
        self.lacks_nestopia = path.is_none();
        self.cores.extend(path.map(PathBuf::from));
        self
    }

    /// Whether the embedded emulator plays at all. It does by default.
    pub fn embedded(mut self, embedded: bool) -> Self {
        self.embedded = embedded;
        self
    }

    /// Whether the embedded emulator also plays the `long` recordings.
    pub fn full(mut self, full: bool) -> Self {
        self.full = full;
        self
    }

    /// Whether the embedded emulator's RAM is compared with the simulator after every tick.
    pub fn lockstep(mut self, lockstep: bool) -> Self {
        self.lockstep = lockstep;
        self
    }

    /// In CI a run writes nothing among the goldens. The default follows the `CI` variable.
    pub fn ci(mut self, ci: bool) -> Self {
        self.ci = ci;
        self
    }

    /// Whether to draw a progress bar when stderr is a terminal.
    pub fn progress(mut self, progress: bool) -> Self {
        self.progress = progress;
        self
    }

    /// Where a failure's report goes. The default is `target/cartwright/report` beside the
    /// recordings' folder; a run of named recordings adds their names to it.
    pub fn report_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.report_folder = Some(folder.into());
        self
    }

    /// The arguments by which `cartwright accept` finds these recordings.
    #[doc(hidden)]
    pub fn accept_arguments(mut self, arguments: Vec<String>) -> Self {
        self.accept_arguments = Some(arguments);
        self
    }

    /// Runs the tests and panics with the summary unless all pass.
    #[track_caller]
    pub fn assert(&self) {
        let outcome = match self.run() {
            Ok(outcome) => outcome,
            Err(error) => panic!("{error}"),
        };
        assert!(outcome.passed(), "\n{outcome}\n");
        outcome.warnings().iter().for_each(|warning| tell(warning));
    }

    /// An error means that the tests could not be run. Failed tests are in the outcome.
    pub fn run(&self) -> Result<Outcome> {
        report::check_folder(&self.chosen_report_folder())?;
        let cores = self.open_cores()?;
        let mut tests = self.find_tests()?;
        let names = tests
            .iter()
            .map(|(result, recording)| (result.name.as_str(), recording.as_ref()));
        let unused = goldens::unused(&self.folder, &names.collect::<Vec<_>>())?;
        self.select(&mut tests)?;

        let built;
        let subject = match self.source {
            Source::Ready(subject) => subject,
            Source::Unbuilt(game) => {
                let rom = cartwright_compile::build(game, &Default::default());
                built = rom.map_err(|error| Error::Invalid(error.to_string()))?;
                Subject::Game(game, &built)
            }
        };
        if let Subject::Plain(bytes) = subject {
            Header::parse(bytes)?;
        }

        let recordings = tests
            .iter()
            .enumerate()
            .filter_map(|(index, test)| Some((index, test.1.as_ref()?)));
        let jobs = recordings.flat_map(|(test, recording)| {
            let engines = self.engines(subject, recording, &cores).into_iter();
            engines.map(move |engine| Job {
                test,
                recording,
                engine,
                replay: Replay::default(),
            })
        });
        let mut jobs: Vec<Job> = jobs.collect();
        self.play(subject, &mut jobs);
        let mut replays: Vec<Vec<_>> = tests.iter().map(|_| Vec::new()).collect();
        jobs.into_iter()
            .for_each(|job| replays[job.test].push((job.engine, job.replay)));

        let judge = Judge {
            tests: &self.folder,
            ci: self.ci,
        };
        let mut outcome = Outcome {
            tests: Vec::new(),
            unused,
            report: None,
            accept_command: self.accept_command(),
        };
        for ((mut result, recording), replays) in tests.into_iter().zip(replays) {
            if let Some(recording) = recording {
                judge.judge(&mut result, &recording, replays)?;
            }
            outcome.tests.push(result);
        }
        outcome.report = report::write(&outcome, &self.chosen_report_folder())?;
        Ok(outcome)
    }

    fn accept_command(&self) -> String {
        let arguments = match &self.accept_arguments {
            Some(arguments) => arguments.clone(),
            None if self.folder.ends_with("emu-tests") => Vec::new(),
            None => vec!["--tests".into(), self.folder.display().to_string()],
        };
        let words = arguments.iter().map(|word| outcome::shell_word(word));
        words.fold("cartwright accept".into(), |command, word| {
            command + " " + &word
        })
    }

    fn open_cores(&self) -> Result<Vec<Core>> {
        let missing = format!("{NESTOPIA_VARIABLE} does not name a libretro core");
        if self.lacks_nestopia && self.ci {
            return Err(Error::Invalid(format!(
                "{missing}, and CI may not skip the run on Nestopia"
            )));
        } else if self.lacks_nestopia {
            tell(&format!("note: skipped the run on Nestopia: {missing}"));
        }
        self.cores.iter().map(Core::open).collect()
    }

    /// A recording that cannot be read is a failed test, and the others still run.
    fn find_tests(&self) -> Result<Vec<(TestResult, Option<Recording>)>> {
        let is_recording = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case(Recording::EXTENSION)
        };
        let paths = files::list(&self.folder)?.into_iter().filter(is_recording);
        let mut found: Vec<_> = paths
            .map(|path| (Recording::load(&path), TestResult::new(&path)))
            .collect();
        for (name, recording) in &self.given {
            golden_name(name).map_err(Error::Invalid)?;
            if found.iter().any(|(_, result)| result.name == *name) {
                return Err(Error::Invalid(format!("two recordings are named `{name}`")));
            }
            let path = self.folder.join(name).with_extension(Recording::EXTENSION);
            found.push((Ok(recording.clone()), TestResult::new(&path)));
        }
        let mut tests = Vec::new();
        for (recording, mut result) in found {
            let recording = recording.and_then(refuse_empty);
            match &recording {
                Ok(recording) => result.text = recording.to_string(),
                Err(Error::Syntax { line, message, .. }) => {
                    result
                        .failures
                        .push(Failure::new(Some(*line), None, message.clone()));
                }
                Err(error) => result
                    .failures
                    .push(Failure::new(None, None, error.to_string())),
            }
            tests.push((result, recording.ok()));
        }
        if tests.is_empty() {
            let folder = self.folder.display();
            return Err(Error::Invalid(format!(
                "there are no recordings in {folder}\n\
                 help: write one, such as `first.rec` with the lines `wait 60` and `capture title`"
            )));
        }
        Ok(tests)
    }

    fn select(&self, tests: &mut Vec<(TestResult, Option<Recording>)>) -> Result<()> {
        let names = || tests.iter().map(|(result, _)| result.name.as_str());
        if let Some(unknown) = self
            .only
            .iter()
            .find(|only| names().all(|name| name != *only))
        {
            let hint = suggest(unknown, names());
            return Err(Error::Invalid(format!(
                "there is no recording `{unknown}`; {hint}"
            )));
        }
        tests.retain(|(result, _)| self.only.is_empty() || self.only.contains(&result.name));
        Ok(())
    }

    fn engines<'c>(
        &self,
        subject: Subject,
        recording: &Recording,
        cores: &'c [Core],
    ) -> Vec<Engine<'c>> {
        let embedded = self.embedded && (self.full || !recording.is_long());
        let embedded = embedded.then_some(Engine::Embedded {
            lockstep: self.lockstep,
        });
        let mut engines: Vec<Engine> = embedded
            .into_iter()
            .chain(cores.iter().map(Engine::Core))
            .collect();
        if engines.is_empty() && matches!(subject, Subject::Game(..)) {
            engines.push(Engine::Simulator);
        }
        engines
    }

    fn play(&self, subject: Subject, jobs: &mut [Job]) {
        let ticks = jobs.iter().map(|job| job.recording.ticks()).sum();
        let progress = if self.progress {
            Progress::new("testing", ticks)
        } else {
            Progress::hidden()
        };
        let threads = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(jobs.len());
        // The longest go first, so that the threads finish together.
        let mut queue: Vec<&mut Job> = jobs.iter_mut().collect();
        queue.sort_by_key(|job| job.recording.ticks());
        let queue = Mutex::new(queue);
        let next = || queue.lock().ok()?.pop();
        thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    while let Some(job) = next() {
                        job.replay = replay(job.engine, subject, job.recording, &progress);
                    }
                });
            }
        });
    }

    /// Rust tests that each run one recording run at once, and must not share a report.
    fn chosen_report_folder(&self) -> PathBuf {
        self.report_folder.clone().unwrap_or_else(|| {
            let name = self
                .only
                .iter()
                .fold("report".to_owned(), |name, only| name + "-" + only);
            self.folder
                .parent()
                .unwrap_or(Path::new(""))
                .join("target/cartwright")
                .join(name)
        })
    }
}

/// A file that a failed save left empty must not pass as a test.
fn refuse_empty(recording: Recording) -> Result<Recording> {
    if recording.ticks() == 0 && recording.marks.is_empty() {
        return Err(Error::Invalid(
            "the recording plays nothing and checks nothing".into(),
        ));
    }
    Ok(recording)
}

struct Job<'r, 'c> {
    test: usize,
    recording: &'r Recording,
    engine: Engine<'c>,
    replay: Replay,
}

/// Writes straight to stderr, since the test harness hides what a passing test prints.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
