//! A game's image files, each decoded once, and what is learned about them along the way.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::error::Problem;
use crate::gutters::{self, Gutters};
use crate::paint::Painter;
use crate::picture::Picture;
use crate::{enlargement, frames, load};

pub(super) struct Library<'a> {
    base: &'a Path,
    painter: Painter,
    pictures: BTreeMap<PathBuf, Rc<Picture>>,
    pub warnings: Vec<Problem>,
}

impl<'a> Library<'a> {
    pub fn new(base: &'a Path, painter: Painter) -> Self {
        Self {
            base,
            painter,
            pictures: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    pub fn picture(&mut self, image: &Path) -> Result<Rc<Picture>, Problem> {
        self.read(image, load::picture)
    }

    /// As [`Library::still`], but it may be larger than any other picture.
    pub fn world(&mut self, image: &Path) -> Result<Rc<Picture>, Problem> {
        let picture = self.read(image, load::world)?;
        Ok(self.first_frame(picture))
    }

    fn read(
        &mut self,
        image: &Path,
        load: fn(&Path) -> Result<Picture, Problem>,
    ) -> Result<Rc<Picture>, Problem> {
        if !self.pictures.contains_key(image) {
            let picture = load(&self.base.join(image))?;
            self.pictures.insert(image.to_owned(), Rc::new(picture));
        }
        Ok(Rc::clone(&self.pictures[image]))
    }

    /// A picture for a background: the first frame of an Aseprite file.
    pub fn still(&mut self, image: &Path) -> Result<Rc<Picture>, Problem> {
        let picture = self.picture(image)?;
        Ok(self.first_frame(picture))
    }

    fn first_frame(&mut self, picture: Rc<Picture>) -> Rc<Picture> {
        match picture.canvases().count() {
            1 => picture,
            count => {
                let headline =
                    format!("a background shows only the first of the file's {count} frames");
                self.warn(Problem::new(headline).place(&picture.name));
                Rc::new(picture.first_canvas())
            }
        }
    }

    /// The game's one painter.
    pub fn painter(&self) -> Painter {
        self.painter.clone()
    }

    pub fn warn(&mut self, warning: Problem) {
        self.warnings.push(warning);
    }

    /// Warns if a sheet or tileset seems to have other gutters, or to be enlarged.
    pub fn check_cut(&mut self, picture: &Picture, frame: Option<(u16, u16)>, given: Gutters) {
        if let Ok(frames) = frames::cut_sheet(picture, frame, given) {
            let miscut = gutters::miscut(picture, &frames, given);
            (self.warnings).extend(miscut.or_else(|| enlargement::of_sheet(picture, frames[0])));
        }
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
