//! The `planet` table of the realistic preset, and which of its rows can form where.

use pcg_core::math::Maths;
use pcg_core::{Interval, Label, Seed, StableTable, unit_from_bits};
use schemars::JsonSchema;
use serde::Deserialize;

use super::draws::Ratios;
use super::finish::Surroundings;
use super::host::Host;
use super::survey_rules::Need;
use crate::records::Body;
use crate::tables::TableReader;

/// One bit for each tells whether a system can form it.
const MAX_KINDS: usize = 128;
const DISC: Label = Label::new("disc");
const KIND: Label = Label::new("kind");

/// A kind of planet or moon. Masses, days and small fractions are drawn evenly by ratio.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Kind {
    #[serde(skip)]
    pub id: String,
    /// Its position in the table.
    #[serde(skip)]
    pub at: usize,
    #[serde(skip)]
    bit: u128,
    #[serde(skip)]
    label: Option<Label>,
    /// Its relative frequency among the kinds that can form in an orbit.
    #[schemars(range(min = 0))]
    weight: f64,
    /// Whether it orbits planets, not stars.
    #[serde(default)]
    pub moon: bool,
    /// What a body must have to be called by this name. One that lacks it is called by a stand-in's.
    needs: Option<Need>,
    /// Whether it names the bodies that lack what their own kind needs, and have what this one does.
    #[serde(default)]
    stand_in: bool,
    /// The chance that a star like the Sun can form it at all. Left out, 1.
    #[schemars(range(min = 0, max = 1))]
    system_chance: Option<f64>,
    /// That chance goes as the star's mass to this power.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    star_mass_power: f64,
    /// That chance goes as the star's iron to this power.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    metallicity_power: f64,
    /// It forms only at these distances, in frost lines. Earth is at 0.37 and Jupiter at 1.9.
    frost_lines: Option<Interval>,
    /// It is found only in this much starlight, relative to Earth's.
    sunlight_earth: Option<Interval>,
    /// It is found only with such a year, in days.
    period_days: Option<Interval>,
    /// Its mass, in Earths. A moon's is a share of its planet's, within these limits.
    #[schemars(range(min = 1e-12, max = 1e5))]
    pub mass_earth: Interval,
    /// Iron's share of its iron and rock.
    #[schemars(range(min = 0, max = 1))]
    pub iron_fraction: Interval,
    /// Water's share of its solid mass. Earth's is 0.00023.
    #[schemars(range(min = 0, max = 1))]
    pub water_fraction: Ratios,
    /// The share of its mass in hydrogen and helium. Giving this makes it gaseous.
    #[schemars(range(min = 1e-6, max = 0.999))]
    pub envelope_fraction: Option<Ratios>,
    /// Its eccentricity, before tides. Low values are commonest.
    #[schemars(range(min = 0, max = 0.95))]
    pub eccentricity: Interval,
    /// The next orbit is at least this many times as wide.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e4))]
    pub clears: f64,
    /// Its day, in hours, unless tides have locked it.
    #[schemars(range(min = 0.01, max = 1e6))]
    pub day_hours: Ratios,
    /// The albedo of its bare ground, or of a gaseous planet's clouds.
    #[schemars(range(min = 0.001, max = 0.999))]
    pub albedo: Interval,
    /// The chance that a solid body has air, if it can hold any.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub air_chance: f64,
    /// The row of the air table that a solid body gets, where it suits, in place of a weighted pick.
    pub air: Option<String>,
    /// The chance that it has rings.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub ring_chance: f64,
    /// Its moons. Left out, it has none.
    pub moons: Option<Moons>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Moons {
    /// How many it tries to place, ends included.
    #[schemars(range(min = 0, max = 32))]
    pub count: Interval,
    /// A moon's mass, as a share of the planet's.
    #[schemars(range(min = 1e-12, max = 0.2))]
    pub mass_ratio: Interval,
    /// The first moon's distance, in planet radii.
    #[schemars(range(min = 1, max = 1e4))]
    pub first_orbit_radii: Ratios,
}

#[derive(Debug)]
pub(super) struct Kinds(StableTable<Kind>);

/// An orbit that a kind is wanted for. For a moon, the distance and year are its planet's.
pub(super) struct Slot {
    pub is_moon: bool,
    pub distance_au: f64,
    pub period_days: f64,
    pub heaviest_earth: f64,
}

impl Kind {
    /// Whether its limits of distance, light and year allow an orbit.
    pub fn is_found_in(&self, slot: &Slot, host: &Host) -> bool {
        self.allows(
            slot.distance_au / host.frost_line_au,
            host.sunlight_earth(slot.distance_au),
            slot.period_days,
        )
    }

    #[inline]
    fn allows(&self, frost_lines: f64, sunlight_earth: f64, period_days: f64) -> bool {
        let allows = |range: Option<Interval>, value: f64| range.is_none_or(|r| r.contains(value));
        allows(self.frost_lines, frost_lines)
            && allows(self.sunlight_earth, sunlight_earth)
            && allows(self.period_days, period_days)
    }

