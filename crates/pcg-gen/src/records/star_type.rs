//! A row of the `star` table, which each star refers to.

use std::collections::BTreeMap;

use pcg_core::math::Maths;
use pcg_core::{Curve, Interval, Rgb};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Stage;

/// The one spectral class that all the stars of a type are in.
#[derive(Debug)]
pub(crate) struct KeptClass {
    pub kelvin: Interval,
    /// The ends of the type's masses, by metallicity.
    pub lightest_sun: Curve,
    pub heaviest_sun: Curve,
}

/// A type of star.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StarType {
    #[serde(skip)]
    pub id: String,
    /// Whether its dwarfs follow the tracks of the surveyed method.
    #[serde(skip)]
    pub is_tracked: bool,
    #[serde(skip)]
    pub kept_class: Option<KeptClass>,
    /// Its relative frequency. The built-in weights add up to about 100.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// Its spectral class. Left out, it follows from the temperature.
    #[schemars(length(min = 1, max = 32))]
    pub class: Option<String>,
    /// Its colour. Left out, it follows from the temperature.
    pub color: Option<Rgb>,
    /// Its mass, in Suns.
    #[schemars(range(min = 1e-3, max = 1e10))]
    pub mass_sun: Interval,
    /// Its radius, in Suns. Left out, it follows from the mass.
    #[schemars(range(min = 1e-7, max = 1e5))]
    pub radius_sun: Option<Interval>,
    /// Its surface temperature, in kelvin. Left out, it follows from the mass.
    #[schemars(range(min = 10, max = 1e8))]
    pub temperature_k: Option<Interval>,
    /// Multiplies the weight within these populations.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 1e9 }))]
    pub populations: BTreeMap<String, f64>,
    /// Realistic preset: its stage of life. Left out, it is a giant if its radius is that of one,
    /// and otherwise on the main sequence.
    pub stage: Option<Stage>,
    /// Realistic preset: masses are as frequent as mass to the power of minus this. 0 is even.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    pub mass_slope: f64,
    /// Realistic preset: whether it can be another star's companion.
    #[serde(default)]
    pub companion: bool,
    /// Realistic preset: the chance that it can have planets at all. Left out, 1.
    #[schemars(range(min = 0, max = 1))]
    pub planet_chance: Option<f64>,
    /// Realistic preset: no planet has survived within this distance, in au.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e6))]
    pub cleared_au: f64,
    /// Realistic preset: its flares and X-rays, relative to the Sun's in the same light. Left out, 1.
    #[schemars(range(min = 0, max = 1e12))]
    pub activity: Option<f64>,
}

impl StarType {
    #[inline]
    pub fn maths(&self) -> Maths {
        if self.is_tracked { Maths::Quick } else { Maths::Libm }
    }
}
