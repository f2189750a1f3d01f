//! Blueprints, and how one becomes the style of one planet.

mod fields;
mod look;
mod overrides;
mod scatter;
mod style;

use std::collections::BTreeMap;

use pcg_core::{Seed, StableTable};
use pcg_data::{Preset, Problem, Problems, Tables, suggest};
use pcg_terrain::Landforms;
use schemars::JsonSchema;
use serde::Deserialize;

pub use fields::Facts;
pub(crate) use fields::{Colors, Thermal, Values};
pub use look::Look;
use look::Palette;
pub(crate) use look::{Rule, rule_schemas};
pub use overrides::Overrides;
use scatter::Layers;
pub use scatter::ScatterRow;
pub(crate) use style::Method;
pub use style::Style;

/// The part of a blueprint's row that this crate reads. The rest says which planets get it.
#[derive(Deserialize, JsonSchema)]
struct Row {
    #[serde(default)]
    #[schemars(with = "Option<Look>")]
    look: Option<Look>,
}

/// The look of every blueprint in a set of tables.
#[derive(Clone, Debug)]
pub struct Blueprints {
    looks: BTreeMap<String, Look>,
    scatter: Layers,
}

impl Blueprints {
    /// The blueprints that ship with the crate.
    pub fn built_in() -> Result<Self, Problems> {
        Self::new(&Tables::load(Preset::default(), &[])?)
    }

    /// Reads and checks the looks of the `blueprint` table, and the `scatter` table. It reports
    /// every mistake in them.
    pub fn new(tables: &Tables) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let rows = tables.rows::<Row>("blueprint", &mut problems);
        let looks: BTreeMap<String, Look> =
            rows.into_iter().map(|(id, row)| (id, row.look.unwrap_or_default())).collect();
        for (id, look) in &looks {
            if !look.palettes.is_empty() && look.palettes.values().all(|one| one.weight == 0.0) {
                let path = ["blueprint", id, "look", "palettes"];
                problems.push(tables.problem(&path, "all have weight 0", "give one a weight"));
            }
            let is_set = |field: &&fields::Field| look.properties.contains_key(field.name);
            let idle = match look.method {
                None => "does nothing in a look with no method",
                Some(Method::Winds) => "does nothing in a look whose method is `winds`",
                // A look that goes back to `noise` may have inherited them.
                Some(Method::Noise | Method::Landforms) => continue,
            };
            for field in Landforms::FIELDS.iter().filter(is_set) {
                let (path, remedy) = (
                    ["blueprint", id, "look", field.name],
                    "add `method = \"landforms\"` to the look",
                );
                problems.push(tables.problem(&path, idle, remedy));
            }
        }
        let scatter = Layers::read(tables, &mut problems);
        problems.into_result(Self { looks, scatter })
    }

    /// Every blueprint's id, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.looks.keys().map(String::as_str)
    }

    /// The [`style`](Self::style) of a typical planet of a blueprint, for when there is no record.
    pub fn typical_style(
        &self,
        id: &str,
        seed: Seed,
        overrides: &Overrides,
    ) -> Result<Style, Problem> {
        let every_fact: Vec<&str> = Facts::FIELDS.iter().map(|field| field.name).collect();
        let typical = &self.look(overrides.blueprint().unwrap_or(id))?.typical;
        let mut facts = Facts { seed, ..Facts::default() };
        facts.tidally_locked = typical.tidally_locked.unwrap_or(facts.tidally_locked);
        facts.star_color = typical.star_color.unwrap_or(facts.star_color);
        self.style(id, &self.complete_facts(id, &facts, &every_fact, overrides)?, overrides)
    }

    /// The seed that a blueprint gives its typical planet, if it was kept as that very planet.
    #[must_use]
    pub fn typical_seed(&self, id: &str) -> Option<Seed> {
        self.look(id).ok()?.typical.seed.as_deref().map(Seed::from_text)
    }

    /// `facts`, with those named in `unknown` made typical of a blueprint, given the others.
    pub fn complete_facts(
        &self,
        id: &str,
        facts: &Facts,
        unknown: &[&str],
        overrides: &Overrides,
    ) -> Result<Facts, Problem> {
        let look = self.look(overrides.blueprint().unwrap_or(id))?;
        let mut facts = overrides.facts(facts);
        // In order, so that a fact may follow an earlier one.
        for (at, field) in Facts::FIELDS.iter().enumerate() {
            let is_open = unknown.contains(&field.name) && overrides.number(field.name).is_none();
            if let Some(rule) = look.typical.numbers.get(field.name).filter(|_| is_open) {
                let value = rule.value(field, &facts, facts.seed.child("typical"));
                facts.numbers_mut().skip(at).take(1).for_each(|(_, fact)| *fact = value);
            }
        }
        Ok(facts)
    }

    /// Fixes every value of a blueprint for one planet.
    ///
    /// An override moves nothing else, except that properties follow an overridden fact.
    pub fn style(&self, id: &str, facts: &Facts, overrides: &Overrides) -> Result<Style, Problem> {
        let id = overrides.blueprint().unwrap_or(id);
        let look = self.look(id)?;
        let facts = overrides.facts(facts);

        let choose = |field: &fields::Field, default: f64| {
            let rule = look.properties.get(field.name).filter(|_| !overrides.leaves_unset(field));
            let drawn = rule.map(|rule| rule.value(field, &facts, facts.seed.child("look")));
            overrides.number(field.name).or(drawn).unwrap_or(default)
        };
        let values = Values::chosen(choose);
        let method = overrides.method().or(look.method).unwrap_or(Method::Noise);
        let landforms = (method == Method::Landforms).then(|| {
            let mut landforms = Landforms::default();
            landforms.numbers_mut().for_each(|(field, value)| *value = choose(field, *value));
            landforms
        });
        if let Some(name) = overrides.lone_landform().filter(|_| landforms.is_none()) {
            let message = format!(
                "`{name}` does nothing to this planet, whose method is `{}`",
                method.name()
            );
            return Err(Problem::new(message, "also set method=landforms"));
        }

        let palette = match overrides.palette() {
            Some(name) => Some(look.palettes.get_key_value(name).ok_or_else(|| {
                let message = format!("the blueprint `{id}` has no palette `{name}`");
                Problem::new(message, suggest(name, look.palettes.keys()))
            })?),
            None => pick_palette(look, facts.seed),
        };
        let mut colors = Colors::default();
        for (name, ramp) in colors.ramps_mut() {
            let chosen = (overrides.ramp(name))
                .or_else(|| palette?.1.colors.get(name))
                .or_else(|| look.colors.get(name));
            if let Some(chosen) = chosen {
                ramp.clone_from(chosen);
            }
        }
        let palette = palette.map(|(name, _)| name.clone());
        Ok(Style {
            blueprint: id.to_owned(),
            palette,
            facts,
            values,
            method,
            landforms,
            colors,
            scatter: self.scatter.clone(),
        })
    }

    fn look(&self, id: &str) -> Result<&Look, Problem> {
        self.looks.get(id).ok_or_else(|| {
            Problem::new(format!("there is no blueprint `{id}`"), suggest(id, self.ids()))
        })
    }
}

fn pick_palette(look: &Look, seed: Seed) -> Option<(&String, &Palette)> {
    let rows = look.palettes.iter().map(|row| (row.0, row, row.1.weight));
    Some(*StableTable::new(rows).ok()?.pick(seed.child("palette")))
}
