//! The two macros that turn a table of names and fields into a reader, a writer, suggestions and a walker.
//!
//! A field is written in one of these ways:
//!
//! | In the table | In the file |
//! |---|---|
//! | `frames` | `"frames"` is needed, unless the field is an `Option`. A record lends its own fields instead. |
//! | `otherwise as "else"` | The same under another key. |
//! | `count = Value::Int(1)`, `zeros = default()` | It may be left out, and is when it has that value. |
//! | `args = default() => (read, write)` | The same, through two functions of its own. |

use super::form::{Form, Member, Reader};
use super::layout::{self, Json};
use super::node::{Fault, Fields, Node, Read};
use std::marker::PhantomData;

pub fn default<T: Default>() -> T {
    T::default()
}

/// A field that has no default.
pub struct Needed<T>(pub &'static str, pub PhantomData<T>);

impl<T: Member> Needed<T> {
    pub fn keys(&self) -> Vec<&'static str> {
        T::keys(self.0)
    }

    pub fn read(self, reader: &Reader, fields: Fields) -> Read<T> {
        T::read_member(reader, fields, self.0)
    }

    pub fn write(self, value: &T, fields: &mut layout::Fields) {
        value.write_member(self.0, fields);
    }
}

pub type Reading<T> = fn(&Reader, &Node) -> Read<T>;

/// A field that may be left out.
pub struct Defaulted<T> {
    pub key: &'static str,
    pub default: T,
    pub form: (Reading<T>, fn(&T) -> Json),
}

impl<T: PartialEq> Defaulted<T> {
    pub fn keys(&self) -> Vec<&'static str> {
        vec![self.key]
    }

    pub fn read(self, reader: &Reader, fields: Fields) -> Read<T> {
        let given = fields.optional(self.key, |node| self.form.0(reader, node))?;
        Ok(given.unwrap_or(self.default))
    }

    pub fn write(self, value: &T, fields: &mut layout::Fields) {
        if *value != self.default {
            fields.push((self.key.into(), self.form.1(value)));
        }
    }
}

macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

macro_rules! field {
    ($key:expr) => {
        Needed($key, std::marker::PhantomData)
    };
    ($key:expr, $default:expr) => {
        field!($key, $default, (Form::read, Form::write))
    };
    ($key:expr, $default:expr, $form:expr) => {
        Defaulted {
            key: $key,
            default: $default,
            form: $form,
        }
    };
}

/// Does one job for a list of fields. `$shape` is both a pattern and an expression over their names.
macro_rules! with_fields {
    ($job:tt $($field:ident $(as $key:literal)? $(= $default:expr $(=> $form:expr)?)?),* $(,)?) => {
        with_fields!(@ $job $($field: field!(key!($field $($key)?) $(, $default $(, $form)?)?)),*)
    };
    (@ (keys $shape:tt) $($field:ident: $spec:expr),*) => {{
        $(let $field = $spec;)*
        let mut keys = [$($field.keys()),*].concat();
        keys.dedup();
        // Never run: it tells each field its type.
        let _ = |reader: &Reader, fields: Fields| -> Read<Self> {
            $(let $field = $field.read(reader, fields)?;)*
            Ok($shape)
        };
        keys
    }};
    (@ (read $shape:tt $reader:ident $fields:ident) $($field:ident: $spec:expr),*) => {{
        $(let $field = $spec.read($reader, $fields)?;)*
        Ok($shape)
    }};
    (@ (write $fields:ident) $($field:ident: $spec:expr),*) => {{
        $($spec.write($field, $fields);)*
    }};
    (@ (walk $method:ident $visit:ident) $($field:ident: $spec:expr),*) => {{
        $($field.$method($visit);)*
    }};
}

/// Structs that are JSON objects: `Cell { grid, at }`. Every field of the struct must be listed.
macro_rules! records {
    ($($ty:ident { $($field:ident $(as $key:literal)? $(= $default:expr $(=> $form:expr)?)?),* $(,)? })*) => {$(
        records!(@ $ty ($ty { $($field),* }) $($field $(as $key)? $(= $default $(=> $form)?)?),*);
    )*};
    (@ $ty:ident $shape:tt $($fields:tt)*) => {
        #[allow(unused_parens)]
        impl Member for $ty {
            fn keys(_: &'static str) -> Vec<&'static str> {
                with_fields!((keys $shape) $($fields)*)
            }

            fn read_member(reader: &Reader, fields: Fields, _: &str) -> Read<Self> {
                with_fields!((read $shape reader fields) $($fields)*)
            }

            fn write_member(&self, _: &'static str, fields: &mut layout::Fields) {
                let $shape = self;
                with_fields!((write fields) $($fields)*)
            }
        }

        impl Form for $ty {
            fn read(reader: &Reader, node: &Node) -> Read<Self> {
                Self::read_member(reader, node.fields(&Self::keys(""))?, "")
            }

            fn write(&self) -> Json {
                written(|fields| self.write_member("", fields))
            }
        }

        #[allow(unused_parens)]
        impl Walk for $ty {
            fn inside<'a>(&'a self, visit: Visit<'_, 'a>) {
                let $shape = self;
                with_fields!((walk walk visit) $($fields)*)
            }

            fn inside_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
                let $shape = self;
                with_fields!((walk walk_mut visit) $($fields)*)
            }
        }
    };
}

