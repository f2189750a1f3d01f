//! The JSON Schema of an authored system, made from the list of fields that can be given.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::check::NO_OPEN_ORBITS;
use crate::records::{BODY, COMPANION, Form, Key, MAX_STARS, PRIMARY, RecordField, Table};

#[derive(Deserialize)]
pub(super) struct SystemRow(pub Table);

impl JsonSchema for SystemRow {
    fn schema_name() -> Cow<'static, str> {
        "System".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let list = |items: Json, most: usize, what: &str| {
            let description = format!("Its {what}, counted outward. Left out, they are generated.");
            json!({ "type": "array", "items": items, "maxItems": most, "description": description })
        };
        let mut planet = fields_of(BODY);
        planet["properties"]["moons"] = list(fields_of(BODY), 200, "moons");
        let mut system = fields_of(PRIMARY);
        system["description"] =
            "A system, with the fields of records. Whatever is left out is generated.".into();
        system["properties"]["planets"] = list(planet, 200, "planets");
        let mut companion = fields_of(COMPANION);
        companion["properties"]["planets"] = system["properties"]["planets"].clone();
        system["properties"]["companions"] = list(companion, 4, "companion stars");
        system["properties"]["replaces"] = json!({
            "type": "integer",
            "minimum": 1,
            "maximum": MAX_STARS,
            "description": "The id of the generated star that it stands in for.",
        });
        Schema::try_from(system).unwrap_or_default()
    }
}

fn fields_of(owner: u8) -> Json {
    let fields = || RecordField::settable_on(owner).filter(|(field, _)| field.key != Key::Removed);
    let mut table = object(fields().map(|(field, form)| (field.name, form)));
    for (field, _) in
        fields().filter(|(field, _)| [Key::Eccentricity, Key::Axis].contains(&field.key))
    {
        table["properties"][field.name]["x-remedy"] = NO_OPEN_ORBITS.into();
    }
    table
}

fn object(fields: impl Iterator<Item = (&'static str, Form)>) -> Json {
    let properties: Json = fields.map(|(name, form)| (name, schema_of(form))).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn schema_of(form: Form) -> Json {
    match form {
        Form::Flag => json!({ "type": "boolean" }),
        Form::Number(min, max) => json!({ "type": "number", "minimum": min, "maximum": max }),
        Form::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Form::Angle => json!({ "type": "number" }),
        Form::Text => json!({ "type": "string" }),
        Form::Color => json!({ "type": "string", "format": "color" }),
        Form::Row(table) => {
            json!({ "type": "string", "description": format!("The id of a row of `{table}`.") })
        }
        Form::Position | Form::Direction => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 3 })
        }
        Form::Shares => {
            json!({ "type": "object", "additionalProperties": schema_of(Form::Number(0.0, 1.0)) })
        }
        Form::Bands(keys) => json!({ "type": "array", "items": object(keys.iter().copied()) }),
        Form::Table => json!({ "type": "object" }),
    }
}
