//! The one rule that `Game::check` leaves out, because it needs the sizes of images.

use super::{Program, find};
use crate::Error;
use cartwright_script::{Source, Value};

impl Program {
    /// The index of a sheet, which must have `frame` if that is a constant.
    pub(super) fn sheet_with(
        &self,
        name: &str,
        frame: &Value,
        source: &Source,
    ) -> Result<usize, Error> {
        let (sheet, &frames) = find(&self.sheets, "sheet", name)?;
        require_frame("sheet", name, frame, frames, source).map(|()| sheet)
    }

    /// The same for a tileset.
    pub(super) fn tileset_with(
        &self,
        name: &str,
        frame: &Value,
        source: &Source,
    ) -> Result<usize, Error> {
        let (tileset, found) = find(&self.tilesets, "tileset", name)?;
        require_frame("tileset", name, frame, found.frames, source).map(|()| tileset)
    }
}

fn require_frame(
    what: &str,
    name: &str,
    frame: &Value,
    frames: usize,
    source: &Source,
) -> Result<(), Error> {
    match *frame {
        Value::Int(frame) if frame as usize >= frames => {
            let error =
                cartwright_script::Error::new(format!("the {what} `{name}` has no frame {frame}"));
            let error = error.note(format!("its frames are 0 to {}", frames - 1));
            Err(Error::Invalid(error.at(source)))
        }
        _ => Ok(()),
    }
}