    /// Whether a finished body has what this kind needs.
    pub fn describes(&self, body: &Body<'_>, has_steam: bool) -> bool {
        let known = body.environment.as_ref();
        match self.needs {
            Some(Need::Envelope) => body.gaseous,
            Some(Need::Sea) => known.is_some_and(|known| known.ocean_fraction > 0.0),
            Some(Need::Ice) => known.is_some_and(|known| known.ice_fraction > known.ocean_fraction),
            Some(Need::Steam) => has_steam,
            Some(Need::Nothing) | None => true,
        }
    }
}

impl Kinds {
    pub fn read(reader: &mut TableReader<'_>) -> Option<Self> {
        let mut kinds = Vec::new();
        for (at, (id, row)) in reader.at_most::<Kind>("planet", MAX_KINDS).into_iter().enumerate() {
            if let Some(air) = &row.air {
                reader.refer(&["planet", &id, "air"], "air", air);
            }
            let (weight, label) = (row.weight, Some(Label::new(&id)));
            kinds.push((id.clone(), Kind { id, at, bit: 1 << at, label, ..row }, weight));
        }
        reader.race("planet", kinds).map(Self)
    }

    /// Which kinds a star's disc can form, as one bit each.
    pub fn formable(
        &self,
        maths: Maths,
        star: Seed,
        birth_mass_sun: f64,
        metallicity_dex: f64,
    ) -> u128 {
        let (disc, log_mass) = (star.child(DISC), maths.ln(birth_mass_sun));
        let log_metals = metallicity_dex * std::f64::consts::LN_10;
        let forms = |kind: &Kind| match kind.system_chance.zip(kind.label) {
            None => true,
            Some((chance, label)) => {
                let scale = maths
                    .exp(kind.star_mass_power * log_mass + kind.metallicity_power * log_metals);
                unit_from_bits(disc.child(label).value()) < chance * scale
            }
        };
        self.0.items().iter().map(|kind| kind.bit * u128::from(forms(kind))).sum()
    }

    pub fn all(&self) -> &[Kind] {
        self.0.items()
    }

    /// The kind that best fits what an author says of a body. The later conditions are given up first.
    pub fn fit(
        &self,
        body: Seed,
        around: &Surroundings<'_>,
        gaseous: Option<bool>,
        mass_earth: Option<f64>,
    ) -> &Kind {
        let (host, au, seed) = (around.host, around.distance_au, body.child(KIND));
        let year_days = pcg_astro::orbit::period_days(au, host.mass_kg());
        let suits = |kind: &Kind, kept: usize| {
            let conditions = [
                gaseous.is_none_or(|gaseous| gaseous == kind.envelope_fraction.is_some()),
                kind.moon == around.planet.is_some(),
                kind.allows(au / host.frost_line_au, host.sunlight_earth(au), year_days),
                mass_earth.is_none_or(|mass| kind.mass_earth.contains(mass)),
            ];
            !conditions[..kept].contains(&false)
        };
        let fit = |kept| self.0.pick_where(seed, |kind| suits(kind, kept));
        let by_mass = || {
            let mass = mass_earth?;
            self.0.pick_where(seed, |kind| suits(kind, 2) && kind.mass_earth.contains(mass))
        };
        (fit(4).or_else(by_mass).or_else(|| (1..=3).rev().find_map(fit)))
            .unwrap_or_else(|| self.0.pick(seed))
    }

    /// The kind that a body gets, if any can form there.
    pub fn pick(&self, body: Seed, host: &Host, slot: &Slot) -> Option<&Kind> {
        self.pick_where(body, host, slot, |_| true)
    }

    #[inline]
    pub fn pick_where(
        &self,
        body: Seed,
        host: &Host,
        slot: &Slot,
        is_open: impl Fn(&Kind) -> bool,
    ) -> Option<&Kind> {
        let frost_lines = slot.distance_au / host.frost_line_au;
        let sunlight_earth = host.sunlight_earth(slot.distance_au);
        self.0.pick_where(body.child(KIND), |kind| {
            kind.moon == slot.is_moon
                && host.formable & kind.bit != 0
                && kind.mass_earth.min <= slot.heaviest_earth
                && kind.allows(frost_lines, sunlight_earth, slot.period_days)
                && is_open(kind)
        })
    }

    /// The kind that a finished body is called by: the one that it formed as, or a stand-in.
    #[inline]
    pub fn name_for<'w>(&'w self, formed: &'w Kind, body: &Body<'_>, has_steam: bool) -> &'w Kind {
        if formed.describes(body, has_steam) {
            return formed;
        }
        let fits = |kind: &&Kind| {
            kind.stand_in && kind.moon == formed.moon && kind.describes(body, has_steam)
        };
        let stand_ins = self.all().iter().filter(fits);
        stand_ins.min_by_key(|kind| kind.needs.unwrap_or(Need::Nothing)).unwrap_or(formed)
    }
}
