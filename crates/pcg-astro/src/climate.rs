//! Air and warmth: what a body can hold, how much that warms it, and when water is liquid.

use pcg_core::math;

use crate::constants::{BOLTZMANN, DALTON_KG, STEFAN_BOLTZMANN};

/// The lowest pressure at which water can be liquid.
pub const TRIPLE_POINT_BAR: f64 = 0.006_117;

/// The distance beyond which water freezes in the disc of a young star.
///
/// Hayashi 1981 gives the disc 280 K at 1 au from the Sun. Ice at 170 K is the customary figure.
#[inline]
pub fn frost_line_au(luminosity_sun: f64) -> f64 {
    2.7 * luminosity_sun.sqrt()
}

/// The most starlight, relative to Earth's, under which a solid body keeps air.
///
/// This is the "cosmic shoreline" of Zahnle & Catling 2017. Its constant is a judgement: this one
/// leaves Mars just inside.
#[inline]
pub fn shoreline_sunlight_earth(escape_speed_km_s: f64) -> f64 {
    let ratio = escape_speed_km_s / 5.69;
    ratio * ratio * ratio * ratio
}

/// Jeans's parameter: the energy that binds a molecule over its heat. Gas leaks away when it is low.
#[inline]
pub fn jeans_parameter(escape_speed_km_s: f64, molar_mass_g: f64, temperature_k: f64) -> f64 {
    let speed_m_s = 1000.0 * escape_speed_km_s;
    molar_mass_g * DALTON_KG * speed_m_s * speed_m_s / (2.0 * BOLTZMANN * temperature_k)
}

/// The infrared optical depth of air, from each gas's `(share by volume, strength)`.
///
/// A gas absorbs in saturated lines that pressure widens, so its depth goes as the square root of
/// its own pressure times the whole. A strength is the depth of one bar of the pure gas.
pub fn optical_depth(pressure_bar: f64, gases: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    pressure_bar * gases.into_iter().map(|(share, strength)| strength * share.sqrt()).sum::<f64>()
}

/// The mean temperature of the ground under a grey atmosphere, with heat from within.
///
/// The factor 1 + 3/4 of the depth is the textbook two-layer form, recalled and not checked.
#[inline]
pub fn surface_temperature_k(equilibrium_k: f64, inner_heat_w_m2: f64, optical_depth: f64) -> f64 {
    let square = equilibrium_k * equilibrium_k;
    let fourth_power = square * square + inner_heat_w_m2 / STEFAN_BOLTZMANN;
    (fourth_power * (1.0 + 0.75 * optical_depth)).sqrt().sqrt()
}

/// The temperature at which water boils, by Clausius-Clapeyron, up to its critical point.
pub fn boiling_point_k(pressure_bar: f64) -> f64 {
    const LATENT_HEAT_K: f64 = 4890.0;
    1.0 / (1.0 / 373.15 - math::ln(pressure_bar / 1.013_25) / LATENT_HEAT_K).max(1.0 / 647.1)
}
