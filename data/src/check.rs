//! Checks values against a JSON Schema, and reports every mistake where it was written.
//!
//! `serde` stops at the first mistake and general validators know no lines, hence this. It covers
//! the keywords that `schemars` derives, and the formats `range`, `curve` and `color`. A number's
//! `x-remedy` is added to the advice for a value that is past its limits.

use serde_json::Value as Schema;

use crate::node::{Map, Node, Value, dotted, whole};
use crate::{Problem, Problems, suggest, write};

/// The formats that are checked. Any other is passed over.
pub(crate) const FORMATS: [&str; 3] = ["color", "curve", "range"];

pub(crate) struct Checker<'a> {
    root: &'a Schema,
    path: Vec<String>,
    problems: &'a mut Problems,
    mistakes: usize,
}

impl<'a> Checker<'a> {
    /// Gives `node`, which is at `path`, to `take` if it fits `schema`.
    pub fn read(
        schema: &'a Schema,
        node: &Node,
        path: &[&str],
        problems: &'a mut Problems,
        take: &mut dyn FnMut(&Node) -> serde_json::Result<()>,
    ) {
        let path = path.iter().map(|&key| key.to_owned()).collect();
        let mut checker = Self { root: schema, path, problems, mistakes: 0 };
        checker.check(schema, node);
        if checker.mistakes == 0
            && let Err(error) = take(node)
        {
            checker.report(node, "cannot be read", || error.to_string());
        }
    }

    fn report(&mut self, node: &Node, message: &str, remedy: impl FnOnce() -> String) {
        self.mistakes += 1;
        self.problems.push_with(|| {
            Problem::new(format!("`{}` {message}", dotted(&self.path)), remedy()).at(&node.origin)
        });
    }

    fn reject(&mut self, node: &Node, remedy: impl FnOnce() -> String) {
        self.report(node, &format!("cannot be {}", shown(node)), remedy);
    }

    fn within(&mut self, key: &str, check: impl FnOnce(&mut Self)) {
        self.path.push(key.to_owned());
        check(self);
        self.path.pop();
    }

