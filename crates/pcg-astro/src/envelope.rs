//! The radius of a planet under hydrogen and helium, from a sub-Neptune to a hot Jupiter.
//!
//! [`radius_earth`] takes the arguments of [`interior::radius_earth`](crate::interior::radius_earth)
//! and agrees with it on bare bodies, to 13 digits. It differs in how heat inflates a giant, and in letting the
//! coldest envelopes shrink further, as those of Uranus and Neptune have.
//!
//! ```
//! use pcg_astro::{envelope, interior::MakeUp};
//!
//! let make_up = MakeUp { iron: 0.3, water: 0.5, envelope: 0.92 };
//! let [cold, hot] = [0.037, 2000.0].map(|light| envelope::radius_earth(317.8, make_up, light, 4.57));
//! assert_eq!((cold.round(), hot.round()), (11.0, 17.0));
//! ```

use pcg_core::math::{self, Maths, quick};

use crate::interior::{MakeUp, solid_radius_earth_by};
use crate::planet::equilibrium_temperature_k;

/// The natural logarithm of Jupiter's mass, which is 317.8 Earths.
const LOG_JUPITER: f64 = 5.761_422;

/// A planet's radius. `sunlight_earth` is the starlight that it gets, relative to Earth's.
///
/// A thin envelope adds the depth of Lopez & Fortney 2014 to the [solid radius]. A dominant
/// one makes a giant, fitted to 230 transiting planets of over 50 Earths in the Open Exoplanet
/// Catalogue (Rein 2012) and to Jupiter and Saturn. One of 30% to 70% of the mass blends the two.
///
/// [solid radius]: crate::interior::solid_radius_earth
pub fn radius_earth(mass_earth: f64, make_up: MakeUp, sunlight_earth: f64, age_gyr: f64) -> f64 {
    let MakeUp { iron, water, envelope } = make_up;
    let solid = || solid_radius_earth_by(Maths::Quick, mass_earth * (1.0 - envelope), iron, water);
    if envelope == 0.0 {
        return solid();
    }
    let log_mass = quick::ln(mass_earth);
    let giant = giant_earth(log_mass - LOG_JUPITER, sunlight_earth);
    let giant_share = (envelope - 0.3) / 0.4;
    if giant_share >= 1.0 {
        return giant;
    }
    let core = solid();
    let enveloped = core + depth_earth(log_mass, envelope, sunlight_earth, age_gyr);
    // A wet core of thousands of Earths would be wider than a giant, and gas cannot shrink it.
    math::lerp(enveloped.min(giant), giant, giant_share.max(0.0)).max(core.next_up())
}

/// An envelope's depth. The published fit starts at a tenth of Earth's light, and is carried on
/// here to Neptune's thousandth.
fn depth_earth(log_mass: f64, envelope: f64, sunlight_earth: f64, age_gyr: f64) -> f64 {
    let log_depth = -0.21 * log_mass
        + 0.59 * quick::ln(envelope / 0.05)
        + 0.044 * quick::ln(sunlight_earth.clamp(0.001, 1000.0))
        - 0.18 * quick::ln(age_gyr.max(0.1) / 5.0);
    2.06 * quick::exp(log_depth)
}

/// A giant's radius, from the logarithm of its mass in Jupiters.
fn giant_earth(log_jupiters: f64, sunlight_earth: f64) -> f64 {
    /// Inflation is slight below this temperature, and steep above it.
    const KNEE_K: f64 = 1160.0;
    /// Few known planets are more swollen than this.
    const MOST_INFLATION: f64 = 0.9;

    // Two power laws, joined by a bend from 58 Earths up to Jupiter's mass.
    let bend = log_jupiters.clamp(-1.7, 0.0);
    let cold = 10.8 * quick::exp(0.047 * log_jupiters - 0.078 * bend * (2.0 * log_jupiters - bend));

    let heat_k = equilibrium_temperature_k(sunlight_earth, 1.0, 0.0, 1.0);
    let heating = 0.126e-3 * heat_k.min(KNEE_K) + 1.21e-3 * (heat_k - KNEE_K).clamp(0.0, 1200.0);
    // Heat does most at Saturn's mass: heavier planets are held tighter, and lighter ones are
    // seldom found both hot and swollen.
    let from_saturn = log_jupiters + 1.2;
    cold * (1.0 + (heating / (1.0 + 0.48 * from_saturn * from_saturn)).min(MOST_INFLATION))
}
