//! Writes the manual's list of fields, and the wrappers' declarations, from the one list of fields.

use pcg_gen::{Edition, FieldOwner, FieldType, RecordField};

const HEAD: &str = "\
# Every field

The fields of stars, systems and bodies, written from their declarations by `cargo xtask snapshot`.

A name carries its unit. *In* says where a field is found: in **r**ecords, in **q**ueries and the conditions
of rolls, and in **e**dits and authored systems. Queries put `star.` before a star's field, and name one
element as `composition.Fe`. *Needs* is the preset or the [edition](editions.md) that a world must have.
";

pub fn page() -> String {
    let mut page = HEAD.to_owned();
    for (title, owner) in [
        ("Any star", FieldOwner::Star),
        ("The primary star, in a system's record", FieldOwner::System),
        ("The orbit of a companion, planet or moon", FieldOwner::Orbit),
        ("A planet or moon", FieldOwner::Body),
    ] {
        page += &format!(
            "\n## {title}\n\n| Field | Value | In | Needs | Meaning |\n|---|---|---|---|---|\n"
        );
        page.extend(RecordField::all().filter(|field| field.owner() == owner).map(row));
    }
    page
}

fn row(field: &RecordField) -> String {
    let join = |parts: &[(bool, &str)], between: &str| {
        parts
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, text)| *text)
            .collect::<Vec<_>>()
            .join(between)
    };
    let places =
        [(field.is_in_records(), "r"), (field.is_in_queries(), "q"), (field.is_settable(), "e")];
    let edition = format!("edition {}", field.edition());
    let needs =
        [(field.is_realistic_only(), "realistic"), (!field.is_in(Edition::FIRST), &edition)];
    let (name, kind) = (field.name(), format!("{:?}", field.field_type()).to_lowercase());
    format!(
        "| `{name}` | {kind} | {} | {} | {} |\n",
        join(&places, " "),
        join(&needs, ", "),
        field.about()
    )
}

/// The first edition's fields have released types, so the wrappers spell those out themselves.
fn later_fields(owner: FieldOwner) -> impl Iterator<Item = &'static RecordField> {
    let is_later = |field: &&RecordField| field.is_in_records() && !field.is_in(Edition::FIRST);
    RecordField::all().filter(is_later).filter(move |field| field.owner() == owner)
}

/// A type in C# and in JavaScript.
fn types(field: &RecordField) -> [&'static str; 2] {
    match field.field_type() {
        FieldType::Flag => ["bool?", "boolean"],
        FieldType::Whole => ["long?", "number"],
        FieldType::Number => ["double?", "number"],
        FieldType::Text => ["string", "string | null"],
        FieldType::Vector => ["Point?", "Point"],
        _ => ["JToken", "unknown"],
    }
}

pub fn c_sharp(owner: FieldOwner) -> String {
    let property = |field: &RecordField| {
        let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
        let (key, [kind, _]) = (field.name(), types(field));
        let name: String = key.split('_').map(capital).collect();
        format!("        [JsonProperty(\"{key}\")] public {kind} {name} {{ get; private set; }}\n")
    };
    later_fields(owner).map(property).collect()
}

pub fn javascript(owner: FieldOwner) -> String {
    let property = |field: &RecordField| format!(" *   {}?: {},\n", field.name(), types(field)[1]);
    let properties: String = later_fields(owner).map(property).collect();
    format!("/**\n * @typedef {{{{\n{properties} * }}}} Later{owner:?}Fields\n */\n")
}

/// A module with a `TypedDict` for each owner.
pub fn python() -> String {
    let mut module = "\
\"\"\"The fields of records, written from their declarations by `cargo xtask snapshot`.\"\"\"

# ruff: noqa: UP013
from typing import Any, NotRequired, TypedDict
"
    .to_owned();
    for owner in [FieldOwner::Star, FieldOwner::System, FieldOwner::Orbit, FieldOwner::Body] {
        let fields = RecordField::all().filter(|it| it.owner() == owner && it.is_in_records());
        let (name, keys) = (format!("{owner:?}Fields"), String::from_iter(fields.map(python_key)));
        module += &format!("\n{name} = TypedDict(\n    \"{name}\",\n    {{\n{keys}    }},\n)\n");
    }
    module
}

/// Only a field's description says that it may be null or left out. The Python tests hold real
/// records to these types.
fn python_key(field: &RecordField) -> String {
    let mut kind = match field.field_type() {
        FieldType::Flag => "bool",
        FieldType::Whole => "int",
        FieldType::Number => "float",
        FieldType::Text => "str",
        FieldType::Vector | FieldType::Range => "list[float]",
        FieldType::Shares => "dict[str, float]",
        FieldType::List => "list[dict[str, Any]]",
        _ => "dict[str, Any]",
    }
    .to_owned();
    let says = |words: &str| field.about().to_lowercase().contains(words);
    if says("null") {
        kind += " | None";
    }
    let is_in_every_world = field.is_in(Edition::FIRST) && !field.is_realistic_only();
    if !is_in_every_world || says("left out") || says("leave it out") {
        kind = format!("NotRequired[{kind}]");
    }
    format!("        \"{}\": {kind},\n", field.name())
}

/// `text`, with `lines` between the two comments that mark the place of this owner's fields.
pub fn spliced(text: &str, owner: FieldOwner, lines: &str) -> String {
    let start =
        format!("// {owner:?} fields of later editions, written by `cargo xtask snapshot`.\n");
    let (before, rest) = text.split_once(&start).unwrap();
    let end =
        rest[..rest.find("// End of the written fields.").unwrap()].trim_end_matches(' ').len();
    [before, &start, lines, &rest[end..]].concat()
}
