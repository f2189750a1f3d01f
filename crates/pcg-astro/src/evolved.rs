//! Stars off the main sequence: giants, remnants, and the brown dwarfs that never reach it.
//!
//! `progress` runs from 0 to 1 through a stage, evenly in time. A function that names no source is
//! this project's own approximation.

use pcg_core::math::{self, Maths};

use crate::constants::{BACKGROUND_K, GRAVITATION, LIGHT_SPEED_M_S, SUN_MASS_KG, SUN_RADIUS_M};
use crate::main_sequence::{Photosphere, dwarf};

/// A star's age when it turns from a subgiant to a giant, in main-sequence lifetimes.
pub const GIANT_FROM: f64 = 1.07;

/// A star's age when it stops burning, in main-sequence lifetimes.
pub const LIFE_ENDS: f64 = 1.15;

/// The `progress` at which a giant is largest, before it settles in the red clump.
pub const GIANT_TIP_AT: f64 = 0.7;

/// How much brighter a star is at the foot of the giant branch than as it leaves the main sequence.
const FOOT_BRIGHTENING: f64 = 1.3;

fn last_dwarf(mass_sun: f64, metallicity_dex: f64) -> Photosphere {
    dwarf(mass_sun, f64::INFINITY, metallicity_dex)
}

/// The temperature on the giant branch, set to match Pollux, Arcturus and Aldebaran.
fn giant_temperature_k(mass_sun: f64, luminosity_sun: f64, metallicity_dex: f64) -> f64 {
    let log_ratio = 0.08 * math::ln(mass_sun) - 0.06 * math::ln(luminosity_sun);
    5400.0 * math::exp(log_ratio - 0.14 * metallicity_dex.max(-1.2))
}

/// A subgiant, which cools at nearly constant light from the main sequence to the giant branch.
pub fn subgiant(mass_sun: f64, metallicity_dex: f64, progress: f64) -> Photosphere {
    let start = last_dwarf(mass_sun, metallicity_dex);
    let light =
        |progress: f64| start.luminosity_sun() * math::lerp(1.0, FOOT_BRIGHTENING, progress);
    let end_k = giant_temperature_k(mass_sun, light(1.0), metallicity_dex).min(start.temperature_k);
    Photosphere::shining(light(progress), math::lerp(start.temperature_k, end_k, progress))
}

/// A giant, which climbs its branch ever faster and then rests in the red clump, burning helium.
pub fn giant(mass_sun: f64, metallicity_dex: f64, progress: f64) -> Photosphere {
    const TIP_SUN: f64 = 2500.0;
    const CLUMP_SUN: f64 = 45.0;
    let foot_sun = FOOT_BRIGHTENING * last_dwarf(mass_sun, metallicity_dex).luminosity_sun();
    let (light_sun, warmth) = if progress < GIANT_TIP_AT {
        // The time left falls in inverse proportion to the light.
        let tip_sun = TIP_SUN.max(4.0 * foot_sun);
        (1.0 / math::lerp(1.0 / foot_sun, 1.0 / tip_sun, progress / GIANT_TIP_AT), 1.0)
    } else {
        (CLUMP_SUN.max(foot_sun) * (1.0 + 2.0 * (progress - GIANT_TIP_AT)), 1.06)
    };
    Photosphere::shining(
        light_sun,
        warmth * giant_temperature_k(mass_sun, light_sun, metallicity_dex),
    )
}

/// A supergiant, which crosses from blue to red while it brightens a little.
pub fn supergiant(mass_sun: f64, metallicity_dex: f64, progress: f64) -> Photosphere {
    const RED_K: f64 = 3600.0;
    let start = last_dwarf(mass_sun, metallicity_dex);
    let temperature_k = start.temperature_k * math::pow(RED_K / start.temperature_k, progress);
    Photosphere::shining(start.luminosity_sun() * (1.0 + 0.3 * progress), temperature_k)
}

/// Initial and final masses at the joints of the relation of Cummings et al. 2018.
const FINAL_MASSES: [[f64; 2]; 4] = [[0.83, 0.5554], [2.85, 0.717], [3.6, 0.8567], [8.2, 1.3484]];

/// The mass of the white dwarf that a star leaves. Flat outside 0.83 to 8.2 Suns.
pub fn white_dwarf_mass_sun(initial_mass_sun: f64) -> f64 {
    crate::knots::interpolate(&FINAL_MASSES, initial_mass_sun)[1]
}

/// The mass of the star that left this white dwarf: [`white_dwarf_mass_sun`] in reverse.
pub fn progenitor_mass_sun(white_dwarf_mass_sun: f64) -> f64 {
    crate::knots::interpolate(&FINAL_MASSES.map(|[from, to]| [to, from]), white_dwarf_mass_sun)[1]
}

/// A white dwarf: the radius of Nauenberg 1972, and a power law fitted to the cooling models of
/// Bedard et al. 2020.
pub fn white_dwarf(mass_sun: f64, cooling_gyr: f64) -> Photosphere {
    white_dwarf_by(Maths::Libm, mass_sun, cooling_gyr)
}

/// As [`white_dwarf`], by either kind of maths.
pub fn white_dwarf_by(maths: Maths, mass_sun: f64, cooling_gyr: f64) -> Photosphere {
    let root = maths.cbrt(mass_sun.min(1.4) / 1.454);
    let radius_sun = 0.01125 * (1.0 / (root * root) - root * root).sqrt();
    let to_10_000_k_gyr = 0.633 * maths.pow(mass_sun / 0.6, 1.2);
    let temperature_k = 10_000.0 * maths.pow(to_10_000_k_gyr / cooling_gyr, 0.296);
    Photosphere { radius_sun, temperature_k: temperature_k.min(100_000.0) }
}

/// A neutron star of 12 km, cooling from a million kelvin at 100,000 years.
pub fn neutron_star(cooling_gyr: f64) -> Photosphere {
    let temperature_k = 1e6 * (1e-4 / cooling_gyr.max(1e-4)).sqrt();
    Photosphere { radius_sun: 12_000.0 / SUN_RADIUS_M, temperature_k }
}

/// A black hole: its Schwarzschild radius, and as dark as the sky behind it.
pub fn black_hole(mass_sun: f64) -> Photosphere {
    let radius_m = 2.0 * GRAVITATION * mass_sun * SUN_MASS_KG / (LIGHT_SPEED_M_S * LIGHT_SPEED_M_S);
    Photosphere { radius_sun: radius_m / SUN_RADIUS_M, temperature_k: BACKGROUND_K }
}

/// A brown dwarf, about the size of Jupiter. The cooling law is recalled from Burrows et al. 2001,
/// and has not been checked against the paper.
pub fn brown_dwarf(mass_sun: f64, age_gyr: f64) -> Photosphere {
    brown_dwarf_by(Maths::Libm, mass_sun, age_gyr)
}

/// As [`brown_dwarf`], by either kind of maths.
pub fn brown_dwarf_by(maths: Maths, mass_sun: f64, age_gyr: f64) -> Photosphere {
    let age_gyr = age_gyr.max(1e-3);
    let temperature_k = 1550.0 * maths.pow(mass_sun / 0.05, 0.83) * maths.pow(age_gyr, -0.32);
    let radius_sun = 0.088 + 0.012 / age_gyr.sqrt();
    Photosphere { radius_sun, temperature_k: temperature_k.min(2800.0) }
}
