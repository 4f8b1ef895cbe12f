//! A pass over a map's XML ahead of the `tiled` crate, which keeps no line numbers, trusts a layer to be of the size
//! that it states, and cannot read layers that are saved as XML or, without a C library, with Zstandard.

use super::{damaged, unsupported};
use crate::level::require_size;
use base64::{Engine, prelude::BASE64_STANDARD};
use cartwright_script::{Error, Source};
use quick_xml::events::{BytesStart, Event};
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 64 << 20;
/// Elements inside one another. The parser recurses.
const DEEPEST: usize = 64;
const MOST_LAYERS: usize = 64;

pub struct Survey {
    /// The map, with every layer's data checked and in plain Base64.
    pub text: String,
    pub file: Source,
    /// By element name and id, where each layer and object starts.
    places: HashMap<(bool, u32), Source>,
    files: Vec<(PathBuf, Source)>,
}

/// Turns offsets, which only grow, into places.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    place: Source,
}

impl Lines<'_> {
    fn at(&mut self, offset: usize) -> Source {
        for character in self.text.get(self.offset..offset).unwrap_or("").chars() {
            if character == '\n' {
                (self.place.line, self.place.column) = (self.place.line + 1, 0);
            }
            self.place.column += 1;
        }
        self.offset = offset;
        self.place.clone()
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(found.unescape_value().ok()?.into_owned())
}

fn number(element: &BytesStart, name: &str) -> Option<u32> {
    attribute(element, name)?.parse().ok()
}

impl Survey {
    pub fn of(path: &Path) -> Result<Survey, Error> {
        let mut file = Source::default();
        file.file = path.display().to_string().into();
        if path.metadata().is_ok_and(|data| data.len() > MOST_BYTES) {
            let message = format!("the map is over {} MiB, the limit", MOST_BYTES >> 20);
            return Err(Error::new(message).at(&file));
        }
        let text = cartwright_files::read_text(path)
            .map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))?;
        let mut survey = Survey {
            text: String::new(),
            file,
            places: HashMap::new(),
            files: Vec::new(),
        };
        survey.scan(&text, path.parent().unwrap_or(Path::new("")))?;
        Ok(survey)
    }

    pub fn place_of_layer(&self, id: u32) -> &Source {
        self.places.get(&(false, id)).unwrap_or(&self.file)
    }

    pub fn place_of_object(&self, id: u32) -> &Source {
        self.places.get(&(true, id)).unwrap_or(&self.file)
    }

    /// Where the map names a file.
    pub fn place_of_file(&self, path: &Path) -> Source {
        let named = self.files.iter().find(|(named, _)| named == path);
        named.map_or(&self.file, |(_, place)| place).clone()
    }

    fn scan(&mut self, text: &str, folder: &Path) -> Result<(), Error> {
        let mut place = self.file.clone();
        (place.line, place.column) = (1, 1);
        let mut lines = Lines {
            text,
            offset: 0,
            place,
        };
        let mut reader = quick_xml::Reader::from_str(text);
        reader.expand_empty_elements(true);
        let mut cells: Option<[usize; 2]> = None;
        let (mut depth, mut layers, mut copied) = (0, 0, 0);
        loop {
            let start = reader.buffer_position();
            let event = reader.read_event();
            let here = lines.at(start);
            let element = match event.map_err(|error| damaged(error).at(&here))? {
                Event::Start(element) => element,
                Event::End(_) => {
                    depth -= 1;
                    continue;
                }
                Event::Eof if depth > 0 => return Err(damaged("it is cut off").at(&here)),
                Event::Eof => break,
                _ => continue,
            };
            let name = element.name();
            let Some([columns, rows]) = cells else {
                (cells, depth) = (Some(header(&element, &here)?), 1);
                continue;
            };
            if name.as_ref() == b"data" {
                let content = reader.read_text(name);
                let tiles = (content.map_err(|error| error.to_string()))
                    .and_then(|content| layer_data(&element, &content, columns * rows))
                    .map_err(|reason| damaged(reason).at(&here))?;
                let data = BASE64_STANDARD.encode(tiles);
                self.text += &text[copied..start];
                self.text += &format!("<data encoding=\"base64\">{data}</data>");
                copied = reader.buffer_position();
                continue;
            }
            depth += 1;
            if name.as_ref() == b"layer" {
                layers += 1;
                let size = ["width", "height"].map(|side| number(&element, side));
                if size != [columns, rows].map(|side| Some(side as u32)) {
                    return Err(damaged("this layer is not of the map's size").at(&here));
                }
            }
            if depth > DEEPEST || layers > MOST_LAYERS {
                let message = format!(
                    "a map has at most {MOST_LAYERS} tile layers, or groups in one another"
                );
                return Err(Error::new(message).at(&here));
            }
            vet_element(&element).map_err(|reason| damaged(reason).at(&here))?;
            self.note(&element, folder, here);
        }
        if cells.is_none() {
            return Err(not_a_map(&self.file));
        }
        self.text += &text[copied..];
        Ok(())
    }

    fn note(&mut self, element: &BytesStart, folder: &Path, here: Source) {
        if let Some(file) = attribute(element, "source").or_else(|| attribute(element, "template"))
        {
            self.files.push((folder.join(file), here.clone()));
        }
        let is_object = match element.name().as_ref() {
            b"object" => true,
            b"layer" | b"objectgroup" | b"imagelayer" | b"group" => false,
            _ => return,
        };
        // A tile's own collision shapes have ids too, and come first.
        if let Some(id) = number(element, "id") {
            self.places.insert((is_object, id), here);
        }
    }
}

