//! Temporary folders that go even when the process is interrupted, and so runs no destructor.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// While the result lives, [`before_exit`] waits.
pub(crate) fn hold_off_exit() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder, removed when dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let mut folders = hold_off_exit();
        let folder = tempfile::Builder::new().prefix("cartwright-").tempdir()?;
        let path = folder.keep();
        folders.push(path.clone());
        Ok(Scratch(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = hold_off_exit();
        _ = fs::remove_dir_all(&self.0);
        folders.retain(|folder| *folder != self.0);
    }
}

/// Lets a write finish, removes every [`Scratch`], and calls `exit` before another can begin.
pub fn before_exit(exit: impl FnOnce()) {
    let folders = hold_off_exit();
    for folder in folders.iter() {
        // An assembler that is still running may add its output while the folder is emptied.
        _ = fs::remove_dir_all(folder).or_else(|_| fs::remove_dir_all(folder));
    }
    exit();
}
