//! Hands a map's files to the `tiled` crate, and keeps their places, as that crate has no line numbers.

use super::damaged;
use super::survey::{Piece, Places, Survey};
use cartwright_script::{Error, Source};
use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 64 << 20;

/// What is known of a map, its tilesets and its templates.
pub struct Files {
    pub map: Source,
    pub places: Places,
}

/// Gives the parser one piece at a time, so that an error of its own is in the piece that it took last.
struct Feed<'a> {
    pieces: std::vec::IntoIter<Piece>,
    piece: Cursor<String>,
    last: &'a RefCell<Source>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.piece.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(Piece { xml, place }) = self.pieces.next() else {
                return Ok(0);
            };
            self.piece = Cursor::new(xml);
            self.last.replace(place);
        }
    }
}

impl Files {
    /// The files that were read are known even if the map is refused.
    pub fn parse(map: &Path, scene: &Source) -> (Files, Result<tiled::Map, Error>) {
        let (places, last) = (RefCell::<Places>::default(), RefCell::new(scene.clone()));
        let open = |path: &Path| -> Result<Feed, Error> {
            let text = read(path).map_err(|error| error.at(&last.borrow()))?;
            let is_map = path == map && places.borrow().is_empty();
            let pieces = Survey::of(path, &text, is_map, &mut places.borrow_mut())?;
            Ok(Feed {
                pieces: pieces.into_iter(),
                piece: Cursor::default(),
                last: &last,
            })
        };
        let parsed = tiled::Loader::with_reader(open).load_tmx_map(map);
        let parsed = parsed.map_err(|error| explain(error, &last.borrow()));
        let mut source = Source::default();
        source.file = map.display().to_string().into();
        let files = Files {
            map: source,
            places: places.into_inner(),
        };
        (files, parsed)
    }

    pub fn named(self) -> Vec<PathBuf> {
        self.places.files.into_keys().collect()
    }
}

fn read(path: &Path) -> Result<String, Error> {
    let name = path.display();
    if path.metadata().is_ok_and(|data| data.len() > MOST_BYTES) {
        let message = format!("{name} is over {} MiB, the limit", MOST_BYTES >> 20);
        return Err(Error::new(message));
    }
    cartwright_files::read_text(path)
        .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))
}

fn explain(error: tiled::Error, at: &Source) -> Error {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => match err.downcast::<Error>() {
            Ok(refusal) => *refusal,
            Err(other) => damaged(other, at),
        },
        // The parser takes an embedded tileset with any bad attribute for an external one with no `source`.
        tiled::Error::MalformedAttributes(reason) if reason.ends_with(": source") => {
            damaged("an attribute here is missing or wrong", at)
        }
        other => damaged(other, at),
    }
}
