//! Reads image files.

mod png;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::error::Problem;
use crate::paths::display_path;
use crate::picture::Picture;
pub(crate) use png::PNG_SIGNATURE;

pub(crate) fn picture(path: &Path) -> Result<Picture, Problem> {
    let name = display_path(path);
    let unreadable =
        |error: io::Error| Problem::new(format!("cannot read the image: {error}")).place(&name);
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    png::check_signature(file.fill_buf().map_err(unreadable)?, &name)?;
    png::decode(file, &name)
}
