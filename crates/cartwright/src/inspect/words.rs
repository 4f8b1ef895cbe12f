//! The texts and steps that a run's numbers stand for, each kept once.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright::Project;
use cartwright::script::Source;
use indexmap::IndexSet;
use serde::Serialize;

use crate::source_lines::SourceLines;

/// A line in a list of remaining actions.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Step {
    pub depth: usize,
    pub text: i32,
    pub source: i32,
    pub running: bool,
    /// How much there is to do, and of what.
    pub goal: Option<(u32, &'static str)>,
}

pub struct Words<'a> {
    pub texts: IndexSet<String>,
    pub steps: IndexSet<Step>,
    lines: SourceLines<'a>,
    quotes: HashMap<(Arc<str>, u32, u32), i32>,
}

impl<'a> Words<'a> {
    pub fn new(project: &'a Project) -> Self {
        Words {
            texts: IndexSet::new(),
            steps: IndexSet::new(),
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

    pub fn quote(&mut self, source: &Source) -> i32 {
        let place = (source.file.clone(), source.line, source.column);
        let intern = || self.texts.insert_full(self.lines.quote(source)).0 as i32;
        *self.quotes.entry(place).or_insert_with(intern)
    }
}
