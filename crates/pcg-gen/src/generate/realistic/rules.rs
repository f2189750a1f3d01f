//! The `realistic` table: the rates and judgements that physics leaves open.

use std::collections::BTreeMap;

use pcg_core::{Curve, Interval};
use schemars::JsonSchema;
use serde::Deserialize;

use super::draws::Ratios;
use super::survey_rules::{SurveyRules, UltraShort};

pub(super) const MAX_ZONES: usize = 8;

/// The realistic model's rules for all systems.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Rules {
    #[serde(default)]
    pub stars: StarRules,
    pub systems: Option<SurveyRules>,
    pub companions: Companions,
    /// Where planets form. Each zone holds a chain of them, and the chains join outward.
    #[schemars(extend("maxProperties" = MAX_ZONES))]
    pub zones: BTreeMap<String, Zone>,
    pub orbits: Orbits,
    pub make_up: MakeUp,
    pub spin: Spin,
    pub satellites: Satellites,
    pub belts: Belts,
    pub climate: Climate,
    pub habitability: Habitability,
    pub hazards: Hazards,
}

/// How stars get their types.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StarRules {
    /// Left out, `hashed`. Changing it deals every star's type anew, and moves none.
    #[serde(default)]
    pub method: TypeMethod,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum TypeMethod {
    /// From a hash of each star's id. A sky must test every star, so it has a radius.
    #[default]
    Hashed,
    /// From each star's cell of the galaxy, so that a sky finds the bright ones at any distance.
    Stratified,
}

/// Binary and multiple stars. Curves are over the primary's mass, in Suns.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Companions {
    /// The chance of a first companion.
    pub chance: Curve,
    /// The chance of each further one, up to four in all.
    pub further_chance: Curve,
    /// Mass ratios are as frequent as the ratio to this power.
    pub ratio_power: Curve,
    /// The least mass ratio.
    #[schemars(range(min = 1e-4, max = 1))]
    pub least_ratio: f64,
    /// Multiplies the mass of each living companion but the innermost. Left out, 1.
    #[schemars(range(min = 0.01, max = 1))]
    pub outer_ratio: Option<f64>,
    /// The chance that a companion is a white dwarf, where the system is old and heavy enough.
    #[schemars(range(min = 0, max = 1))]
    pub white_dwarf_chance: f64,
    /// The median separation, in au.
    pub separation_au: Curve,
    /// The standard deviation of the separation, in powers of ten.
    pub separation_spread_dex: Curve,
    /// The widest separation that lasts, in au.
    #[schemars(range(min = 1e-3, max = 1e6))]
    pub widest_au: f64,
    /// The eccentricity, before tides.
    #[schemars(range(min = 0, max = 0.8))]
    pub eccentricity: Interval,
    /// Each companion stays this many times farther out than the stars within it reach.
    #[schemars(range(min = 3, max = 1000))]
    pub hierarchy: f64,
    /// Planets orbit both stars of a pair closer than this, in au.
    #[schemars(range(min = 0, max = 1e6))]
    pub close_pair_au: f64,
    /// Planets keep this factor inside the limits of stability.
    #[schemars(range(min = 1, max = 100))]
    pub margin: f64,
}

/// A chain of planets. It starts at the farther of the two distances given.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Zone {
    /// The chance that the zone has planets.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// How many it tries to place, ends included.
    #[schemars(range(min = 0, max = 32))]
    pub count: Interval,
    /// The first one's year, in days. The middle of the range, by ratio, is commonest.
    #[schemars(range(min = 1e-3, max = 1e9))]
    pub first_period_days: Option<Ratios>,
    /// The first one's distance, in frost lines. Earth is at 0.37 and Jupiter at 1.9.
    #[schemars(range(min = 1e-4, max = 1e4))]
    pub first_frost_lines: Option<Ratios>,
    /// Each orbit's size over the one before, unless stability needs more.
    #[schemars(range(min = 1, max = 100))]
    pub spacing: Ratios,
    /// Multiplies `count`, by the star's mass in Suns, up to 4 times.
    pub count_by_star: Option<Curve>,
    /// The chance that its planets make a resonant chain.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub resonant_chance: f64,
    pub ultra_short: Option<UltraShort>,
}

