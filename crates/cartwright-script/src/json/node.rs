//! Parsed JSON, and ways to take it apart that fail with a place.

use crate::model::Named;
use crate::{Error, Source};
use std::borrow::Cow;
use std::sync::Arc;

pub type Read<T> = Result<T, Fault>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn fault(self, error: Error) -> Fault {
        Fault { at: self, error }
    }

    pub fn says(self, message: impl Into<String>) -> Fault {
        self.fault(Error::new(message))
    }

    pub fn unknown<'a>(
        self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Fault {
        self.fault(Error::unknown(what, name, known))
    }

    pub fn in_file(self, file: Arc<str>) -> Source {
        Source {
            file,
            line: self.line,
            column: self.column,
        }
    }
}

/// An error that knows its position, but not yet its file.
#[derive(Debug)]
pub struct Fault {
    pub at: Position,
    error: Error,
}

impl Fault {
    pub fn in_file(self, file: Arc<str>) -> Error {
        self.error.at(&self.at.in_file(file))
    }
}

pub struct Node<'t> {
    pub at: Position,
    pub data: Data<'t>,
}

pub enum Data<'t> {
    Null,
    Bool(bool),
    Integer(i64),
    /// Fractional or huge.
    OtherNumber(&'t str),
    Text(Cow<'t, str>),
    List(Vec<Node<'t>>),
    Object(Vec<Entry<'t>>),
}

pub struct Entry<'t> {
    pub at: Position,
    pub key: Cow<'t, str>,
    pub value: Node<'t>,
}

/// An integer type that a field is stored in.
pub trait Stored: TryFrom<i64> {
    const RANGE: (i64, i64);
}

macro_rules! stored {
    ($($integer:ty),*) => {$(
        impl Stored for $integer {
            const RANGE: (i64, i64) = (<$integer>::MIN as i64, <$integer>::MAX as i64);
        }
    )*};
}

stored!(u8, i8, u16, i16, u32, i32);

impl<'t> Node<'t> {
    pub fn expected(&self, wanted: &str) -> Fault {
        let found = match &self.data {
            Data::Null => "null".into(),
            Data::Bool(flag) => flag.to_string(),
            Data::Integer(number) => number.to_string(),
            Data::OtherNumber(number) => format!("{number:.40}"),
            Data::Text(text) => format!("the string \"{text:.40}\""),
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Object(entries) if entries.len() > 1 => {
                format!("an object with {} fields", entries.len())
            }
            Data::Object(_) => "an object".into(),
        };
        self.at.says(format!("expected {wanted}, found {found}"))
    }

    pub fn integer<T: Stored>(&self) -> Read<T> {
        let Data::Integer(number) = self.data else {
            return Err(self.expected("an integer"));
        };
        let (least, most) = T::RANGE;
        T::try_from(number)
            .map_err(|_| self.expected(&format!("an integer from {least} to {most}")))
    }

    pub fn flag(&self) -> Read<bool> {
        match self.data {
            Data::Bool(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn text(&self) -> Read<&str> {
        match &self.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected("a string")),
        }
    }

    pub fn string(&self) -> Read<String> {
        self.text().map(String::from)
    }

    /// One of a few words.
    pub fn word<T: Clone>(&self, what: &str, words: &[(&str, T)]) -> Read<T> {
        let text = self.text()?;
        let found = words.iter().find(|word| word.0 == text);
        found
            .map(|word| word.1.clone())
            .ok_or_else(|| self.at.unknown(what, text, words.iter().map(|word| word.0)))
    }

    pub fn list<T>(&self, read: impl FnMut(&Node<'t>) -> Read<T>) -> Read<Vec<T>> {
        match &self.data {
            Data::List(items) => items.iter().map(read).collect(),
            _ => Err(self.expected("a list")),
        }
    }

    pub fn items<const N: usize>(&self) -> Read<&[Node<'t>; N]> {
        let items = match &self.data {
            Data::List(items) => items[..].try_into().ok(),
            _ => None,
        };
        items.ok_or_else(|| self.expected(&format!("a list of {N}")))
    }

    pub fn entries(&self) -> Read<&[Entry<'t>]> {
        match &self.data {
            Data::Object(entries) => Ok(entries),
            _ => Err(self.expected("an object")),
        }
    }

    /// An object whose keys are the author's names.
    pub fn named<T>(&self, read: impl Fn(&Node<'t>) -> Read<T>) -> Read<Named<T>> {
        let entries = self.entries()?.iter();
        entries
            .map(|entry| Ok((entry.key.to_string(), read(&entry.value)?)))
            .collect()
    }

    /// An object that has no keys but those `known`.
    pub fn fields(&self, known: &[&str]) -> Read<Fields<'_, 't>> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&&*entry.key)) {
            Some(stray) => Err(stray.at.unknown("field", &stray.key, known.iter().copied())),
            None => Ok(Fields {
                at: self.at,
                entries,
            }),
        }
    }

    /// `"name"` or `{"name": body}`.
    pub fn tagged(&self, wanted: &str) -> Read<(&str, Option<&Node<'t>>)> {
        match &self.data {
            Data::Text(name) => Ok((name, None)),
            Data::Object(entries) if entries.len() == 1 => {
                Ok((&entries[0].key, Some(&entries[0].value)))
            }
            Data::Object(_) => {
                Err(self.expected(&format!("{wanted}, which has exactly one field")))
            }
            _ => Err(self.expected(wanted)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Fields<'n, 't> {
    pub at: Position,
    entries: &'n [Entry<'t>],
}

impl<'n, 't> Fields<'n, 't> {
    /// `null` counts as absent.
    pub fn get(self, key: &str) -> Option<&'n Node<'t>> {
        let node = &self.entries.iter().find(|entry| entry.key == key)?.value;
        (!matches!(node.data, Data::Null)).then_some(node)
    }

    pub fn need(self, key: &str) -> Read<&'n Node<'t>> {
        self.get(key)
            .ok_or_else(|| self.at.says(format!("the field `{key}` is missing")))
    }

    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&Node<'t>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }
}
