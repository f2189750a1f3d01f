//! TOML values that remember where they were written, and how one patches another.

use crate::map::SmallMap;
use crate::source::Origin;
use crate::{Problem, Problems, suggest};

pub(crate) type Map = SmallMap<Node>;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Array(Vec<Node>),
    Table(Map),
}

impl Node {
    pub fn as_table(&self) -> Option<&Map> {
        if let Value::Table(map) = &self.value { Some(map) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    /// A table's value by key, or an array's by position.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(map) => map.get(key),
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// How many values this is, itself included.
    pub fn size(&self) -> usize {
        1 + match &self.value {
            Value::Table(map) => map.values().map(Self::size).sum(),
            Value::Array(items) => items.iter().map(Self::size).sum(),
            _ => 0,
        }
    }

    /// The value without its origins. A whole float becomes an integer, so `4e11` is a count.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Bool(flag) => (*flag).into(),
            Value::Integer(number) => (*number).into(),
            Value::Float(number) => whole(*number).map_or((*number).into(), Into::into),
            Value::Text(text) => text.as_str().into(),
            Value::Array(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(map) => table_to_json(map),
        }
    }

    fn asks_removal(&self) -> bool {
        matches!(self.get("remove"), Some(Node { value: Value::Bool(true), .. }))
    }
}

pub(crate) fn table_to_json(map: &Map) -> serde_json::Value {
    // `collect` would compile a sort.
    let mut object = serde_json::Map::new();
    object.extend(map.iter().map(|(key, node)| (key.clone(), node.to_json())));
    object.into()
}

/// The number as an integer, if it is exactly one.
pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64).then_some(number as i64)
}

/// Patches `base`: tables merge key by key, `remove = true` deletes, and other values replace.
pub(crate) fn merge(base: &mut Map, patch: Map, parent_key: &str, problems: &mut Problems) {
    for (key, mut node) in patch {
        if node.asks_removal() {
            if base.remove(&key).is_none() {
                problems.push_with(|| {
                    let message = format!("there is no `{key}` to remove");
                    Problem::new(message, suggest(&key, base.keys())).at(&node.origin)
                });
            }
            continue;
        }
        if parent_key == "entries" && node.as_number().is_some() {
            // A bare number is a weight, and patches that field alone.
            let origin = node.origin.clone();
            node = Node { value: Value::Table(Map::from_iter([("weight".into(), node)])), origin };
        }
        let Node { value: Value::Table(mut fields), origin } = node else {
            base.insert(key, node);
            continue;
        };
        if let Some(Node { value: Value::Bool(false), .. }) = fields.get("remove") {
            fields.remove("remove");
        }
        let mut merged = match base.remove(&key) {
            Some(Node { value: Value::Table(existing), .. }) => existing,
            _ => Map::new(),
        };
        merge(&mut merged, fields, &key, problems);
        // The latest patch is the likeliest cause of a problem with the table as a whole.
        base.insert(key, Node { value: Value::Table(merged), origin });
    }
}

/// A key path as it would be written in TOML.
pub(crate) fn dotted<S: AsRef<str>>(path: &[S]) -> String {
    path.iter().map(|key| crate::write::key(key.as_ref())).collect::<Vec<_>>().join(".")
}
