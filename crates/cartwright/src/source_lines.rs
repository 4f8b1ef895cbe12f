//! Quotes the lines of a game's own source.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright::Project;
use cartwright::script::Source;

/// JSON may hold a whole game on one line.
const LONGEST_QUOTE: usize = 100;

pub struct SourceLines<'a> {
    project: &'a Project,
    files: HashMap<Arc<str>, Vec<Vec<char>>>,
}

impl<'a> SourceLines<'a> {
    pub fn new(project: &'a Project) -> Self {
        let files = HashMap::new();
        SourceLines { project, files }
    }

    /// `file:line`, then the line's text if the file can be read. Empty if the place is unknown.
    pub fn quote_line(&mut self, file: &str, line: u32) -> String {
        let mut source = Source::default();
        (source.file, source.line) = (file.into(), line);
        self.quote(&source)
    }

    pub fn quote(&mut self, source: &Source) -> String {
        let Some(index) = source.line.checked_sub(1) else {
            return String::new();
        };
        let lines = self.files.entry(source.file.clone()).or_insert_with(|| {
            let path = self.project.find_source(&source.file);
            let text = path.and_then(|path| cartwright_files::read_text(path).ok());
            let text = text.unwrap_or_default();
            text.lines()
                .map(|line| line.trim_end().chars().collect())
                .collect()
        });
        let line = lines.get(index as usize).map_or(&[][..], Vec::as_slice);
        let shown = |chars: &[char]| {
            String::from_iter(chars)
                .trim()
                .replace(char::is_control, " ")
        };
        let indent = line.iter().take_while(|c| c.is_whitespace()).count();
        let text = if line.len() - indent > LONGEST_QUOTE {
            let rest = &line[(source.column as usize).saturating_sub(1).min(line.len())..];
            format!("…{}…", shown(&rest[..rest.len().min(LONGEST_QUOTE)]))
        } else {
            shown(line)
        };
        let quote = format!("{}:{}  {text}", source.file, source.line);
        quote.trim_end().to_owned()
    }
}
