//! Tells a command's earlier output, which it may replace, from anything else.

use std::path::Path;

use cartwright_emu::{Gif, Picture, Region, wav};

/// A kind of file that a command writes.
pub struct FileKind {
    /// It completes "FILE is not ...".
    pub(super) name: &'static str,
    pub(super) extension: &'static str,
    /// Given a file's extension in lower case, and its first megabyte.
    is_one: fn(&str, &[u8]) -> bool,
}

impl FileKind {
    pub const fn new(
        name: &'static str,
        extension: &'static str,
        is_one: fn(&str, &[u8]) -> bool,
    ) -> FileKind {
        FileKind {
            name,
            extension,
            is_one,
        }
    }

    pub const ROM: FileKind = FileKind::new("a ROM", "nes", |extension, start| {
        start.starts_with(b"NES\x1a") || (extension == "nes" && !has_signature(start))
    });
    pub const GAME: FileKind = FileKind::new("a game file", "json", |_, start| {
        let text = cartwright_files::decode(start).text;
        text.trim_start().starts_with('{') && text.contains("\"format\"")
    });
    pub const PAGE: FileKind = FileKind::new("a time-travel page", "html", |_, start| {
        String::from_utf8_lossy(start).contains("<title>cartwright inspect</title>")
    });
    pub const RECORDING: FileKind = FileKind::new("a recording", "rec", |extension, start| {
        let text = cartwright_files::decode(start).text;
        (extension == "rec" && !has_signature(start))
            || cartwright_emu::Recording::parse(&text).is_ok()
    });
    pub const PNG: FileKind = FileKind::new("a picture from `capture`", "png", |_, start| {
        Picture::from_png(start).is_ok()
    });
    pub const GIF: FileKind = FileKind::new("a film from `capture`", "gif", |_, start| {
        // The header and the 64 colours.
        start.get(..205) == Gif::new(Region::Ntsc).finish().get(..205)
    });
    pub const WAV: FileKind = FileKind::new("a sound from `capture`", "wav", |_, start| {
        // All of the header but its two lengths.
        start.get(8..40) == wav(&[]).get(8..40)
    });
    pub const TILE_SHEET: FileKind = FileKind::new("a sheet from `chr`", "png", |_, start| {
        // In the header: at most 128 pixels wide, of 2 bits, indexed.
        let header = start.get(16..26).filter(|_| start.starts_with(b"\x89PNG"));
        matches!(header, Some([0, 0, 0, ..=128, .., 2, 3]))
    });
    /// Tiles, maps and palettes have no header, so they are known by what they are not.
    pub const RAW: FileKind = FileKind::new("raw NES data", "chr", |extension, start| {
        let is_named_so = ["atr", "attr", "bin", "chr", "map", "nam", "pal"].contains(&extension);
        !has_signature(start) && (is_named_so || !is_text(start))
    });

    pub(super) fn may_replace(&self, path: &Path, start: &[u8]) -> bool {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        start.is_empty() || (self.is_one)(&extension.to_string_lossy(), start)
    }
}

/// Whether it is one of the binary files that a game's folder may hold.
fn has_signature(start: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 10] = [
        b"\x89PNG",
        b"GIF8",
        b"RIFF",
        b"NES\x1a",
        b"NESM",
        b"NSFE",
        b"PK\x03\x04",
        b"8BPS",
        b"gimp xcf",
        b"FamiTracker",
    ];
    let is_aseprite = start.get(4..6) == Some(&[0xE0, 0xA5]);
    is_aseprite || SIGNATURES.iter().any(|known| start.starts_with(known))
}

/// In any encoding: a source file saved as Latin-1 is still someone's work.
fn is_text(start: &[u8]) -> bool {
    let text = cartwright_files::decode(start).text;
    let is_plain = |c: char| c.is_whitespace() || !c.is_control();
    text.chars().all(is_plain) && text.contains(char::is_whitespace)
        || text.chars().all(|c| c.is_ascii_graphic())
}
