use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

/// Writes a file, and its folders, so that it holds either its old contents or all of the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Renaming would replace a link or a device such as /dev/stdout instead of writing to it.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&path);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".cartwright-").tempfile_in(folder)?;
    file.write_all(contents)?;
    file.persist(&path)?;
    Ok(())
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// `folder/name`, without a leading `./` to clutter messages.
pub(crate) fn join(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    let joined = folder.join(name);
    let parts = joined.components().filter(|c| *c != Component::CurDir);
    let path: PathBuf = parts.collect();
    if path.as_os_str().is_empty() {
        return ".".into();
    }
    path
}
