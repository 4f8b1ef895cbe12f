//! Points ld65's debug file at where its files really are. Mesen looks for them from the debug
//! file's own folder.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cartwright_compile::DebugInfo;

use crate::Project;
use crate::files::{folder_of, relative_to, with_slashes};

pub(super) fn relocate(
    debug: &DebugInfo,
    project: &Project,
    rom: &Path,
    sources: &Path,
) -> Result<String> {
    let folder = fs::canonicalize(folder_of(rom))?;
    let bare = |path: &Path| with_slashes(Path::new(path.file_name().unwrap_or_default()));
    let place_of = |name: &str| {
        if debug.sources.iter().any(|(source, _)| source == name) {
            return format!("{}/{name}", bare(sources));
        }
        let found = project.find_source(name);
        found.map_or(name.to_owned(), |f| with_slashes(&relative_to(&folder, &f)))
    };
    let mut text = String::with_capacity(debug.dbg.len() + 4096);
    for line in debug.dbg.lines() {
        let changed = match line.split_once('\t') {
            // The time of assembly would make every build's file differ.
            Some(("file", _)) => replace(line, "name=\"", '"', place_of)
                .and_then(|line| replace(&line, ",mtime=", ',', |_| "0x00000000".into())),
            Some(("seg", _)) => replace(line, "oname=\"", '"', |_| bare(rom)),
            _ => None,
        };
        text += changed.as_deref().unwrap_or(line);
        text.push('\n');
    }
    Ok(text)
}

/// Replaces the text between `start` and the next `end`.
fn replace(line: &str, start: &str, end: char, new: impl Fn(&str) -> String) -> Option<String> {
    let (before, rest) = line.split_once(start)?;
    let (old, after) = rest.split_once(end)?;
    Some(format!("{before}{start}{}{end}{after}", new(old)))
}
