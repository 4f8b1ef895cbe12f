//! The texts and steps that a run's numbers stand for, each kept once.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright::Project;
use cartwright::script::Source;
use cartwright::sim::Cause;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::source_lines::SourceLines;

/// In place of an object or a text.
pub const NOBODY: i32 = -1;

/// A line in a list of remaining actions.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Step {
    pub depth: usize,
    pub text: i32,
    pub source: i32,
    pub running: bool,
    /// How much there is to do, and of what.
    pub goal: Option<(u32, &'static str)>,
    /// For a running loop, its place among the `rounds`.
    pub next_round: Option<usize>,
}

pub struct Words<'a> {
    pub texts: IndexSet<String>,
    pub steps: IndexSet<Step>,
    /// The steps of each loop's body, by the simulator's number for the loop.
    pub rounds: IndexMap<usize, Vec<i32>>,
    lines: SourceLines<'a>,
    quotes: HashMap<(Arc<str>, u32, u32), i32>,
}

impl<'a> Words<'a> {
    pub fn new(project: &'a Project) -> Self {
        Words {
            texts: IndexSet::new(),
            steps: IndexSet::new(),
            rounds: IndexMap::new(),
            lines: SourceLines::new(project),
            quotes: HashMap::new(),
        }
    }

    pub fn text(&mut self, text: impl Into<String>) -> i32 {
        self.texts.insert_full(text.into()).0 as i32
    }

    pub fn step(&mut self, step: Step) -> i32 {
        self.steps.insert_full(step).0 as i32
    }

    /// The object, and the text of its line.
    pub fn cause(&mut self, cause: &Cause) -> [i32; 2] {
        match cause {
            Cause::Action { object, source } => [*object as i32, self.quote(source)],
            Cause::Collision => [NOBODY, self.text("a collision")],
            _ => [NOBODY, self.text("the engine")],
        }
    }

    pub fn quote(&mut self, source: &Source) -> i32 {
        let place = (source.file.clone(), source.line, source.column);
        let intern = || {
            // The panes are narrow, and a game's files all lie under one `src/`.
            let folders = source.file.rfind("src/").map_or(0, |at| at + "src/".len());
            let quote = self.lines.quote(source);
            self.texts
                .insert_full(quote.get(folders..).unwrap_or_default().into())
                .0 as i32
        };
        *self.quotes.entry(place).or_insert_with(intern)
    }
}