    fn follow(&self, schema: &'a Schema) -> &'a Schema {
        let pointer = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        pointer.and_then(|pointer| self.root.pointer(pointer)).unwrap_or(schema)
    }

    fn check(&mut self, schema: &'a Schema, node: &Node) {
        let schema = self.follow(schema);
        if !self.type_fits(schema, node) {
            let expected = self.describe(schema);
            return self.reject(node, || format!("use {expected}"));
        }
        let choices = self.choices(schema);
        if let (Some(text), Some(choices)) = (node.as_text(), &choices) {
            if !choices.contains(&text) {
                self.reject(node, || suggest(text, choices));
            }
            return;
        }
        list(&schema["allOf"]).for_each(|part| self.check(part, node));
        if branches(schema).next().is_some() {
            let earlier_mistakes = self.mistakes;
            self.check_branches(schema, node);
            if self.mistakes > earlier_mistakes {
                return;
            }
        }
        match &node.value {
            Value::Integer(number) => self.check_number(schema, node, *number as f64),
            Value::Float(number) => self.check_number(schema, node, *number),
            Value::Text(text) => self.check_text(schema, node, text),
            Value::Array(items) => self.check_array(schema, node, items),
            Value::Table(map) => self.check_table(schema, node, map),
            Value::Bool(_) => {}
        }
    }

    fn type_fits(&self, schema: &'a Schema, node: &Node) -> bool {
        let fits = |name: &str| match &node.value {
            Value::Bool(_) => name == "boolean",
            Value::Integer(_) => name == "integer" || name == "number",
            Value::Float(x) => name == "number" || (name == "integer" && whole(*x).is_some()),
            Value::Text(_) => name == "string",
            Value::Array(_) => name == "array",
            Value::Table(_) => name == "object",
        };
        let schema = self.follow(schema);
        (types(schema).next().is_none() || types(schema).any(fits))
            && (branches(schema).next().is_none()
                || branches(schema).any(|branch| self.type_fits(branch, node)))
    }

    /// The only texts that a schema allows, if it lists them.
    fn choices(&self, schema: &'a Schema) -> Option<Vec<&'a str>> {
        let schema = self.follow(schema);
        let mut choices: Vec<&str> =
            list(&schema["enum"]).chain([&schema["const"]]).filter_map(Schema::as_str).collect();
        for branch in branches(schema) {
            match self.choices(branch) {
                Some(more) => choices.extend(more),
                None if types(self.follow(branch)).any(|name| name == "string") => return None,
                None => {}
            }
        }
        (!choices.is_empty()).then_some(choices)
    }

    /// Checks the branch that the writer must have meant, so that its mistakes can be named.
    fn check_branches(&mut self, schema: &'a Schema, node: &Node) {
        let candidates: Vec<&Schema> = branches(schema)
            .map(|branch| self.follow(branch))
            .filter(|branch| self.type_fits(branch, node))
            .collect();
        if let Some((tag, names)) = tag_of(&candidates) {
            let Some(given) = node.get(tag) else {
                return self.report(node, &format!("has no `{tag}`"), || suggest("", &names));
            };
            return match names.iter().position(|&name| Some(name) == given.as_text()) {
                Some(at) => self.check(candidates[at], node),
                None => self.within(tag, |checker| {
                    checker.reject(given, || suggest(given.as_text().unwrap_or(""), &names));
                }),
            };
        }
        let known_keys = |branch: &&Schema| {
            let keys = node.as_table().into_iter().flat_map(Map::keys);
            keys.filter(|&key| branch["properties"].get(key).is_some()).count()
        };
        if let Some(branch) = candidates.into_iter().rev().max_by_key(known_keys) {
            self.check(branch, node);
        }
    }

    fn check_number(&mut self, schema: &'a Schema, node: &Node, number: f64) {
        let bound = |keyword: &str| schema[keyword].as_f64();
        let fits = number.is_finite()
            && bound("minimum").is_none_or(|limit| number >= limit)
            && bound("maximum").is_none_or(|limit| number <= limit)
            && bound("exclusiveMinimum").is_none_or(|limit| number > limit)
            && bound("exclusiveMaximum").is_none_or(|limit| number < limit);
        if !fits {
            self.reject(node, || {
                let more = schema["x-remedy"].as_str().map(|remedy| format!("; {remedy}"));
                format!("use a finite number{}{}", bounds(schema), more.unwrap_or_default())
            });
        }
    }

    fn check_text(&mut self, schema: &'a Schema, node: &Node, text: &str) {
        let is_color = text.len() == 7
            && text.starts_with('#')
            && text.bytes().skip(1).all(|byte| byte.is_ascii_hexdigit());
        if schema["format"] == "color" && !is_color {
            self.reject(node, || "write a colour as \"#rrggbb\", such as \"#ffb347\"".into());
        } else if let Some(wanted) = wrong_length(schema, "Length", text.chars().count()) {
            self.reject(node, || format!("use {wanted} characters"));
        }
    }

    fn check_array(&mut self, schema: &'a Schema, node: &Node, items: &[Node]) {
        if let Some(wanted) = wrong_length(schema, "Items", items.len()) {
            return self.reject(node, || format!("give {wanted} values"));
        }
        let earlier_mistakes = self.mistakes;
        for (at, item) in items.iter().enumerate() {
            let item_schema = schema["prefixItems"].get(at).unwrap_or(&schema["items"]);
            self.within(&at.to_string(), |checker| checker.check(item_schema, item));
        }
        if self.mistakes > earlier_mistakes {
            return;
        }
        let x = |point: &Node| point.get("0").and_then(Node::as_number);
        match (schema["format"].as_str(), items) {
            (Some("range"), [min, max]) if min.as_number() > max.as_number() => {
                let message = format!("is a reversed range, {}", shown(node));
                let remedy = || format!("put the minimum first: [{}, {}]", shown(max), shown(min));
                self.report(node, &message, remedy);
            }
            (Some("curve"), _) if !items.is_sorted_by(|left, right| x(left) < x(right)) => {
                self.reject(node, || "list the [x, y] points in order of rising x".into());
            }
            _ => {}
        }
    }

    fn check_table(&mut self, schema: &'a Schema, node: &Node, map: &Map) {
        if let Some(wanted) = wrong_length(schema, "Properties", map.len()) {
            return self
                .report(node, &format!("has {} rows", map.len()), || format!("give {wanted}"));
        }
        let properties = &schema["properties"];
        let known = || properties.as_object().into_iter().flatten().map(|(key, _)| key);
        let mut misspelt = Vec::new();
        for (key, value) in map {
            let value_schema = properties.get(key).unwrap_or(&schema["additionalProperties"]);
            self.within(key, |checker| {
                if *value_schema == false {
                    checker.report(value, "is not a known key", || {
                        let remedy = suggest(key, known());
                        misspelt.push(remedy.clone());
                        remedy
                    });
                } else {
                    checker.check(value_schema, value);
                }
            });
        }
        for key in list(&schema["required"]).filter_map(Schema::as_str) {
            // A misspelt key is one mistake, not two.
            if !map.contains_key(key) && !misspelt.contains(&format!("did you mean `{key}`?")) {
                let expected = self.describe(&properties[key]);
                self.report(node, &format!("has no `{key}`"), || {
                    format!("add `{key}`: {expected}")
                });
            }
        }
    }

    /// What a schema asks for, in a designer's words.
    fn describe(&self, schema: &'a Schema) -> String {
        let schema = self.follow(schema);
        if let Some(choices) = self.choices(schema) {
            return format!("one of \"{}\"", choices.join("\", \""));
        }
        let name = |name: &str| match (name, schema["format"].as_str()) {
            ("array", Some("range")) => "[min, max]".to_owned(),
            ("array", Some("curve")) => "a list of [x, y] points".to_owned(),
            ("array", _) => "a list in [brackets]".to_owned(),
            ("boolean", _) => "true or false".to_owned(),
            ("integer", _) => format!("a whole number{}", bounds(schema)),
            ("number", _) => format!("a number{}", bounds(schema)),
            ("string", Some("color")) => "a colour such as \"#ffb347\"".to_owned(),
            ("string", _) => "text in quotes".to_owned(),
            _ => "a table of keys, under a [header] of its own".to_owned(),
        };
        let mut forms: Vec<String> =
            types(schema).map(name).chain(branches(schema).map(|b| self.describe(b))).collect();
        forms.dedup();
        forms.join(", or ")
    }
}

fn list(schema: &Schema) -> impl Iterator<Item = &Schema> {
    schema.as_array().into_iter().flatten()
}

fn types(schema: &Schema) -> impl Iterator<Item = &str> {
    list(&schema["type"]).chain([&schema["type"]]).filter_map(Schema::as_str)
}

fn branches(schema: &Schema) -> impl Iterator<Item = &Schema> {
    list(&schema["oneOf"]).chain(list(&schema["anyOf"]))
}

/// The key that has a fixed text in every branch, and those texts.
fn tag_of<'a>(branches: &[&'a Schema]) -> Option<(&'a str, Vec<&'a str>)> {
    branches.first()?["properties"].as_object()?.keys().find_map(|key| {
        let names = branches.iter().map(|&branch| branch["properties"][key]["const"].as_str());
        Some((key.as_str(), names.collect::<Option<_>>()?))
    })
}

