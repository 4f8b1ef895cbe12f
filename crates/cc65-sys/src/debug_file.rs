use std::collections::HashMap;

use crate::Error;

/// The symbols and segments of a file written by `ld65 --dbgfile`.
#[derive(Clone, Debug, Default)]
pub struct DebugFile {
    symbols: Vec<Symbol>,
    segments: Vec<Segment>,
    by_name: HashMap<String, usize>,
}

/// A label or constant. Imports and cheap locals (`@name`) are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// With its scopes, as in `draw::next`.
    pub name: String,
    pub value: u32,
    /// The bytes it covers, where the assembler knows.
    pub size: Option<u32>,
    /// An index into [`DebugFile::segments`].
    pub segment: Option<usize>,
    /// Whether it is an address rather than a constant.
    pub is_label: bool,
}

/// A segment as the linker placed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Segment {
    pub name: String,
    pub start: u32,
    pub size: u32,
    /// Where its bytes are in the linker's output, if they are.
    pub file_offset: Option<u32>,
}

impl DebugFile {
    /// Parses the file's text.
    pub fn parse(text: &str) -> Result<DebugFile, Error> {
        let mut file = DebugFile::default();
        let mut scope_prefixes = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let outcome = match line.split_once('\t') {
                Some(("seg", fields)) => file.add_segment(Record(fields)),
                Some(("scope", fields)) => add_scope(&mut scope_prefixes, Record(fields)),
                Some(("sym", fields)) => file.add_symbol(&scope_prefixes, Record(fields)),
                _ => Some(()),
            };
            outcome.ok_or(Error::BadDebugFile {
                line: index + 1,
                reason: "lacks a field or has a malformed one",
            })?;
        }
        Ok(file)
    }

    /// The value of a symbol. If several modules define the name, the first one's.
    pub fn value(&self, name: &str) -> Option<u32> {
        Some(self.symbols[*self.by_name.get(name)?].value)
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn segment(&self, name: &str) -> Option<&Segment> {
        self.segments.iter().find(|segment| segment.name == name)
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    fn add_segment(&mut self, record: Record) -> Option<()> {
        self.segments.push(Segment {
            name: record.text("name")?.to_owned(),
            start: record.number("start")?,
            size: record.number("size")?,
            file_offset: record.number("ooffs"),
        });
        Some(())
    }

    fn add_symbol(&mut self, scope_prefixes: &[String], record: Record) -> Option<()> {
        let (mut name, mut scope, mut value, mut size, mut segment) =
            (None, None, None, None, None);
        let mut is_label = false;
        for (key, text) in record.fields() {
            match key {
                "name" => name = Some(text),
                "scope" => scope = Some(number(text)?),
                "val" => value = Some(number(text)?),
                "size" => size = Some(number(text)?),
                "seg" => segment = Some(number(text)? as usize),
                "type" => is_label = text == "lab",
                _ => {}
            }
        }
        let name = name?;
        if let (Some(scope), Some(value)) = (scope, value) {
            let name = [scope_prefixes.get(scope as usize)?, name].concat();
            let index = self.symbols.len();
            self.by_name.entry(name.clone()).or_insert(index);
            self.symbols.push(Symbol {
                name,
                value,
                size,
                segment,
                is_label,
            });
        }
        Some(())
    }
}

/// ld65 numbers scopes in order, parents first.
fn add_scope(prefixes: &mut Vec<String>, record: Record) -> Option<()> {
    let prefix = match record.number("parent") {
        Some(parent) => [prefixes.get(parent as usize)?, record.text("name")?, "::"].concat(),
        None => String::new(),
    };
    prefixes.push(prefix);
    Some(())
}

/// The `key=value,key="value"` part of a line.
#[derive(Clone, Copy)]
struct Record<'a>(&'a str);

impl<'a> Record<'a> {
    fn fields(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let (key, after) = rest.split_once('=')?;
            let (value, after) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"')?,
                None => after.split_once(',').unwrap_or((after, "")),
            };
            rest = after.strip_prefix(',').unwrap_or(after);
            Some((key, value))
        })
    }

    fn text(self, key: &str) -> Option<&'a str> {
        Some(self.fields().find(|field| field.0 == key)?.1)
    }

    fn number(self, key: &str) -> Option<u32> {
        number(self.text(key)?)
    }
}

/// A negative constant is written with all of a C `long`'s bits; the low 32 are its value.
fn number(text: &str) -> Option<u32> {
    match text.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok().map(|value| value as u32),
        None => text.parse().ok(),
    }
}
