use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

/// Writes a file, and its folders, so that it holds either its old contents or all of the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = cartwright_files::write(path, contents);
    written.with_context(|| format!("cannot write {}", path.display()))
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

/// The way from `folder` to `path`. Both must be canonical.
pub(crate) fn relative_to(folder: &Path, path: &Path) -> PathBuf {
    let mut up = PathBuf::new();
    for ancestor in folder.ancestors() {
        if let Ok(down) = path.strip_prefix(ancestor) {
            return up.join(down);
        }
        up.push("..");
    }
    path.to_owned()
}

/// A path as it is written in a file that any system may read.
pub(crate) fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}
