//! A pass over the XML of a map, a tileset or a template, ahead of the `tiled` crate. It notes where things are,
//! refuses what that crate would fail on without saying why, and mends what Tiled saves but that crate cannot read.

use super::{damaged, layer_data::LayerData, unsupported};
use crate::level::require_size;
use cartwright_script::{Error, Source};
use indexmap::IndexMap;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Elements inside one another. The parser recurses.
const DEEPEST: usize = 64;
const MOST_LAYERS: usize = 64;
/// The parser would overflow on a tileset's larger numbers, or loop for minutes.
const LARGEST_NUMBER: u32 = 1 << 16;

/// Some XML for the parser, and where the element that it is of starts.
pub struct Piece {
    pub xml: String,
    pub place: Source,
}

#[derive(Default)]
pub struct Places {
    /// Where each layer and object starts. The survey gives each its place here as its id, as old maps have no ids.
    by_id: Vec<Source>,
    /// By file, tileset and number, the tiles that have an element.
    tiles: HashMap<(PathBuf, String, u32), Source>,
    /// Where each tileset, template and image is first named.
    pub files: IndexMap<PathBuf, Source>,
}

impl Places {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn of_id(&self, id: u32) -> &Source {
        &self.by_id[id as usize]
    }

    pub fn of_tile(&self, tileset: &tiled::Tileset, id: u32) -> Option<&Source> {
        let key = (tileset.source.clone(), tileset.name.clone(), id);
        self.tiles.get(&key)
    }
}

struct Element {
    name: String,
    attributes: IndexMap<String, String>,
    place: Source,
}

