//! A planet's radius, from its mass, what it is made of and how much light it gets.

use pcg_core::math::{self, Maths};

use crate::constants::{EARTH_MASS_KG, EARTH_RADIUS_KM};
use crate::planet::{equilibrium_temperature_k, volume_m3};

/// A planet's bulk make-up, by mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MakeUp {
    /// Iron's share of the iron and rock: 0.33 for Earth.
    pub iron: f64,
    /// Water's share of everything but the envelope.
    pub water: f64,
    /// The share of the whole that is an envelope of hydrogen and helium.
    pub envelope: f64,
}

impl MakeUp {
    /// The shares of iron, rock, water and envelope in the whole, which add up to 1.
    #[inline]
    pub fn shares(self) -> [f64; 4] {
        let solid = 1.0 - self.envelope;
        let dry = solid * (1.0 - self.water);
        [dry * self.iron, dry * (1.0 - self.iron), solid * self.water, self.envelope]
    }
}

/// A planet's radius. `sunlight_earth` is the starlight that it gets, relative to Earth's.
///
/// A thin envelope adds its depth to the solid body; a dominant one makes a giant; and one between
/// 30% and 70% of the mass blends the two.
pub fn radius_earth(mass_earth: f64, make_up: MakeUp, sunlight_earth: f64, age_gyr: f64) -> f64 {
    let solid =
        solid_radius_earth(mass_earth * (1.0 - make_up.envelope), make_up.iron, make_up.water);
    if make_up.envelope == 0.0 {
        return solid;
    }
    let enveloped =
        solid + envelope_depth_earth(mass_earth, make_up.envelope, sunlight_earth, age_gyr);
    let giant = giant_radius_earth(mass_earth, sunlight_earth);
    math::lerp(enveloped.min(giant), giant, ((make_up.envelope - 0.3) / 0.4).clamp(0.0, 1.0))
}

/// The radius of a body of iron, rock and water, with shares as in [`MakeUp`].
///
/// Large bodies follow Zeng et al. 2016, with the water term of Zeng et al. 2019. Small ones are
/// not compressed, and have the density of their materials.
pub fn solid_radius_earth(mass_earth: f64, iron: f64, water: f64) -> f64 {
    solid_radius_earth_by(Maths::Libm, mass_earth, iron, water)
}

#[inline(always)]
pub(crate) fn solid_radius_earth_by(maths: Maths, mass_earth: f64, iron: f64, water: f64) -> f64 {
    const IRON_KG_M3: f64 = 7900.0;
    const ROCK_KG_M3: f64 = 3300.0;
    const ICE_KG_M3: f64 = 1100.0;
    let swelling = 1.0 + 0.55 * water - 0.14 * water * water;
    let compressed = (1.07 - 0.21 * iron) * maths.pow(mass_earth, 1.0 / 3.7) * swelling;
    let dry_m3_kg = iron / IRON_KG_M3 + (1.0 - iron) / ROCK_KG_M3;
    let loose_m3 = mass_earth * EARTH_MASS_KG * math::lerp(dry_m3_kg, 1.0 / ICE_KG_M3, water);
    let loose_earths = loose_m3 / volume_m3(EARTH_RADIUS_KM);
    // The cube settles most cases with no slow root. A quick root costs less than the branch.
    let is_compressed =
        maths == Maths::Libm && 1.000_001 * compressed * compressed * compressed < loose_earths;
    if is_compressed { compressed } else { compressed.min(maths.cbrt(loose_earths)) }
}

/// The depth of an envelope of hydrogen and helium, from Lopez & Fortney 2014.
///
/// They fitted 0.1 to 1,000 times Earth's light from 0.1 billion years on; the ends serve beyond.
pub fn envelope_depth_earth(
    mass_earth: f64,
    envelope: f64,
    sunlight_earth: f64,
    age_gyr: f64,
) -> f64 {
    let log_depth = -0.21 * math::ln(mass_earth)
        + 0.59 * math::ln(envelope / 0.05)
        + 0.044 * math::ln(sunlight_earth.clamp(0.1, 1000.0))
        - 0.18 * math::ln(age_gyr.max(0.1) / 5.0);
    2.06 * math::exp(log_depth)
}

/// A giant's radius: close to Jupiter's when cool, and inflated by heat, the more so the lighter.
///
/// Fitted to 230 transiting planets of over 50 Earths in the Open Exoplanet Catalogue.
pub fn giant_radius_earth(mass_earth: f64, sunlight_earth: f64) -> f64 {
    const JUPITER_EARTH: f64 = 317.8;
    let log_mass = math::ln(mass_earth / JUPITER_EARTH);
    let cool = 10.99 * math::exp(log_mass * (0.075 - 0.034 * log_mass));
    let heat_k =
        (equilibrium_temperature_k(sunlight_earth, 1.0, 0.0, 1.0) - 869.0).clamp(0.0, 1490.0);
    cool * (1.0 + 0.485e-3 * heat_k * math::exp(-0.392 * log_mass.max(-1.2)))
}
