//! Plain-text tables.

use std::fmt;

/// Columns of text, each as wide as its widest cell.
pub struct Table {
    alignments: &'static str,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// `alignments` has a `<` or a `>` for each column.
    pub fn new(alignments: &'static str) -> Table {
        let rows = Vec::new();
        Table { alignments, rows }
    }

    pub fn row(&mut self, cells: &[&dyn fmt::Display]) -> &mut Table {
        self.rows
            .push(cells.iter().map(|c| c.to_string()).collect());
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width_of = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.alignments.len()).map(width_of).collect();
        for (index, row) in self.rows.iter().enumerate() {
            let mut line = String::from(if index > 0 { "\n" } else { "" });
            for ((cell, width), side) in row.iter().zip(&widths).zip(self.alignments.chars()) {
                line += &match side {
                    '>' => format!("  {cell:>width$}"),
                    _ => format!("  {cell:<width$}"),
                };
            }
            f.write_str(line.trim_end_matches(' '))?;
        }
        Ok(())
    }
}
