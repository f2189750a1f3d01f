//! The fields that every world has, from their declarations in `records`.

use std::collections::BTreeSet;

use pcg_core::Gather;
use pcg_data::{Edition, Preset, Tables};

use super::{Field, Fields};
use crate::records::{
    Datum, Element, FieldOwner, FieldType, Form, Key, NONE, RecordField, Scope, Stage, StarType,
};

const NATURAL_CLASSES: [&str; 10] = ["O", "B", "A", "F", "G", "K", "M", "L", "T", "Y"];

impl Fields {
    /// This needs no world, so that tables can hold queries.
    pub(crate) fn built_in(
        tables: &Tables,
        (preset, edition): (Preset, Edition),
        star_types: &[StarType],
        elements: &[Element],
    ) -> Self {
        let mut fields = Self::default();
        for declared in RecordField::all().filter(|declared| declared.is_in_queries()) {
            let (scope, name) = match declared.owner() {
                FieldOwner::Star => (Scope::Star, format!("star.{}", declared.name)),
                FieldOwner::System => (Scope::System, format!("star.{}", declared.name)),
                FieldOwner::Orbit | FieldOwner::Body => (Scope::Body, declared.name.to_owned()),
            };
            let mut add = |name: String, field: Field| {
                if declared.is_realistic_only() && preset == Preset::Classic {
                    fields.lack(
                        name,
                        "the classic preset does not generate it; use the realistic one",
                    );
                } else if !declared.is_in(edition) {
                    fields.lack(name, "it came with a later edition; see `pcg data upgrade`");
                } else {
                    let yields_to_defaults = !declared.is_in(Edition::FIRST);
                    fields.insert(name, Field { yields_to_defaults, ..field });
                }
            };
            match declared.field_type() {
                FieldType::Flag => add(
                    name,
                    Field::flag(scope, |of| matches!(declared.read(of), Datum::Flag(true))),
                ),
                FieldType::Text => {
                    add(name, text(declared, scope, choices(declared, tables, star_types)))
                }
                FieldType::Shares => {
                    for symbol in elements.iter().map(|element| &element.row.symbol) {
                        add(format!("{name}.{symbol}"), share(declared, scope, symbol.clone()));
                    }
                }
                _ => add(
                    name,
                    Field::number(scope, |of| declared.read(of).as_number().unwrap_or(f64::NAN)),
                ),
            }
        }
        fields
    }
}

fn text(declared: &'static RecordField, scope: Scope, choices: Vec<String>) -> Field {
    Field::text(scope, choices, |of| match declared.read(of) {
        Datum::Null => NONE.into(),
        datum => datum.as_text().unwrap_or_default(),
    })
}

fn share(declared: &'static RecordField, scope: Scope, symbol: String) -> Field {
    Field::number(scope, move |of| match declared.read(of) {
        Datum::Shares(shares) => shares.fraction(&symbol),
        _ => f64::NAN,
    })
}

/// Every value that a text can take, or none if it can be anything.
fn choices(declared: &RecordField, tables: &Tables, star_types: &[StarType]) -> Vec<String> {
    let known: Vec<&str> = match (declared.key, declared.form) {
        (Key::Class, _) => {
            let own = star_types.iter().filter_map(|row| row.class.as_deref());
            own.chain(NATURAL_CLASSES).gather::<BTreeSet<_>>().into_iter().collect()
        }
        (Key::Stage, _) => Stage::NAMES.map(|(_, name)| name).into(),
        (Key::Air, _) => tables.keys(&["air"]).chain([NONE]).collect(),
        (_, Some(Form::Row(table))) => tables.keys(&[table]).collect(),
        _ => Vec::new(),
    };
    known.into_iter().map(str::to_owned).collect()
}