/// The object that `write` fills. As a closure it also keeps the stack frames of the recursive writers small.
pub fn written(write: impl FnOnce(&mut layout::Fields)) -> Json {
    let mut fields = Vec::new();
    write(&mut fields);
    Json::Object(fields)
}

/// One row of a [`Tagged`] type's table.
pub struct Row<T> {
    pub names: &'static [&'static str],
    pub body: Body<T>,
}

pub enum Body<T> {
    /// Written `"name"`.
    Bare(fn() -> T),
    /// Written `{"name": ...}`.
    With(Reading<T>),
}

/// An enum that is written `"name"` or `{"name": body}`.
pub trait Tagged: Sized + 'static {
    /// What one is called, with its article.
    const WHAT: &'static str;
    const ROWS: &'static [Row<Self>];

    /// Reads a word of the table that this one includes.
    fn read_included(_: &Reader, _: &str, _: Option<&Node>) -> Option<Read<Self>> {
        None
    }

    fn included_words() -> Vec<(&'static str, bool)> {
        Vec::new()
    }

    /// The word of its row, unless it is included or untagged.
    fn word(&self) -> Option<&'static str>;

    fn write_tagged(&self) -> Json;

    /// Each name, and whether it takes a body.
    fn words() -> Vec<(&'static str, bool)> {
        let own = Self::ROWS.iter().flat_map(|row| {
            let has_body = matches!(row.body, Body::With(_));
            row.names.iter().map(move |&name| (name, has_body))
        });
        own.chain(Self::included_words()).collect()
    }

    fn read_word(reader: &Reader, name: &str, body: Option<&Node>) -> Option<Read<Self>> {
        let mut rows = Self::ROWS.iter().filter(|row| row.names.contains(&name));
        rows.find_map(|row| match (&row.body, body) {
            (Body::Bare(make), None) => Some(Ok(make())),
            (Body::With(read), Some(body)) => Some(read(reader, body)),
            _ => None,
        })
        .or_else(|| Self::read_included(reader, name, body))
    }

    fn read_tagged(reader: &Reader, node: &Node) -> Read<Self> {
        let (name, body) = node.tagged(Self::WHAT)?;
        Self::read_word(reader, name, body)
            .unwrap_or_else(|| Err(misused(node, name, Self::WHAT, &Self::words())))
    }
}

