//! The `substance` and `air` tables: from bulk make-up to elements.

use std::collections::BTreeMap;

use pcg_astro::climate::optical_depth;
use pcg_core::{Gather, Interval, Seed, StableTable};
use schemars::JsonSchema;
use serde::Deserialize;

use super::draws::Ratios;
use super::frost::{Gas, Gases};
use super::rules;
use super::survey_rules::Vapour;
use crate::records::Composition;
use crate::tables::{Catalog, Elements, Mixtures, TableReader};

const MAX_AIRS: usize = 256;

/// A compound or mineral.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SubstanceRow {
    /// Its elements by id, with their parts by mass.
    #[schemars(extend("minProperties" = 1, "additionalProperties" = { "type": "number", "minimum": 1e-12, "maximum": 1e12 }))]
    elements: BTreeMap<String, f64>,
    /// As a gas, its mass in g/mol. Only gases need it.
    #[schemars(range(min = 0.1, max = 1e4))]
    molar_mass_g: Option<f64>,
    /// As a gas, the infrared optical depth of one bar of it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e6))]
    greenhouse: f64,
    vapour: Option<Vapour>,
}

/// A kind of atmosphere.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AirRow {
    /// Its relative frequency among those that suit a body.
    #[schemars(range(min = 0))]
    weight: f64,
    /// Its substances by id, with their parts by volume.
    #[schemars(extend("minProperties" = 1, "additionalProperties" = { "type": "number", "minimum": 1e-12, "maximum": 1e12 }))]
    gases: BTreeMap<String, f64>,
    /// Its pressure, in bar, before any is lost to space. Drawn evenly by ratio.
    #[schemars(range(min = 1e-9, max = 1e6))]
    pub pressure_bar: Ratios,
    /// A body that would keep less than this, in bar, gets another air.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e6))]
    pub least_bar: f64,
    /// On a wet body in the habitable zone, weathering takes its pressure to whatever gives a
    /// temperature in this range, as far as `pressure_bar` allows.
    #[schemars(range(min = 2, max = 1e4))]
    pub thermostat_k: Option<Interval>,
    /// Whether it is what seas become: it is found only past the runaway limit, and there comes first.
    #[serde(default)]
    pub runaway: bool,
    /// The albedo of a solid body under it. Left out, the ground's shows through.
    #[schemars(range(min = 0.001, max = 0.999))]
    pub albedo: Option<Interval>,
    /// It is found only in this much starlight, relative to Earth's.
    pub sunlight_earth: Option<Interval>,
    /// It is found only on bodies with this share of water.
    pub water_fraction: Option<Interval>,
    /// It is found only at these ages, in billions of years.
    pub age_gyr: Option<Interval>,
    /// Whether life makes it. It is then found only over liquid water.
    #[serde(default)]
    pub alive: bool,
    /// What it multiplies the habitability score by.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub habitability: f64,
}

/// Positions in the element table, in order, each with its share of the mass.
pub(super) type Recipe = Vec<(usize, f64)>;

#[derive(Debug)]
pub(super) struct Air {
    pub id: String,
    pub row: AirRow,
    pub molar_mass_g: f64,
    pub optical_depth_per_bar: f64,
    pub gases: Gases,
    pub recipe: Recipe,
}

#[derive(Debug)]
pub(super) struct Chemistry {
    pub airs: StableTable<Air>,
    envelope: usize,
    /// Each element's share of iron, rock, water and envelope.
    bulk: Vec<(usize, [f64; 4])>,
    /// The mixtures for solid bodies, gaseous bodies and air.
    traces: [usize; 3],
    trace_unit: f64,
}

struct Substance {
    row: SubstanceRow,
    recipe: Recipe,
}

impl Chemistry {
    pub fn read(
        reader: &mut TableReader<'_>,
        rules: Option<&rules::MakeUp>,
        elements: &Elements,
        mixtures: &Mixtures,
    ) -> Option<Self> {
        let substances = read_substances(reader, elements);
        let mut airs = Vec::new();
        for (id, row) in reader.at_most::<AirRow>("air", MAX_AIRS) {
            let weight = row.weight;
            airs.push((id.clone(), Air::new(id, row, &substances, reader), weight));
        }
        let (airs, rules) = (reader.race("air", airs), rules?);

        let at = |key: &'static str| ["realistic", "make_up", key];
        let traces = [
            ("solid_traces", &rules.solid_traces),
            ("gas_traces", &rules.gas_traces),
            ("air_traces", &rules.air_traces),
        ]
        .map(|(key, id)| mixtures.refer(reader, &at(key), id));
        let [iron, rock, water] =
            [("iron", &rules.iron), ("rock", &rules.rock), ("water", &rules.water)].map(
                |(key, id)| {
                    reader.refer(&at(key), "substance", id);
                    substances.get(id).map(|substance| &substance.recipe)
                },
            );
        reader.refer(&at("envelope"), "air", &rules.envelope);
        let airs = airs?;
        let envelope = airs.items().iter().position(|air| air.id == rules.envelope)?;

        let mut bulk: BTreeMap<usize, [f64; 4]> = BTreeMap::new();
        for (layer, recipe) in
            [iron?, rock?, water?, &airs.items()[envelope].recipe].iter().enumerate()
        {
            for &(element, share) in *recipe {
                bulk.entry(element).or_default()[layer] = share;
            }
        }
        Some(Self {
            airs,
            envelope,
            bulk: bulk.into_iter().collect(),
            traces,
            trace_unit: rules.trace_unit,
        })
    }

