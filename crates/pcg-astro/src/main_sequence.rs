//! Stars that burn hydrogen in their cores.

use std::sync::LazyLock;

use pcg_core::math::{self, Maths};

use crate::knots::interpolate;
use crate::star;

/// A star's size and surface temperature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photosphere {
    /// The radius.
    pub radius_sun: f64,
    /// The effective temperature.
    pub temperature_k: f64,
}

impl Photosphere {
    /// The luminosity that follows.
    #[inline]
    pub fn luminosity_sun(self) -> f64 {
        star::luminosity_sun(self.radius_sun, self.temperature_k)
    }

    /// The surface that gives off this much light at this temperature.
    #[inline]
    pub fn shining(luminosity_sun: f64, temperature_k: f64) -> Self {
        let radius_sun = (luminosity_sun / star::luminosity_sun(1.0, temperature_k)).sqrt();
        Self { radius_sun, temperature_k }
    }
}

/// Mass, radius and temperature, from the mean dwarf sequence of Pecaut & Mamajek 2013.
const MEAN_DWARFS: &[[f64; 3]] = &[
    [0.075, 0.097, 2060.0],
    [0.077, 0.102, 2270.0],
    [0.079, 0.102, 2380.0],
    [0.086, 0.114, 2570.0],
    [0.096, 0.126, 2740.0],
    [0.122, 0.156, 2930.0],
    [0.155, 0.196, 3060.0],
    [0.24, 0.274, 3210.0],
    [0.36, 0.361, 3430.0],
    [0.45, 0.446, 3560.0],
    [0.51, 0.501, 3660.0],
    [0.585, 0.588, 3850.0],
    [0.64, 0.63, 4090.0],
    [0.7, 0.701, 4440.0],
    [0.76, 0.755, 4870.0],
    [0.82, 0.783, 5100.0],
    [0.86, 0.813, 5290.0],
    [0.93, 0.914, 5480.0],
    [0.98, 0.977, 5660.0],
    [1.0, 1.012, 5770.0],
    [1.07, 1.1, 5930.0],
    [1.16, 1.221, 6180.0],
    [1.32, 1.473, 6550.0],
    [1.43, 1.622, 6820.0],
    [1.6, 1.728, 7220.0],
    [1.76, 1.75, 7760.0],
    [1.92, 1.861, 8600.0],
    [2.17, 2.136, 9300.0],
    [2.33, 2.193, 9700.0],
    [2.75, 2.49, 10700.0],
    [3.38, 2.86, 12300.0],
    [3.92, 2.94, 14000.0],
    [4.7, 3.36, 15700.0],
    [5.4, 3.61, 17000.0],
    [7.3, 4.06, 20600.0],
    [9.9, 5.02, 24500.0],
    [11.8, 5.71, 26000.0],
    [17.7, 7.16, 31400.0],
    [23.6, 8.47, 35100.0],
    [28.0, 9.42, 37900.0],
    [43.0, 11.45, 41400.0],
    [59.0, 13.43, 45900.0],
    // Beyond the observed sequence: the radius of the MIST models, at a nearly constant heat.
    [200.0, 19.7, 52000.0],
];

/// The average observed dwarf of this mass. The relation is flat outside 0.075 to 200 Suns.
pub fn mean_dwarf(mass_sun: f64) -> Photosphere {
    let [_, radius_sun, temperature_k] = interpolate(MEAN_DWARFS, mass_sun);
    Photosphere { radius_sun, temperature_k }
}

/// Mass, and billions of years on the main sequence at the Sun's metallicity, from the MIST models
/// (Choi et al. 2016).
const LIFETIMES: [[f64; 2]; 20] = [
    [0.1, 2943.0],
    [0.2, 1142.0],
    [0.3, 447.6],
    [0.4, 147.0],
    [0.5, 95.56],
    [0.6, 59.17],
    [0.8, 22.32],
    [1.0, 9.857],
    [1.2, 5.01],
    [1.5, 2.389],
    [2.0, 1.073],
    [3.0, 0.3635],
    [5.0, 0.1014],
    [7.0, 0.04816],
    [10.0, 0.02403],
    [15.0, 0.01268],
    [20.0, 0.008922],
    [40.0, 0.005008],
    [100.0, 0.002679],
    [300.0, 0.001537],
];

