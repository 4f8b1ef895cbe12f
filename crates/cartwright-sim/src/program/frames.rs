//! The one rule that `Game::check` leaves out, because it needs the sizes of images.

use super::Program;
use crate::Error;
use cartwright_script::Action;
use cartwright_script::model::{Step, Value};

/// Refuses a constant frame that the action's image does not have.
pub(super) fn check(program: &Program, action: &Action) -> Result<(), Error> {
    let (what, name, frame, frames) = match &action.step {
        Step::Show { sheet, frame }
        | Step::Play {
            sheet,
            cycle: frame,
            ..
        } => ("sheet", sheet, frame, program.sheets[sheet.as_str()]),
        Step::Draw { tileset, frame, .. } => {
            let frames = program.tilesets[tileset.as_str()].frames;
            ("tileset", tileset, frame, frames)
        }
        _ => return Ok(()),
    };
    match *frame {
        Value::Int(frame) if frame as usize >= frames => {
            let error =
                cartwright_script::Error::new(format!("the {what} `{name}` has no frame {frame}"));
            let error = error.note(format!("its frames are 0 to {}", frames - 1));
            Err(Error::Invalid(error.at(&action.source)))
        }
        _ => Ok(()),
    }
}
