//! The `blueprint` table: which look a body gets.

use pcg_core::{Curve, Draw, Interval, Label, Seed, SeldomSort, StableTable};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::TableReader;
use crate::records::{Body, FieldValues, Key};

const BLUEPRINT: Label = Label::new("blueprint");
const LIQUID: Label = Label::new("liquid");
const FACTS: usize = 9;
/// The field behind each of a body's `facts`.
const KEYS: [Key; FACTS] = [
    Key::Gaseous,
    Key::Radius,
    Key::Temperature,
    Key::Pressure,
    Key::Volcanism,
    Key::Ocean,
    Key::Ice,
    Key::Biosphere,
    Key::Water,
];
/// How much missing each shows in a picture. The wrong surface outweighs all the rest.
const MISS_WEIGHTS: [f32; FACTS] = [100.0, 1.0, 5.0, 1.0, 1.0, 3.0, 3.0, 1.0, 1.0];
const OCEAN: usize = 5;
const ICE: usize = 6;
/// How many of the facts a body has without an environment.
const BASIC_FACTS: usize = 5;

/// A prepared look for planets and moons.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlueprintRow {
    /// Its relative frequency among the blueprints that suit a body.
    #[schemars(range(min = 0))]
    weight: f64,
    /// The bodies that it suits. Left out, all of them.
    #[serde(default)]
    suits: Suits,
    /// What the seas are of, on a body that has no liquid water.
    liquid: Option<Liquid>,
    /// How it is drawn.
    #[serde(default, rename = "look")]
    #[cfg_attr(feature = "surface", schemars(with = "pcg_surface::Look"))]
    #[cfg_attr(not(feature = "surface"), schemars(with = "UncheckedLook"))]
    _look: IgnoredAny,
}

#[cfg(not(feature = "surface"))]
#[derive(JsonSchema)]
struct UncheckedLook {}

/// Seas of something other than water.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Liquid {
    /// What a record calls it.
    name: String,
    /// The share of the surface that it covers, by the temperature in kelvin.
    fraction: Curve,
    /// A factor for that share, in which the body's seed picks.
    times: Option<Interval>,
}

/// A body must meet every condition given. The classic preset skips those that it has no value for.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Suits {
    /// True for bodies with no solid surface, false for those with one.
    gaseous: Option<bool>,
    /// The radius, in km.
    radius_km: Option<Interval>,
    /// The surface temperature, in kelvin.
    temperature_k: Option<Interval>,
    /// The surface pressure, in bar.
    pressure_bar: Option<Interval>,
    /// The level of volcanism, from 0 to 10.
    volcanism: Option<Interval>,
    /// The share of the surface under liquid water.
    ocean_fraction: Option<Interval>,
    /// The share of the surface under ice.
    ice_fraction: Option<Interval>,
    /// How far life has spread, from 0 to 1.
    biosphere: Option<Interval>,
    /// The share of its mass that is water, frozen or not.
    water_fraction: Option<Interval>,
}

/// The range that a blueprint allows for each of a body's `facts`.
#[derive(Debug)]
struct Blueprint {
    id: String,
    liquid: Option<Liquid>,
    least: [f32; FACTS],
    most: [f32; FACTS],
}

impl Blueprint {
    fn new(id: String, BlueprintRow { suits, liquid, .. }: BlueprintRow) -> Self {
        let gaseous = suits.gaseous.map(f64::from).map(|flag| Interval::new(flag, flag));
        let ranges = [
            gaseous,
            suits.radius_km,
            suits.temperature_k,
            suits.pressure_bar,
            suits.volcanism,
            suits.ocean_fraction,
            suits.ice_fraction,
            suits.biosphere,
            suits.water_fraction,
        ]
        .map(|range| range.unwrap_or(Interval::new(f64::NEG_INFINITY, f64::INFINITY)));
        Self { id, liquid, least: ranges.map(|r| r.min as f32), most: ranges.map(|r| r.max as f32) }
    }

    fn liquid_on(&self, body: &Body<'_>) -> Option<(&str, f64)> {
        let liquid = self.liquid.as_ref()?;
        let factor = liquid.times.map_or(1.0, |it| it.at(body.seed.child(LIQUID).stream().unit()));
        Some((&liquid.name, liquid.fraction.at(body.temperature_k) * factor))
    }

    fn range(&self, fact: usize) -> Interval {
        Interval::new(self.least[fact].into(), self.most[fact].into())
    }

    /// A value that is NaN breaks no condition.
    #[inline(always)]
    fn breaks(&self, fact: usize, value: f32) -> bool {
        (value < self.least[fact]) | (value > self.most[fact])
    }

    #[inline(always)]
    fn suits(&self, facts: &[f32; FACTS]) -> bool {
        // The surface rules out many at once, and the other eight fill whole vectors.
        !self.breaks(0, facts[0])
            && !(1..FACTS).fold(false, |any, fact| any | self.breaks(fact, facts[fact]))
    }
}

#[inline]
fn facts(body: &Body<'_>) -> [f32; FACTS] {
    let [ocean, ice, biosphere, water] = body.environment.as_ref().map_or([f64::NAN; 4], |known| {
        [known.ocean_fraction, known.ice_fraction, known.biosphere, known.water_fraction]
    });
    let (gaseous, volcanism) = (body.gaseous.into(), body.volcanism.into());
    [
        gaseous,
        body.radius_km,
        body.temperature_k,
        body.pressure_bar,
        volcanism,
        ocean,
        ice,
        biosphere,
        water,
    ]
    .map(|fact| fact as f32)
}

#[derive(Debug)]
pub(crate) struct Blueprints(StableTable<Blueprint>);

