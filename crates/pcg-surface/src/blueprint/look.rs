//! The `look` of a blueprint, as it is written in a table.

use std::borrow::Cow;
use std::collections::BTreeMap;

use pcg_core::{Curve, Draw, Interval, Rgb, Seed};
use pcg_terrain::Landforms;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Method;
use super::fields::{Colors, Facts, Field, MAX_STOPS, Thermal, Values};

/// The `look` table of a blueprint row. Other crates need it only for its JSON Schema.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Look {
    pub(crate) method: Option<Method>,
    #[serde(default)]
    pub(crate) typical: Typical,
    #[serde(default)]
    pub(crate) colors: BTreeMap<String, Vec<Rgb>>,
    #[serde(default)]
    pub(crate) palettes: BTreeMap<String, Palette>,
    #[serde(flatten)]
    pub(crate) properties: BTreeMap<String, Rule>,
}

/// The facts of a planet that has no record.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Typical {
    pub seed: Option<String>,
    pub tidally_locked: Option<bool>,
    pub star_color: Option<Rgb>,
    #[serde(flatten)]
    pub numbers: BTreeMap<String, Rule>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Palette {
    pub weight: f64,
    #[serde(flatten)]
    pub colors: BTreeMap<String, Vec<Rgb>>,
}

/// How a number is chosen.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum Rule {
    Range(Interval),
    Follow { by: String, points: Option<Curve>, times: Option<Interval> },
}

impl Rule {
    /// The value for a planet.
    pub fn value(&self, field: &Field, facts: &Facts, seed: Seed) -> f64 {
        self.value_among(field, facts.numbers(), seed)
    }

    /// The value, given any facts. Each field has a stream of its own, so none moves another.
    pub fn value_among(
        &self,
        field: &Field,
        mut facts: impl Iterator<Item = (&'static Field, f64)>,
        seed: Seed,
    ) -> f64 {
        let fraction = seed.child(field.name).stream().unit();
        field.limit(match self {
            Self::Range(range) => range.at(fraction),
            Self::Follow { by, points, times } => {
                let fact = facts.find(|(fact, _)| fact.name == by);
                let fact = fact.map_or(0.0, |(_, value)| value);
                let value = points.as_ref().map_or(fact, |curve| curve.at(fact));
                value * times.map_or(1.0, |times| times.at(fraction))
            }
        })
    }
}

fn closed_table(description: &str, properties: Map<String, Value>) -> Value {
    json!({
        "type": "object",
        "description": description,
        "properties": properties,
        "additionalProperties": false,
    })
}

/// The schema of each field's rule, which may follow one of the `facts` of its `owner`.
pub(crate) fn rule_schemas(
    fields: impl Iterator<Item = &'static Field>,
    (owner, facts): (&str, &[Field]),
    generator: &mut SchemaGenerator,
) -> Map<String, Value> {
    let facts: Vec<&str> = facts.iter().map(|fact| fact.name).collect();
    let factor = format!("A factor, in which the {owner}'s seed picks.");
    let range = generator.subschema_for::<Interval>().to_value();
    let described = |mut schema: Value, description: &str| {
        schema["description"] = description.into();
        schema
    };
    let curve = generator.subschema_for::<Curve>().to_value();
    let follow = json!({
        "type": "object",
        "properties": {
            "by": { "type": "string", "enum": facts, "description": "The fact that it follows." },
            "points": described(curve, "Pairs of fact and value. Left out, the fact itself."),
            "times": described(range.clone(), &factor),
        },
        "required": ["by"],
        "additionalProperties": false,
    });
    let rule = |field: &Field| {
        let mut range = range.clone();
        (range["minimum"], range["maximum"]) = (field.min.into(), field.max.into());
        (field.name.into(), json!({ "description": field.doc.trim(), "anyOf": [range, follow] }))
    };
    fields.map(rule).collect()
}

impl JsonSchema for Look {
    fn schema_name() -> Cow<'static, str> {
        "Look".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let color = generator.subschema_for::<Rgb>();
        let ramp = |&(name, doc): &(&str, &str)| {
            let ramp = json!({
                "type": "array",
                "description": doc.trim(),
                "items": color,
                "minItems": 1,
                "maxItems": MAX_STOPS,
            });
            (name.to_owned(), ramp)
        };
        let ramps: Map<String, Value> = Colors::RAMPS.iter().map(ramp).collect();
        let mut palette = closed_table("Colours that replace the look's own.", ramps.clone());
        palette["properties"]["weight"] =
            json!({ "type": "number", "minimum": 0, "maximum": 1e12 });
        palette["required"] = json!(["weight"]);

        let facts = ("planet", Facts::FIELDS);
        let fields = Values::fields().chain(Thermal::FIELDS).chain(Landforms::FIELDS);
        let mut properties = rule_schemas(fields, facts, generator);
        let mut typical = rule_schemas(Facts::FIELDS.iter(), facts, generator);
        let seed =
            "Makes it one planet, whatever the world's seed. Planets of a world have their own.";
        let mut star_color = color.clone().to_value();
        star_color["description"] = "The colour of its light.".into();
        typical.extend([
            ("seed".into(), json!({ "type": "string", "description": seed })),
            ("star_color".into(), star_color),
            (
                "tidally_locked".into(),
                json!({ "type": "boolean", "description": "Whether one side always faces its star." }),
            ),
        ]);
        let method = "How the ground is made. Left out, it is `noise`, which has no rivers. Giants are quicker by `winds`.";
        properties.extend([
            (
                "method".into(),
                json!({ "type": "string", "enum": Method::NAMES, "description": method }),
            ),
            ("typical".into(), closed_table("The facts to use when there is no planet.", typical)),
            ("colors".into(), closed_table("Colours that every palette shares.", ramps)),
            ("palettes".into(), json!({ "type": "object", "additionalProperties": palette })),
        ]);
        json_schema!({
            "type": "object",
            "description": "How planets of this blueprint look.",
            "properties": properties,
            "additionalProperties": false,
        })
    }
}
