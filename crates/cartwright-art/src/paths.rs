//! How messages spell paths.

use std::path::Path;

/// A path as the user would type it: from the working directory, where it lies inside that.
pub(crate) fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}
