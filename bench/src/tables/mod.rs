//! Turns the games into the constants and byte tables that their assembly and C
//! versions include, so that all three follow when a game's constants change.

mod computing;
mod moving;

use anyhow::{Context, Result};
use serde_json::Value;

const COLUMN_WIDTH: i64 = 16;

/// Every y is one less than in the game, as the PPU draws a sprite one line below its OAM y.
#[derive(Default)]
pub struct Tables {
    constants: Vec<(&'static str, i64)>,
    columns: Vec<(&'static str, Vec<u8>)>,
}

impl Tables {
    fn add_columns<const N: usize>(&mut self, names: &'static str, rows: &[[i64; N]]) {
        for (index, name) in names.split(' ').enumerate() {
            let bytes = rows.iter().map(|row| row[index] as u8);
            self.columns.push((name, bytes.collect()));
        }
    }

    pub fn as_assembly(&self) -> String {
        let mut text = String::new();
        for (name, value) in &self.constants {
            text += &format!("{name} = {value}\n");
        }
        text += ".segment \"TABLES\"\n.align 256\n";
        for (name, bytes) in &self.columns {
            text += &format!("{name}: .byte {}\n", comma_separated(bytes));
        }
        text
    }

    pub fn as_c(&self) -> String {
        let mut text = String::new();
        for (name, value) in &self.constants {
            text += &format!("#define {name} {value}\n");
        }
        text += "#pragma rodata-name (push, \"TABLES\")\n";
        for (name, bytes) in &self.columns {
            let bytes = comma_separated(bytes);
            text += &format!("const unsigned char {name}[] = {{{bytes}}};\n");
        }
        text + "#pragma rodata-name (pop)\n"
    }
}

fn comma_separated(bytes: &[u8]) -> String {
    let numbers: Vec<_> = bytes.iter().map(u8::to_string).collect();
    numbers.join(", ")
}

fn column_of() -> (&'static str, Vec<u8>) {
    (
        "column_of",
        (0..256).map(|x| (x / COLUMN_WIDTH) as u8).collect(),
    )
}

fn field<'a>(value: &'a Value, pointer: &str) -> Result<&'a Value> {
    let found = value.pointer(pointer);
    found.with_context(|| format!("{pointer} is missing"))
}

fn number(value: &Value, pointer: &str) -> Result<i64> {
    let found = field(value, pointer)?.as_i64();
    found.with_context(|| format!("{pointer} is not a number"))
}

fn pair(value: &Value, pointer: &str) -> Result<(i64, i64)> {
    let pair = field(value, pointer)?;
    Ok((number(pair, "/0")?, number(pair, "/1")?))
}

fn list<'a>(value: &'a Value, pointer: &str) -> Result<&'a [Value]> {
    let found = field(value, pointer)?.as_array().map(Vec::as_slice);
    found.with_context(|| format!("{pointer} is not a list"))
}
