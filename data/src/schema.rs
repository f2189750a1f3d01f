//! JSON Schema for rows, and for whole packs.

use std::fmt;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::check::FORMATS;

/// A type's schema, with its parts written in place unless they are recursive.
#[must_use]
pub fn schema_of<T: JsonSchema>() -> Value {
    tidied(SchemaGenerator::into_root_schema_for::<T>)
}

fn tidied(describe: fn(SchemaGenerator) -> Schema) -> Value {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = describe(settings.into_generator()).to_value();
    visit(&mut schema, &mut |schema| {
        // TOML has no null: an optional key is just left out.
        if let Some(Value::Array(types)) = schema.get_mut("type") {
            types.retain(|name| name != "null");
        }
        if let Some(Value::Array(choices)) = schema.get_mut("enum") {
            choices.retain(|choice| !choice.is_null());
        }
        if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
            branches.retain(|branch| branch["type"] != "null");
        }
        if schema.get("format").is_some_and(|format| format == "range") {
            for bound in ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"] {
                if let Some(limit) = schema.get(bound).cloned() {
                    schema["items"][bound] = limit;
                }
            }
        }
    });
    schema
}

/// Calls `change` on a schema and on every schema within it, the inner ones first.
fn visit(schema: &mut Value, change: &mut dyn FnMut(&mut Map<String, Value>)) {
    let Value::Object(schema) = schema else { return };
    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties" | "$defs", Value::Object(named)) => {
                named.values_mut().for_each(|inner| visit(inner, change));
            }
            ("anyOf" | "oneOf" | "allOf" | "prefixItems", Value::Array(listed)) => {
                listed.iter_mut().for_each(|inner| visit(inner, change));
            }
            ("items" | "additionalProperties", inner) => visit(inner, change),
            _ => {}
        }
    }
    change(schema);
}

/// The JSON Schema of a pack's values. Display it to get the JSON.
///
/// No key is required, because a pack may patch a single field. To check a pack's text, use
/// [`for_editors`](Self::for_editors).
#[derive(Clone, Debug, Default)]
pub struct PackSchema {
    tables: Map<String, Value>,
    /// The schema of each table's type as it was given, which a whole row must fit.
    types: Map<String, Value>,
}

impl PackSchema {
    /// A schema with no tables.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a table whose rows are `T`.
    pub fn add_rows<T: JsonSchema>(&mut self, table: &str) {
        self.add_row_schema(table, schema_of::<T>());
    }

    fn add_row_schema(&mut self, table: &str, schema: Value) {
        self.types.insert(table.into(), schema.clone());
        let mut row = as_patch(schema, &format!("#/properties/{table}/additionalProperties"));
        let extends = json!({ "type": "string", "description": "The id of a row to start from." });
        allow_key(&mut row, "extends", &extends);
        self.tables.insert(table.into(), json!({ "type": "object", "additionalProperties": row }));
    }

    /// Adds a table of settings that is one `T`.
    pub fn add_section<T: JsonSchema>(&mut self, table: &str) {
        let schema = schema_of::<T>();
        self.types.insert(table.into(), schema.clone());
        self.tables.insert(table.into(), as_patch(schema, &format!("#/properties/{table}")));
    }

    /// Each table's name, its type's name, and as much of that type's schema as the checks read.
    #[doc(hidden)]
    pub fn into_checks(self) -> impl Iterator<Item = (String, String, Value)> {
        self.types.into_iter().map(|(table, mut schema)| {
            let name = schema["title"].as_str().unwrap_or_default().to_owned();
            visit(&mut schema, &mut |schema| {
                schema.retain(|keyword, value| match keyword.as_str() {
                    "$schema" | "default" | "description" | "examples" | "title" => false,
                    "format" => FORMATS.iter().any(|format| value == format),
                    _ => true,
                });
                if let Some(Value::Array(types)) = schema.get("type")
                    && let [only] = &types[..]
                {
                    schema["type"] = only.clone();
                }
            });
            (table, name, schema)
        })
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "pcg pack",
            "type": "object",
            "properties": self.tables,
            "additionalProperties": false,
        })
    }
}

/// A schema as that of a patch, to be placed at `pointer` in the pack's schema.
fn as_patch(mut schema: Value, pointer: &str) -> Value {
    visit(&mut schema, &mut |schema| {
        schema.remove("$schema");
        schema.remove("required");
        if let Some(branches) = schema.remove("oneOf") {
            // A patch may leave out the key that tells the branches apart.
            schema.insert("anyOf".into(), branches);
        }
        if let Some(Value::String(reference)) = schema.get_mut("$ref") {
            *reference = reference.replacen('#', pointer, 1);
        }
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.insert("remove".into(), remove_key());
        }
    });
    schema
}

pub(crate) fn remove_key() -> Value {
    json!({ "type": "boolean", "description": "Removes this from the tables." })
}

fn allow_key(schema: &mut Value, key: &str, key_schema: &Value) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert(key.into(), key_schema.clone());
    }
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        branches.iter_mut().for_each(|branch| allow_key(branch, key, key_schema));
    }
}

impl fmt::Display for PackSchema {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:#}", self.to_json())
    }
}
