//! Tables of strings, and how their words are laid out in a box.

use super::{Source, Value};
use crate::Error;

#[derive(Clone, Debug, PartialEq)]
pub struct Strings {
    pub font: String,
    /// The characters on a line, and the lines on a page.
    pub size: [u8; 2],
    /// What overflows a page goes on to a new one, and is not refused.
    pub flow: bool,
    pub texts: Vec<Passage>,
    pub source: Source,
}

/// One string, in the pages that its author gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub text: String,
    pub source: Source,
}

/// A page of a string, and where its box goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Printing {
    pub strings: String,
    pub index: Value,
    pub page: Value,
    pub at: [Value; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub printing: Printing,
    /// For each character.
    pub frames: Value,
}

/// The lines of one page, without the spaces at their ends.
pub type Lines = Vec<String>;

impl Strings {
    /// The pages of a string as they are shown. There is always one.
    pub fn lay_out(&self, passage: &Passage) -> Result<Vec<Lines>, Error> {
        let [width, height] = self.size.map(usize::from);
        let mut pages = Vec::new();
        for Page { text, source } in &passage.pages {
            let lines = wrap(text, width).map_err(|error| error.at(source))?;
            if lines.len() > height && !self.flow {
                let message = format!(
                    "this page takes {} lines of {width} characters, and the box has {height}",
                    lines.len()
                );
                return Err(Error::new(message)
                    .at(source)
                    .note(format!("the first line left over is {:?}", lines[height]))
                    .help("split it into pages, or let the table `flow` on to new ones"));
            }
            pages.extend(lines.chunks(height).map(<[String]>::to_vec));
        }
        Ok(pages)
    }

    /// The pages of each string of a table that has been checked.
    pub fn pages(&self) -> Vec<Vec<Lines>> {
        let pages = |passage| self.lay_out(passage).unwrap_or_default();
        self.texts.iter().map(pages).collect()
    }
}

/// Breaks lines at each line feed, and at the last space that lets a line fit.
fn wrap(text: &str, width: usize) -> Result<Lines, Error> {
    let mut lines = Vec::new();
    for paragraph in text.lines().chain(text.is_empty().then_some("")) {
        let (mut line, mut spaces) = (String::new(), 0);
        for word in paragraph.split(' ') {
            let length = word.chars().count();
            if length > width {
                return Err(Error::new(format!(
                    "the word {:?} has {length} characters, and the box is {width} wide",
                    format!("{word:.60}")
                ))
                .help("put a space or a line break in it, or widen the box"));
            }
            if length > 0 {
                if line.chars().count() + spaces + length <= width {
                    line += &" ".repeat(spaces);
                } else if !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                }
                line += word;
                spaces = 0;
            }
            spaces += 1;
        }
        lines.push(line);
    }
    Ok(lines)
}
