//! The schema that a text editor checks a pack against.
//!
//! [`PackSchema`] describes the tables' values. A pack may also remove any of them, and its file
//! does not say which preset it is for.

use serde_json::{Map, Value, json};

use crate::PackSchema;

impl PackSchema {
    /// JSON Schema that accepts whatever could be layered over the tables of any of `schemas`.
    #[must_use]
    pub fn for_editors(schemas: impl IntoIterator<Item = Self>) -> String {
        let schemas = schemas.into_iter().map(|schema| schema.to_json());
        let mut schema = schemas.reduce(either).unwrap_or_else(|| Self::new().to_json());
        named(&mut schema, "properties").for_each(allow_patches);
        format!("{schema:#}")
    }
}

fn named<'a>(
    schema: &'a mut Value,
    keyword: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    schema.get_mut(keyword).and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut)
}

/// Joins two tables key by key, so that a mistake is still reported at its own key.
fn either(mut first: Value, mut second: Value) -> Value {
    if first == second {
        return first;
    }
    if let (Some(Value::Object(keys)), Some(Value::Object(others))) =
        (first.get_mut("properties"), second.get_mut("properties"))
    {
        for (key, other) in std::mem::take(others) {
            let own = keys.remove(&key);
            keys.insert(key, own.into_iter().fold(other, |other, own| either(own, other)));
        }
    } else if [&first, &second].iter().all(|it| it["additionalProperties"].is_object()) {
        let rows = &mut first["additionalProperties"];
        *rows = either(rows.take(), second["additionalProperties"].take());
    } else {
        return json!({ "anyOf": [first, second] });
    }
    first
}

/// Lets a value, and each one within it, be `{ remove = true }`. Lists are replaced whole, so
/// their items are left alone.
fn allow_patches(schema: &mut Value) {
    named(schema, "properties").for_each(allow_patches);
    named(schema, "$defs").for_each(allow_patches);
    let Value::Object(keywords) = schema else { return };
    keywords.get_mut("additionalProperties").map(allow_patches);
    if let Some(Value::Array(branches)) = keywords.get_mut("anyOf") {
        branches.iter_mut().for_each(allow_patches);
    }
    let mut types = match keywords.get("type") {
        Some(Value::Array(types)) => types.clone(),
        one => one.into_iter().cloned().collect(),
    };
    if types.contains(&"object".into()) {
        // These count the keys of the patched table, and not of the patch.
        keywords.remove("minProperties");
        keywords.remove("maxProperties");
        schema["properties"]["remove"] = crate::schema::remove_key();
    } else if !types.is_empty() {
        // Each limit applies only to values of its own type, so the limits can stay where they are.
        types.push("object".into());
        keywords.insert("type".into(), types.into());
        keywords.insert("required".into(), json!(["remove"]));
        keywords.insert("properties".into(), json!({ "remove": { "const": true } }));
        if let Some(choice) = keywords.remove("const") {
            keywords.insert("enum".into(), json!([choice]));
        }
        if let Some(Value::Array(choices)) = keywords.get_mut("enum") {
            choices.push(json!({ "remove": true }));
        }
    }
}
