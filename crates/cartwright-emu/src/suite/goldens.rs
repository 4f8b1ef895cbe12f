//! The files under `golden/`: one folder per recording, with pending changes beside the goldens.

use std::fs;
use std::path::{Path, PathBuf};

use crate::recording::Probe;
use crate::{Error, Picture, Recording, Result, files};

const PENDING: &str = "pending";
pub(super) const PICTURE: &str = "png";
pub(super) const SOUND: &str = "txt";
/// The last chunk and its checksum.
const PNG_END: &[u8] = b"IEND\xAE\x42\x60\x82";

/// Whether the `CI` variable says that nobody is there to review a change.
pub(crate) fn in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value.to_lowercase()))
}

pub(super) fn path(tests: &Path, recording: &str, name: &str, extension: &str) -> PathBuf {
    tests
        .join("golden")
        .join(recording)
        .join(format!("{name}.{extension}"))
}

pub(super) fn pending_path(golden: &Path) -> PathBuf {
    let extension = golden.extension().unwrap_or_default().to_string_lossy();
    golden.with_extension(format!("{PENDING}.{extension}"))
}

/// The golden that a pending file would replace. `None` for any other file.
fn golden_path(pending: &Path) -> Option<PathBuf> {
    let stem = pending
        .file_stem()?
        .to_str()?
        .strip_suffix(PENDING)?
        .strip_suffix('.')?;
    Some(pending.with_file_name(format!("{stem}.{}", pending.extension()?.to_str()?)))
}

fn all_files(tests: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for folder in files::list(&tests.join("golden"))?
        .iter()
        .filter(|path| path.is_dir())
    {
        let is_golden =
            |path: &PathBuf| path.extension().is_some_and(|e| e == PICTURE || e == SOUND);
        found.extend(files::list(folder)?.into_iter().filter(is_golden));
    }
    Ok(found)
}

/// The goldens and pending files that no recording names. One that does not parse keeps its own.
pub(super) fn unused(
    tests: &Path,
    recordings: &[(&str, Option<&Recording>)],
) -> Result<Vec<PathBuf>> {
    let mut unused = all_files(tests)?;
    for &(name, recording) in recordings {
        let Some(recording) = recording else {
            unused.retain(|file| !file.starts_with(tests.join("golden").join(name)));
            continue;
        };
        for mark in &recording.marks {
            let golden = match &mark.probe {
                Probe::Capture(capture) => path(tests, name, capture, PICTURE),
                Probe::Listen { name: sound, .. } => path(tests, name, sound, SOUND),
                Probe::Expect(_) => continue,
            };
            unused.retain(|file| *file != golden && *file != pending_path(&golden));
        }
    }
    Ok(unused)
}

/// A new or changed frame or sound that waits to replace its golden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pending {
    path: PathBuf,
    golden: PathBuf,
}

impl Pending {
    /// Everything pending in a folder of recordings.
    pub fn list(tests: impl AsRef<Path>) -> Result<Vec<Pending>> {
        let pending = |path: PathBuf| {
            Some(Pending {
                golden: golden_path(&path)?,
                path,
            })
        };
        Ok(all_files(tests.as_ref())?
            .into_iter()
            .filter_map(pending)
            .collect())
    }

    /// The recording's name and the golden's file name, such as `win/title.png`.
    pub fn name(&self) -> String {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        format!(
            "{}/{}",
            self.golden.parent().map(name).unwrap_or_default(),
            name(&self.golden)
        )
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn golden(&self) -> &Path {
        &self.golden
    }

    /// Refuses a file that has been cut off or rewritten since the tests left it.
    pub fn check(&self) -> Result<()> {
        let bytes = files::read(&self.path)?;
        let is_whole = if self.path.extension().is_some_and(|e| e == PICTURE) {
            Picture::from_png(&bytes).is_ok() && bytes.ends_with(PNG_END)
        } else {
            let notes = files::decode(&bytes);
            notes.starts_with("# channel") && notes.ends_with('\n') && !notes.contains('\0')
        };
        if is_whole {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "{} is damaged, so the golden stays as it is\nhelp: run the tests to write it again",
            self.path.display()
        )))
    }

    /// Makes it the golden. Refused when `CI` is set, or it fails its [check](Pending::check).
    pub fn accept(&self) -> Result<()> {
        if in_ci() {
            return Err(Error::Invalid("CI is set, so no golden may change".into()));
        }
        self.check()?;
        fs::rename(&self.path, &self.golden).map_err(Error::io(&self.golden))
    }

    /// Deletes it and keeps the golden.
    pub fn reject(&self) -> Result<()> {
        files::remove_if_present(&self.path)
    }
}
