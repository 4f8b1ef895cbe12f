//! Writes copies of refused pictures with the faults marked.

use std::io;
use std::path::Path;
use std::rc::Rc;

use crate::paths::display_path;
use crate::picture::{Picture, Rect};

const OUTLINE: [u8; 3] = [0xff, 0x00, 0xff];
const STRAY: [u8; 3] = [0x00, 0xff, 0xff];
const TRANSPARENT: [u8; 3] = [0x40, 0x40, 0x40];

/// A place to point out in the marked copy of a picture.
pub(crate) struct Mark {
    pub picture: Rc<Picture>,
    pub rect: Rect,
    /// Pixels that are probably the mistake.
    pub strays: Vec<(usize, usize)>,
}

/// Writes `NAME.error.png` into `dir` for each marked picture, and returns a note about each.
pub(crate) fn write_copies(marks: &[&Mark], dir: &Path) -> Vec<String> {
    let mut done: Vec<&str> = Vec::new();
    let mut notes = Vec::new();
    for picture in marks.iter().map(|mark| &*mark.picture) {
        if done.contains(&picture.name.as_str()) {
            continue;
        }
        let stem = |name: &str| Path::new(name).file_stem().unwrap_or_default().to_owned();
        let mut file_name = stem(&picture.name);
        match done.iter().filter(|name| stem(name) == file_name).count() {
            0 => file_name.push(".error.png"),
            namesakes => file_name.push(format!("-{}.error.png", namesakes + 1)),
        }
        done.push(&picture.name);

        let own: Vec<&Mark> = marks
            .iter()
            .copied()
            .filter(|mark| mark.picture.name == picture.name)
            .collect();
        let path = dir.join(file_name);
        notes.push(match save(&path, picture, &draw(picture, &own)) {
            Ok(()) => format!("cartwright marked the places in {}", display_path(&path)),
            Err(error) => format!(
                "cannot write a marked copy to {}: {error}",
                display_path(&path)
            ),
        });
    }
    notes
}

/// Dims all but the marked areas and outlines them. The size stays, so coordinates still hold.
fn draw(picture: &Picture, marks: &[&Mark]) -> Vec<[u8; 3]> {
    let original = |index: usize| picture.pixels[index].map_or(TRANSPARENT, |colour| colour.0);
    let index = |(x, y): (usize, usize)| y * picture.width + x;
    let mut copy: Vec<_> = (0..picture.pixels.len())
        .map(|index| original(index).map(|value| value / 3))
        .collect();
    for point in marks.iter().flat_map(|mark| mark.rect.points()) {
        copy[index(point)] = original(index(point));
    }
    for point in marks.iter().flat_map(|mark| outline(mark.rect, picture)) {
        copy[index(point)] = OUTLINE;
    }
    for &point in marks.iter().flat_map(|mark| &mark.strays) {
        copy[index(point)] = STRAY;
    }
    copy
}

/// The pixels just outside `rect`, or on its edge where it touches the picture's.
fn outline(rect: Rect, picture: &Picture) -> impl Iterator<Item = (usize, usize)> {
    let (left, top) = (rect.x.saturating_sub(1), rect.y.saturating_sub(1));
    let right = (rect.x + rect.width).min(picture.width - 1);
    let bottom = (rect.y + rect.height).min(picture.height - 1);
    let across = (left..=right).flat_map(move |x| [(x, top), (x, bottom)]);
    across.chain((top..=bottom).flat_map(move |y| [(left, y), (right, y)]))
}

fn save(path: &Path, picture: &Picture, pixels: &[[u8; 3]]) -> io::Result<()> {
    let mut bytes = Vec::new();
    let rows = &picture.own_rows;
    let pixels = &pixels[rows.start * picture.width..rows.end * picture.width];
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    cartwright_files::write(path, &bytes)
}
