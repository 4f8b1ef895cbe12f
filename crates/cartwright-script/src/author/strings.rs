//! Tables of strings.

use super::*;
use crate::Game;
use crate::model::{self, Passage, Printing, Typing};

impl GameBuilder {
    /// Begins a table of strings, each wrapped into a box of `(characters, lines)` when the game is built.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let font = game.font("font", "chr/font.png", " ABCDEFGHIJKLMNOPQRSTUVWXYZ.?");
    /// let talk = game
    ///     .strings("talk", font, (24, 3))
    ///     .text("THE BRIDGE IS OUT.")
    ///     .pages(["WHO GOES THERE?", "OH. IT IS ONLY YOU."])
    ///     .declare();
    /// let greet = [talk.page(1, 0).typewrite((4, 22), 2), wait_frames(60), talk.page(1, 1).print((4, 22))];
    /// ```
    #[track_caller]
    pub fn strings(&mut self, name: &str, font: Font, size: (u8, u8)) -> StringsBuilder<'_> {
        StringsBuilder {
            game: &mut self.game,
            name: intern(name),
            strings: model::Strings {
                font: font.0.into(),
                size: size.into(),
                flow: false,
                texts: Vec::new(),
                source: here(),
            },
        }
    }
}

/// A table that is still taking strings. They are numbered from 0, in order.
#[derive(Debug)]
#[must_use = "finish it with `declare`"]
pub struct StringsBuilder<'a> {
    game: &'a mut Game,
    name: &'static str,
    strings: model::Strings,
}

impl StringsBuilder<'_> {
    /// Adds a string of one page. Lines break at spaces, and at each `\n`.
    #[track_caller]
    pub fn text(self, text: impl Into<String>) -> Self {
        self.pages([text])
    }

    /// Adds several strings of one page.
    #[track_caller]
    pub fn texts(mut self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        for text in texts {
            self = self.text(text);
        }
        self
    }

    /// Adds one string of several pages.
    #[track_caller]
    pub fn pages(mut self, pages: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let source = here();
        let pages = pages.into_iter().map(|text| model::Page {
            text: text.into(),
            source: source.clone(),
        });
        self.strings.texts.push(Passage {
            pages: pages.collect(),
        });
        self
    }

    /// Lets what overflows the box go on to a new page, where otherwise it is refused.
    pub fn flow(mut self) -> Self {
        self.strings.flow = true;
        self
    }

    /// Finishes it.
    #[track_caller]
    pub fn declare(self) -> Strings {
        let Game {
            strings, mistakes, ..
        } = self.game;
        let what = "table of strings";
        Strings(declare(strings, mistakes, what, self.name, self.strings))
    }
}

/// A table of strings, from [`GameBuilder::strings`]. An index or a page past the last stands for the last.
#[derive(Clone, Copy, Debug)]
pub struct Strings(&'static str);

impl AsRef<str> for Strings {
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl Strings {
    /// The name it was declared with.
    pub fn name(&self) -> &'static str {
        self.0
    }

    /// One page of a string, to print or to type.
    pub fn page(&self, index: impl Into<Value>, page: impl Into<Value>) -> Page {
        Page {
            strings: *self,
            index: index.into(),
            page: page.into(),
        }
    }

    /// How many pages a string has.
    pub fn pages(&self, index: impl Into<Value>) -> Value {
        shallow_value(Value::Pages {
            strings: self.0.into(),
            index: Box::new(index.into()),
        })
    }

    /// [`Page::print`] for a string's first page.
    #[track_caller]
    pub fn print(
        &self,
        index: impl Into<Value>,
        at: (impl Into<Value>, impl Into<Value>),
    ) -> Action {
        self.page(index, 0).print(at)
    }

    /// [`Page::typewrite`] for a string's first page.
    #[track_caller]
    pub fn typewrite(
        &self,
        index: impl Into<Value>,
        at: (impl Into<Value>, impl Into<Value>),
        frames: impl Into<Value>,
    ) -> Action {
        self.page(index, 0).typewrite(at, frames)
    }
}

/// One page of a string. `at` is the column and row of its box, in 8-pixel tiles.
#[derive(Clone, Debug)]
pub struct Page {
    strings: Strings,
    index: Value,
    page: Value,
}

impl Page {
    /// Draws the whole box at once, with spaces where the page has nothing.
    #[track_caller]
    pub fn print(&self, at: (impl Into<Value>, impl Into<Value>)) -> Action {
        action(Step::Print(Box::new(self.at(pair(at)))))
    }

    /// Clears the box, which takes a frame a line, then types the page, which takes `frames` a character (1 to 255).
    #[track_caller]
    pub fn typewrite(
        &self,
        at: (impl Into<Value>, impl Into<Value>),
        frames: impl Into<Value>,
    ) -> Action {
        action(Step::Typewrite(Box::new(Typing {
            printing: self.at(pair(at)),
            frames: frames.into(),
        })))
    }

    fn at(&self, at: [Value; 2]) -> Printing {
        Printing {
            strings: self.strings.0.into(),
            index: self.index.clone(),
            page: self.page.clone(),
            at,
        }
    }
}
