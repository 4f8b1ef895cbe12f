use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::temporary::hold_off_exit;

/// Writes a file, and its folders, so that it holds either its old contents or all of the new.
/// It keeps its permissions, and a link to it stays a link.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    // Renaming would replace a device such as /dev/stdout instead of writing to it.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));

    let _until_renamed = hold_off_exit();
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(".cartwright-")
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(contents.as_ref())?;
    if let Some(old) = old {
        // A FAT card, such as a flash cartridge's, has none to keep.
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.persist(&path)?;
    Ok(())
}