impl Blueprints {
    pub fn read(reader: &mut TableReader<'_>) -> Option<Self> {
        let rows = reader.rows::<BlueprintRow>("blueprint").into_iter();
        let row = |(id, row): (String, BlueprintRow)| {
            let weight = row.weight;
            (id.clone(), Blueprint::new(id, row), weight)
        };
        reader.race("blueprint", rows.map(row)).map(Self)
    }

    #[inline]
    fn pick_suited(&self, seed: Seed, facts: &[f32; FACTS]) -> Option<&Blueprint> {
        self.0.pick_where(seed, |blueprint| blueprint.suits(facts))
    }

    /// Picks among those that suit the body; failing that, those for its kind of surface, or all.
    #[inline]
    pub fn pick(&self, body: &Body<'_>) -> &str {
        let (seed, facts) = (body.seed.child(BLUEPRINT), facts(body));
        let blueprint = self.pick_suited(seed, &facts);
        &blueprint.unwrap_or_else(|| self.pick_unsuited(seed, facts[0])).id
    }

    /// Gives up to `N` bodies with no environment what [`pick`](Self::pick) would, all at once.
    #[inline(always)]
    pub fn assign<'w, const N: usize>(&'w self, bodies: &mut [Body<'w>]) {
        let (mut seeds, mut columns) = ([Seed::default(); N], [[f32::NAN; N]; BASIC_FACTS]);
        for (at, body) in bodies.iter().enumerate().take(N) {
            seeds[at] = body.seed;
            columns.iter_mut().zip(facts(body)).for_each(|(column, fact)| column[at] = fact);
        }
        seeds.iter_mut().for_each(|seed| *seed = seed.child(BLUEPRINT));
        let rows = self.0.pick_indices_where(
            seeds,
            #[inline(always)]
            |blueprint, at| {
                let broken = |fact: usize| blueprint.breaks(fact, columns[fact][at]);
                !(0..BASIC_FACTS).fold(false, |any, fact| any | broken(fact))
            },
        );
        for (at, (body, row)) in bodies.iter_mut().zip(rows).enumerate() {
            let unsuited = || self.pick_unsuited(seeds[at], columns[0][at]);
            body.blueprint = &row.map_or_else(unsuited, |row| &self.0.items()[row]).id;
        }
    }

    /// Gives a body the blueprint that it is given, or one that suits it, or the nearest to that.
    #[inline]
    pub fn dress<'w>(&'w self, body: &mut Body<'w>, given: Option<&FieldValues>) {
        let (seed, facts) = (body.seed.child(BLUEPRINT), facts(body));
        let named = given.and_then(|given| self.named(given.text(Key::Blueprint)?));
        let suited = named.or_else(|| self.pick_suited(seed, &facts));
        let blueprint = suited.unwrap_or_else(|| self.pick_nearest(seed, &facts));
        body.blueprint = &blueprint.id;
        // A sea that is not water lies on top of the ice.
        if given.is_none_or(|given| !given.has(Key::Ice))
            && facts[ICE] > 0.0
            && facts[OCEAN] == 0.0
            && let Some((_, share)) = blueprint.liquid_on(body)
            && let Some(known) = &mut body.environment
        {
            let least = f64::from(blueprint.least[ICE]).max(0.0);
            known.ice_fraction = known.ice_fraction.min((1.0 - share).max(least));
        }
    }

    /// Whether any blueprint that can be picked suits a body.
    pub fn has_one_for(&self, body: &Body<'_>) -> bool {
        self.pick_suited(body.seed, &facts(body)).is_some()
    }

    /// Each field on which a blueprint could set a condition, and the values that would do.
    pub fn conditions(&self, id: &str) -> impl Iterator<Item = (Key, Interval)> {
        let blueprint = self.named(id).into_iter();
        blueprint.flat_map(|it| (0..FACTS).map(|fact| (KEYS[fact], it.range(fact))))
    }

    fn named(&self, id: &str) -> Option<&Blueprint> {
        self.0.items().iter().find(|blueprint| blueprint.id == id)
    }

    /// Picks among those whose conditions the body misses by least.
    #[cold]
    fn pick_nearest(&self, seed: Seed, facts: &[f32; FACTS]) -> &Blueprint {
        let misfit = |blueprint: &Blueprint| -> f32 {
            let miss = |(fact, &value): (usize, &f32)| {
                let edge = value.max(blueprint.least[fact]).min(blueprint.most[fact]);
                MISS_WEIGHTS[fact] * (value - edge).abs() / (value.abs() + edge.abs() + 0.5)
            };
            facts.iter().enumerate().map(miss).sum()
        };
        let mut misfits: Vec<f32> = self.0.items().iter().map(misfit).collect();
        misfits.seldom_sort_by(f32::total_cmp);
        let within = |most: f32| self.0.pick_where(seed, |blueprint| misfit(blueprint) <= most);
        misfits.into_iter().find_map(within).unwrap_or_else(|| self.0.pick(seed))
    }

    /// The name of its blueprint's liquid, and the share of the body that this would cover.
    pub fn liquid_on(&self, body: &Body<'_>) -> Option<(&str, f64)> {
        self.named(body.blueprint)?.liquid_on(body)
    }

    #[cold]
    fn pick_unsuited(&self, seed: Seed, gaseous: f32) -> &Blueprint {
        let mut facts = [f32::NAN; FACTS];
        facts[0] = gaseous;
        let blueprint = self.0.pick_where(seed, |blueprint| blueprint.suits(&facts));
        blueprint.unwrap_or_else(|| self.0.pick(seed))
    }
}
