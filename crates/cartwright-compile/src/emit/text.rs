//! Assembly source being written.

use std::fmt::Display;

const BYTES_IN_A_ROW: usize = 32;

/// Adds a line in `format!`'s syntax. One that is not a label or a definition starts with a tab.
macro_rules! put {
    ($text:expr, $($format:tt)*) => { $text.line(format_args!($($format)*)) };
}
pub(super) use put;

#[derive(Default)]
pub(super) struct Text(pub String);

impl Text {
    pub fn line(&mut self, line: std::fmt::Arguments) {
        use std::fmt::Write;
        let _ = writeln!(self.0, "{line}");
    }

    /// A label, and `items` under a directive such as `.byte`.
    pub fn table<T: Display>(
        &mut self,
        label: &str,
        directive: &str,
        items: impl IntoIterator<Item = T>,
    ) {
        put!(self, "{label}:");
        self.rows(directive, items);
    }

    pub fn rows<T: Display>(&mut self, directive: &str, items: impl IntoIterator<Item = T>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        for row in items.chunks(BYTES_IN_A_ROW) {
            put!(self, "\t{directive} {}", row.join(", "));
        }
    }

    /// The tables `NAME_lo` and `NAME_hi`.
    pub fn split_table(&mut self, name: &str, words: impl IntoIterator<Item = String>) {
        let words: Vec<String> = words.into_iter().collect();
        self.table(&format!("{name}_lo"), ".lobytes", &words);
        self.table(&format!("{name}_hi"), ".hibytes", &words);
    }
}

/// Code or data that several scenes may have alike, each written once.
#[derive(Default)]
pub(super) struct Shared(indexmap::IndexMap<String, String>);

impl Shared {
    /// The label of `body`. Each `$$` in it stands for that label, to keep its own labels apart.
    pub fn label(&mut self, stem: &str, body: Text) -> String {
        let number = self.0.len();
        self.0
            .entry(body.0)
            .or_insert_with(|| format!("{stem}_{number}"))
            .clone()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn write(self, text: &mut Text) {
        for (body, label) in self.0 {
            put!(text, "{label}:\n{}", body.replace("$$", &label));
        }
    }
}
