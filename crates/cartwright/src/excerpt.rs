//! The line that a message points at, with a caret under the place.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How much of a long line is kept on each side. JSON may hold a whole game on one.
const CONTEXT_CHARS: usize = 60;

/// The file, line and column of a message's `  --> file:line:column`.
pub fn place_in(line: &str) -> Option<(&str, usize, usize)> {
    let (rest, column) = line.strip_prefix("  --> ")?.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some((file, line.parse().ok()?, column.parse().ok()?))
}

/// Marks the word at a column, or with none the whole line. Both count from 1.
pub fn of(file: &Path, number: usize, column: Option<usize>) -> Option<String> {
    let text = cartwright_files::read_text(file).ok()?;
    let line = text.split('\n').nth(number.checked_sub(1)?)?;
    let indent = line.chars().take_while(|c| c.is_whitespace()).count();
    let at = column.map_or(indent, |column| column.saturating_sub(1));
    let skipped = at.saturating_sub(CONTEXT_CHARS);
    let mut before: String = line.chars().take(at).skip(skipped).collect();
    if skipped > 0 {
        before.insert_str(0, "...");
    }
    let mut rest = line.chars().skip(at);
    let mut after: String = rest.by_ref().take(CONTEXT_CHARS).collect();
    let marked = column.map_or(after.trim_end().len(), |_| word_length(&after));
    after.extend(rest.next().map(|_| "..."));

    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked);
    let snippet = Snippet::source(before + &after).line_start(number);
    let group = Group::with_level(Level::ERROR).element(snippet.annotation(mark));
    Some(Renderer::styled().render(&[group]))
}

/// In bytes: a quoted string, an object up to its first key, a name or a number, or else one character.
fn word_length(text: &str) -> usize {
    if text.starts_with("{\"") {
        return 1 + word_length(&text[1..]);
    }
    let quoted = text.strip_prefix('"').and_then(|rest| rest.find('"'));
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let first = text.chars().next().map_or(0, char::len_utf8);
    quoted.map_or(word.unwrap_or(text.len()).max(first), |end| end + 2)
}
