//! The forms in scripts that are more than their rows: plain numbers and lists, `"attr"` for a place, and buttons.

use super::form::{Form, Member, Reader, required};
use super::layout::{self, Json, list};
use super::node::{Data, Fields, Node, Read};
use super::table::Tagged;
use crate::Buttons;
use crate::model::*;

macro_rules! forms {
    ($($ty:ty: |$reader:ident, $node:ident| $read:expr;)*) => {$(
        impl Form for $ty {
            fn read($reader: &Reader, $node: &Node) -> Read<Self> {
                $read
            }

            fn write(&self) -> Json {
                self.write_tagged()
            }
        }
    )*};
}

forms! {
    Value: |reader, node| reader.nested(node, || number_or_tagged(reader, node, Value::Int));
    Speed: |reader, node| number_or_tagged(reader, node, Speed::Fixed);
    Cond: |reader, node| reader.nested(node, || Cond::read_tagged(reader, node));
    Place: |reader, node| Place::read_tagged(reader, node);
    Field: |reader, node| Field::read_tagged(reader, node);
}

required!(Value, Speed, Cond, Buttons);

fn number_or_tagged<N: Form, T: Tagged>(
    reader: &Reader,
    node: &Node,
    constant: fn(N) -> T,
) -> Read<T> {
    match &node.data {
        Data::Integer(_) | Data::OtherNumber(_) => N::read(reader, node).map(constant),
        Data::Text(digits) if digits.trim().parse::<f64>().is_ok() => {
            Err(node.expected("a number without quotes"))
        }
        _ => T::read_tagged(reader, node),
    }
}

impl Step {
    /// As the game file spells it.
    pub fn name(&self) -> &'static str {
        self.word().expect("every action has a row")
    }
}

impl Form for Action {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        let step = reader.nested(node, || match node.data {
            Data::List(_) => Form::read(reader, node).map(Step::Sequence),
            _ => Step::read(reader, node),
        })?;
        let source = reader.source(node.at);
        Ok(Action { step, source })
    }

    fn write(&self) -> Json {
        self.step.write()
    }
}

/// What an action changes: `"attr": NAME`, or `"place": PLACE`.
impl Member for Place {
    fn keys(_: &'static str) -> Vec<&'static str> {
        vec!["attr", "place"]
    }

    fn read_member(reader: &Reader, fields: Fields, _: &str) -> Read<Self> {
        match (fields.get("attr"), fields.get("place")) {
            (Some(attr), None) => Ok(Place::Own(Field::Attr(attr.string()?))),
            (None, Some(place)) => Place::read(reader, place),
            _ => Err(fields
                .at
                .says("this needs exactly one of the fields `attr` and `place`")),
        }
    }

    fn write_member(&self, _: &'static str, fields: &mut layout::Fields) {
        fields.push(match self {
            Place::Own(Field::Attr(name)) => ("attr".into(), name.into()),
            _ => ("place".into(), self.write()),
        });
    }
}

/// What a tween changes.
impl Member for Field {
    fn keys(key: &'static str) -> Vec<&'static str> {
        Place::keys(key)
    }

    fn read_member(reader: &Reader, fields: Fields, key: &str) -> Read<Self> {
        match Place::read_member(reader, fields, key)? {
            Place::Own(field) => Ok(field),
            _ => Err(fields
                .at
                .says("a tween changes only the object's own attribute, \"x\" or \"y\"")),
        }
    }

    fn write_member(&self, key: &'static str, fields: &mut layout::Fields) {
        Place::Own(self.clone()).write_member(key, fields);
    }
}

impl Form for Buttons {
    fn read(_: &Reader, node: &Node) -> Read<Self> {
        let buttons = node.list(|node| node.word("button", &Buttons::NAMED))?;
        Ok(buttons
            .into_iter()
            .fold(Buttons::NONE, |all, button| all | button))
    }

    fn write(&self) -> Json {
        let named = Buttons::NAMED.iter();
        let down = named.filter(|named| self.intersects(named.1));
        list(down.map(|named| named.0))
    }
}