impl Element {
    fn new(tag: &BytesStart, place: Source) -> Result<Element, Error> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute?;
            let value = attribute.unescape_value()?.into_owned();
            Ok((text(attribute.key.as_ref()), value))
        });
        let attributes: quick_xml::Result<_> = attributes.collect();
        Ok(Element {
            name: text(tag.name().as_ref()),
            attributes: attributes.map_err(|error| damaged(error, &place))?,
            place,
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    fn default_to_zero(&mut self, names: [&str; 2]) {
        for name in names {
            self.attributes.entry(name.into()).or_insert("0".into());
        }
    }

    fn tag(&self, end: &str) -> String {
        let attributes = (self.attributes.iter())
            .map(|(name, value)| format!(" {name}=\"{}\"", quick_xml::escape::escape(value)));
        format!("<{}{}{end}", self.name, attributes.collect::<String>())
    }

    /// It has no bearing on a game, and the parser refuses some forms of it that Tiled has saved.
    fn is_of_no_use_in(&self, parent: &str) -> bool {
        match &*self.name {
            "wangsets" => true,
            "objectgroup" => parent == "tile",
            "image" => parent == "imagelayer",
            "properties" => !["object", "tile"].contains(&parent),
            "property" | "item" => {
                self.get("type") == Some("color") && self.get("value") == Some("")
            }
            _ => false,
        }
    }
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

pub struct Survey<'a> {
    path: &'a Path,
    is_map: bool,
    places: &'a mut Places,
    /// The elements that have started and not ended.
    open: Vec<Element>,
    pieces: Vec<Piece>,
    /// A map's columns and rows.
    size: [usize; 2],
    first_tile: u32,
    layers: usize,
}

impl Survey<'_> {
    pub fn of(
        path: &Path,
        text: &str,
        is_map: bool,
        places: &mut Places,
    ) -> Result<Vec<Piece>, Error> {
        let mut survey = Survey {
            path,
            is_map,
            places,
            open: Vec::new(),
            pieces: Vec::new(),
            size: [0; 2],
            first_tile: u32::MAX,
            layers: 0,
        };
        let mut place = Source::default();
        (place.file, place.line, place.column) = (path.display().to_string().into(), 1, 1);
        if text.trim().is_empty() {
            return Err(damaged("it is empty", &place));
        }
        if !text.trim_start().starts_with('<') {
            return Err(survey.wrong_file(&place));
        }
        let offset = 0;
        survey.scan(Lines {
            text,
            offset,
            place,
        })?;
        Ok(survey.pieces)
    }

    fn wrong_file(&self, at: &Source) -> Error {
        let (what, format) = if self.is_map {
            ("map", "the map as \"Tiled map files (*.tmx)\"")
        } else {
            ("tileset or template", "it as .tsx or .tx, and not as JSON")
        };
        Error::new(format!("this is not a Tiled {what} in XML"))
            .at(at)
            .help(format!("in Tiled, save {format}"))
    }

    fn push(&mut self, xml: String, place: Source) {
        self.pieces.push(Piece { xml, place });
    }

    fn scan(&mut self, mut lines: Lines) -> Result<(), Error> {
        let mut reader = quick_xml::Reader::from_str(lines.text);
        reader.expand_empty_elements(true);
        loop {
            let start = reader.buffer_position();
            let here = lines.at(start);
            let broken = |error| damaged(error, &here);
            match reader.read_event().map_err(broken)? {
                Event::Start(tag) => {
                    let mut element = Element::new(&tag, here.clone())?;
                    let parent = self.open.last().map_or("", |parent| &parent.name);
                    if parent.is_empty() {
                        self.check_root(&element)?;
                    } else if element.is_of_no_use_in(parent) {
                        reader.read_to_end(tag.name()).map_err(broken)?;
                        continue;
                    } else if element.name == "data" {
                        let content = reader.read_text(tag.name()).map_err(broken)?;
                        self.layer_data(element, &content)?;
                        continue;
                    }
                    self.prepare(&mut element)?;
                    // The parser would take the end tag of an external tileset for that of the map.
                    if element.name == "tileset" && element.get("source").is_some() {
                        reader.read_to_end(tag.name()).map_err(broken)?;
                        self.push(element.tag("/>"), here);
                    } else {
                        self.push(element.tag(">"), here);
                        self.open.push(element);
                    }
                }
                Event::End(_) => {
                    let element = self.open.pop().expect("the reader matches tags");
                    self.push(format!("</{}>", element.name), element.place);
                    if self.open.is_empty() {
                        return Ok(());
                    }
                }
                Event::Text(_) | Event::CData(_) => {
                    if let Some(property) = self.open.last().filter(|it| it.name == "property") {
                        let text = &lines.text[start..reader.buffer_position()];
                        self.push(text.into(), property.place.clone());
                    }
                }
                Event::Eof => return Err(damaged("it is cut off", &here)),
                _ => {}
            }
        }
    }

    fn check_root(&mut self, root: &Element) -> Result<(), Error> {
        match &*root.name {
            "map" if self.is_map => self.size = map_size(root)?,
            "tileset" | "template" if !self.is_map => {}
            "tileset" => {
                return Err(Error::new("this is a tileset, and not a map")
                    .at(&root.place)
                    .help("give the scene the .tmx file that uses it"));
            }
            _ => return Err(self.wrong_file(&root.place)),
        }
        Ok(())
    }

    fn layer_data(&mut self, data: Element, content: &str) -> Result<(), Error> {
        let layer = LayerData {
            encoding: data.get("encoding"),
            compression: data.get("compression").unwrap_or(""),
            content,
            size: self.size,
            first_tile: self.first_tile,
        };
        if self.open.last().is_some_and(|it| it.name == "layer") {
            let tiles = (layer.in_plain_base64()).map_err(|why| damaged(why, &data.place))?;
            let xml = format!("<data encoding=\"base64\">{tiles}</data>");
            self.push(xml, data.place);
        }
        Ok(())
    }

    /// Checks an element, notes its place, and makes it fit for the parser.
    fn prepare(&mut self, element: &mut Element) -> Result<(), Error> {
        let here = &element.place.clone();
        let uses_template = element.get("template").is_some();
        if self.open.len() >= DEEPEST || (uses_template && !self.is_map) {
            let message = format!(
                "a Tiled file has at most {DEEPEST} elements inside one another, and no template in a template"
            );
            return Err(Error::new(message).at(here));
        }
        if let Some(file) = element.get("source").or(element.get("template")) {
            let folder = self.path.parent().unwrap_or(Path::new(""));
            (self.places.files.entry(folder.join(file))).or_insert(here.clone());
        }
        match &*element.name {
            "tileset" => self.prepare_tileset(element)?,
            "image" if element.get("source").is_none() => {
                let help = "save the tiles as a PNG, and make the tileset from that";
                return Err(unsupported("this image is stored in the file", here, help));
            }
            // Tiled saves no size for an image that it could not find. The image's own is used.
            "image" => element.default_to_zero(["width", "height"]),
            "tile" => {
                let tileset = self.open.last().and_then(|it| it.get("name"));
                let (tileset, id) = (tileset.unwrap_or("").into(), element.number("id"));
                let key = (self.path.into(), tileset, id.unwrap_or(0));
                self.places.tiles.insert(key, here.clone());
            }
            "layer" => self.check_layer(element)?,
            // Tiled 1.9 wrote `class`, which the parser would let a template's `type` override.
            "object" => {
                let class = element.attributes.shift_remove("class");
                (element.attributes).extend(class.map(|class| ("type".into(), class)));
            }
            _ => {}
        }
        if ["object", "layer", "objectgroup", "imagelayer", "group"].contains(&&*element.name) {
            let id = self.places.by_id.len().to_string();
            element.attributes.insert("id".into(), id);
            self.places.by_id.push(here.clone());
        }
        Ok(())
    }

    fn prepare_tileset(&mut self, tileset: &mut Element) -> Result<(), Error> {
        for name in ["tilecount", "tilewidth", "tileheight", "spacing", "margin"] {
            if tileset.number(name).is_some_and(|it| it > LARGEST_NUMBER) {
                let reason = format!("a tileset's `{name}` is over {LARGEST_NUMBER}");
                return Err(damaged(reason, &tileset.place));
            }
        }
        let first = tileset.number("firstgid");
        self.first_tile = self.first_tile.min(first.unwrap_or(u32::MAX));
        // Old versions of Tiled saved neither. The image tells.
        tileset.default_to_zero(["tilecount", "columns"]);
        Ok(())
    }

    fn check_layer(&mut self, layer: &Element) -> Result<(), Error> {
        self.layers += 1;
        if self.layers > MOST_LAYERS {
            let message = format!("a map has at most {MOST_LAYERS} tile layers");
            return Err(Error::new(message).at(&layer.place));
        }
        let size = ["width", "height"].map(|side| layer.number(side));
        if !self.is_map || size != self.size.map(|side| Some(side as u32)) {
            return Err(damaged("this layer is not of the map's size", &layer.place));
        }
        Ok(())
    }
}

/// The map's columns and rows.
fn map_size(map: &Element) -> Result<[usize; 2], Error> {
    let here = &map.place;
    if let Some(other) = map.get("orientation").filter(|&it| it != "orthogonal") {
        let help = "in Map Properties, set Orientation to Orthogonal";
        return Err(unsupported(format!("the map is {other}"), here, help));
    }
    if map.number("infinite") == Some(1) {
        let help = "in Map Properties, turn Infinite off";
        return Err(unsupported("the map is infinite", here, help));
    }
    let side = |name| match map.number(name) {
        Some(side @ 1..) => Ok(side as usize),
        _ => Err(damaged(format!("`{name}` is not a number above 0"), here)),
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