/// Limits on the orbits of planets and moons.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Orbits {
    /// The least gap between neighbours, in mutual Hill radii.
    #[schemars(range(min = 3.5, max = 100))]
    pub hill_spacing: f64,
    /// The least distance from a host, in multiples of its radius and of the Roche limit.
    #[schemars(range(min = 1, max = 100))]
    pub clearance: f64,
    /// A planet's largest mass, as a share of its star's.
    #[schemars(range(min = 1e-9, max = 0.1))]
    pub heaviest_share: f64,
    /// No planet survives more starlight than this, relative to Earth's.
    #[schemars(range(min = 1e-3, max = 1e9))]
    pub most_sunlight_earth: f64,
    /// The widest orbit, in au.
    #[schemars(range(min = 1e-3, max = 1e6))]
    pub widest_au: f64,
    /// Tides round off the orbits of stars and planets with shorter years than this, in days.
    #[schemars(range(min = 1e-3, max = 1e6))]
    pub rounded_within_days: f64,
    /// The standard deviation of an orbit's tilt, in degrees.
    #[schemars(range(min = 0, max = 90))]
    pub inclination_deg: f64,
}

/// How bulk make-up becomes elements.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MakeUp {
    /// The substance of a core.
    pub iron: String,
    /// The substance of a mantle.
    pub rock: String,
    /// The substance of ice and oceans.
    pub water: String,
    /// The air of a gaseous planet, and the substance of its envelope.
    pub envelope: String,
    /// The mixture that adds deposits to solid bodies.
    pub solid_traces: String,
    /// The mixture that adds traces to gaseous bodies.
    pub gas_traces: String,
    /// The mixture that adds traces to air.
    pub air_traces: String,
    /// The share of the mass that one unit of a mixture's quantity stands for.
    #[schemars(range(min = 1e-30, max = 1))]
    pub trace_unit: f64,
    /// How closely an envelope's share follows the planet's mass, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub envelope_follows_mass: f64,
    /// Heat strips an envelope until its Jeans parameter is at least this.
    #[schemars(range(min = 0, max = 1000))]
    pub envelope_jeans: f64,
    /// The limits of a body's mean density, in kg/m³. They override its radius.
    #[schemars(range(min = 1e-3, max = 1e9))]
    pub density_kg_m3: Interval,
}

/// Rotation.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Spin {
    /// The standard deviation of the axial tilt, in degrees.
    #[schemars(range(min = 0, max = 90))]
    pub tilt_deg: f64,
    /// The chance that an impact has left the axis pointing anywhere.
    #[schemars(range(min = 0, max = 1))]
    pub toppled_chance: f64,
    /// How readily a solid body yields to tides: k2/Q.
    #[schemars(range(min = 1e-12, max = 1))]
    pub solid_softness: f64,
    /// The same for a gaseous body.
    #[schemars(range(min = 1e-12, max = 1))]
    pub gas_softness: f64,
}

/// Moons and rings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Satellites {
    /// The plane that moons orbit near: `ecliptic`, the XZ plane, if left out; or `equatorial`.
    #[serde(default)]
    pub method: MoonPlane,
    /// They stay within this share of their planet's Hill radius.
    #[schemars(range(min = 0, max = 0.5))]
    pub hill_share: f64,
    /// Each moon's orbit over the one before, unless stability needs more.
    #[schemars(range(min = 1, max = 100))]
    pub spacing: Ratios,
    /// A ring's inner edge, in planet radii.
    #[schemars(range(min = 1.01, max = 100))]
    pub ring_inner_radii: Interval,
    /// A ring's outer edge, as a share of the way from its inner edge to the Roche limit.
    #[schemars(range(min = 0.001, max = 1))]
    pub ring_reach: Interval,
    /// The density of a ring's particles, in kg/m³.
    #[schemars(range(min = 1, max = 1e5))]
    pub ring_density_kg_m3: f64,
    /// The share of light that a ring blocks.
    #[schemars(range(min = 0, max = 1))]
    pub ring_opacity: Interval,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum MoonPlane {
    #[default]
    Ecliptic,
    Equatorial,
}