fn not_a_map(at: &Source) -> Error {
    Error::new("this is not a Tiled map")
        .at(at)
        .help("in Tiled, save the map as \"Tiled map files (*.tmx)\"")
}

/// Gives the map's columns and rows.
fn header(map: &BytesStart, here: &Source) -> Result<[usize; 2], Error> {
    if map.name().as_ref() != b"map" {
        return Err(not_a_map(here));
    }
    if let Some(other) = attribute(map, "orientation").filter(|it| it != "orthogonal") {
        let help = "in Map Properties, set Orientation to Orthogonal";
        return Err(unsupported(format!("the map is {other}"), here, help));
    }
    if number(map, "infinite") == Some(1) {
        let help = "in Map Properties, turn Infinite off";
        return Err(unsupported("the map is infinite", here, help));
    }
    let side = |name| match number(map, name) {
        Some(side @ 1..) => Ok(side as usize),
        _ => Err(damaged(format!("its `{name}` is not a number above 0")).at(here)),
    };
    let (width, height) = (side("tilewidth")?, side("tileheight")?);
    if width != height || ![8, 16].contains(&width) {
        let what = format!("the map's tiles are {width}x{height} pixels");
        let help = "use tiles of 8x8 or 16x16, with the art at its real size";
        return Err(unsupported(what, here, help));
    }
    let cells = [side("width")?, side("height")?];
    require_size("the map", cells.map(|side| side * width)).map_err(|error| error.at(here))?;
    Ok(cells)
}

/// Four bytes for each of `count` cells.
fn layer_data(data: &BytesStart, content: &str, count: usize) -> Result<Vec<u8>, String> {
    let bad = |error: &dyn std::fmt::Display| format!("this layer's tiles cannot be read: {error}");
    let encoding = attribute(data, "encoding");
    let compression = attribute(data, "compression").unwrap_or_default();
    let mut bytes = Vec::new();
    match encoding.as_deref() {
        Some("csv") => {
            for tile in content.split(',') {
                let tile: u32 = tile.trim().parse().map_err(|error| bad(&error))?;
                bytes.extend(tile.to_le_bytes());
            }
        }
        Some("base64") => {
            let digits: String = content.split_whitespace().collect();
            let packed = BASE64_STANDARD
                .decode(digits)
                .map_err(|error| bad(&error))?;
            let unpacked: Box<dyn Read> = match &*compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&packed[..])
                        .map_err(|error| bad(&error))?,
                ),
                other => return Err(format!("`{other}` is not a compression that Tiled has")),
            };
            let mut enough = unpacked.take(4 * count as u64 + 4);
            enough
                .read_to_end(&mut bytes)
                .map_err(|error| bad(&error))?;
        }
        Some(other) => return Err(format!("`{other}` is not an encoding that Tiled has")),
        None => {
            let mut reader = quick_xml::Reader::from_str(content);
            loop {
                match reader.read_event().map_err(|error| bad(&error))? {
                    Event::Start(tile) | Event::Empty(tile) => {
                        let gid = attribute(&tile, "gid").map_or(Ok(0), |gid| gid.parse::<u32>());
                        bytes.extend(gid.map_err(|error| bad(&error))?.to_le_bytes());
                    }
                    Event::Eof => break,
                    _ => {}
                }
            }
        }
    }
    if bytes.len() != 4 * count {
        let amount = if bytes.len() < 4 * count {
            "fewer"
        } else {
            "more"
        };
        return Err(format!(
            "this layer has {amount} than the map's {count} tiles"
        ));
    }
    Ok(bytes)
}

/// Refuses the numbers that the parser would overflow on, or loop over without end.
fn vet_element(element: &BytesStart) -> Result<(), String> {
    const MOST: u32 = 1 << 16;
    if element.name().as_ref() != b"tileset" {
        return Ok(());
    }
    for name in ["tilecount", "tilewidth", "tileheight", "spacing", "margin"] {
        if number(element, name).is_some_and(|value| value > MOST) {
            return Err(format!("a tileset's `{name}` is over {MOST}"));
        }
    }
    Ok(())
}

/// The same care for a tileset or a template, which cannot itself use a template.
pub fn vet_named_file(text: &str) -> Result<(), String> {
    if text.trim_start().starts_with('{') {
        return Err("it is JSON; in Tiled, save it as .tsx or .tx".into());
    }
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut depth, mut is_empty) = (0, true);
    loop {
        let line = |at: usize| {
            text.as_bytes()[..at]
                .iter()
                .filter(|&&c| c == b'\n')
                .count()
                + 1
        };
        let start = reader.buffer_position();
        let on_line = |reason: String| format!("it is damaged at line {}: {reason}", line(start));
        match reader
            .read_event()
            .map_err(|error| on_line(error.to_string()))?
        {
            Event::Start(element) => {
                (depth, is_empty) = (depth + 1, false);
                if depth > DEEPEST || attribute(&element, "template").is_some() {
                    return Err(on_line("it nests too deeply".into()));
                }
                vet_element(&element).map_err(on_line)?;
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 || is_empty => return Err(on_line("it is cut off".into())),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
