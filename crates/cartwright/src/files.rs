use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Writes a file, and its folders, so that it holds either its old contents or all of the new.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses an output path that is a folder, or holds some other kind of file: one that neither has
/// this `extension` nor begins with `start`.
pub fn protect_other_work(path: &Path, extension: &str, start: &str) -> Result<()> {
    let is_named_so = path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case(extension));
    let is_other = |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(start.as_bytes());
    let problem = if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        "is a folder"
    } else if !is_named_so && path.is_file() && fs::read(path).is_ok_and(is_other) {
        "is another kind of file, and would be overwritten"
    } else {
        return Ok(());
    };
    bail!(
        "{} {problem}\nhelp: name a .{extension} file",
        path.display()
    )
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
