//! Lets serde read the parts of a file that derive their form (music and sounds), with errors that keep their place.

use super::node::{Data, Fault, Node, Position, Read};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use std::fmt;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

/// These have no position until `Node::claim` gives them one.
impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Fault {
        Position::default().says(message.to_string())
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Fault {
        Position::default().unknown("word", word, known.iter().copied())
    }

    fn missing_field(field: &'static str) -> Fault {
        Fault::custom(format!("the field `{field}` is missing"))
    }
}

impl Node<'_> {
    fn claim<T>(&self, result: Read<T>) -> Read<T> {
        result.map_err(|mut fault| {
            if fault.at.line == 0 {
                fault.at = self.at;
            }
            fault
        })
    }
}

impl<'de> IntoDeserializer<'de, Fault> for &Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &Node<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.claim(match &self.data {
            Data::Null => visitor.visit_unit(),
            Data::Bool(flag) => visitor.visit_bool(*flag),
            Data::Integer(number) => visitor.visit_i64(*number),
            Data::OtherNumber(_) => Err(self.expected("an integer")),
            Data::Text(text) => visitor.visit_str(text),
            Data::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Data::Object(entries) => visitor.visit_map(MapDeserializer::new(
                entries.iter().map(|entry| (&*entry.key, &entry.value)),
            )),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.data {
            Data::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Read<V::Value> {
        self.fields(fields)?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        self.claim(visitor.visit_enum(self.text()?.into_deserializer()))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