fn misused(node: &Node, name: &str, what: &str, words: &[(&'static str, bool)]) -> Fault {
    let what = what.split_once(' ').map_or(what, |(_, noun)| noun);
    match words.iter().find(|word| word.0 == name) {
        Some((_, false)) => node.at.says(format!(
            "the {what} `{name}` takes nothing: write just \"{name}\""
        )),
        Some((_, true)) => node.at.says(format!(
            "the {what} `{name}` needs more: write {{\"{name}\": ...}}"
        )),
        None => node.at.unknown(what, name, words.iter().map(|word| word.0)),
    }
}

pub fn tag(name: &'static str, body: Json) -> Json {
    Json::Object(vec![(name.into(), body)])
}

pub fn tag_pair(name: &'static str, first: &impl Form, second: &impl Form) -> Json {
    tag(name, Json::List(vec![first.write(), second.write()]))
}

macro_rules! read_body {
    ($shape:tt) => {
        Body::Bare(|| $shape)
    };
    ($shape:tt ($only:ident)) => {
        Body::With(|reader, node| Form::read(reader, node).map(|$only| $shape))
    };
    ($shape:tt [$first:ident, $second:ident]) => {
        Body::With(|reader, node| {
            let [first, second] = node.items()?;
            let ($first, $second) = (Form::read(reader, first)?, Form::read(reader, second)?);
            Ok($shape)
        })
    };
    ($shape:tt {$($fields:tt)*}) => {
        Body::With(|reader, node| {
            let fields = node.fields(&with_fields!((keys $shape) $($fields)*))?;
            with_fields!((read $shape reader fields) $($fields)*)
        })
    };
}

macro_rules! write_body {
    ($name:literal) => {
        Json::from($name)
    };
    ($name:literal ($only:ident)) => {
        tag($name, $only.write())
    };
    ($name:literal [$first:ident, $second:ident]) => {
        tag_pair($name, $first, $second)
    };
    ($name:literal {$($fields:tt)*}) => {
        tag($name, written(|fields| with_fields!((write fields) $($fields)*)))
    };
}

/// Enums, a row for each word: its name, its body, and then the variant in brackets, over the same field names.
///
/// | Row | In the file |
/// |---|---|
/// | `"hide" => (Step::Hide);` | `"hide"` |
/// | `"seed" (value) => (Step::Seed(value));` | `{"seed": 7}` |
/// | `"of" [object, field] => (Place::Of(object, field));` | `{"of": ["me", "x"]}` |
/// | `"near" {target, radius} => (Cond::Near { target, radius });` | `{"near": {"target": "me", "radius": 8}}` |
/// | `includes Place: place => (Value::Read(place));` | Any word of `Place`. |
/// | `untagged number => (Value::Int(number));` | `7`, which the type's own [`Form`] reads. |
///
/// A variant with no row does not compile. A table marked `form by_hand` gets no [`Form`] or [`Member`], and
/// one marked `part` is shown to the walker's visitor.
macro_rules! tagged {
    ($($ty:ident, $what:literal $(, part $part:ident)? $(, form $custom:ident)? { $($rows:tt)* })*) => {$(
        tagged!(@rows $ty $what [$($part)?] $($rows)*);
        tagged!(@form $ty $($custom)?);
    )*};
    (@form $ty:ident $custom:tt) => {};
    (@form $ty:ident) => {
        impl Form for $ty {
            fn read(reader: &Reader, node: &Node) -> Read<Self> {
                Self::read_tagged(reader, node)
            }

            fn write(&self) -> Json {
                self.write_tagged()
            }
        }

        required!($ty);
    };
    (@rows $ty:ident $what:literal [$($part:ident)?]
        $($name:literal $(| $alias:literal)*
            $(($only:ident))? $([$first:ident, $second:ident])? $({$($fields:tt)*})? => $shape:tt;)*
        $(includes $inner:ident: $included:ident => $including:tt;)?
        $(untagged $plain:ident => $untagged:tt;)?
    ) => {
        #[allow(unused_parens)]
        impl Tagged for $ty {
            const WHAT: &'static str = $what;
            const ROWS: &'static [Row<Self>] = &[$(Row {
                names: &[$name $(, $alias)*],
                body: read_body!($shape $(($only))? $([$first, $second])? $({$($fields)*})?),
            }),*];

            $(
                fn read_included(reader: &Reader, name: &str, body: Option<&Node>) -> Option<Read<Self>> {
                    $inner::read_word(reader, name, body).map(|read| read.map(|$included| $including))
                }

                fn included_words() -> Vec<(&'static str, bool)> {
                    $inner::words()
                }
            )?

            #[allow(unused_variables)]
            fn word(&self) -> Option<&'static str> {
                match self {
                    $($shape => Some($name),)*
                    $($including => $included.word(),)?
                    $($untagged => None,)?
                }
            }

            fn write_tagged(&self) -> Json {
                match self {
                    $($shape => write_body!($name $(($only))? $([$first, $second])? $({$($fields)*})?),)*
                    $($including => $included.write(),)?
                    $($untagged => $plain.write(),)?
                }
            }
        }

        #[allow(unused_parens, unused_variables)]
        impl Walk for $ty {
            fn inside<'a>(&'a self, visit: Visit<'_, 'a>) {
                match self {
                    $($shape => with_fields!((walk walk visit) $($only)? $($first, $second)? $($($fields)*)?),)*
                    $($including => $included.walk(visit),)?
                    $($untagged => {})?
                }
            }

            fn inside_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
                match self {
                    $($shape => with_fields!((walk walk_mut visit) $($only)? $($first, $second)? $($($fields)*)?),)*
                    $($including => $included.walk_mut(visit),)?
                    $($untagged => {})?
                }
            }

            $(
                fn walk<'a>(&'a self, visit: Visit<'_, 'a>) {
                    visit(Part::$part(self));
                }

                fn walk_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
                    visit(PartMut::$part(self));
                }
            )?
        }
    };
}

/// All that the macros' expansions name.
pub mod prelude {
    pub(in crate::json) use super::super::form::{Form, Member, Reader, required};
    pub(in crate::json) use super::super::layout::{self, Json};
    pub(in crate::json) use super::super::node::{Fields, Node, Read};
    pub(in crate::json) use super::{
        Body, Defaulted, Needed, Row, Tagged, default, field, key, read_body, records, tag,
        tag_pair, tagged, with_fields, write_body, written,
    };
    pub(in crate::json) use crate::walk::{Part, PartMut, Visit, VisitMut, Walk};
}

pub(super) use {field, key, read_body, records, tagged, with_fields, write_body};
