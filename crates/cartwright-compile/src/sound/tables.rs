//! Writes labelled bytes as ca65 text.

use std::fmt::Display;

/// Bytes, each as an expression for the assembler.
pub(super) type Code = Vec<String>;

const BYTES_PER_LINE: usize = 8;

pub(super) fn address(label: &str) -> [String; 2] {
    [format!("<{label}"), format!(">{label}")]
}

pub(super) struct Listing(String);

impl Listing {
    pub fn new() -> Self {
        Self(".segment \"SOUND\"\n".to_owned())
    }

    pub fn constant(&mut self, name: &str, value: usize) {
        self.0 += &format!("{name} = {value}\n");
    }

    pub fn code(&mut self, label: &str, code: &[String]) {
        self.0 += &format!("{label}:\n");
        for line in code.chunks(BYTES_PER_LINE) {
            self.0 += &format!("    .byte {}\n", line.join(", "));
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
        self.0
    }
}
