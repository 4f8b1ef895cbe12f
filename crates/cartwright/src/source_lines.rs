//! Quotes the lines of a game's own source.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright::Project;
use cartwright::script::Source;

/// JSON may hold a whole game on one line.
const LONGEST_QUOTE: usize = 100;

pub struct SourceLines<'a> {
    project: &'a Project,
    files: HashMap<Arc<str>, Vec<String>>,
}

impl<'a> SourceLines<'a> {
    pub fn new(project: &'a Project) -> Self {
        let files = HashMap::new();
        SourceLines { project, files }
    }

    /// `file:line`, then the line's text if the file can be read. Empty if the place is unknown.
    pub fn quote(&mut self, source: &Source) -> String {
        let Some(index) = source.line.checked_sub(1) else {
            return String::new();
        };
        let lines = self.files.entry(source.file.clone()).or_insert_with(|| {
            let path = self.project.find_source(&source.file);
            let text = path.and_then(|path| cartwright_files::read_text(path).ok());
            text.unwrap_or_default().lines().map(Into::into).collect()
        });
        let line = lines.get(index as usize).map_or("", String::as_str);
        let mut text = line.trim().replace(char::is_control, " ");
        if text.chars().count() > LONGEST_QUOTE {
            let from_column = line
                .chars()
                .skip((source.column as usize).saturating_sub(1));
            let shown = from_column.filter(|c| !c.is_control()).take(LONGEST_QUOTE);
            text = format!("…{}…", shown.collect::<String>());
        }
        let quote = format!("{}:{}  {text}", source.file, source.line);
        quote.trim_end().to_owned()
    }
}
