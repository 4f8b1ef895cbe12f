//! A game's image files, each decoded once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::error::Problem;
use crate::load;
use crate::paint::{Painter, Reference};
use crate::palette::ColourSet;
use crate::picture::Picture;

pub(super) struct Library<'a> {
    base: &'a Path,
    reference: Option<&'a Reference>,
    pictures: BTreeMap<PathBuf, Rc<Picture>>,
}

impl<'a> Library<'a> {
    pub fn new(base: &'a Path, reference: Option<&'a Reference>) -> Self {
        Self {
            base,
            reference,
            pictures: BTreeMap::new(),
        }
    }

    pub fn picture(&mut self, image: &Path) -> Result<Rc<Picture>, Problem> {
        if !self.pictures.contains_key(image) {
            let picture = load::picture(&self.base.join(image))?;
            self.pictures.insert(image.to_owned(), Rc::new(picture));
        }
        Ok(Rc::clone(&self.pictures[image]))
    }

    pub fn painter(&self, pinned: ColourSet) -> Painter<'a> {
        Painter::new(self.reference, pinned)
    }
}

/// Every value, or else every problem.
pub(super) fn all<T>(
    outcomes: impl IntoIterator<Item = Result<T, Problem>>,
) -> Result<Vec<T>, Vec<Problem>> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(value) => values.push(value),
            Err(problem) => problems.push(problem),
        }
    }
    if problems.is_empty() {
        Ok(values)
    } else {
        Err(problems)
    }
}
