//! JSON to be written, and its layout: whatever fits on a line stays on one.

use super::node::{Data, Node};
use crate::model::Named;
use std::borrow::Cow;

const WIDTH: usize = 120;

pub type Fields = Vec<(Cow<'static, str>, Json)>;

pub enum Json {
    /// Written `null`.
    Absent,
    /// A number, string or literal, as it is written.
    Atom(String),
    List(Vec<Json>),
    Object(Fields),
}

pub fn named<T>(items: &Named<T>, write: impl Fn(&T) -> Json) -> Json {
    let field = |(name, item): (&String, &T)| (name.clone().into(), write(item));
    Json::Object(items.iter().map(field).collect())
}

pub fn list<T: Into<Json>>(items: impl IntoIterator<Item = T>) -> Json {
    Json::List(items.into_iter().map(Into::into).collect())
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

atoms!(bool, i64);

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