/// The allowed length in words, if `length` breaks the schema's `min<unit>` or `max<unit>`.
fn wrong_length(schema: &Schema, unit: &str, length: usize) -> Option<String> {
    let length = length as u64;
    match (schema[format!("min{unit}")].as_u64(), schema[format!("max{unit}")].as_u64()) {
        (Some(min), Some(max)) if min == max && length != min => Some(format!("exactly {min}")),
        (Some(min), _) if length < min => Some(format!("at least {min}")),
        (_, Some(max)) if length > max => Some(format!("at most {max}")),
        _ => None,
    }
}

fn bounds(schema: &Schema) -> String {
    let phrases = [
        ("minimum", "at least"),
        ("exclusiveMinimum", "above"),
        ("maximum", "at most"),
        ("exclusiveMaximum", "below"),
    ];
    let phrase = |&(keyword, words): &(&str, &str)| {
        let limit = schema[keyword].as_f64()?;
        let plain = limit == 0.0 || (1e-4..1e7).contains(&limit.abs());
        Some(if plain { format!("{words} {limit}") } else { format!("{words} {limit:e}") })
    };
    let phrases: Vec<String> = phrases.iter().filter_map(phrase).collect();
    if phrases.is_empty() { String::new() } else { format!(" that is {}", phrases.join(" and ")) }
}

/// A value as it was written, cut short if it is long.
fn shown(node: &Node) -> String {
    const MOST_BYTES: usize = 60;
    let text = write::inline(node);
    match text.floor_char_boundary(MOST_BYTES) {
        end if end < text.len() => format!("{}...", &text[..end]),
        _ => text,
    }
}
