//! Compares what the engines saw with a recording's goldens, and keeps the pending files in step.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

use super::difference::Difference;
use super::goldens::{self, PICTURE, SOUND};
use super::outcome::{Evidence, Failure, TestResult};
use super::players::Engine;
use super::replay::{Replay, Seen};
use crate::recording::Probe;
use crate::{Core, Picture, Recording, Result, files};

/// Of the notes that went, and again of those that came.
const MOST_NOTES_SHOWN: usize = 3;

pub(super) struct Judge<'a> {
    pub tests: &'a Path,
    pub ci: bool,
}

impl Judge<'_> {
    /// The replays come most trusted first.
    pub fn judge(
        &self,
        result: &mut TestResult,
        recording: &Recording,
        replays: Vec<(Engine, Replay)>,
    ) -> Result<()> {
        let mut unseen: BTreeSet<usize> = (0..recording.marks.len()).collect();
        // What each golden should become, by the first engine that could tell.
        let mut pending: BTreeMap<PathBuf, Option<Vec<u8>>> = BTreeMap::new();
        let mut complete = true;
        for (engine, mut replay) in replays {
            let core = if let Engine::Core(core) = engine {
                Some(core)
            } else {
                None
            };
            if let Some(warning) = core.and_then(|core| core.lost_input(recording)) {
                result
                    .warnings
                    .push(format!("warning: {}: {warning}", result.name));
            }
            for (index, seen) in replay.seen {
                unseen.remove(&index);
                let mark = &recording.marks[index];
                let golden =
                    |name, extension| goldens::path(self.tests, &result.name, name, extension);
                let (golden, mismatch, bytes) = match (&mark.probe, seen) {
                    (Probe::Capture(name), Seen::Picture(actual)) => {
                        let golden = golden(name, PICTURE);
                        let mismatch = compare_picture(name, &golden, &actual, core);
                        (golden, mismatch, actual.to_png())
                    }
                    (Probe::Listen { name, .. }, Seen::Sound(actual)) => {
                        let golden = golden(name, SOUND);
                        let mismatch = compare_sound(name, &golden, &actual);
                        (golden, mismatch, actual.into_bytes())
                    }
                    _ => continue,
                };
                if core.is_none_or(Core::is_exact) {
                    pending
                        .entry(golden)
                        .or_insert(mismatch.is_some().then_some(bytes));
                }
                replay
                    .failures
                    .extend(mismatch.map(|(message, evidence)| Failure {
                        evidence,
                        ..Failure::new(Some(mark.line), Some(mark.tick), message)
                    }));
            }
            complete &= replay.complete;
            result.add(engine.name(), replay.failures);
        }
        result.unchecked = if complete { unseen.len() } else { 0 };
        for (golden, bytes) in pending.into_iter().filter(|_| !self.ci) {
            let path = goldens::pending_path(&golden);
            result.pending += usize::from(bytes.is_some());
            match bytes {
                Some(bytes) => {
                    files::write(&path, &bytes)?;
                    let name = golden.file_name().unwrap_or_default().to_string_lossy();
                    result.waiting.push(format!("{}/{name}", result.name));
                }
                None => files::remove_if_present(&path)?,
            }
        }
        Ok(())
    }
}

fn compare_picture(
    name: &str,
    golden: &Path,
    actual: &Picture,
    core: Option<&Core>,
) -> Option<(String, Evidence)> {
    let evidence = |expected, actual| Evidence::Picture {
        name: name.into(),
        expected,
        actual,
    };
    let expected = files::read(golden)
        .and_then(|bytes| Picture::from_png(&bytes).map_err(|error| error.in_file(golden)));
    let expected = match expected {
        Ok(expected) => expected,
        Err(_) if !golden.exists() => {
            return Some((
                format!("frame `{name}` has no golden"),
                evidence(None, actual.clone()),
            ));
        }
        Err(error) => return Some((error.to_string(), evidence(None, actual.clone()))),
    };
    let actual = core.map_or_else(|| actual.clone(), |core| core.reconcile(actual, &expected));
    let difference = Difference::between(&expected, &actual)?;
    Some((
        format!("frame `{name}` differs in {difference}"),
        evidence(Some(expected), actual),
    ))
}

fn compare_sound(name: &str, golden: &Path, actual: &str) -> Option<(String, Evidence)> {
    let evidence = |expected| Evidence::Sound {
        name: name.into(),
        expected,
        actual: actual.into(),
    };
    let expected = match files::read(golden) {
        // A checkout on Windows may have changed the line endings.
        Ok(bytes) => files::decode(&bytes),
        Err(_) if !golden.exists() => {
            return Some((
                format!("sound `{name}` has no golden"),
                evidence(String::new()),
            ));
        }
        Err(error) => return Some((error.to_string(), evidence(String::new()))),
    };
    if expected == actual {
        return None;
    }
    let mut message = format!("sound `{name}` differs (- golden, + this run):");
    let diff = TextDiff::from_lines(expected.as_str(), actual);
    for tag in [ChangeTag::Delete, ChangeTag::Insert] {
        let mut notes = diff.iter_all_changes().filter(|note| note.tag() == tag);
        for note in notes.by_ref().take(MOST_NOTES_SHOWN) {
            message += &format!("\n{tag} {}", note.value().trim_end());
        }
        if let more @ 1.. = notes.count() {
            message += &format!("\n{tag} and {more} more");
        }
    }
    Some((message, evidence(expected)))
}