    /// The air of gaseous planets.
    pub fn envelope(&self) -> &Air {
        &self.airs.items()[self.envelope]
    }

    /// Fills a body's composition from its shares of iron, rock, water and envelope.
    pub fn fill_body<'w>(
        &self,
        catalog: &'w Catalog,
        shares: [f64; 4],
        seed: Seed,
        into: &mut Composition<'w>,
    ) {
        let recipe = self.bulk.iter().map(|&(element, in_layers)| {
            (element, in_layers.iter().zip(shares).map(|(part, share)| part * share).sum())
        });
        self.fill(catalog, recipe, self.traces[usize::from(shares[3] > 0.0)], seed, into);
    }

    /// Fills a solid body's atmosphere with what stays aloft at this temperature and pressure.
    pub fn fill_cold_air<'w>(
        &self,
        catalog: &'w Catalog,
        (air, kelvin, bar): (&Air, f64, f64),
        seed: Seed,
        into: &mut Composition<'w>,
    ) {
        self.fill(catalog, air.gases.recipe(kelvin, bar), self.traces[2], seed, into);
    }

    /// Fills a body's atmosphere.
    pub fn fill_air<'w>(
        &self,
        catalog: &'w Catalog,
        air: &Air,
        seed: Seed,
        into: &mut Composition<'w>,
    ) {
        let recipe = air.recipe.iter().copied();
        self.fill(catalog, recipe, self.traces[2], seed, into);
    }

    fn fill<'w>(
        &self,
        catalog: &'w Catalog,
        recipe: impl Iterator<Item = (usize, f64)>,
        traces: usize,
        seed: Seed,
        into: &mut Composition<'w>,
    ) {
        let (mut filling, traces) = (into.fill(&catalog.elements.0), catalog.mixtures.at(traces));
        let roll = traces.roll(seed);
        recipe.for_each(|(element, share)| filling.start_with(element, share));
        traces.read(roll, |element, quantity| filling.add(element, quantity * self.trace_unit));
        filling.finish();
    }
}

fn read_substances(
    reader: &mut TableReader<'_>,
    elements: &Elements,
) -> BTreeMap<String, Substance> {
    let mut substances = BTreeMap::new();
    for (id, row) in reader.rows::<SubstanceRow>("substance") {
        let total: f64 = row.elements.values().sum();
        let share = |(element, part): (&String, &f64)| {
            (
                elements.refer(reader, &["substance", &id, "elements", element], element),
                part / total,
            )
        };
        let recipe: BTreeMap<usize, f64> = row.elements.iter().map(share).gather();
        let recipe = recipe.into_iter().collect();
        substances.insert(id, Substance { row, recipe });
    }
    substances
}

impl Air {
    fn new(
        id: String,
        row: AirRow,
        substances: &BTreeMap<String, Substance>,
        reader: &mut TableReader<'_>,
    ) -> Self {
        let total: f64 = row.gases.values().sum();
        let (mut molar_mass_g, mut recipe, mut absorbers) =
            (0.0, BTreeMap::<usize, f64>::new(), Vec::new());
        let mut gases = Vec::new();
        for (name, part) in &row.gases {
            let path = ["air", &id, "gases", name];
            reader.refer(&path, "substance", name);
            let Some(gas) = substances.get(name) else { continue };
            let Some(gas_mass_g) = gas.row.molar_mass_g else {
                reader.report(
                    &path,
                    "is not a gas",
                    format!("give the substance `{name}` a `molar_mass_g`"),
                );
                continue;
            };
            molar_mass_g += part / total * gas_mass_g;
            absorbers.push((part / total, gas.row.greenhouse));
            gases.push(Gas {
                share: part / total,
                greenhouse: gas.row.greenhouse,
                vapour: gas.row.vapour,
                grams: gas.recipe.iter().map(|&(at, share)| (at, share * gas_mass_g)).collect(),
            });
            for &(element, share) in &gas.recipe {
                *recipe.entry(element).or_default() += part / total * gas_mass_g * share;
            }
        }
        let recipe = recipe.into_iter().map(|(at, share)| (at, share / molar_mass_g)).collect();
        let optical_depth_per_bar = optical_depth(1.0, absorbers);
        let gases = Gases::new(gases, row.pressure_bar.max);
        Self { id, row, molar_mass_g, optical_depth_per_bar, gases, recipe }
    }
}
