//! Writes the manual's list of every key from the packs' JSON Schema.

use std::collections::BTreeMap;

use serde_json::Value;

const HEAD: &str = "\
# Every key

The keys of each [table](tables.md), written from their JSON Schema by `cargo xtask snapshot`. `*` stands
for any id, and `[]` for each item of a list. A range is `[min, max]` or one number. Any row may also have
`extends` or `remove`.

A key's ending is its unit: `_ly` light years, `_au` astronomical units, `_km`, `_m`, `_kg`, `_k` kelvin,
`_bar`, `_deg` degrees, `_days`, `_hours`, `_gyr` billions of years, `_dex` powers of ten, and `_sun`,
`_earth` or `_radii` as multiples of those. Chances and fractions run from 0 to 1, and weights are relative.
";

/// The forms and the meaning of each key, by its path.
type Keys = BTreeMap<String, (Vec<String>, String)>;

/// `classic` adds only the tables in which it differs.
pub fn page(realistic: &Value, classic: &Value) -> String {
    let tables = |schema: &Value| schema["properties"].as_object().unwrap().clone();
    let mut all: BTreeMap<_, _> = tables(realistic).into_iter().collect();
    for (name, table) in tables(classic) {
        if all.get(&name) != Some(&table) {
            all.insert(format!("{name} (classic preset)"), table);
        }
    }
    let mut page = HEAD.to_owned();
    for (name, table) in all {
        let row =
            if table["properties"].is_null() { &table["additionalProperties"] } else { &table };
        match row["anyOf"].as_array() {
            None => page += &section(&name, row),
            Some(methods) => methods.iter().for_each(|row| {
                let method = &row["properties"]["method"]["const"];
                page += &section(&format!("{name}, with `method = {method}`"), row);
            }),
        }
    }
    page
}

fn section(title: &str, row: &Value) -> String {
    let (mut keys, mut text) = (Keys::new(), format!("\n## {title}\n\n"));
    list("", row, &mut keys, &mut Vec::new());
    if let Some((_, meaning)) = keys.remove("").filter(|(_, meaning)| !meaning.is_empty()) {
        text += &format!("{meaning}\n\n");
    }
    text += "| Key | Value | Meaning |\n|---|---|---|\n";
    for (path, (forms, meaning)) in keys {
        text += &format!("| `{}` | {} | {meaning} |\n", &path[1..], forms.join("; "));
    }
    text
}

/// `listed` has the path and keys of each table so far, so that none is spelt out twice.
fn list<'a>(path: &str, schema: &'a Value, keys: &mut Keys, listed: &mut Vec<(String, &'a Value)>) {
    let (forms, meaning) = keys.entry(path.to_owned()).or_default();
    if let Some(text) = schema["description"].as_str().filter(|_| meaning.is_empty()) {
        *meaning = text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    }
    if let Some(properties) = schema.get("properties") {
        if let Some((first, _)) = listed.iter().find(|(_, other)| *other == properties) {
            return forms.push(format!("table, as `{}`", &first[1..]));
        }
        listed.push((path.to_owned(), properties));
    }
    forms.extend(form(schema).filter(|form| !forms.contains(form)));
    for branch in schema["anyOf"].as_array().into_iter().flatten() {
        list(path, branch, keys, listed);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        // A method with keys of its own has a section, whose title names it.
        let is_title = key == "method" && path.is_empty() && inner.get("const").is_some();
        if !is_title && !["remove", "extends"].contains(&key.as_str()) {
            list(&format!("{path}.{key}"), inner, keys, listed);
        }
    }
    if schema["additionalProperties"].is_object() {
        list(&format!("{path}.*"), &schema["additionalProperties"], keys, listed);
    }
    if !schema["items"]["properties"].is_null() || !schema["items"]["anyOf"].is_null() {
        list(&format!("{path}[]"), &schema["items"], keys, listed);
    }
}

fn form(schema: &Value) -> Option<String> {
    let quoted = |choice: &Value| format!("`{}`", choice.as_str().unwrap_or_default());
    if let Some(choices) = schema["enum"].as_array() {
        return Some(choices.iter().map(quoted).collect::<Vec<_>>().join(", "));
    } else if let Some(choice) = schema.get("const") {
        return Some(quoted(choice));
    }
    let kind = match (
        schema["format"].as_str(),
        schema["type"].as_str().or(schema["type"][0].as_str())?,
    ) {
        (Some(format @ ("range" | "curve" | "color")), _) => format,
        (_, "object") => "table",
        (_, "array") => "list",
        (_, "string") => "text",
        (_, other) => other,
    };
    let number = |value: f64| match value == 0.0 || (1e-3..1e6).contains(&value.abs()) {
        true => format!("{value}"),
        false => format!("{value:e}"),
    };
    let limits = match ["minimum", "maximum"].map(|limit| schema[limit].as_f64().map(number)) {
        [Some(least), Some(most)] => format!(", {least} to {most}"),
        [Some(least), None] => format!(", from {least}"),
        _ => String::new(),
    };
    let default = match &schema["default"] {
        Value::Number(value) => format!(" ({} if left out)", number(value.as_f64()?)),
        _ => String::new(),
    };
    Some(format!("{kind}{limits}{default}"))
}