static LOG_LIFETIMES: LazyLock<[[f64; 2]; 20]> =
    LazyLock::new(|| LIFETIMES.map(|row| row.map(math::ln)));

/// Minus the logarithm of the lifetime, which rises, then that of the mass.
static LOG_MASSES: LazyLock<[[f64; 2]; 20]> =
    LazyLock::new(|| LOG_LIFETIMES.map(|[mass, lifetime]| [-lifetime, mass]));

/// The logarithm of what metallicity multiplies a lifetime by, from that of the mass. In the MIST
/// models the effect is nearly the same up to 2 Suns, and gone by 10.
#[inline(always)]
fn log_metal_effect(metallicity_dex: f64) -> impl Fn(f64) -> f64 {
    const EFFECTS: &[[f64; 2]] =
        &[[-2.0, -0.62], [-1.0, -0.54], [-0.5, -0.35], [0.0, 0.0], [0.25, 0.2], [0.5, 0.29]];
    let [_, on_light_stars] = interpolate(EFFECTS, metallicity_dex);
    move |log_mass| on_light_stars * ((2.3 - log_mass) / 1.8).clamp(0.0, 1.0)
}

/// How long a star stays on the main sequence, in billions of years.
pub fn lifetime_gyr(mass_sun: f64, metallicity_dex: f64) -> f64 {
    lifetime_gyr_by(Maths::Libm, mass_sun, metallicity_dex)
}

/// As [`lifetime_gyr`], by either kind of maths.
#[inline]
pub fn lifetime_gyr_by(maths: Maths, mass_sun: f64, metallicity_dex: f64) -> f64 {
    let (effect, log_mass) = (log_metal_effect(metallicity_dex), maths.ln(mass_sun));
    maths.exp(interpolate(&*LOG_LIFETIMES, log_mass)[1] + effect(log_mass))
}

/// The mass of the stars that leave the main sequence at this age: [`lifetime_gyr`] in reverse.
pub fn turn_off_mass_sun(age_gyr: f64, metallicity_dex: f64) -> f64 {
    let (effect, log_age) = (log_metal_effect(metallicity_dex), math::ln(age_gyr));
    let (mut log_mass, mut used) = (0.0, f64::NAN);
    for _ in 0..5 {
        // For most masses the effect does not change, and so neither would the mass.
        if effect(log_mass) == used {
            break;
        }
        used = effect(log_mass);
        log_mass = interpolate(&*LOG_MASSES, used - log_age)[1];
    }
    math::exp(log_mass)
}

/// A dwarf of this mass, age and metallicity.
///
/// It is the [`mean_dwarf`] at the Sun's metallicity and a typical age: the Sun's, or half its
/// life if that is sooner. It swells and brightens through its life by an approximation to the MIST
/// tracks, and is hotter for having fewer metals.
pub fn dwarf(mass_sun: f64, age_gyr: f64, metallicity_dex: f64) -> Photosphere {
    const SUN_AGE_GYR: f64 = 4.57;
    let lifetime_gyr = lifetime_gyr(mass_sun, metallicity_dex);
    let (now, typical) = ((age_gyr / lifetime_gyr).min(1.0), (SUN_AGE_GYR / lifetime_gyr).min(0.5));
    let swelling = |spent: f64| spent * (1.0 + spent * spent * spent);
    let brightening = |spent: f64| spent * (0.7 + 0.3 * spent);
    let vigour = math::lerp(0.25, 0.4, (mass_sun - 1.2).clamp(0.0, 1.0));
    let log_radius = vigour * (swelling(now) - swelling(typical));
    let log_temperature = 0.25 * (brightening(now) - brightening(typical)) - 0.5 * log_radius;

    let (mean, metals) = (mean_dwarf(mass_sun), metallicity_dex.max(-1.2));
    Photosphere {
        radius_sun: mean.radius_sun * math::exp(log_radius + 0.03 * metals),
        temperature_k: mean.temperature_k * math::exp(log_temperature - 0.13 * metals),
    }
}
