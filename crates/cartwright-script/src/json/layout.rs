//! JSON to be written, and its layout: whatever fits on a line stays on one.

use super::node::{Data, Node};
use std::borrow::Cow;

const WIDTH: usize = 120;

pub type Fields = Vec<(Cow<'static, str>, Json)>;

pub enum Json {
    /// Leaves out the field that holds it.
    Absent,
    /// A number, string or literal, as it is written.
    Atom(String),
    List(Vec<Json>),
    Object(Fields),
}

/// An object with fixed keys, whose values are anything that converts to `Json`.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        Json::Object($crate::json::layout::fields([$(($key, Json::from($value))),*]))
    };
}
pub(super) use object;

pub fn fields(fields: impl IntoIterator<Item = (&'static str, Json)>) -> Fields {
    let present = fields
        .into_iter()
        .filter(|field| !matches!(field.1, Json::Absent));
    present.map(|(key, value)| (key.into(), value)).collect()
}

pub fn list<T: Into<Json>>(items: impl IntoIterator<Item = T>) -> Json {
    Json::List(items.into_iter().map(Into::into).collect())
}

/// Absent if it is what the reader assumes anyway.
pub fn unless<'a, T: PartialEq>(value: &'a T, default: T) -> Json
where
    &'a T: Into<Json>,
{
    if *value == default {
        Json::Absent
    } else {
        value.into()
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

macro_rules! atoms {
    ($($atom:ty),*) => {$(
        impl From<&$atom> for Json {
            fn from(atom: &$atom) -> Json {
                Json::Atom(atom.to_string())
            }
        }
    )*};
}

atoms!(bool, u8, u16, u32, i32, i64, usize);

impl From<&str> for Json {
    fn from(text: &str) -> Json {
        Json::Atom(quoted(text))
    }
}

impl From<&String> for Json {
    fn from(text: &String) -> Json {
        text.as_str().into()
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Json {
        value.map_or(Json::Absent, Into::into)
    }
}

macro_rules! arrays {
    ($($integer:ty),*) => {$(
        impl<const N: usize> From<&[$integer; N]> for Json {
            fn from(items: &[$integer; N]) -> Json {
                list(items)
            }
        }
    )*};
}

arrays!(u8, u16);

impl From<&Node<'_>> for Json {
    fn from(node: &Node) -> Json {
        match &node.data {
            Data::Null => Json::Absent,
            Data::Bool(flag) => flag.into(),
            Data::Integer(number) => number.into(),
            Data::OtherNumber(number) => Json::Atom(number.to_string()),
            Data::Text(text) => text.as_ref().into(),
            Data::List(items) => list(items),
            Data::Object(entries) => Json::Object(
                entries
                    .iter()
                    .map(|entry| (entry.key.to_string().into(), (&entry.value).into()))
                    .collect(),
            ),
        }
    }
}

impl Json {
    pub fn unless_empty(self) -> Json {
        match &self {
            Json::List(items) if items.is_empty() => Json::Absent,
            Json::Object(fields) if fields.is_empty() => Json::Absent,
            _ => self,
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text + "\n"
    }

    /// What is left of `room` after writing this on one line.
    fn fit(&self, room: usize) -> Option<usize> {
        match self {
            Json::Absent => room.checked_sub(4),
            Json::Atom(atom) => room.checked_sub(atom.len()),
            Json::List(items) => items
                .iter()
                .try_fold(room, |room, item| item.fit(room.checked_sub(2)?)),
            Json::Object(fields) => fields.iter().try_fold(room, |room, (key, value)| {
                value.fit(room.checked_sub(key.len() + 6)?)
            }),
        }
    }

    fn is_numeric(&self) -> bool {
        match self {
            Json::Atom(atom) => !atom.starts_with('"'),
            Json::List(items) => items.iter().all(Json::is_numeric),
            Json::Absent | Json::Object(_) => false,
        }
    }

    fn write(&self, text: &mut String, indent: usize) {
        let fits = |json: &Json, text: &str| {
            let column = text.bytes().rev().take_while(|&byte| byte != b'\n').count();
            json.fit(WIDTH.saturating_sub(column + 1)).is_some()
        };
        match self {
            _ if fits(self, text) => self.write_flat(text),
            // `{"loop": [` stays together, which halves the indentation.
            Json::Object(fields) if fields.len() == 1 => {
                *text += &format!("{{{}: ", quoted(&fields[0].0));
                fields[0].1.write(text, indent);
                text.push('}');
            }
            Json::Object(fields) => {
                text.push('{');
                for (index, (key, value)) in fields.iter().enumerate() {
                    text.extend((index > 0).then_some(','));
                    new_line(text, indent + 2);
                    *text += &format!("{}: ", quoted(key));
                    value.write(text, indent + 2);
                }
                new_line(text, indent);
                text.push('}');
            }
            Json::List(items) => {
                let fills_lines = self.is_numeric();
                text.push('[');
                for (index, item) in items.iter().enumerate() {
                    text.extend((index > 0).then_some(','));
                    if index > 0 && fills_lines && fits(item, text) {
                        text.push(' ');
                        item.write_flat(text);
                    } else {
                        new_line(text, indent + 2);
                        item.write(text, indent + 2);
                    }
                }
                new_line(text, indent);
                text.push(']');
            }
            Json::Absent | Json::Atom(_) => self.write_flat(text),
        }
    }

    fn write_flat(&self, text: &mut String) {
        match self {
            Json::Absent => *text += "null",
            Json::Atom(atom) => *text += atom,
            Json::List(items) => {
                text.push('[');
                for (index, item) in items.iter().enumerate() {
                    *text += if index > 0 { ", " } else { "" };
                    item.write_flat(text);
                }
                text.push(']');
            }
            Json::Object(fields) => {
                text.push('{');
                for (index, (key, value)) in fields.iter().enumerate() {
                    *text += if index > 0 { ", " } else { "" };
                    *text += &quoted(key);
                    *text += ": ";
                    value.write_flat(text);
                }
                text.push('}');
            }
        }
    }
}

fn new_line(text: &mut String, indent: usize) {
    text.push('\n');
    *text += &" ".repeat(indent);
}
