//! Writes labelled bytes as ca65 text.

use std::fmt::Display;

/// Bytes, each as an expression for the assembler.
pub(super) type Code = Vec<String>;

const BYTES_PER_LINE: usize = 8;

pub(super) fn address(label: &str) -> [String; 2] {
    [format!("<{label}"), format!(">{label}")]
}

#[derive(Default)]
pub(super) struct Listing {
    text: String,
    size: usize,
}

impl Listing {
    /// Bytes with no label.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let mut listing = Self::default();
        listing.more(&bytes.iter().map(u8::to_string).collect::<Code>());
        listing
    }

    /// The bytes written so far.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    pub fn constant(&mut self, name: &str, value: usize) {
        self.line(&format!("{name} = {value}"));
    }

    pub fn code(&mut self, label: &str, code: &[String]) {
        self.line(&format!("{label}:"));
        self.more(code);
    }

    /// Goes on after the last label.
    pub fn more(&mut self, code: &[String]) {
        self.size += code.len();
        for line in code.chunks(BYTES_PER_LINE) {
            self.line(&format!("    .byte {}", line.join(", ")));
        }
    }

    pub fn bytes(&mut self, label: &str, bytes: impl IntoIterator<Item = impl Display>) {
        let code: Code = bytes.into_iter().map(|byte| byte.to_string()).collect();
        self.code(label, &code);
    }

    /// Two tables, `NAME_low` and `NAME_high`.
    pub fn addresses(&mut self, name: &str, labels: &[String]) {
        for (half, operator) in [("low", '<'), ("high", '>')] {
            let bytes = labels.iter().map(|label| format!("{operator}{label}"));
            self.bytes(&format!("{name}_{half}"), bytes);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
