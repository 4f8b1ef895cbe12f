//! How a type is written in the game file, for the plain types that the tables in `language` are made of.

use super::layout::{self, Json, list};
use super::node::{Data, Fields, Node, Position, Read};
use crate::limits::NESTING;
use crate::model::{Named, Source};
use crate::walk::too_deep;
use std::cell::Cell;
use std::sync::Arc;

pub struct Reader {
    file: Arc<str>,
    depth: Cell<usize>,
}

impl Reader {
    pub fn new(file: Arc<str>) -> Reader {
        Reader {
            file,
            depth: 0.into(),
        }
    }

    pub fn source(&self, at: Position) -> Source {
        at.in_file(self.file.clone())
    }

    pub fn nested<T>(&self, node: &Node, read: impl FnOnce() -> Read<T>) -> Read<T> {
        if self.depth.get() == NESTING {
            return Err(node.at.fault(too_deep()));
        }
        self.depth.set(self.depth.get() + 1);
        let result = read();
        self.depth.set(self.depth.get() - 1);
        result
    }
}

/// A type that is one piece of JSON.
pub trait Form: Sized {
    fn read(reader: &Reader, node: &Node) -> Read<Self>;

    fn write(&self) -> Json;
}

/// A type that a field with no default can have. Most take the one key that the table gives them.
pub trait Member: Sized {
    fn keys(key: &'static str) -> Vec<&'static str> {
        vec![key]
    }

    fn read_member(reader: &Reader, fields: Fields, key: &str) -> Read<Self>;

    fn write_member(&self, key: &'static str, fields: &mut layout::Fields);
}

/// Makes each type a [`Member`] that must be present under its key.
macro_rules! required {
    ($($(#[$($generics:tt)*])? $ty:ty),*) => {$(
        impl$(<$($generics)*>)? $crate::json::form::Member for $ty {
            fn read_member(reader: &Reader, fields: Fields, key: &str) -> Read<Self> {
                Self::read(reader, fields.need(key)?)
            }

            fn write_member(&self, key: &'static str, fields: &mut layout::Fields) {
                fields.push((key.into(), self.write()));
            }
        }
    )*};
}
pub(super) use required;

required!(
    bool,
    String,
    #[T: Form]
    Box<T>,
    #[T: Form]
    Vec<T>,
    #[T: Form]
    Named<T>,
    #[T: Form, const N: usize]
    [T; N]
);

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Form for $integer {
            fn read(_: &Reader, node: &Node) -> Read<Self> {
                node.integer()
            }

            fn write(&self) -> Json {
                Json::Atom(self.to_string())
            }
        }

        required!($integer);
    )*};
}

integers!(u8, i8, u16, i16, u32, i32);

impl Form for bool {
    fn read(_: &Reader, node: &Node) -> Read<Self> {
        node.flag()
    }

    fn write(&self) -> Json {
        self.into()
    }
}

impl Form for String {
    fn read(_: &Reader, node: &Node) -> Read<Self> {
        node.string()
    }

    fn write(&self) -> Json {
        self.into()
    }
}

impl<T: Form> Form for Box<T> {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        T::read(reader, node).map(Box::new)
    }

    fn write(&self) -> Json {
        T::write(self)
    }
}

impl<T: Form> Form for Vec<T> {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        node.list(|item| T::read(reader, item))
    }

    fn write(&self) -> Json {
        list(self.iter().map(T::write))
    }
}

impl<T: Form, const N: usize> Form for [T; N] {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        node.items::<N>()?;
        let items = Vec::read(reader, node)?.try_into();
        items.map_err(|_| node.expected(&format!("a list of {N}")))
    }

    fn write(&self) -> Json {
        list(self.iter().map(T::write))
    }
}

impl<T: Form> Form for Named<T> {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        node.named(|item| T::read(reader, item))
    }

    fn write(&self) -> Json {
        layout::named(self, T::write)
    }
}

impl<T: Form> Form for Option<T> {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        match node.data {
            Data::Null => Ok(None),
            _ => T::read(reader, node).map(Some),
        }
    }

    fn write(&self) -> Json {
        self.as_ref().map(T::write).into()
    }
}

impl<T: Form> Member for Option<T> {
    fn read_member(reader: &Reader, fields: Fields, key: &str) -> Read<Self> {
        fields.optional(key, |node| T::read(reader, node))
    }

    fn write_member(&self, key: &'static str, fields: &mut layout::Fields) {
        fields.extend(self.as_ref().map(|value| (key.into(), value.write())));
    }
}

/// It has no key: it is where its object begins in the file.
impl Member for Source {
    fn keys(_: &'static str) -> Vec<&'static str> {
        Vec::new()
    }

    fn read_member(reader: &Reader, fields: Fields, _: &str) -> Read<Self> {
        Ok(reader.source(fields.at))
    }

    fn write_member(&self, _: &'static str, _: &mut layout::Fields) {}
}
