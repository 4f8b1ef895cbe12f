//! JSON text to nodes that know their line and column, which serde_json does not keep.

use super::node::{Data, Entry, Fault, Node, Position, Read};
use crate::Error;
use crate::limits::JSON_NESTING;
use std::borrow::Cow;

pub fn parse(text: &str) -> Read<Node<'_>> {
    let mut parser = Parser {
        text,
        offset: 0,
        line: 1,
        line_start: 0,
    };
    let root = parser.node(0)?;
    match parser.skip_space() {
        None => Ok(root),
        Some(_) => Err(parser.unexpected("the end of the file")),
    }
}

struct Parser<'t> {
    text: &'t str,
    offset: usize,
    line: u32,
    /// Moved on past the extra bytes of wide characters, so that columns count characters.
    line_start: usize,
}

impl<'t> Parser<'t> {
    fn position(&self) -> Position {
        Position {
            line: self.line,
            column: (self.offset - self.line_start) as u32 + 1,
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    /// Gives the first byte that is not white space, without taking it.
    fn skip_space(&mut self) -> Option<u8> {
        loop {
            let byte = self.peek()?;
            if !matches!(byte, b' ' | b'\t' | b'\n' | b'\r') {
                return Some(byte);
            }
            self.offset += 1;
            if byte == b'\n' || byte == b'\r' && self.peek() != Some(b'\n') {
                self.line += 1;
                self.line_start = self.offset;
            }
        }
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.skip_space() == Some(byte);
        self.offset += usize::from(found);
        found
    }

    fn word(&self) -> &'t str {
        let rest = &self.text[self.offset..];
        let in_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.' | b'_');
        &rest[..rest.bytes().take_while(in_word).count()]
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let next = self.text[self.offset..].chars().next();
        let found = match (next, self.word()) {
            (None, _) => "the end of the file".into(),
            (Some(c), "") if c.is_ascii_graphic() => format!("`{c}`"),
            (Some(c), "") => format!("`{c}` (U+{:04X})", u32::from(c)),
            (_, word) => format!("`{word:.40}`"),
        };
        let error = Error::new(format!("expected {wanted}, found {found}"));
        let after_comma = self.text[..self.offset].trim_end().ends_with(',');
        self.position().fault(match next {
            Some('/' | '#') => error.help("JSON has no comments"),
            Some('\'' | '“' | '”' | '‘' | '’') => {
                error.help("JSON strings take straight double quotes")
            }
            Some(']' | '}') if after_comma => error.help("remove the comma after the last item"),
            Some('\0') => error.help("save the file as UTF-8"),
            _ => error,
        })
    }

    fn node(&mut self, depth: usize) -> Read<Node<'t>> {
        let first = self.skip_space();
        let at = self.position();
        let data = match first {
            Some(b'[' | b'{') if depth == JSON_NESTING => {
                return Err(at.says(format!(
                    "lists and objects nest more than {JSON_NESTING} deep"
                )));
            }
            Some(b'[') => Data::List(self.list(depth + 1)?),
            Some(b'{') => Data::Object(self.object(depth + 1)?),
            Some(b'"') => Data::Text(self.string()?),
            _ => self.literal()?,
        };
        Ok(Node { at, data })
    }

    fn literal(&mut self) -> Read<Data<'t>> {
        let word = self.word();
        let data = match word {
            "null" => Data::Null,
            "true" => Data::Bool(true),
            "false" => Data::Bool(false),
            _ => number(word).ok_or_else(|| self.unexpected("a JSON value"))?,
        };
        self.offset += word.len();
        Ok(data)
    }

    fn string(&mut self) -> Read<Cow<'t, str>> {
        let (at, start) = (self.position(), self.offset);
        let (mut has_escapes, mut escaping) = (false, false);
        loop {
            self.offset += 1;
            match self.peek() {
                None | Some(b'\n' | b'\r') => {
                    return Err(at.says("this string has no closing quote"));
                }
                Some(..b' ') => {
                    return Err(self
                        .position()
                        .says("a string cannot hold a raw control character"));
                }
                Some(0x80..0xC0) => self.line_start += 1,
                Some(_) if escaping => escaping = false,
                Some(b'\\') => (has_escapes, escaping) = (true, true),
                Some(b'"') => break,
                Some(_) => {}
            }
        }
        self.offset += 1;
        if !has_escapes {
            return Ok(Cow::Borrowed(&self.text[start + 1..self.offset - 1]));
        }
        serde_json::from_str(&self.text[start..self.offset])
            .map(Cow::Owned)
            .map_err(|_| {
                let error = Error::new("this string has a `\\` that begins no valid escape");
                at.fault(error.help("write `\\\\` for a backslash, and `/` in paths"))
            })
    }

    fn list(&mut self, depth: usize) -> Read<Vec<Node<'t>>> {
        self.offset += 1;
        let mut items = Vec::new();
        while !self.take(b']') {
            if !items.is_empty() && !self.take(b',') {
                return Err(self.unexpected("`,` or `]`"));
            }
            items.push(self.node(depth)?);
        }
        Ok(items)
    }

    fn object(&mut self, depth: usize) -> Read<Vec<Entry<'t>>> {
        self.offset += 1;
        let mut entries = Vec::with_capacity(1);
        while !self.take(b'}') {
            if !entries.is_empty() && !self.take(b',') {
                return Err(self.unexpected("`,` or `}`"));
            }
            if self.skip_space() != Some(b'"') {
                return Err(self.unexpected("a name in double quotes"));
            }
            let (at, key) = (self.position(), self.string()?);
            if !self.take(b':') {
                return Err(self.unexpected("`:`"));
            }
            entries.push(Entry {
                at,
                key,
                value: self.node(depth)?,
            });
        }
        refuse_repeats(&entries)?;
        Ok(entries)
    }
}

/// Whole numbers count as integers however they are spelt, since some writers give `10.0`.
fn number(word: &str) -> Option<Data<'_>> {
    if !word.starts_with(['0', '+', '-'])
        && let Ok(integer) = word.parse()
    {
        return Some(Data::Integer(integer));
    }
    let number: f64 = serde_json::from_str(word).ok()?;
    let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
    Some(if is_whole {
        Data::Integer(number as i64)
    } else {
        Data::OtherNumber(word)
    })
}

fn refuse_repeats(entries: &[Entry]) -> Read<()> {
    if entries.len() < 2 {
        return Ok(());
    }
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    sorted.sort_by_key(|entry| &entry.key);
    match sorted.windows(2).find(|pair| pair[0].key == pair[1].key) {
        Some([first, second]) => {
            let error = Error::new(format!("`{}` is given twice", second.key));
            Err(second
                .at
                .fault(error.note(format!("the first is on line {}", first.at.line))))
        }
        _ => Ok(()),
    }
}
