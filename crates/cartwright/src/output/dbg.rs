//! Adapts ld65's debug file to Mesen, which looks for sources from the file's own folder, and keeps
//! only one of any labels that overlap.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use cartwright_compile::Rom;
use cc65_sys::Segment;

use super::labels::Labels;
use crate::Project;
use crate::files::{folder_of, relative_to, with_slashes};

pub(super) fn for_mesen(
    rom: &Rom,
    labels: &Labels,
    project: &Project,
    rom_path: &Path,
    sources: &Path,
) -> Result<String> {
    let folder = fs::canonicalize(folder_of(rom_path))?;
    let bare = |path: &Path| with_slashes(Path::new(path.file_name().unwrap_or_default()));
    let place_of = |name: &str| {
        if rom.assembler_inputs().any(|(input, _)| input == name) {
            return format!("{}/{name}", bare(sources));
        }
        let found = project.find_source(name);
        found.map_or(name.to_owned(), |f| with_slashes(&relative_to(&folder, &f)))
    };
    let (dbg, segments) = (&rom.debug().dbg, rom.debug().symbols.segments());
    let symbols = dbg.lines().filter(|line| line.starts_with("sym\t")).count();
    // Where names are equal, Mesen prefers the first.
    let mut ram_symbols = Some(ram_symbols(labels, segments, symbols));
    let mut text = String::with_capacity(dbg.len() + 16_384);
    for line in dbg.lines() {
        let changed = match line.split_once('\t') {
            Some(("info", _)) => replace(line, ",sym=", ',', |_| {
                (symbols + labels.ram.len()).to_string()
            }),
            // The time of assembly would make every build's file differ.
            Some(("file", _)) => replace(line, ",mtime=", ',', |_| "0x00000000".into())
                .and_then(|line| replace(&line, "name=\"", '"', |name| quotable(&place_of(name)))),
            Some(("seg", _)) => replace(line, "oname=\"", '"', |_| quotable(&bare(rom_path))),
            Some(("sym", _)) => {
                text.extend(ram_symbols.take());
                as_alias_if_in_ram(line, segments)
            }
            _ => None,
        };
        text += changed.as_deref().unwrap_or(line);
        text.push('\n');
    }
    Ok(text)
}

/// The format has no escapes, so a name cannot hold a quote or a line break.
pub(super) fn quotable(name: &str) -> String {
    name.replace(|c: char| c == '"' || c.is_control(), "_")
}

fn is_ram(segment: &Segment) -> bool {
    segment.file_offset.is_none()
}

fn ram_symbols(labels: &Labels, segments: &[Segment], first_id: usize) -> String {
    let mut text = String::new();
    for (label, id) in labels.ram.iter().zip(first_id..) {
        let (name, address, len) = (labels.name_for_mesen(label), label.address, label.len);
        let holds = |s: &Segment| is_ram(s) && (s.start..s.start + s.size).contains(&address);
        let segment = segments.iter().position(holds).unwrap_or_default();
        let width = if address < 0x100 {
            "zeropage"
        } else {
            "absolute"
        };
        let _ = writeln!(
            text,
            "sym\tid={id},name=\"{name}\",addrsize={width},size={len},scope=0,\
             val=0x{address:X},seg={segment},type=lab"
        );
    }
    text
}

/// The assembly's own names for RAM have no sizes, and a column's points before its first slot.
fn as_alias_if_in_ram(symbol: &str, segments: &[Segment]) -> Option<String> {
    let (_, segment) = symbol.strip_suffix(",type=lab")?.rsplit_once(",seg=")?;
    segments
        .get(segment.parse::<usize>().ok()?)
        .filter(|s| is_ram(s))?;
    let fields = symbol
        .split(',')
        .filter(|field| !field.starts_with("size="));
    Some(
        fields
            .collect::<Vec<_>>()
            .join(",")
            .replace(",type=lab", ",type=equ"),
    )
}

/// Replaces the text between `start` and the next `end`.
fn replace(line: &str, start: &str, end: char, new: impl Fn(&str) -> String) -> Option<String> {
    let (before, rest) = line.split_once(start)?;
    let (old, after) = rest.split_once(end)?;
    Some(format!("{before}{start}{}{end}{after}", new(old)))
}