/// Belts of asteroids and comets.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Belts {
    /// The chance of a belt in each gap that has room, and beyond the last planet.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// A belt's outer edge over its inner edge.
    #[schemars(range(min = 1.01, max = 100))]
    pub width: Interval,
    /// A belt keeps this factor clear of its neighbours' orbits, beyond their Hill spheres.
    #[schemars(range(min = 1, max = 100))]
    pub clearance: f64,
    /// Where the outermost belt would lie if no planet were in the way, in frost lines.
    #[schemars(range(min = 1e-4, max = 1e4))]
    pub outer_frost_lines: Interval,
    /// A belt's mass, in Earths.
    #[schemars(range(min = 1e-12, max = 1e4))]
    pub mass_earth: Interval,
}

/// Air, heat and water.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Climate {
    /// A solid body keeps air only if its Jeans parameter is at least this.
    #[schemars(range(min = 0, max = 1000))]
    pub air_jeans: f64,
    /// The share of its pressure that a body keeps, by how many times more light it could bear.
    pub air_kept: Curve,
    /// Air thinner than this, in bar, counts as none.
    #[schemars(range(min = 1e-12, max = 1e3))]
    pub thinnest_bar: f64,
    /// The heat from radioactivity in a newborn Earth, in W/m².
    #[schemars(range(min = 0, max = 1e6))]
    pub newborn_heat_w_m2: f64,
    /// The time in which that heat falls by a factor of e, in billions of years.
    #[schemars(range(min = 1e-3, max = 1e6))]
    pub heat_decay_gyr: f64,
    /// The most heat that tides can give, in W/m².
    #[schemars(range(min = 0, max = 1e9))]
    pub most_tidal_heat_w_m2: f64,
    /// The share of a body's mass in water that covers half of its surface.
    #[schemars(range(min = 1e-12, max = 1))]
    pub half_cover_water: f64,
    /// The share of the surface water that is frozen, by mean temperature in kelvin.
    pub frozen_share: Curve,
    /// With no air to speak of, ice lasts only below this, in kelvin.
    #[schemars(range(min = 0, max = 1000))]
    pub bare_ice_k: f64,
    /// The albedo of ice.
    #[schemars(range(min = 0.001, max = 0.999))]
    pub ice_albedo: f64,
}

/// The habitability score is the product of these curves and the air's own `habitability`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Habitability {
    /// By surface temperature, in kelvin.
    pub temperature_k: Curve,
    /// By pressure, in bar.
    pub pressure_bar: Curve,
    /// By gravity, in m/s².
    pub gravity_m_s2: Curve,
    /// By the share of the surface under liquid water.
    pub ocean_fraction: Curve,
    /// By the level of radiation.
    pub radiation: Curve,
    /// What tidal locking multiplies it by.
    #[schemars(range(min = 0, max = 1))]
    pub tidally_locked: f64,
    /// How far life has spread, where the air is alive, before the temperature curve.
    #[schemars(range(min = 0.001, max = 1))]
    pub biosphere: Interval,
}

/// Volcanism, radiation and the two difficulties.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Hazards {
    /// The level of volcanism, by the heat from within in W/m².
    pub volcanism_by_heat: Curve,
    /// The least level of volcanism, by surface temperature in kelvin.
    pub volcanism_by_temperature: Curve,
    /// What a star's light multiplies the dose by, by its temperature. Cosmic rays give 1.
    pub dose_by_star: Curve,
    /// A moon's dose from a gaseous planet of Earth's mass, at the planet's surface.
    #[schemars(range(min = 0, max = 1e12))]
    pub belt_dose: f64,
    /// How many times a column of air of 1 bar under 1 m/s² cuts the dose.
    #[schemars(range(min = 0, max = 1e12))]
    pub shielding: f64,
    /// The level of radiation, by the dose as a power of ten.
    pub radiation_by_dose: Curve,
    /// The aggression of a full biosphere.
    #[schemars(range(min = 0, max = 1e6))]
    pub aggression: Interval,
    /// Divides (distance in km) / (radius in km x albedo) to give the detection difficulty.
    #[schemars(range(min = 1e-6, max = 1e12))]
    pub detection_divisor: f64,
    /// The explore difficulty is the sum of this curve of gravity, in m/s², and the next three.
    pub explore_by_gravity: Curve,
    /// By surface temperature, in kelvin.
    pub explore_by_temperature: Curve,
    /// By pressure, in bar.
    pub explore_by_pressure: Curve,
    /// By the sum of volcanism, radiation and biosphere aggression.
    pub explore_by_hazards: Curve,
}
