//! Values that replace a blueprint's choices, from `key=value` text or JSON.

use std::collections::BTreeMap;

use pcg_core::{Rgb, Seed};
use pcg_data::{Problem, Problems, suggest};
use pcg_terrain::Landforms;
use serde_json::Value;

use super::fields::{Field, MAX_STOPS};
use super::{Colors, Facts, Method, Thermal, Values};
use crate::written;

pub(super) const COLORS_PREFIX: &str = "colors.";
const OTHER_KEYS: [&str; 6] =
    ["blueprint", "method", "palette", "seed", "star_color", "tidally_locked"];

/// Checked values that replace those of a [`Style`](crate::Style). Later ones win.
///
/// The keys are those of [`Style::to_json`](crate::Style::to_json): any property or fact, a ramp
/// such as `colors.sea`, `palette`, `method` and `blueprint`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    numbers: BTreeMap<&'static str, f64>,
    ramps: BTreeMap<&'static str, Vec<Rgb>>,
    blueprint: Option<String>,
    method: Option<Method>,
    palette: Option<String>,
    seed: Option<Seed>,
    star_color: Option<Rgb>,
    tidally_locked: Option<bool>,
}

impl Overrides {
    /// No overrides.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one `key=value`, such as `craters=0.8` or `colors.sea=#3fa0a0,#102840`.
    pub fn set(&mut self, assignment: &str) -> Result<(), Problem> {
        let (key, value) = written::assignment(assignment, "clouds=0.3")?;
        self.insert(key, &value)
    }

    /// Adds every key of a JSON object, or none if any is wrong.
    pub fn set_json(&mut self, json: &str) -> Result<(), Problems> {
        let object = written::object(json, "{\"clouds\": 0.3}")?;
        let (mut changed, mut problems) = (self.clone(), Problems::new());
        for (key, value) in &object {
            changed.insert(key, value).unwrap_or_else(|problem| problems.push(problem));
        }
        *self = problems.into_result(changed)?;
        Ok(())
    }

    /// These overrides, with `later` ones over them.
    #[must_use]
    pub fn under(mut self, later: &Self) -> Self {
        let later = later.clone();
        self.numbers.extend(later.numbers);
        self.ramps.extend(later.ramps);
        Self {
            blueprint: later.blueprint.or(self.blueprint),
            method: later.method.or(self.method),
            palette: later.palette.or(self.palette),
            seed: later.seed.or(self.seed),
            star_color: later.star_color.or(self.star_color),
            tidally_locked: later.tidally_locked.or(self.tidally_locked),
            ..self
        }
    }

    /// The blueprint that replaces the planet's own, if one is set.
    pub fn blueprint(&self) -> Option<&str> {
        self.blueprint.as_deref()
    }

    /// The seed that replaces the planet's own, if one is set.
    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    fn insert(&mut self, key: &str, value: &Value) -> Result<(), Problem> {
        let wrong = |remedy: &str| written::wrong(key, value, remedy);
        let text = || written::text(value);
        let is_ramp = |ramp: &&(&str, &str)| key.strip_prefix(COLORS_PREFIX) == Some(ramp.0);
        if let Some(field) = number_fields().find(|field| field.name == key) {
            self.numbers.insert(field.name, written::number(field, value)?);
        } else if let Some(&(name, _)) = Colors::RAMPS.iter().find(is_ramp) {
            let remedy = format!("give 1 to {MAX_STOPS} colours, such as #3fa0a0,#102840");
            self.ramps.insert(name, ramp(value).ok_or_else(|| wrong(&remedy))?);
        } else {
            match key {
                "blueprint" => self.blueprint = Some(text()),
                "method" => {
                    let method = serde_json::from_value(value.clone());
                    self.method = Some(method.map_err(|_| wrong("use noise, landforms or winds"))?);
                }
                "palette" => self.palette = Some(text()),
                "seed" => self.seed = Some(written::seed(value)?),
                "star_color" => {
                    self.star_color =
                        Some(text().parse().map_err(|_| wrong("write it as #rrggbb"))?);
                }
                "tidally_locked" => {
                    let locked = value.as_bool().ok_or_else(|| wrong("use true or false"))?;
                    self.tidally_locked = Some(locked);
                }
                _ => {
                    let names = number_fields().map(|field| field.name).chain(OTHER_KEYS);
                    let ramps =
                        Colors::RAMPS.iter().map(|ramp| format!("{COLORS_PREFIX}{}", ramp.0));
                    let remedy = suggest(key, names.map(str::to_owned).chain(ramps));
                    return Err(Problem::new(format!("a surface has no property `{key}`"), remedy));
                }
            }
        }
        Ok(())
    }

    pub(super) fn facts(&self, facts: &Facts) -> Facts {
        let other_liquid = (facts.liquid_fraction - facts.ocean_fraction).max(0.0);
        let mut facts = Facts {
            seed: self.seed.unwrap_or(facts.seed),
            star_color: self.star_color.unwrap_or(facts.star_color),
            tidally_locked: self.tidally_locked.unwrap_or(facts.tidally_locked),
            ..*facts
        };
        for (field, value) in facts.numbers_mut() {
            *value = self.number(field.name).unwrap_or(field.limit(*value));
        }
        if self.number("liquid_fraction").is_none() {
            facts.liquid_fraction = (facts.ocean_fraction + other_liquid).min(1.0);
        }
        facts
    }

    /// The method that is named. A whole style that names none was written for `noise`.
    pub(super) fn method(&self) -> Option<Method> {
        self.method.or_else(|| self.is_whole().then_some(Method::Noise))
    }

    /// Whether the look has no say in a property, because a whole style omits it only at its default.
    pub(super) fn leaves_unset(&self, field: &Field) -> bool {
        Thermal::FIELDS.iter().any(|own| own.name == field.name) && self.is_whole()
    }

    fn is_whole(&self) -> bool {
        Values::fields().all(|field| self.numbers.contains_key(field.name))
    }

    /// A property that is set, which only the method `landforms` reads. Those of a whole style,
    /// whose method has been changed since, do not count.
    pub(super) fn lone_landform(&self) -> Option<&'static str> {
        let is_set = |field: &&Field| self.numbers.contains_key(field.name);
        let first = Landforms::FIELDS.iter().find(is_set)?;
        (!Landforms::FIELDS.iter().all(|field| is_set(&field))).then_some(first.name)
    }

    pub(super) fn number(&self, name: &str) -> Option<f64> {
        self.numbers.get(name).copied()
    }

    pub(super) fn ramp(&self, name: &str) -> Option<&Vec<Rgb>> {
        self.ramps.get(name)
    }

    pub(super) fn palette(&self) -> Option<&str> {
        self.palette.as_deref()
    }
}

fn number_fields() -> impl Iterator<Item = &'static Field> {
    Values::fields().chain(Thermal::FIELDS).chain(Landforms::FIELDS).chain(Facts::FIELDS)
}

/// Colours from a JSON list, or from text with commas between them.
fn ramp(value: &Value) -> Option<Vec<Rgb>> {
    let colors: Vec<Rgb> = match value {
        Value::String(text) => text.split(',').map(|one| one.trim().parse().ok()).collect(),
        list => serde_json::from_value(list.clone()).ok(),
    }?;
    (1..=MAX_STOPS).contains(&colors.len()).then_some(colors)
}
