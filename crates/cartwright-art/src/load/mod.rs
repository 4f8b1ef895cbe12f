//! Reads image files.

mod aseprite;
mod limits;
mod png;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::error::Problem;
use crate::paths::display_path;
use crate::picture::Picture;
pub(crate) use png::PNG_SIGNATURE;

pub(crate) fn picture(path: &Path) -> Result<Picture, Problem> {
    read(path, limits::MAX_PIXELS)
}

pub(crate) fn world(path: &Path) -> Result<Picture, Problem> {
    read(path, limits::MAX_WORLD_PIXELS)
}

fn read(path: &Path, most_pixels: u64) -> Result<Picture, Problem> {
    let name = display_path(path);
    let unreadable =
        |error: io::Error| Problem::new(format!("cannot read the image: {error}")).place(&name);
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let start = file.fill_buf().map_err(unreadable)?;
    if aseprite::has_signature(start) {
        return aseprite::decode(file, &name);
    }
    let named_so = |it| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(it))
    };
    if (named_so("aseprite") || named_so("ase")) && !start.starts_with(PNG_SIGNATURE) {
        return Err(
            Problem::new("the file is not an Aseprite file, or its start is damaged")
                .place(name)
                .help("save it again; if Git LFS holds it, run `git lfs pull`"),
        );
    }
    png::check_signature(start, &name)?;
    png::decode(file, &name, most_pixels)
}
