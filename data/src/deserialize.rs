//! Reading a value into a Rust type, as `serde_json` would read its JSON.
//!
//! A derived struct can be read from a list as well as from a table, and `serde_json` compiles both
//! ways. This offers a struct only a table, which about halves its code.

use std::slice;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Result};

use crate::map::Iter;
use crate::node::{Map, Node, Value, whole};

/// A value to be deserialised. Its numbers must be finite, as the checker sees to.
#[derive(Clone, Copy)]
pub(crate) struct NodeReader<'a>(pub &'a Node);

impl<'a> NodeReader<'a> {
    fn entries(self) -> Result<Entries<'a>> {
        self.0.as_table().map(Entries::new).ok_or_else(|| Error::custom("expected a table"))
    }

    fn items(self) -> Result<Items<'a>> {
        match &self.0.value {
            Value::Array(items) => Ok(Items(items.iter())),
            _ => Err(Error::custom("expected a list")),
        }
    }
}

fn visit_integer<'de, V: Visitor<'de>>(number: i64, visitor: V) -> Result<V::Value> {
    match u64::try_from(number) {
        Ok(number) => visitor.visit_u64(number),
        Err(_) => visitor.visit_i64(number),
    }
}

impl<'de> Deserializer<'de> for NodeReader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.0.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Integer(number) => visit_integer(*number, visitor),
            Value::Float(number) => match whole(*number) {
                Some(number) => visit_integer(number, visitor),
                None => visitor.visit_f64(*number),
            },
            Value::Text(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.items()? {
            items if items.0.len() == length => visitor.visit_seq(items),
            items => Err(Error::invalid_length(items.0.len(), &visitor)),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match &self.0.value {
            Value::Text(name) => visitor.visit_enum(StrDeserializer::new(name)),
            Value::Table(map) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::new(map)))
            }
            _ => Err(Error::custom("expected text, or a table of one key")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct identifier
    }
}

struct Items<'a>(slice::Iter<'a, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(NodeReader(item))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    rest: Iter<'a, Node>,
    /// The value of the key that was read last.
    value: Option<&'a Node>,
}

impl<'a> Entries<'a> {
    fn new(map: &'a Map) -> Self {
        Self { rest: map.iter(), value: None }
    }

    fn key(&mut self) -> Option<StrDeserializer<'a, Error>> {
        let (key, value) = self.rest.next()?;
        self.value = Some(value);
        Some(StrDeserializer::new(key))
    }

    fn value(&self) -> NodeReader<'a> {
        NodeReader(self.value.expect("a key is read before its value"))
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.key().map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.value())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use super::*;
    use crate::{Pack, Problems, Tables};

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Row {
        count: u8,
        mass: Option<f64>,
        share: f32,
        pair: [i64; 2],
        shapes: Vec<Shape>,
        any: BTreeMap<String, serde_json::Value>,
    }

    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "the fields are compared as debug text")]
    enum Shape {
        Point,
        Ball(f64),
        Slab { depth: f64 },
    }

    #[test]
    fn it_reads_and_refuses_what_json_does() {
        for (fields, is_valid) in [
            ("count = 2e2, mass = -0.0, share = 0.1, pair = [-1, 9007199254740993]", true),
            ("mass = 9007199254740993, share = 16777217", true),
            ("shapes = ['Point', { Ball = 1 }, { Slab.depth = 1e300 }]", true),
            ("any = { b = [1.0, -1.5, 'c', true], a.b = {} }", true),
            ("count = 256", false),
            ("count = 1.5", false),
            ("pair = [1]", false),
            ("pair = [1, 2, 3]", false),
            ("shapes = 'Point'", false),
            ("shapes = [{ Ball = 1, Slab.depth = 1 }]", false),
            ("any = []", false),
            ("other = 1", false),
        ] {
            let pack = Pack::from_text("", &format!("row = {{ {fields} }}"));
            let tables = Tables::from_document(pack, &mut Problems::new());
            let node = tables.node(&["row"]).unwrap();
            let [read, expected] =
                [Row::deserialize(NodeReader(node)), serde_json::from_value(node.to_json())];
            assert_eq!(read.is_ok(), is_valid, "{fields}");
            assert_eq!(format!("{:?}", read.ok()), format!("{:?}", expected.ok()));
        }
    }
}
